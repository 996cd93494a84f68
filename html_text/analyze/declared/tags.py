"""The tags that belong in the head: title, meta tags, links and scripts of JSON-LD."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from ..short_texts import fingerprint, plain

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

_MAX_NAMES_LENGTH = 100
_MAX_DRAWING_DEPTH = 20


class HeadTags:
    """Gathered in one pass, from anywhere in the tree: a stray tag ends ``<head>`` early."""

    def __init__(self, root: _Element) -> None:
        self._contents: defaultdict[str, list[str]] = defaultdict(list)
        self._links: defaultdict[str, list[str]] = defaultdict(list)
        self.title: str | None = None
        self.scripts: list[str] = []
        for element in root.iter("meta", "link", "script", "title"):
            tag = element.tag
            if tag == "meta":
                self._add_meta(element)
            elif tag == "link":
                self._add_link(element)
            elif tag == "script":
                if "ld+json" in element.get("type", "").lower():
                    self.scripts.append(element.text or "")
            elif self.title is None and not _is_tooltip(element):
                self.title = plain(element.text or "")

    def meta(self, *names: str) -> Iterator[str]:
        """Yield the contents of the meta tags with these names, name by name."""
        return filter(None, map(plain, self._raw(names)))

    def addresses(self, *names: str) -> Iterator[str]:
        """Yield contents without unescaping them again, since ``&copy`` may be in a query."""
        return filter(None, map(str.strip, self._raw(names)))

    def links(self, relation: str) -> Iterator[str]:
        return filter(None, map(str.strip, self._links.get(relation, ())))

    def _raw(self, names: Iterable[str]) -> Iterator[str]:
        for spelling in filter(self._contents.__contains__, map(_spelling, names)):
            yield from self._contents[spelling]

    def _add_meta(self, meta: _Element) -> None:
        if content := meta.get("content"):
            names = f"{meta.get('property', '')} {meta.get('name') or meta.get('http-equiv', '')}"
            for name in set(map(_spelling, names[:_MAX_NAMES_LENGTH].split())):
                self._contents[name].append(content)

    def _add_link(self, link: _Element) -> None:
        relation = link.get("rel", "").strip().lower()
        if relation in ("canonical", "image_src"):
            self._links[relation].append(link.get("href", ""))


@lru_cache(maxsize=1024)
def _spelling(name: str) -> str:
    """Reduce the spellings of a name, such as ``DCTERMS.Date`` and ``dc:date``, to one."""
    return fingerprint(name).replace("dcterms", "dc")


def _is_tooltip(title: _Element) -> bool:
    """Tell whether a ``<title>`` belongs to a drawing."""
    return any(parent.tag == "svg" for parent in islice(title.iterancestors(), _MAX_DRAWING_DEPTH))
