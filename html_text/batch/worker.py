"""A worker process that converts one page at a time, so that a hang or a crash has one cause."""

from __future__ import annotations

import signal
import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from math import inf
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any

from .pages import FilePage
from .processes import start_child

if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from multiprocessing.connection import Connection

    from .conversion import Conversion
    from .pages import PendingPage
    from .processes import Child
    from .result import Result

#: lxml keeps every tag name that it has seen, so only a new process gets the memory back.
PAGES_PER_PROCESS = 1000

#: A process forked while another starts would hold that one's pipe open after its death.
_STARTING = threading.Lock()
_LONGEST_WAIT = 3600.0  # Systems refuse an infinite one.
#: Windows waits for at most 63 handles at once, and Python adds some of its own.
_CONNECTIONS_PER_WAIT = 60
_WAIT_FOR_EACH_GROUP = 0.005


class Worker:
    """The parent's side of a process, which is started on demand and replaced when lost.

    Call `add`, then `advance` whenever `ready` returns this worker, until it gives the result.
    A page whose process dies is tried `retries` more times.
    """

    def __init__(self, conversion: Conversion, timeout: float, context: Any, retries: int) -> None:
        self._conversion, self._timeout, self._context = conversion, timeout, context
        self._child: Child | None = None
        self._pages_sent = 0
        self._retries = self._retries_left = retries
        self._cancelled = False
        #: The page in hand, and perhaps the next.
        self.pages: deque[PendingPage] = deque()
        self.deadline = inf

    @property
    def connection(self) -> Connection:
        assert self._child is not None
        return self._child.connection

    def has_room(self) -> bool:
        """Tell whether a page could be added. One in reserve saves waiting for the parent."""
        return not self.pages or (len(self.pages) == 1 and 0 < self._pages_sent < PAGES_PER_PROCESS)

    def accepts(self, page: PendingPage) -> bool:
        # A busy process does not read, so more than a path could fill the pipe and block us.
        return not self.pages or (self.has_room() and isinstance(page, FilePage))

    def add(self, page: PendingPage) -> None:
        self.pages.append(page)
        if len(self.pages) > 1:
            self._send(page)
        # An idle process sends nothing, so a pipe with news means that it has died.
        elif self._child is None or self._pages_sent >= PAGES_PER_PROCESS or self.connection.poll():
            self.stop()
            self._start()
        else:
            self._send_pages()

    def advance(self) -> Result | None:
        """Return the first page's result, or None if a process had to be started first."""
        if time.monotonic() >= self.deadline and not self.connection.poll():
            self.stop()
            return self._fail(f"timed out after {self._timeout:g} s")
        try:
            result: Result | None = self.connection.recv()
        except (EOFError, OSError):
            cause = self._cause_of_death()
            if not self._retries_left:
                return self._fail(cause)
            self._retries_left -= 1
            self._start()
            return None
        if result is None:
            self._send_pages()
        else:
            self._finish_page()
            self.deadline = time.monotonic() + self._timeout
        return result

    def convert(self, page: PendingPage) -> Result:
        """Convert a page, blocking this thread."""
        self.add(page)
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
            self._child = start_child(self._conversion, self._context)
            if self._cancelled:
                self._child.process.kill()
        self._pages_sent = 0
        self.deadline = inf  # The page's time starts when it is sent.

    def _send_pages(self) -> None:
        for page in self.pages:
            self._send(page)
        self.deadline = time.monotonic() + self._timeout

    def _send(self, page: PendingPage) -> None:
        self._pages_sent += 1
        with suppress(ConnectionError):  # `advance` will find that the process is dead.
            self.connection.send(page)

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

    def _finish_page(self) -> PendingPage:
        self._retries_left = self._retries
        return self.pages.popleft()

    def _fail(self, cause: str) -> Result:
        page = self._finish_page()
        if self.pages:  # The page in reserve was never begun.
            self._start()
        return page.failure(cause, transient=True)


def ready(workers: Collection[Worker], *, block: bool) -> list[Worker]:
    """Return the busy workers that have answered, died or run out of time."""
    time_left = min(worker.deadline for worker in workers) - time.monotonic()
    patience = min(max(time_left, 0), _LONGEST_WAIT) if block else 0
    connections = [worker.connection for worker in workers]
    if len(connections) > _CONNECTIONS_PER_WAIT:  # Groups take turns, so none may wait for long.
        patience = min(patience, _WAIT_FOR_EACH_GROUP)
    readable: list[object] = []
    for start in range(0, len(connections), _CONNECTIONS_PER_WAIT):
        group = connections[start : start + _CONNECTIONS_PER_WAIT]
        readable += wait(group, 0 if readable else patience)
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
