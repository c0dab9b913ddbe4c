/* Preloaded into the bot. Once the file $COLD_FROM exists, the first read of each page of a
   `.db` file takes 8 ms, as if the system's cache had been emptied over a slow disk. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGE_BYTES 4096
#define PAGES (1 << 22)

static char is_cached[PAGES];

static int is_database(int fd) {
    char link[64], path[4096];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t length = readlink(link, path, sizeof path);
    return length > 3 && !memcmp(path + length - 3, ".db", 3);
}

ssize_t pread64(int fd, void *buffer, size_t count, off64_t offset) {
    static ssize_t (*real)(int, void *, size_t, off64_t);
    if (!real) real = dlsym(RTLD_NEXT, "pread64");
    size_t page = offset / PAGE_BYTES % PAGES;
    if (!is_cached[page] && !access(getenv("COLD_FROM"), F_OK) && is_database(fd)) {
        usleep(8000);
        is_cached[page] = 1;
    }
    return real(fd, buffer, count, offset);
}
