"""Pages through several workers, and their results back in order.

The standard pools lose every page in flight when one worker dies, and cannot stop a page that
hangs. This one also runs no thread in the parent, which keeps forking safe.
"""

from __future__ import annotations

import os
from collections import deque
from enum import Enum, auto
from math import inf
from typing import TYPE_CHECKING, Self, TypeAlias

from .result import Result

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from multiprocessing.context import BaseContext

    from .conversion import Conversion
    from .pages import Page
    from .worker import Worker

DEFAULT_TIMEOUT = 60.0
#: How many results may wait, for each worker, behind a slow page. This bounds the memory.
BACKLOG_PER_WORKER = 32


class Mark(Enum):
    """A place among the pages that is no page."""

    SKIPPED = auto()
    END_OF_FILE = auto()


#: What needs no worker, such as the failure to open an archive, keeps its place in the order.
Settled: TypeAlias = Result | Mark


class Pool:
    """Worker processes, which start as they are needed and last until `close`."""

    def __init__(
        self,
        conversion: Conversion,
        jobs: int | None,
        timeout: float | None,
        context: BaseContext | None = None,
    ) -> None:
        import multiprocessing

        from .worker import Worker

        check_limits(jobs, timeout)
        self.workers = [
            Worker(conversion, timeout or inf, context or multiprocessing)
            for _ in range(jobs or _usable_cores())
        ]
        self.backlog = BACKLOG_PER_WORKER * len(self.workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()

    def map(self, items: Iterable[Page | Settled]) -> Generator[Settled]:
        """Yield each page's result in its place. An item is taken only when a worker is free."""
        from .worker import ready

        remaining = iter(items)
        exhausted = False
        input_error: Exception | None = None
        idle = list(self.workers)
        slots: deque[list[Settled]] = deque()  # One for each item, empty until it is settled.
        busy: dict[Worker, list[Settled]] = {}

        def can_take() -> bool:
            return not exhausted and bool(idle) and len(slots) < self.backlog

        while slots or not exhausted:
            if can_take():
                try:
                    item = next(remaining)
                except StopIteration:
                    exhausted = True
                except Exception as error:  # Raised in its place, after the earlier results.
                    exhausted, input_error = True, error
                else:
                    slots.append([item] if isinstance(item, Settled) else [])
                    if not isinstance(item, Settled):
                        worker = idle.pop()
                        busy[worker] = slots[-1]
                        worker.begin(item)
            # Workers are fed first, so that they run while the caller handles these.
            while slots and slots[0]:
                yield slots.popleft()[0]
            for worker in ready(busy, block=not can_take()) if busy else ():
                if result := worker.advance():
                    busy.pop(worker).append(result)
                    idle.append(worker)
        if input_error:
            raise input_error


def check_limits(jobs: int | None, timeout: float | None) -> None:
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs!r}")
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout:g}")


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
