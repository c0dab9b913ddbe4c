"""Sample a running bot with py-spy, which also sees the thread that runs its transactions."""

import signal
import subprocess
import sysconfig
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

PY_SPY = Path(sysconfig.get_path("scripts"), "py-spy")
FUNCTIONS_SHOWN = 40


@contextmanager
def profiling(pid: int, file: Path | None) -> Iterator[None]:
    """Write a flame graph to an .svg, or else folded stacks, whose summary is printed."""
    if file is None:
        yield
        return
    form = "flamegraph" if file.suffix == ".svg" else "raw"
    # Only the holder of the GIL: py-spy takes a thread that waits for it to be busy.
    options = ["--gil", "--nonblocking", "--function", "--rate=250", f"--format={form}"]
    before = _cpu_by_thread(pid)
    with subprocess.Popen(
        [PY_SPY, "record", f"--pid={pid}", f"--output={file}", *options], stdout=subprocess.DEVNULL
    ) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
    used = _cpu_by_thread(pid) - before
    print(
        f"\nCPU: {used[pid]:.1f} s in the event loop, {used.total() - used[pid]:.1f} s in other "
        "threads. The samples leave out SQLite's own code and system calls."
    )
    if form == "raw":
        _summarise(file.read_text().splitlines())


def _cpu_by_thread(pid: int) -> Counter[int]:
    return Counter({t.id: t.user_time + t.system_time for t in psutil.Process(pid).threads()})


def _summarise(stacks: list[str]) -> None:
    own, within = Counter(), Counter()
    for line in stacks:
        stack, _, samples = line.rpartition(" ")
        functions = stack.split(";")
        own[functions[-1]] += int(samples)
        within.update(dict.fromkeys(functions, int(samples)))
    for title, counts in (("in the function itself", own), ("in it and what it calls", within)):
        print(f"\nShare of {own.total():,} samples {title}")
        for function, samples in counts.most_common(FUNCTIONS_SHOWN):
            print(f"{samples / own.total():6.1%}  {function}")
