"""A run of the command. Each function writes as it is iterated, and reports on each page."""

from __future__ import annotations

import os
from contextlib import nullcontext, suppress
from gzip import GzipFile
from itertools import chain
from typing import TYPE_CHECKING

from .conversion import Conversion
from .output import SKIPPED, Outcome, write_results
from .pages import FilePage, TextPage
from .pool import DEFAULT_TIMEOUT, Pool

if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .inputs import Inputs
    from .output import Report
    from .settings import Settings


class _NothingToKeep(Exception):
    pass


def to_stream(
    inputs: Inputs, write: Callable[[bytes], object], settings: Settings
) -> Generator[Report]:
    pages = chain.from_iterable(item.pages(settings.html_field) for item in inputs)
    if inputs.is_one_page and settings.timeout >= DEFAULT_TIMEOUT:
        page = next(pages)
        # Starting a worker takes longer than such a page, and there is no other page to protect.
        if isinstance(page, FilePage | TextPage) and page.is_small():
            result = Conversion(settings.options)(page)
            yield from write_results([result], write, jsonl=settings.jsonl)
            return
        pages = chain([page])
    with _new_pool(settings) as pool:
        yield from write_results(pool.map(pages), write, jsonl=settings.jsonl)


def to_file(inputs: Inputs, path: str, settings: Settings, *, resume: bool) -> Generator[Report]:
    from .atomic import atomic_file

    if resume and os.path.isfile(path):
        yield from (SKIPPED for _ in inputs)
        return
    is_device = os.path.exists(path) and not os.path.isfile(path)
    with (
        suppress(_NothingToKeep),
        open(path, "wb") if is_device else atomic_file(os.path.realpath(path)) as file,
        GzipFile("", "wb", 6, file, mtime=0) if path.endswith(".gz") else nullcontext(file) as sink,
    ):
        outcomes = set()
        for report in to_stream(inputs, sink.write, settings):
            outcomes.add(report.outcome)
            yield report
        if outcomes == {Outcome.FAILED} and not settings.jsonl:
            raise _NothingToKeep  # An earlier file is better than an empty one.


def to_folder(
    inputs: Inputs, folder: str, settings: Settings, *, resume: bool, scheduler: str | None
) -> Generator[Report]:
    from .jobs import run_jobs
    from .plan import JSONL_SUFFIX, Plan

    suffix = ".md" if settings.options.get("format") == "markdown" else ".txt"
    plan = Plan(inputs, folder, JSONL_SUFFIX if settings.jsonl else suffix, resume=resume)
    if inputs.has_archive:
        settings = settings._replace(options=settings.options | {"metadata": True})
    if scheduler:
        from .cluster import run_on_cluster

        yield from run_on_cluster(plan, scheduler, settings)
    else:
        with _new_pool(settings) as pool:
            yield from run_jobs(plan, pool, settings.html_field)


def _new_pool(settings: Settings) -> Pool:
    return Pool(Conversion(settings.options), settings.jobs, settings.timeout)
