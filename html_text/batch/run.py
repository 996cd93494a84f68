"""A run of the command. Each function writes as it is iterated, and reports on each page."""

from __future__ import annotations

from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from .conversion import Conversion
from .output import write_results
from .pages import PendingPage
from .pool import DEFAULT_TIMEOUT, Pool

if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .inputs import Inputs
    from .output import Report
    from .settings import Settings


def to_stream(
    inputs: Inputs, write: Callable[[bytes], object], settings: Settings
) -> Generator[Report]:
    conversion = Conversion(settings.options)
    written = partial(write_results, write=write, jsonl=settings.jsonl, explain=settings.explain)
    pages = chain.from_iterable(item.pages(settings.html_field) for item in inputs)
    if inputs.is_one_page and settings.timeout >= DEFAULT_TIMEOUT:
        page = next(pages)
        # Starting a worker takes longer than such a page, and there is no other page to protect.
        if isinstance(page, PendingPage) and page.is_small():
            yield from written([conversion(page)])
            return
        pages = chain([page], pages)
    with Pool(conversion, settings.jobs, settings.timeout) as pool:
        yield from written(pool.map(pages))


def to_folder(
    inputs: Inputs, folder: str, settings: Settings, *, resume: bool, scheduler: str | None
) -> Generator[Report]:
    from .jobs import run_jobs
    from .plan import Plan

    plan = Plan(inputs, folder, settings, resume=resume)
    if inputs.has_archive:
        settings = settings._replace(options=settings.options | {"metadata": True})
    yield from plan.prepare()
    if scheduler:
        from .cluster import run_on_cluster

        yield from plan.recorded(run_on_cluster(plan.jobs(), scheduler, settings, plan.site))
    else:
        with Pool(Conversion(settings.options, plan.site), settings.jobs, settings.timeout) as pool:
            yield from plan.recorded(run_jobs(plan.jobs(), pool, settings))
    yield from plan.finish()
