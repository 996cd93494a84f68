"""The tags that belong in the head: title, meta tags and links."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from ...lazy import cached_property
from ..by_tag import by_tag
from ..short_texts import fingerprint, plain

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

_MAX_NAMES_LENGTH = 100
_MAX_DRAWING_DEPTH = 20


class HeadTags:
    """They are looked for anywhere in the tree, since a stray tag ends ``<head>`` early."""

    def __init__(self, root: _Element) -> None:
        self.root = root
        #: The contents of the meta tags, by name or property in lower case.
        self.contents: dict[str, list[str]] = {}
        self._by_spelling: dict[str, list[str]] = {}
        self._elements = by_tag(root, "base", "link", "meta", "script", "title")
        for meta in self._elements["meta"]:
            if content := meta.get(b"content"):
                for name, spelling in _names(meta.get(b"name"), meta.get(b"property")):
                    self.contents.setdefault(name, []).append(content)
                    self._by_spelling.setdefault(spelling, []).append(content)
                if header := meta.get(b"http-equiv"):
                    self._by_spelling.setdefault(_spelling(header[:_MAX_NAMES_LENGTH]), []).append(
                        content
                    )

    @cached_property
    def title(self) -> str | None:
        titles = (title for title in self._elements["title"] if not _is_tooltip(title))
        return next((plain(title.text or "") for title in titles), None)

    def meta(self, *names: str) -> Iterator[str]:
        """Yield the contents of the meta tags with these names, name by name."""
        return filter(None, map(plain, self._raw(names)))

    def addresses(self, *names: str) -> Iterator[str]:
        """Yield contents without unescaping them again, since ``&copy`` may be in a query."""
        return filter(None, map(str.strip, self._raw(names)))

    def links(self, relation: str) -> Iterator[str]:
        for link in self._elements["link"]:
            if relation in link.get(b"rel", "").lower().split():
                if address := link.get(b"href", "").strip():
                    yield address

    def _raw(self, names: tuple[str, ...]) -> Iterator[str]:
        return chain.from_iterable(filter(None, map(self._by_spelling.get, _spellings(names))))


@lru_cache(maxsize=1_024)
def _names(name: str | None, properties: str | None) -> tuple[tuple[str, str], ...]:
    """Return each of a tag's names, with its spelling. A ``property`` may hold several."""
    written = [name or "", *(properties or "")[:_MAX_NAMES_LENGTH].split()]
    names = {plain(each[:_MAX_NAMES_LENGTH]).lower(): None for each in written}
    return tuple((each, _spelling(each)) for each in names if each)


@lru_cache(maxsize=256)
def _spellings(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_spelling, names))


def _spelling(name: str) -> str:
    """Reduce the spellings of a name, such as ``DCTERMS.Date`` and ``dc:date``, to one."""
    return fingerprint(name).replace("dcterms", "dc")


def _is_tooltip(title: _Element) -> bool:
    """Tell whether a ``<title>`` belongs to a drawing."""
    return any(parent.tag == "svg" for parent in islice(title.iterancestors(), _MAX_DRAWING_DEPTH))
