"""Jobs on a Dask cluster, whose workers read and write shared storage themselves."""

from __future__ import annotations

import logging
import multiprocessing
import threading
from concurrent.futures import CancelledError
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from .conversion import Conversion
from .errors import Refused, describe, needs_extra
from .jobs import run_jobs
from .output import Outcome, Report, failure
from .pool import Pool

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .jobs import Job, Written
    from .settings import Settings
    from .site import NewSite

#: A task costs the scheduler about as much as a page costs a worker, so pages go in groups.
PAGES_PER_TASK = 16
_TASKS_PER_THREAD = 4
#: Dask gives up on a task after a few deaths, blaming it. Our pages run in processes of their
#: own and cannot kill a Dask worker, so the task deserves more tries.
_SUBMISSIONS = 3

_thread_state = threading.local()


class _Task(NamedTuple):
    jobs: list[Job]
    submission: int


def run_on_cluster(
    jobs: Iterable[Job], address: str, settings: Settings, site: NewSite | None
) -> Iterator[Report | Written]:
    """Yield what comes of the jobs as they finish. Each is reported on, whatever dies."""
    try:
        import distributed
    except ImportError:
        raise needs_extra("a cluster", "dask") from None
    # Dask logs tracebacks for what we report in a line.
    logging.disable()
    try:
        client: Any = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        yield Report(Outcome.FAILED, pages=sum(1 for _ in jobs))
        raise Refused(f"cannot reach the scheduler at {address}: {describe(error)}") from None
    with client:
        run = _Run(client, _groups(jobs), settings)
        try:
            yield from run.events(site)
        except _SchedulerLost:
            yield Report(Outcome.FAILED, pages=run.count_unfinished())
            raise Refused(f"lost the scheduler at {address}; --resume does the rest") from None


class _SchedulerLost(Exception):
    pass


class _Run:
    """Keeps only a few tasks for each thread in flight."""

    def __init__(self, client: Any, groups: Iterator[list[Job]], settings: Settings) -> None:
        from distributed import as_completed

        self._client, self._groups, self._settings = client, groups, settings
        self._finished: Any = as_completed(loop=client.loop)
        self._waiting: list[_Task] = []
        self._in_flight: dict[Any, _Task] = {}

    def events(self, site: NewSite | None) -> Iterator[Report | Written]:
        # A site is large, so it is sent once, as the result of a task that all others need.
        shared_site = site and self._ask(lambda: self._client.submit(lambda: site, pure=False))
        while True:
            threads = sum(self._ask(self._client.nthreads).values())  # Workers come and go.
            room = _TASKS_PER_THREAD * max(threads, 1) - len(self._in_flight)
            while len(self._waiting) < room and (group := next(self._groups, None)):
                self._waiting.append(_Task(group, 1))
            while self._waiting:
                self._ask(lambda: self._submit(shared_site))
            if not self._in_flight:
                return
            for future in self._finished.next_batch():
                yield from self._collect(future)

    def count_unfinished(self) -> int:
        tasks = chain(self._waiting, self._in_flight.values())
        return sum(map(len, chain((task.jobs for task in tasks), self._groups)))

    def _ask(self, request: Callable[[], Any]) -> Any:
        """Dask has no one error for a scheduler that is gone."""
        try:
            return request()
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise _SchedulerLost from error
            raise

    def _submit(self, site: object) -> None:
        jobs = self._waiting[-1].jobs
        future = self._client.submit(convert_files, jobs, self._settings, site, pure=False)
        self._in_flight[future] = self._waiting.pop()
        self._finished.add(future)

    def _collect(self, future: Any) -> list[Report | Written]:
        from distributed import KilledWorker

        task = self._in_flight[future]
        events: list[Report | Written] = []
        try:
            events = future.result()
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CancelledError):
                raise _SchedulerLost from error
            if isinstance(error, KilledWorker) and task.submission < _SUBMISSIONS:
                self._waiting.append(_Task(task.jobs, task.submission + 1))
            else:
                cause = f"failed on the cluster: {describe(error)}"
                events = [failure(job.input.source, cause) for job in task.jobs]
        del self._in_flight[future]
        return events


def _groups(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    """Yield pages in groups. An archive goes alone."""
    group: list[Job] = []
    for job in jobs:
        if job.input.is_archive:
            yield [job]
            continue
        group.append(job)
        if len(group) == PAGES_PER_TASK:
            yield group
            group = []
    if group:
        yield group


def convert_files(
    jobs: list[Job], settings: Settings, site: NewSite | None
) -> list[Report | Written]:
    """The task. It may run twice, which atomic writes make harmless."""
    pool = _pool_of_this_thread(settings, site)
    try:
        return list(run_jobs(jobs, pool, settings))
    except BaseException:
        pool.close()  # It may still be busy with a page, so the next task gets a new one.
        _thread_state.purpose = None
        raise


def _pool_of_this_thread(settings: Settings, site: NewSite | None) -> Pool:
    """Pages run in a child of the Dask worker, where they can be timed out and can crash."""
    state, purpose = _thread_state, (settings, site and site.digest)
    if getattr(state, "purpose", None) != purpose:
        if hasattr(state, "pool"):
            state.pool.close()
        # A nanny's worker is a daemon, which may have no children lest they be orphaned. Ours
        # end with their parent.
        multiprocessing.current_process().daemon = False
        # When a machine shuts down, our process may die first, through no fault of its page.
        state.pool = Pool(Conversion(settings.options, site), 1, settings.timeout, retries=1)
        state.purpose = purpose
    pool: Pool = state.pool
    return pool
