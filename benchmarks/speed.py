"""Time each job through each interface beside its peers, on any folder of pages.

    tox -e bench -- speed.py FOLDER --chart docs/speed.svg

Times are CPU time, and each round starts with empty caches. Beside the peers they are the best of
several rounds taken in turns, and for the other interfaces one round. The tables are
reStructuredText.
"""

import argparse
import gc
import io
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import lxml.html
import pandas
from chart import Ratio, write_chart
from jobs import INTERFACES, Call, Job, all_jobs
from pages import large_page, read_pages

import html_text

SIZES = ("Snippet", "Page", "5 MB")
#: These show what a part of the work costs. No one would pick them for the job.
NOT_RIVALS = ("bare lxml parse", "our Markdown")
CACHING_PACKAGES = ("courlan", "html_text", "htmldate", "inscriptis", "trafilatura", "urllib")
#: The pages of each size.
Inputs = dict[str, list[str]]
#: For each interface and size, our seconds for one input and then each peer's.
Times = dict[str, dict[str, list[float]]]


def clear_caches() -> None:
    """Forget what was learnt from pages. A cache with no bound holds a model or the like."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in CACHING_PACKAGES:
            for value in vars(module).values():
                if isinstance(value, type(cache(int))) and value.cache_info().maxsize:
                    value.cache_clear()


def best_times(calls: Sequence[Call], pages: list[str], interface: str, rounds: int) -> list[float]:
    """Return each call's seconds for one input."""
    best = [float("inf")] * len(calls)
    inputs: list[Any] = []
    for _ in range(rounds):
        for index, call in enumerate(calls):
            if not inputs or interface == "response":  # A response keeps its decoded text.
                inputs = list(map(INTERFACES[interface], pages))
            clear_caches()
            gc.collect()
            start = time.process_time()
            for item in inputs:
                call(item)
            best[index] = min(best[index], time.process_time() - start)
    return [seconds / len(pages) for seconds in best]


def time_job(job: Job, inputs: Inputs, rounds: int) -> Times:
    """Time a job. To keep a run short, only its first interface gets all the rounds."""
    times: Times = {}
    for interface in job.interfaces:
        calls = [job.ours] if times else [job.ours, *job.peers.values()]
        own_rounds = 1 if times else rounds
        best_times(calls, inputs["Page"][:2], interface, 1)  # Imports are not what is timed.
        times[interface] = {
            size: best_times(calls, pages, interface, own_rounds) for size, pages in inputs.items()
        }
    return times


def sized(pages: list[str], snippets: list[str]) -> Inputs:
    return dict(zip(SIZES, (snippets, pages, [large_page(pages, 5_000_000)]), strict=True))


def ordinary_inputs(pages: list[str]) -> Inputs:
    trees = map(INTERFACES["tree"], pages)
    elements = [found for tree in trees for found in tree.xpath("//p|//li|//h2|//a")[:100:5]]
    return sized(pages, list(map(markup_of, elements)))


def table_inputs(candidates: list[str], count: int) -> Inputs | None:
    """Take pages, and tables cut from them, in which both we and pandas find a table."""
    pages = list(filter(has_table, candidates))[:count]
    tables = (table for page in pages for table in html_text.Document(page).tables[:5])
    snippets = list(filter(has_table, (markup_of(table.element) for table in tables)))
    return sized(pages, snippets) if snippets else None


def has_table(page: str) -> bool:
    if "<table" not in page or not html_text.Document(page).tables:
        return False
    try:
        return bool(pandas.read_html(io.StringIO(page), flavor="lxml"))
    except (ValueError, IndexError):
        return False


def markup_of(element: lxml.html.HtmlElement) -> str:
    return lxml.html.tostring(element, encoding=str, with_tail=False)


def duration(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.3g} µs" if seconds < 999e-6 else f"{float(f'{seconds * 1e3:.3g}'):g} ms"
    )


def print_beside_peers(job: Job, times: Times) -> None:
    interface = job.interfaces[0]
    columns = times[interface].values()
    print(f"   {job.name}", interface, *(duration(column[0]) for column in columns), sep=", ")
    for index, peer in enumerate(job.peers, 1):
        ratios = (f"{column[index] / column[0]:.2f}x" for column in columns)
        print("   ", f"*against {peer}*", *ratios, sep=", ")
    sys.stdout.flush()


def print_other_interfaces(results: list[tuple[Job, Times]]) -> None:
    others = list(INTERFACES)[1:]
    print(f"\nThrough the other interfaces, as {' / '.join(SIZES).lower().replace('mb', 'MB')}:")
    print(f"\n.. csv-table::\n   :header: Job, {', '.join(others)}\n")
    for job, times in results:
        if len(times) > 1:
            rows = (times.get(interface, {}).values() for interface in others)
            cells = (" / ".join(duration(column[0]) for column in row) for row in rows)
            print(f"   {job.name}", *cells, sep=", ")


def headline_ratios(results: list[tuple[Job, Times]]) -> list[Ratio]:
    ratios = []
    for job, times in results:
        ours, *theirs = times[job.interfaces[0]]["Page"]
        for peer, seconds in zip(job.peers, theirs, strict=True):
            if job.in_chart and peer not in NOT_RIVALS:
                ratios.append(Ratio(job.name, peer, seconds / ours))
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=60)
    parser.add_argument("--offset", type=int, default=0, help="takes another sample of the pages")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--job", default="", help="only the jobs whose names hold this")
    parser.add_argument("--chart", type=Path, help="where to write a chart of the ratios, as SVG")
    options = parser.parse_args()
    ordinary = ordinary_inputs(read_pages(options.folder, options.pages, options.offset))
    gc.freeze()  # Or each collection would go through all that the peers have imported.
    print(f".. csv-table::\n   :header: Job, Input, {', '.join(SIZES)}\n")
    results = []
    for job in filter(lambda job: options.job in job.name, all_jobs()):
        inputs: Inputs | None = ordinary
        if job.needs_tables:
            candidates = read_pages(options.folder, 6 * options.pages, options.offset)
            inputs = table_inputs(candidates, options.pages)
        if inputs is None:
            print(f"skipped {job.name}: these pages have no tables", file=sys.stderr)
            continue
        results.append((job, times := time_job(job, inputs, options.rounds)))
        print_beside_peers(job, times)
    print_other_interfaces(results)
    if options.chart and (ratios := headline_ratios(results)):
        write_chart(ratios, options.chart)


if __name__ == "__main__":
    main()
