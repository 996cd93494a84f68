"""Score `Document.posts` on labelled threads, and count the other pages on which it finds any.

    python benchmarks/posts_accuracy.py CORPUS

A third of the sites were kept unread while the rules were written, and are scored apart.

CORPUS holds either or both of these, with pages plain or gzipped:

forums/  html/ and a ground-truth.json that maps each page's name to its "url" and its "posts",
         each with "text", "author" (a list of accepted names) and "date". Made from WEB-FORUM-52,
         by Weichselbraun, Brasoveanu, Waldvogel and Odoni: github.com/fhgr/harvest
wcxb/    ground-truth/ and html/ from the Web Content Extraction Benchmark, by Murrough Foley:
         github.com/Murrough-Foley/web-content-extraction-benchmark
"""

import argparse
import json
import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from statistics import mean
from typing import Any

from html_text import Document, Post, extract_visible_text

sys.path.append(str(Path(__file__).parents[1]))
from training.corpus import Sample, read_wcxb

#: The word F1 at which a post that was found is a labelled one.
SAME_POST = 0.7
#: What blog software writes around a comment. No label says which articles have comments.
COMMENT_MARKUP = re.compile(
    r"""(?x) id=["']?(?:li-|div-)?comment[-_]?\d+ | schema\.org/(?:User)?Comment
    | class=["'][^"']*\bcomment[-_](?:body|content|text|author)["'\ ]"""
)

Figures = Iterator[tuple[str, float]]


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def f1(one: Counter[str], other: Counter[str]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def is_near(found: str | None, wanted: str) -> bool:
    """A forum shows local time and may declare UTC, so one day either way is right."""
    if found is None or len(found) < len(wanted):
        return False
    return abs((date.fromisoformat(found[:10]) - date.fromisoformat(wanted)).days) <= 1


def judge_thread(sample: Sample, labels: list[dict[str, Any]]) -> Figures:
    html = sample.html
    found: list[Post] = list(Document(html, url=sample.url).posts)
    total, matched = len(found) + len(labels), 0
    for label in labels:
        wanted = words(label["text"])
        fits = [f1(words(post.text), wanted) for post in found]
        if max(fits, default=0) < SAME_POST:
            continue
        post = found.pop(fits.index(max(fits)))
        matched += 1
        if label["author"]:
            yield "post's author right", words(post.author or "") in map(words, label["author"])
        if label["date"]:
            yield "post's date right", is_near(post.published, label["date"])
    yield "post F1", 2 * matched / total
    wanted = words(" ".join(label["text"] for label in labels))
    kept = words(extract_visible_text(html, main_content=True))
    yield "thread's words in main content", (kept & wanted).total() / wanted.total()


def judge_other(sample: Sample) -> Figures:
    html = sample.html
    if sample.kind == "forum":
        yield "WCXB forum pages with posts", bool(Document(html).posts)
    elif sample.kind in ("article", "documentation") and not COMMENT_MARKUP.search(html):
        yield "pages without comments with posts", bool(Document(html).posts)


def judged(corpus: Path) -> Iterator[tuple[Sample, Figures]]:
    if (truth := corpus / "forums/ground-truth.json").exists():
        for name, record in json.loads(truth.read_bytes()).items():
            sample = Sample("forums", "forum", corpus / f"forums/html/{name}.html", record["url"])
            yield sample, judge_thread(sample, record["posts"])
    for sample in read_wcxb(corpus / "wcxb"):
        yield sample, judge_other(sample)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    scores: defaultdict[str, dict[bool, list[float]]] = defaultdict(lambda: {False: [], True: []})
    for sample, figures in judged(corpus):
        is_held_out = zlib.crc32(sample.site.encode()) % 3 == 0
        for measure, score in figures:
            scores[measure][is_held_out].append(score)
    if not scores:
        parser.error(f"there are no labelled pages in {corpus}")
    print(f"{'':36}{'read sites':>16}{'unread sites':>16}")
    for measure, parts in scores.items():
        cells = (f"{mean(part):.3f} of {len(part)}" if part else "" for part in parts.values())
        print(f"{measure:36}", *(f"{cell:>15}" for cell in cells))


if __name__ == "__main__":
    main()
