"""The per-file job, which is the same here and on a cluster: read, convert, write."""

from __future__ import annotations

from collections import Counter
from itertools import chain, tee
from typing import TYPE_CHECKING, NamedTuple

from .atomic import atomic_file
from .errors import Refused, describe
from .marks import Mark
from .output import JSONL_SUFFIX, Report, failure, report_on, write_results
from .result import Result

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator

    from .inputs import Input
    from .marks import Settled
    from .pages import PendingPage
    from .pool import Pool
    from .settings import Settings


class Job(NamedTuple):
    """One input, and the file that it becomes."""

    input: Input
    target: str


class Written(NamedTuple):
    """A job's file is in place."""

    target: str
    size: int
    #: How many reports its input gave.
    pages: int
    #: Doing the job again would give the same file.
    is_final: bool


def run_jobs(jobs: Iterable[Job], pool: Pool, settings: Settings) -> Iterator[Report | Written]:
    """Write each job's file. The pages of all share the pool, so no worker waits for a file."""
    to_read, to_write = tee(jobs)
    results = pool.map(chain.from_iterable(_pages(job, settings.html_field) for job in to_read))
    for job in to_write:
        if job.input.is_archive:
            yield from _write(job, iter(results.__next__, Mark.END_OF_FILE), settings)
        else:
            yield from _write(job, iter([next(results)]), settings)


def _pages(job: Job, html_field: str) -> Iterator[PendingPage | Settled]:
    yield from job.input.pages(html_field)
    if job.input.is_archive:
        yield Mark.END_OF_FILE


def _write(job: Job, results: Iterator[Settled], settings: Settings) -> Generator[Report | Written]:
    first = next(results, None)
    if isinstance(first, Result) and first.error and first.source == job.input.source:
        yield from map(report_on, chain([first], results))  # The input as a whole has failed.
        return
    taken = 0

    def take() -> Iterator[Settled]:
        nonlocal taken
        for result in chain([first] if first else [], results):
            taken += 1
            yield result

    remaining = take()
    reported: Counter[Report] = Counter()
    try:
        with atomic_file(job.target) as file:
            jsonl = job.target.endswith(JSONL_SUFFIX)
            for report in write_results(
                remaining, file.write, jsonl=jsonl, explain=settings.explain
            ):
                reported[report._replace(messages=())] += 1
                yield report
            size = file.tell()
    except (OSError, Refused) as error:
        # With no file, each page has failed, whatever was said of it before.
        yield from (report._replace(pages=-number) for report, number in reported.items())
        for _ in remaining:
            pass
        lost = failure(job.input.source, f"cannot write {job.target}: {describe(error)}")
        yield lost._replace(pages=max(taken, 1))
    else:
        yield Written(job.target, size, taken, not any(each.transient for each in reported))
