"""Time each job through each interface beside its peers, on any folder of pages.

    tox -e bench -- speed.py FOLDER

Times are CPU time, the best of several rounds taken in turns. The table is reStructuredText.
"""

import argparse
import gc
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import html2text
import html_to_markdown
import inscriptis
import lxml.etree
import lxml.html
import trafilatura
import turbohtml
from pages import large_page, read_pages, reference
from parsel import Selector
from resiliparse.extract.html2text import extract_plain_text

import html_text

Call = Callable[[Any], object]
#: A job, what it takes as input, our call, and the peers' calls.
Row = tuple[str, str, Call, dict[str, Call]]

INTERFACES: dict[str, Call] = {
    "str": str,
    "bytes": lambda page: page.encode("utf-8-sig"),
    "tree": lambda page: lxml.html.fromstring(page.encode(), parser=_PARSER),
    "selector": lambda page: Selector(text=page, type="html"),
}
_PARSER = lxml.html.HTMLParser(encoding="utf-8")


def bare_parse(page: str) -> object:
    return lxml.etree.fromstring(page.encode(), lxml.etree.HTMLParser(encoding="utf-8"))


def all_outputs(page: str) -> object:
    document = html_text.Document(page, main_content=True)
    return document.text(), document.markdown(), document.chunks(), document.metadata


def rows() -> Iterator[Row]:
    old = reference()
    rust_options = html_to_markdown.ConversionOptions(extract_metadata=False)
    resiliparse = partial(extract_plain_text, list_bullets=False, alt_texts=False)
    text, main_text = (
        html_text.extract_text,
        partial(html_text.extract_visible_text, main_content=True),
    )
    yield "all text", "str", text, {"html-text": old.extract_text, "bare lxml parse": bare_parse}
    yield "all text", "bytes", text, {}
    yield "all text", "tree", text, {"html-text": old.extract_text}
    yield "all text", "selector", html_text.selector_to_text, {"html-text": old.selector_to_text}
    yield "cleaned selector", "str", html_text.cleaned_selector, {"html-text": old.cleaned_selector}
    readers: dict[str, tuple[Call, dict[str, Call]]] = {
        "visible text": (
            html_text.extract_visible_text,
            {
                "inscriptis": inscriptis.get_text,
                "resiliparse": resiliparse,
                "turbohtml": lambda page: turbohtml.parse(page).to_text(),
            },
        ),
        "Markdown": (
            html_text.extract_markdown,
            {
                "html2text": partial(html2text.html2text, bodywidth=0),
                "html-to-markdown": lambda page: html_to_markdown.convert(page, rust_options),
                "turbohtml": lambda page: turbohtml.parse(page).to_markdown(),
            },
        ),
        "main content": (
            main_text,
            {
                "trafilatura": partial(trafilatura.extract, include_comments=False),
                "resiliparse": partial(resiliparse, main_content=True),
                "turbohtml": lambda page: turbohtml.parse(page).main_text(),
            },
        ),
        "metadata": (html_text.extract_metadata, {"trafilatura": trafilatura.extract_metadata}),
        "chunks": (html_text.extract_chunks, {"our Markdown": html_text.extract_markdown}),
    }
    for job, (ours, peers) in readers.items():
        for interface in INTERFACES:
            yield job, interface, ours, peers if interface == "str" else {}
    yield "four outputs of a Document", "str", all_outputs, {}


def best_times(calls: Sequence[Call], inputs: Sequence[Any], rounds: int) -> list[float]:
    """Return each call's seconds for one input."""
    best = [float("inf")] * len(calls)
    for _ in range(rounds):
        for index, call in enumerate(calls):
            gc.collect()
            start = time.process_time()
            for item in inputs:
                call(item)
            best[index] = min(best[index], time.process_time() - start)
    return [seconds / len(inputs) for seconds in best]


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-4 else f"{seconds * 1e3:.3g} ms"


def snippets_of(pages: list[str]) -> list[str]:
    trees = map(INTERFACES["tree"], pages)
    elements = [found for tree in trees for found in tree.xpath("//p|//li|//h2|//a")[:100:5]]
    return [lxml.html.tostring(element, encoding=str, with_tail=False) for element in elements]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=100)
    parser.add_argument("--offset", type=int, default=0, help="takes another sample of the pages")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--job", default="", help="only the jobs whose names hold this")
    options = parser.parse_args()
    pages = read_pages(options.folder, options.pages, options.offset)
    sizes = {"Snippet": snippets_of(pages), "Page": pages, "5 MB": [large_page(pages, 5_000_000)]}
    print(f".. csv-table::\n   :header: Job, Input, {', '.join(sizes)}\n")
    for job, interface, ours, peers in rows():
        if options.job not in job:
            continue
        columns = [
            best_times(
                [ours, *peers.values()], list(map(INTERFACES[interface], inputs)), options.rounds
            )
            for inputs in sizes.values()
        ]
        print(f"   {job}", interface, *(duration(times[0]) for times in columns), sep=", ")
        for index, peer in enumerate(peers, 1):
            ratios = (f"{times[index] / times[0]:.2f}x" for times in columns)
            print("   ", f"*against {peer}*", *ratios, sep=", ", flush=True)


if __name__ == "__main__":
    main()
