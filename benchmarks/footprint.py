"""Measure import time and peak memory beside html-text 0.7.1, and memory over many pages.

tox -e bench -- footprint.py FOLDER
"""

import argparse
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import psutil
from pages import large_page, read_pages, reference_folder

import html_text

IMPORT = "import time; t = time.perf_counter(); import html_text; print(time.perf_counter() - t)"
# The peak that getrusage() gives would start from the parent's.
PEAK = """
import re, sys, html_text
html_text.extract_text(open(sys.argv[1], encoding="utf-8").read())
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def least(program: str, library: str, *arguments: Path, rounds: int) -> float:
    """Run a program with one library or the other, and return the least figure that it prints."""
    environment = os.environ | {"PYTHONPATH": library}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-P", "-c", program, *arguments]
    return min(float(subprocess.check_output(command, env=environment)) for _ in range(rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=50_000, help="how many to convert in a row")
    options = parser.parse_args()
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
