"""Score html_text and trafilatura on public pages labelled with a title, an author and a date.

    python benchmarks/metadata_accuracy.py CORPUS

Only the third of the sites that training leaves out are scored.

CORPUS holds either or both of these, with pages plain or gzipped:

wcxb/          ground-truth/ and html/ from the Web Content Extraction Benchmark, by Murrough
               Foley: github.com/Murrough-Foley/web-content-extraction-benchmark
multilingual/  evaldata.json and eval/ from trafilatura's evaluation set, by Adrien Barbaresi and
               contributors: github.com/adbar/trafilatura
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

import trafilatura

import html_text

sys.path.append(str(Path(__file__).parents[1]))
from training.metadata.labelled import Fields, LabelledSample, comparable, read_labelled


def ours(html: str, url: str | None) -> Fields:
    found = html_text.extract_metadata(html, url=url)
    return Fields(found.title, list(found.authors), found.published)


def peer(html: str, url: str | None) -> Fields:
    found = trafilatura.extract_metadata(html, default_url=url)
    return Fields(found.title, found.author, found.date)


SUBJECTS: dict[str, Callable[[str, str | None], Fields]] = {"html_text": ours, "trafilatura": peer}


def judge(page: LabelledSample, found: Fields) -> Iterator[tuple[str, bool]]:
    for field, value, label in zip(Fields._fields, found, page.labels, strict=True):
        if label and field == "date":
            yield "date right", (value or "")[:10] == label[:10]
        elif label:
            yield f"{field} right", comparable(value) == comparable(label)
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
        if not page.is_held_out:
            continue
        for name, extract in SUBJECTS.items():
            found = extract(page.sample.html, page.sample.url or None)
            for measure, is_right in judge(page, found):
                verdicts[measure][name].append(is_right)
    if not verdicts:
        parser.error(f"there are no labelled pages in {corpus}")
    print(f"{'':18}{'pages':>6}", *(f"{name:>12}" for name in SUBJECTS))
    for measure, by_subject in sorted(verdicts.items()):
        shares = (f"{mean(by_subject[name]):12.3f}" for name in SUBJECTS)
        print(f"{measure:18}{len(by_subject['html_text']):6}", *shares)


if __name__ == "__main__":
    main()
