"""Measure the command on a folder of pages: scaling, overhead, a peer, memory and start-up.

    pip install psutil trafilatura
    python benchmarks/command.py FOLDER

Times are the best of several rounds, taken in turns. They need two idle cores, unless --cpu
asks for the CPU time of all processes, which other work disturbs less.
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

SCRIPTS = Path(sysconfig.get_path("scripts"))
COMMAND = SCRIPTS / "html-text"
MAIN_MARKDOWN = ["-f", "markdown", "--main-content"]
SMALL_PAGE = Path(__file__).parent.parent / "docs" / "sample.html"
BARE_LOOP = """
import sys
from pathlib import Path
from html_text import extract_markdown
for page in sorted(Path(sys.argv[1]).iterdir()):
    markdown = extract_markdown(page.read_bytes(), main_content=True)
    Path(sys.argv[2], page.stem + ".md").write_text(markdown, encoding="utf-8")
"""

Command = list[str | Path]


class Bench:
    def __init__(self, source: Path, scratch: Path, size: int, rounds: int, cpu: bool) -> None:
        self.scratch, self.rounds = scratch, rounds
        self.clock = children_cpu_time if cpu else time.perf_counter
        self.output = scratch / "output"
        self.folder = scratch / "pages"
        self.pages = unpack_sample(source, self.folder, size)
        # An installed package has its bytecode, which a checkout may lack.
        self.environment = os.environ | {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.run([COMMAND, SMALL_PAGE, *MAIN_MARKDOWN, "-o", self.output])

    def scaling(self) -> Iterator[str]:
        bare_loop = [sys.executable, "-c", BARE_LOOP, self.folder, self.output]
        bare, one, two = self.best(bare_loop, self.ours(self.folder, 1), self.ours(self.folder, 2))
        yield f"-j 2 is {one / two:.2f}x -j 1 ({two:.2f} s, {one:.2f} s); target: 1.7x or more"
        yield f"-j 1 takes {one / bare - 1:+.1%} on a bare loop ({bare:.2f} s); target: under +15%"

    def peer(self) -> Iterator[str]:
        trafilatura = [SCRIPTS / "trafilatura", "--markdown", "--parallel", "2"]
        trafilatura += ["--input-dir", self.folder, "--output-dir", self.output]
        self.run([SCRIPTS / "trafilatura", "--version"])
        ours, theirs = self.best(self.ours(self.folder, 2), trafilatura)
        yield (
            f"-j 2 is {theirs / ours:.2f}x trafilatura --parallel 2 "
            f"({ours:.2f} s, {theirs:.2f} s); target: 4.5x or more"
        )

    def memory(self) -> Iterator[str]:
        few, many = (self.peak_memory(self.ours(self.repeated(n), 2)) for n in (1_000, 10_000))
        yield (
            f"10,000 pages take {many / few:.2f}x the memory of 1,000 "
            f"({many / 2**20:.0f} MiB, {few / 2**20:.0f} MiB, all processes); target: flat"
        )

    def startup(self) -> Iterator[str]:
        lxml, text, markdown = self.best(
            [sys.executable, "-c", "import lxml.html"],
            [COMMAND, SMALL_PAGE],
            [COMMAND, SMALL_PAGE, *MAIN_MARKDOWN],
            repeat=10,
        )
        yield (
            f"one small file takes {text / lxml:.2f}x importing lxml.html "
            f"({text * 1000:.0f} ms, {lxml * 1000:.0f} ms); target: 2x or less"
        )
        yield f"as main-content Markdown it takes {markdown / lxml:.2f}x ({markdown * 1000:.0f} ms)"

    def ours(self, folder: Path, jobs: int) -> Command:
        return [COMMAND, folder, *MAIN_MARKDOWN, "-o", self.output, "-j", str(jobs)]

    def repeated(self, count: int) -> Path:
        """Make a folder of any size from the same pages, so that only their number differs."""
        folder = self.scratch / f"pages-{count}"
        folder.mkdir()
        for number, page in enumerate(islice(cycle(self.pages[:1_000]), count)):
            (folder / f"{number}.html").hardlink_to(page)
        return folder

    def best(self, *commands: Command, repeat: int = 1) -> list[float]:
        rounds = [[self.run(command) for command in commands] for _ in range(self.rounds * repeat)]
        return [min(times) for times in zip(*rounds, strict=True)]

    def run(self, command: Command) -> float:
        self.clear_output()
        start = self.clock()
        subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, check=True)
        return self.clock() - start

    def peak_memory(self, command: Command) -> int:
        self.clear_output()
        peak = 0
        process = psutil.Popen(command, env=self.environment)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return peak

    def clear_output(self) -> None:
        shutil.rmtree(self.output, ignore_errors=True)
        self.output.mkdir()


def children_cpu_time() -> float:
    from resource import RUSAGE_CHILDREN, getrusage

    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def unpack_sample(source: Path, folder: Path, size: int) -> list[Path]:
    """Copy pages from all over `source` as plain files, which every contender can read."""
    patterns = ("*.html", "*.htm", "*.html.gz")
    found = sorted(path for pattern in patterns for path in source.rglob(pattern) if path.is_file())
    if not found:
        sys.exit(f"no pages in {source}")
    size = min(size, len(found))
    folder.mkdir()
    copies = [folder / f"{number}.html" for number in range(size)]
    for number, copy in enumerate(copies):
        page = found[number * len(found) // size]
        data = page.read_bytes()
        copy.write_bytes(gzip.decompress(data) if page.suffix == ".gz" else data)
    return copies


def main() -> None:
    measures = ["scaling", "peer", "memory", "startup"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="HTML files, plain or gzipped")
    parser.add_argument("--pages", type=int, default=1000, help="the most pages to use")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time; not on Windows")
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # Every contender gets the same two cores.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            arguments.folder, Path(scratch), arguments.pages, arguments.rounds, arguments.cpu
        )
        print(f"{len(bench.pages):,} pages to main-content Markdown")
        for measure in arguments.only:
            for line in getattr(bench, measure)():
                print(line, flush=True)


if __name__ == "__main__":
    main()
