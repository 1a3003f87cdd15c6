"""A loopback proxy between the service and Neo4j, which can break the link in three ways."""

import socket
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

# Bolt's COMMIT message, as one chunk.
_COMMIT = b"\x00\x02\xb0\x12\x00\x00"


@dataclass(eq=False)
class _Pipe:
    client: socket.socket
    server: socket.socket | None = None
    swallowing: bool = False
    """Once set, nothing crosses in either direction, not even the news that one end has closed."""
    doomed: bool = False
    """Whether it is to be reset in place of the server's next answer."""

    def reset(self) -> None:
        for end in filter(None, (self.client, self.server)):
            with suppress(OSError):
                end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                # Wakes the thread that reads it, and sends nothing.
                end.shutdown(socket.SHUT_RD)
            end.close()


class Proxy:
    """Forwards a port of its own to `target`, a port on loopback."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self.target = 0
        self.lost_answers = 0
        self._mode = "open"
        self._pipes: set[_Pipe] = set()
        self._changing = threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        """Stop listening, and end every connection."""
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        for pipe in list(self._pipes):
            pipe.reset()

    @contextmanager
    def resetting(self) -> Iterator[None]:
        """Reset every connection, old or new."""
        with self._in_mode("resetting") as pipes:
            for pipe in pipes:
                pipe.reset()
            yield

    @contextmanager
    def swallowing(self) -> Iterator[None]:
        """Drop everything in silence. No connection survives it, and Neo4j is never told so."""
        with self._in_mode("swallowing") as pipes:
            for pipe in pipes:
                pipe.swallowing = True
            yield

    @contextmanager
    def losing_answers(self) -> Iterator[None]:
        """Deliver each commit, and reset its connection when Neo4j confirms it."""
        with self._in_mode("losing"):
            yield

    @contextmanager
    def _in_mode(self, mode: str) -> Iterator[list[_Pipe]]:
        with self._changing:
            self._mode, pipes = mode, list(self._pipes)
        try:
            yield pipes
        finally:
            self._mode = "open"

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                self._connect(_Pipe(self._listener.accept()[0]))

    def _connect(self, pipe: _Pipe) -> None:
        with self._changing:
            pipe.swallowing = self._mode == "swallowing"
            if self._mode in ("open", "losing"):
                with suppress(OSError):
                    pipe.server = socket.create_connection(("127.0.0.1", self.target))
            if not (pipe.server or pipe.swallowing):
                pipe.reset()
                return
            self._pipes.add(pipe)
            for source, sink in ((pipe.client, pipe.server), (pipe.server, pipe.client)):
                if source:
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(
                        target=self._pump, args=(pipe, source, sink), daemon=True
                    ).start()

    def _pump(self, pipe: _Pipe, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if pipe.swallowing:
                    continue
                if source is pipe.client:
                    pipe.doomed = self._mode == "losing" and data.endswith(_COMMIT)
                elif pipe.doomed:
                    self.lost_answers += 1
                    break
                sink.sendall(data)
        if pipe.swallowing:
            source.close()
        else:
            pipe.reset()
            self._pipes.discard(pipe)
