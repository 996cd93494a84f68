"""What speed.py times: each call, the interfaces that it takes, and its peers' calls."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any

import html2text
import html_to_markdown
import inscriptis
import lxml.etree
import lxml.html
import pandas
import trafilatura
import turbohtml
from pages import reference
from parsel import Selector
from resiliparse.extract.html2text import extract_plain_text
from scrapy.http import HtmlResponse

import html_text

Call = Callable[[Any], object]

_PARSER = lxml.html.HTMLParser(encoding="utf-8")
INTERFACES: dict[str, Call] = {
    "str": str,
    "bytes": lambda page: page.encode("utf-8-sig"),
    "tree": lambda page: lxml.html.fromstring(page.encode(), parser=_PARSER),
    "selector": lambda page: Selector(text=page, type="html"),
    "response": lambda page: HtmlResponse("https://example.org/a/", body=page, encoding="utf-8"),
}


@dataclass
class Job:
    name: str
    ours: Call
    peers: dict[str, Call] = field(default_factory=dict)
    #: The peers are given the first of these.
    interfaces: tuple[str, ...] = tuple(INTERFACES)
    #: Whether it is timed on pages and snippets that have tables.
    needs_tables: bool = False
    in_chart: bool = False


def of_document(read: Call, **options: Any) -> Call:
    return lambda source: read(html_text.Document(source, **options))


def bare_parse(page: str) -> object:
    return lxml.etree.fromstring(page.encode(), lxml.etree.HTMLParser(encoding="utf-8"))


def four_outputs(page: html_text.Document) -> object:
    return page.text(), page.markdown(), page.chunks(), page.metadata


def all_jobs() -> list[Job]:
    return [*_all_text_jobs(), *_reader_jobs(), *_data_jobs()]


def _all_text_jobs() -> list[Job]:
    old = reference()
    return [
        Job(
            "all text",
            html_text.extract_text,
            {"html-text": old.extract_text, "bare lxml parse": bare_parse},
            in_chart=True,
        ),
        Job(
            "all text of a tree", html_text.extract_text, {"html-text": old.extract_text}, ("tree",)
        ),
        *(
            Job(name, getattr(html_text, name), {"html-text": getattr(old, name)}, interfaces)
            for name, interfaces in (
                ("etree_to_text", ("tree",)),
                ("selector_to_text", ("selector",)),
                ("cleaned_selector", ("str", "bytes", "tree")),
                ("parse_html", ("str", "bytes")),
            )
        ),
    ]


def _reader_jobs() -> list[Job]:
    rust_options = html_to_markdown.ConversionOptions(extract_metadata=False)
    resiliparse = partial(extract_plain_text, list_bullets=False, alt_texts=False)
    return [
        Job(
            "visible text",
            html_text.extract_visible_text,
            {
                "inscriptis": inscriptis.get_text,
                "resiliparse": resiliparse,
                "turbohtml": lambda page: turbohtml.parse(page).to_text(),
            },
            in_chart=True,
        ),
        Job(
            "formatted text",
            html_text.extract_formatted_text,
            {"inscriptis": inscriptis.get_text},
            in_chart=True,
        ),
        Job(
            "formatted text at a width",
            partial(html_text.extract_formatted_text, width=78),
            {"html2text": partial(html2text.html2text, bodywidth=78)},
            ("str",),
        ),
        Job(
            "Markdown",
            html_text.extract_markdown,
            {
                "html2text": partial(html2text.html2text, bodywidth=0),
                "html-to-markdown": lambda page: html_to_markdown.convert(page, rust_options),
                "turbohtml": lambda page: turbohtml.parse(page).to_markdown(),
            },
            in_chart=True,
        ),
        Job(
            "main content",
            partial(html_text.extract_visible_text, main_content=True),
            {
                "trafilatura": partial(trafilatura.extract, include_comments=False),
                "resiliparse": partial(resiliparse, main_content=True),
                "turbohtml": lambda page: turbohtml.parse(page).main_text(),
            },
            in_chart=True,
        ),
        Job(
            "metadata",
            html_text.extract_metadata,
            {"trafilatura": trafilatura.extract_metadata},
            in_chart=True,
        ),
        Job("chunks", html_text.extract_chunks, {"our Markdown": html_text.extract_markdown}),
        Job("chunks with overlap", partial(html_text.extract_chunks, overlap=200), {}, ("str",)),
        Job("clean HTML", of_document(methodcaller("html"))),
        Job("four outputs", of_document(four_outputs, main_content=True), {}, ("str",)),
    ]


def _data_jobs() -> list[Job]:
    names = ("links", "images", "posts", "blocks", "dropped")
    return [
        Job(
            "tables",
            of_document(attrgetter("tables")),
            {"pandas": lambda page: pandas.read_html(io.StringIO(page), flavor="lxml")},
            needs_tables=True,
            in_chart=True,
        ),
        *(Job(name, of_document(attrgetter(name))) for name in names),
        Job("spans", of_document(methodcaller("spans", "a, h2"))),
    ]
