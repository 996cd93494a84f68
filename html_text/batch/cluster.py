"""Jobs on a Dask cluster, whose workers read and write shared storage themselves."""

from __future__ import annotations

import multiprocessing
import threading
from typing import TYPE_CHECKING, Any

from .conversion import Conversion
from .errors import Refused, describe, needs_extra
from .jobs import report_without_work, run_jobs
from .output import Report, failure
from .pool import Pool

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .plan import Job
    from .settings import Settings

#: A task costs the scheduler about as much as a page costs a worker, so pages go in groups.
PAGES_PER_TASK = 16
_TASKS_PER_THREAD = 4
#: Dask gives up on a task after a few deaths, blaming it. Our pages run in processes of their
#: own and cannot kill a Dask worker, so the task deserves more tries.
_SUBMISSIONS = 3

_thread_state = threading.local()


def run_on_cluster(jobs: Iterable[Job], address: str, settings: Settings) -> Iterator[Report]:
    """Yield reports as tasks finish, with only a few tasks for each thread in flight."""
    try:
        import distributed
    except ImportError:
        raise needs_extra("a cluster", "dask") from None
    try:
        client: Any = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refused(f"cannot reach the scheduler at {address}: {describe(error)}") from None

    with client:
        finished: Any = distributed.as_completed(loop=client.loop)
        in_flight: dict[Any, tuple[list[Job], int]] = {}

        def submit(group: list[Job], submission: int) -> None:
            future = client.submit(convert_files, group, settings, pure=False)
            in_flight[future] = group, submission
            finished.add(future)

        groups = _groups(jobs)
        while True:
            threads = sum(client.nthreads().values())  # Workers come and go.
            room = _TASKS_PER_THREAD * max(threads, 1)
            while len(in_flight) < room and (group := next(groups, None)):
                if group[0].target:
                    submit(group, 1)
                else:
                    yield report_without_work(group[0])
            if not in_flight:
                return
            for future in finished.next_batch():
                group, submission = in_flight.pop(future)
                try:
                    reports = future.result()
                except Exception as error:
                    if isinstance(error, distributed.KilledWorker) and submission < _SUBMISSIONS:
                        submit(group, submission + 1)
                        continue
                    cause = f"failed on the cluster: {describe(error)}"
                    reports = [failure(job.input.source, cause) for job in group]
                yield from reports


def _groups(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    """Yield pages in groups. An archive goes alone, as does a job that needs no worker."""
    group: list[Job] = []
    for job in jobs:
        if job.input.is_archive or not job.target:
            yield [job]
            continue
        group.append(job)
        if len(group) == PAGES_PER_TASK:
            yield group
            group = []
    if group:
        yield group


def convert_files(jobs: list[Job], settings: Settings) -> list[Report]:
    """The task. It may run twice, which atomic writes make harmless."""
    pool = _pool_of_this_thread(settings)
    try:
        return list(run_jobs(jobs, pool, settings.html_field))
    except BaseException:
        pool.close()  # It may still be busy with a page, so the next task gets a new one.
        _thread_state.settings = None
        raise


def _pool_of_this_thread(settings: Settings) -> Pool:
    """Pages run in a child of the Dask worker, where they can be timed out and can crash."""
    state = _thread_state
    if getattr(state, "settings", None) != settings:
        if hasattr(state, "pool"):
            state.pool.close()
        # A nanny's worker is a daemon, which may have no children lest they be orphaned. Ours
        # end with their parent.
        multiprocessing.current_process().daemon = False
        spawn = multiprocessing.get_context("spawn")  # Forking among threads is not safe.
        # When a machine shuts down, our process may die first, through no fault of its page.
        state.pool = Pool(Conversion(settings.options), 1, settings.timeout, spawn, retries=1)
        state.settings = settings
    pool: Pool = state.pool
    return pool
