"""Readers for the labelled sets of pages. README.rst describes their layouts."""

from __future__ import annotations

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tldextract import TLDExtract
from w3lib.encoding import html_to_unicode

_ARCHIVED = re.compile(r"^https?://web\.archive\.org/web/\w+/")
_split_host = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


@dataclass
class Sample:
    """A page with its labels. Each set has only some of them."""

    dataset: str
    kind: str
    path: Path
    url: str
    #: The text of its content.
    content: str = ""
    #: Snippets from inside and outside its content.
    inside: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)
    #: The parts of a news article, and the texts in it that count neither way.
    headline: str = ""
    standfirsts: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    #: CSS selectors for a manual's content, and for the parts of that which count neither way.
    container: str = ""
    optional_parts: str = ""

    @property
    def html(self) -> str:
        if self.path.exists():
            data = self.path.read_bytes()
        else:
            data = gzip.decompress(self.path.with_name(self.path.name + ".gz").read_bytes())
        return html_to_unicode(None, data)[1]

    @cached_property
    def site(self) -> str:
        """The name that the site registered, so that its subdomains and countries are one."""
        return _split_host(_ARCHIVED.sub("", self.url)).domain or self.path.name


def read_wcxb(folder: Path) -> Iterator[Sample]:
    for path in sorted((folder / "ground-truth").glob("*.json")):
        record = json.loads(path.read_bytes())
        kind = (record.get("_internal") or {}).get("page_type", "article")
        kind = kind.get("primary", "article") if isinstance(kind, dict) else kind
        yield Sample(
            "wcxb",
            kind.replace("category", "collection"),
            folder / "html" / f"{path.stem}.html",
            record.get("url") or "",
            record["ground_truth"].get("main_content") or "",
        )


def read_articles(folder: Path) -> Iterator[Sample]:
    for path, record in _records(folder):
        yield Sample("articles", "article", path, record["url"], record["articleBody"])


def read_multilingual(folder: Path) -> Iterator[Sample]:
    for url, record in json.loads((folder / "evaldata.json").read_bytes()).items():
        path = folder / "eval" / record["file"]
        yield Sample("multilingual", "article", path, url, "", record["with"], record["without"])


def read_news(folder: Path) -> Iterator[Sample]:
    for path, record in _records(folder):
        yield Sample(
            "news",
            "article",
            path,
            record["url"],
            "\n".join(record["summary"] + record["paragraphs"]),
            headline=record["title"] or "",
            standfirsts=record["summary"],
            paragraphs=record["paragraphs"],
            captions=record["captions"],
            optional=record["optional"],
        )


def read_forums(folder: Path) -> Iterator[Sample]:
    for path, record in _records(folder):
        content = "\n".join(post["text"] for post in record["posts"])
        yield Sample("forums", "forum", path, record["url"], content)


def read_manuals(folder: Path) -> Iterator[Sample]:
    for path, record in _records(folder):
        # The pages come from packages, and have no address. Each package is a site.
        url = f"https://{record['site']}.org/"
        selectors = {"container": record["content"], "optional_parts": record["optional"]}
        yield Sample("manuals", "documentation", path, url, **selectors)


def read_corpus(folder: Path) -> Iterator[Sample]:
    """Read each set that has a folder in `folder`."""
    readers = {
        "wcxb": read_wcxb,
        "articles": read_articles,
        "multilingual": read_multilingual,
        "news": read_news,
        "forums": read_forums,
        "manuals": read_manuals,
    }
    for name, read in readers.items():
        if (folder / name).is_dir():
            yield from read(folder / name)


def _records(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    for key, record in json.loads((folder / "ground-truth.json").read_bytes()).items():
        yield folder / "html" / f"{key}.html", record
