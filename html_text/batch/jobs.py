"""The per-file job, which is the same here and on a cluster: read, convert, write."""

from __future__ import annotations

from itertools import chain, tee
from typing import TYPE_CHECKING

from .atomic import atomic_file
from .errors import Refused, describe
from .output import SKIPPED, Report, failure, report_on, write_results
from .plan import JSONL_SUFFIX
from .pool import Mark
from .result import Result

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .pages import Page
    from .plan import Job
    from .pool import Pool, Settled


def run_jobs(jobs: Iterable[Job], pool: Pool, html_field: str) -> Iterator[Report]:
    """Write each job's file. The pages of all share the pool, so no worker waits for a file."""
    to_read, to_write = tee(jobs)
    results = pool.map(chain.from_iterable(_pages(job, html_field) for job in to_read))
    for job in to_write:
        if job.input.is_archive:
            own = iter(results.__next__, Mark.END_OF_FILE)
        else:
            own = iter([next(results)])
        yield from _write(job, own) if job.target else map(report_on, own)


def report_without_work(job: Job) -> Report:
    """Report on a job that has no target."""
    return failure(job.input.source, job.input.error) if job.input.error else SKIPPED


def _pages(job: Job, html_field: str) -> Iterator[Page | Settled]:
    if job.target or job.input.error:
        yield from job.input.pages(html_field)
    else:
        yield Mark.SKIPPED
    if job.input.is_archive:
        yield Mark.END_OF_FILE


def _write(job: Job, results: Iterator[Settled]) -> Iterator[Report]:
    assert job.target is not None
    first = next(results, None)
    if isinstance(first, Result) and first.error and first.source == job.input.source:
        # The input as a whole has failed. With no file, a resumed run tries it again.
        yield from map(report_on, chain([first], results))
        return
    jsonl = job.target.endswith(JSONL_SUFFIX)
    try:
        with atomic_file(job.target) as file:
            every = chain([first] if first else [], results)
            reports = write_results(every, file.write, jsonl=jsonl)
            # A lone page counts as converted only once its file is in place.
            held = [] if job.input.is_archive else list(reports)
            yield from reports
    except (OSError, Refused) as error:
        yield failure(job.input.source, f"cannot write {job.target}: {describe(error)}")
        for _ in results:
            pass
    else:
        yield from held
