"""Readers for the three public data sets, in their published layouts."""

from __future__ import annotations

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tldextract import TLDExtract
from w3lib.encoding import html_to_unicode

_ARCHIVED = re.compile(r"^https?://web\.archive\.org/web/\w+/")
_split_host = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


@dataclass
class Sample:
    """A page with its labels: the text of its content, or snippets from inside and outside it."""

    dataset: str
    kind: str
    path: Path
    url: str
    content: str = ""
    inside: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)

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
    for key, record in json.loads((folder / "ground-truth.json").read_bytes()).items():
        path = folder / "html" / f"{key}.html"
        yield Sample("articles", "article", path, record["url"], record["articleBody"])


def read_multilingual(folder: Path) -> Iterator[Sample]:
    for url, record in json.loads((folder / "evaldata.json").read_bytes()).items():
        path = folder / "eval" / record["file"]
        yield Sample("multilingual", "article", path, url, "", record["with"], record["without"])
