"""A worker process that takes one page at a time, so that a hang or a crash has one cause."""

from __future__ import annotations

import os
import signal
import threading
import time
from contextlib import contextmanager, suppress
from math import inf
from multiprocessing import parent_process
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, NamedTuple

from .result import Result

if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

    from .conversion import Conversion
    from .pages import Page

#: lxml keeps every tag name that it has seen, so only a new process gets the memory back.
PAGES_PER_PROCESS = 1000

#: A process forked while another starts would hold that one's pipe open after its death.
_STARTING = threading.Lock()
_LONGEST_WAIT = 3600.0  # Systems refuse an infinite one.


class _Child(NamedTuple):
    process: BaseProcess
    connection: Connection


class Worker:
    """The parent's side of a process, which is started on demand and replaced when lost.

    Call `begin`, then `advance` whenever `ready` returns this worker, until it gives a result.
    """

    page: Page

    def __init__(self, conversion: Conversion, timeout: float, context: Any) -> None:
        self._conversion, self._timeout, self._context = conversion, timeout, context
        self._child: _Child | None = None
        self._pages_sent = 0
        self._cancelled = False
        self.deadline = inf

    @property
    def connection(self) -> Connection:
        assert self._child is not None
        return self._child.connection

    def begin(self, page: Page) -> None:
        self.page = page
        # An idle process sends nothing, so a pipe with news means that it has died.
        if self._child is None or self._pages_sent >= PAGES_PER_PROCESS or self.connection.poll():
            self.stop()
            self._start()
        else:
            self._send_page()

    def advance(self) -> Result | None:
        """Return the page's result, or None if the process has only just got ready for it."""
        if time.monotonic() >= self.deadline and not self.connection.poll():
            self.stop()
            return self._failure(f"timed out after {self._timeout:g} s")
        try:
            result: Result | None = self.connection.recv()
        except (EOFError, OSError):
            return self._failure(self._cause_of_death())
        if result is None:
            self._send_page()
        return result

    def convert(self, page: Page) -> Result:
        """Convert a page, blocking this thread."""
        self.begin(page)
        while True:
            if ready([self], block=True) and (result := self.advance()):
                return result

    def cancel(self) -> None:
        """Make a `convert` in another thread return at once, whether or not it has begun."""
        with _STARTING:
            self._cancelled = True
            if child := self._child:
                child.process.kill()

    def stop(self) -> None:
        if child := self._child:
            self._child = None
            child.process.kill()
            child.process.join()
            child.connection.close()

    def _start(self) -> None:
        with _STARTING, _ctrl_c_deferred():
            ours, theirs = self._context.Pipe()
            with theirs:
                process = self._context.Process(
                    target=_serve, args=(theirs, self._conversion), daemon=True
                )
                process.start()
            self._child = _Child(process, ours)
            if self._cancelled:
                process.kill()
        self._pages_sent = 0
        self.deadline = inf  # The page's time starts when it is sent.

    def _send_page(self) -> None:
        self._pages_sent += 1
        with suppress(ConnectionError):  # `advance` will find that the process is dead.
            self.connection.send(self.page)
        self.deadline = time.monotonic() + self._timeout

    def _cause_of_death(self) -> str:
        assert self._child is not None
        process = self._child.process
        process.join(5)  # A pipe closes a moment before its process has a status.
        self.stop()
        status = process.exitcode or 0
        if status < 0:
            return f"its worker was killed by signal {-status} ({signal.strsignal(-status)})"
        if not self._pages_sent:
            raise RuntimeError(
                "a worker process could not start; a script that starts workers needs "
                "`if __name__ == '__main__':` around its work"
            )
        return f"its worker exited with status {status}"

    def _failure(self, cause: str) -> Result:
        return Result(self.page.source, self.page.url, error=cause)


def ready(workers: Collection[Worker], *, block: bool) -> list[Worker]:
    """Return the busy workers that have answered, died or run out of time."""
    time_left = min(worker.deadline for worker in workers) - time.monotonic()
    patience = min(max(time_left, 0), _LONGEST_WAIT) if block else 0
    readable = wait([worker.connection for worker in workers], patience)
    now = time.monotonic()
    return [worker for worker in workers if worker.connection in readable or worker.deadline <= now]


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Keep Ctrl-C from a new process until it ignores it, and from us until we can stop it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(connection: Connection, conversion: Conversion) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork inherits the program's handler.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        connection.send(None)
        while True:
            connection.send(conversion(connection.recv()))


def _exit_with_parent() -> None:
    """Leave no orphan, even if the parent is killed while a page hangs."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
