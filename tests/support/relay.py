"""A TCP relay in front of the tests' PostgreSQL, for connections that break at a chosen moment."""

import selectors
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

_COMMIT = b"COMMIT\0"


class Relay:
    """It runs in threads, so that a test may wait for all of its event loop's tasks."""

    def __init__(self, url: str) -> None:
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
            selector.register(client, selectors.EVENT_READ, (server, "request"))
            selector.register(server, selectors.EVENT_READ, (client, "reply"))
            while all(self._pass_on(key.fileobj, *key.data) for key, _ in selector.select()):
                pass
        self._clients.discard(client)

    def _pass_on(self, source: socket.socket, destination: socket.socket, direction: str) -> bool:
        data = source.recv(2**16)
        # The request and the reply both spell the word out.
        if self._cut_at == direction and _COMMIT in data:
            self._cut_at = None
            return False
        if self._is_cut or not data:
            return False
        destination.sendall(data)
        return True
