"""A TCP relay in front of the tests' PostgreSQL. It counts round trips, makes the database
seem far away, and breaks connections at a chosen moment."""

import selectors
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

_COMMIT = b"COMMIT\0"


class _Requests:
    """Reads what a client sends, for the messages after which it waits: Query, Sync and Flush."""

    def __init__(self) -> None:
        self._unread = b""

    def trips_in(self, data: bytes) -> int:
        self._unread += data
        trips = 0
        while len(self._unread) >= 5:
            kind = self._unread[:1].strip(b"\0")  # the opening messages begin with their length
            end = len(kind) + int.from_bytes(self._unread[len(kind) :][:4])
            if len(self._unread) < end:
                break
            trips += kind in (b"", b"Q", b"S", b"H")
            self._unread = self._unread[end:]
        return trips


class Relay:
    """It runs in threads, so that a test may wait for all of its event loop's tasks."""

    def __init__(self, url: str) -> None:
        self.trips = 0
        self.trip_seconds = 0.0
        """Added to each."""
        self._counting = threading.Lock()
        self._target = urlsplit(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._address = self._listener.getsockname()
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._clients: set[socket.socket] = set()
        self._is_cut = self._is_closing = False
        self._cut_at: str | None = None
        self.url = self._target._replace(netloc=f"postgres@127.0.0.1:{self._address[1]}").geturl()

    def __enter__(self) -> "Relay":
        self._accepting.start()
        return self

    def __exit__(self, *_) -> None:
        self.cut()
        self._is_closing = True
        socket.create_connection(self._address).close()  # wakes the thread that accepts
        self._accepting.join()
        self._listener.close()

    def cut(self) -> None:
        """Drop every connection, and take no new one until `mend`."""
        self._is_cut = True
        for client in list(self._clients):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def mend(self) -> None:
        self._is_cut = False

    def lose_next_commit(self) -> None:
        self._cut_at = "request"

    def lose_next_commits_reply(self) -> None:
        self._cut_at = "reply"

    def _accept(self) -> None:
        while not self._is_closing:
            client, _ = self._listener.accept()
            self._clients.add(client)
            threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with (
            suppress(OSError),
            client,
            socket.create_connection(("127.0.0.1", self._target.port)) as server,
            selectors.DefaultSelector() as selector,
        ):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(client, selectors.EVENT_READ, (server, _Requests()))
            selector.register(server, selectors.EVENT_READ, (client, None))
            while all(self._pass_on(key.fileobj, *key.data) for key, _ in selector.select()):
                pass
        self._clients.discard(client)

    def _pass_on(
        self, source: socket.socket, destination: socket.socket, requests: _Requests | None
    ) -> bool:
        data, direction = source.recv(2**16), "request" if requests else "reply"
        # The request and the reply both spell the word out.
        if self._cut_at == direction and _COMMIT in data:
            self._cut_at = None
            return False
        if self._is_cut or not data:
            return False
        if requests and (trips := requests.trips_in(data)):
            with self._counting:
                self.trips += trips
            time.sleep(trips * self.trip_seconds)
        destination.sendall(data)
        return True
