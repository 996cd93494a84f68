"""Measure import time and peak memory beside html-text 0.7.1, and memory over many pages.

tox -e bench -- footprint.py FOLDER
tox -e bench -- footprint.py --limits    # Each call's peak on the densest pages within the limits.
"""

import argparse
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import psutil
from growth import CALLS, FAULT
from pages import large_page, read_pages, reference_folder

import html_text
from html_text.parse.limits import MAX_ELEMENTS, MAX_SIZE, MAX_TOTAL_ATTRIBUTES

IMPORT = "import time; t = time.perf_counter(); import html_text; print(time.perf_counter() - t)"
# The peak that getrusage() gives would start from the parent's.
PEAK = """
import re, sys, html_text
html_text.extract_text(open(sys.argv[1], encoding="utf-8").read())
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def filled(unit: str, start: str = "") -> Callable[[float], str]:
    """Repeat a unit until the page reaches a share of one of the limits."""
    elements = max(1, unit.count("<") - unit.count("</"))
    most = min(
        (MAX_SIZE - 100) // len(unit.encode()),
        (MAX_ELEMENTS - 10) // elements if "<" in unit else MAX_SIZE,
        MAX_TOTAL_ATTRIBUTES // unit.count("=") if "=" in unit else MAX_SIZE,
    )
    return lambda share: start + unit * int(most * share)


DENSEST = {
    "bare": filled("<p>a"),
    "paragraphs": filled("<p class=a>A 😀, a word or two.</p>"),
    "lexbor": lambda share: filled("<p class=a>A 😀, a word or two.</p>", FAULT)(share * 0.499),
    "headings": filled("<h2>Part one</h2>"),
    "items": filled("<li>An item", "<ol>"),
    "cells": filled("<tr><td>One<td>Two<td>Six", "<table><tr><th>A<th>B<th>C"),
    "links": filled("<a href=/a>Link</a> and ", "<p>"),
    "images": filled("<img src=a.png> and ", "<p>"),
    "code": filled("<pre>ab</pre>cd"),
    "words": filled("ab *  ", "<p>😀"),
    "lines": filled("ab\n", "<pre>😀"),
}


def least(program: str, library: str, *arguments: Path, rounds: int) -> float:
    """Run a program with one library or the other, and return the least figure that it prints."""
    environment = os.environ | {"PYTHONPATH": library}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-P", "-c", program, *arguments]
    return min(float(subprocess.check_output(command, env=environment)) for _ in range(rounds))


def peak(call: str, shape: str, share: float) -> float:
    """Return the gigabytes that a call takes on a page with some share of the limits."""
    markup = DENSEST[shape](share)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    CALLS[call](markup)
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 2**20


def at_the_limits(calls: list[str], shapes: list[str], share: float) -> None:
    for warm_up in CALLS.values():
        warm_up("<h1>Title</h1><p>A <b>few</b> words.")
    for shape in shapes:
        figures = []
        for call in calls:
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
                figures.append(
                    f"{call} {process.submit(peak, call, shape, share).result() / share:.1f}"
                )
        print(f"{shape}, in GB: {', '.join(figures)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--limits", action="store_true")
    parser.add_argument("--call", nargs="+", choices=CALLS, default=list(CALLS))
    parser.add_argument("--shape", nargs="+", choices=DENSEST, default=list(DENSEST))
    parser.add_argument("--share", type=float, default=1, help="of the limits; peaks are scaled up")
    parser.add_argument("--pages", type=int, default=50_000, help="how many to convert in a row")
    options = parser.parse_args()
    if options.limits:
        at_the_limits(options.call, options.shape, options.share)
        return
    if options.folder is None:
        parser.error("give a folder of pages, or --limits")
    pages = read_pages(options.folder, 500)
    libraries = (str(Path(html_text.__file__).parent.parent), reference_folder())

    ours, theirs = (1e3 * least(IMPORT, library, rounds=15) for library in libraries)
    print(f"import: {ours:.0f} ms; html-text 0.7.1: {theirs:.0f} ms")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.html")
        path.write_text(large_page(pages, 20_000_000), encoding="utf-8")
        ours, theirs = (least(PEAK, library, path, rounds=1) / 1024 for library in libraries)
    print(
        f"peak memory on a 20 MB page: {ours:.0f} MB; 0.7.1: {theirs:.0f} MB ({ours / theirs:.0%})"
    )

    for count, page in enumerate(islice(cycle(pages), options.pages), 1):
        # New classes and addresses on each page would fill any cache that has no bound.
        page = page.replace('class="', f'class="c{count} ', 20)
        html_text.extract_text(page)
        document = html_text.Document(page, url=f"https://{count}.example/", main_content=True)
        document.markdown(front_matter=True)
        if count % max(options.pages // 5, 1) == 0:
            print(f"after {count:,} pages: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
