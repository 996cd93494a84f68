"""Score html_text and trafilatura on public pages labelled with a title, an author and a date.

    python benchmarks/metadata_accuracy.py CORPUS

CORPUS holds either or both of these, with pages plain or gzipped:

wcxb/          ground-truth/ and html/ from the Web Content Extraction Benchmark, by Murrough
               Foley: github.com/Murrough-Foley/web-content-extraction-benchmark
multilingual/  evaldata.json and eval/ from trafilatura's evaluation set, by Adrien Barbaresi and
               contributors: github.com/adbar/trafilatura
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import trafilatura
from w3lib.encoding import html_to_unicode

import html_text


class Fields(NamedTuple):
    title: str | None
    author: str | list[str] | None
    date: str | None


class Page(NamedTuple):
    html: str
    url: str | None
    labels: Fields
    #: Whether a missing label means that the page states no such thing.
    absence_is_labelled: bool


def ours(page: Page) -> Fields:
    found = html_text.extract_metadata(page.html, url=page.url)
    return Fields(found.title, list(found.authors), found.published)


def peer(page: Page) -> Fields:
    found = trafilatura.extract_metadata(page.html, default_url=page.url)
    return Fields(found.title, found.author, found.date)


SUBJECTS: dict[str, Callable[[Page], Fields]] = {"html_text": ours, "trafilatura": peer}


def read_html(path: Path) -> str:
    if path.exists():
        return html_to_unicode(None, path.read_bytes())[1]
    return html_to_unicode(None, gzip.decompress(Path(f"{path}.gz").read_bytes()))[1]


def read_labelled(corpus: Path) -> Iterator[Page]:
    for path in sorted(corpus.glob("wcxb/ground-truth/*.json")):
        record = json.loads(path.read_bytes())
        labels = Fields(*map(record["ground_truth"].get, ("title", "author", "publish_date")))
        yield Page(
            read_html(corpus / f"wcxb/html/{path.stem}.html"), record.get("url"), labels, True
        )
    for path in corpus.glob("multilingual/evaldata.json"):
        for url, record in json.loads(path.read_bytes()).items():
            html = read_html(path.parent / "eval" / record["file"])
            yield Page(html, url, Fields(*map(record.get, Fields._fields)), False)


def comparable(field: str, value: Any) -> object:
    """Reduce a date to its day, and a text to its words in any case and order."""
    text = " ".join(value) if isinstance(value, list) else value or ""
    if field == "date":
        return text[:10]
    return sorted(
        word for word in re.findall(r"\w+", text.casefold()) if word not in ("and", "und")
    )


def judge(page: Page, found: Fields) -> Iterator[tuple[str, bool]]:
    for field, value, label in zip(Fields._fields, found, page.labels, strict=True):
        if label:
            yield f"{field} right", comparable(field, value) == comparable(field, label)
        elif page.absence_is_labelled and field != "title":
            yield f"{field} left empty", not value


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    verdicts: defaultdict[str, defaultdict[str, list[bool]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for page in read_labelled(corpus):
        for name, extract in SUBJECTS.items():
            for measure, is_right in judge(page, extract(page)):
                verdicts[measure][name].append(is_right)
    if not verdicts:
        parser.error(f"there are no labelled pages in {corpus}")
    print(f"{'':18}{'pages':>6}", *(f"{name:>12}" for name in SUBJECTS))
    for measure, by_subject in sorted(verdicts.items()):
        shares = (f"{mean(by_subject[name]):12.3f}" for name in SUBJECTS)
        print(f"{measure:18}{len(by_subject['html_text']):6}", *shares)


if __name__ == "__main__":
    main()
