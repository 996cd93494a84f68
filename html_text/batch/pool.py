"""Pages through several workers, and their results back in order.

The standard pools lose every page in flight when one worker dies, and cannot stop a page that
hangs. This one also runs no thread in the parent, which keeps forking safe.
"""

from __future__ import annotations

import os
from collections import deque
from math import inf
from typing import TYPE_CHECKING, Self, TypeAlias

from .marks import Settled

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from multiprocessing.context import BaseContext

    from .conversion import Conversion
    from .pages import PendingPage
    from .worker import Worker

DEFAULT_TIMEOUT = 60.0
#: How many results may wait, for each worker, behind a slow page. This bounds the memory.
BACKLOG_PER_WORKER = 32


#: An item's place in the order, which is empty until it is settled.
_Slot: TypeAlias = list[Settled]


class Pool:
    """Worker processes, which start as they are needed and last until `close`."""

    def __init__(
        self,
        conversion: Conversion,
        jobs: int | None,
        timeout: float | None,
        context: BaseContext | None = None,
        retries: int = 0,
    ) -> None:
        from .worker import Worker

        check_limits(jobs, timeout)
        self.workers = [
            Worker(conversion, timeout or inf, context, retries)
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

    def map(self, items: Iterable[PendingPage | Settled]) -> Generator[Settled]:
        """Yield each page's result in its place. Items are taken as workers have room."""
        from .worker import ready

        remaining = iter(items)
        exhausted = False
        input_error: Exception | None = None
        held: PendingPage | None = None  # The latest item, until a worker accepts it.
        slots: deque[_Slot] = deque()
        owed: dict[Worker, deque[_Slot]] = {worker: deque() for worker in self.workers}

        def can_take() -> bool:
            if exhausted or held or len(slots) >= self.backlog:
                return False
            return any(worker.has_room() for worker in self.workers)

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
                    held = None if isinstance(item, Settled) else item
            if held and (worker := self._least_busy(held)):
                owed[worker].append(slots[-1])
                worker.add(held)
                held = None
            # Workers are fed first, so that they run while the caller handles these.
            while slots and slots[0]:
                yield slots.popleft()[0]
            busy = [worker for worker in self.workers if worker.pages]
            for worker in ready(busy, block=not can_take()) if busy else ():
                if result := worker.advance():
                    owed[worker].popleft().append(result)
        if input_error:
            raise input_error

    def _least_busy(self, page: PendingPage) -> Worker | None:
        willing = (worker for worker in self.workers if worker.accepts(page))
        return min(willing, key=lambda worker: len(worker.pages), default=None)


def check_limits(jobs: int | None, timeout: float | None) -> None:
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs!r}")
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout:g}")


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
