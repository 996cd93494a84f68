"""Microdata properties of the item that the page is about."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

from lxml import etree

from ...lazy import cached_property
from ..short_texts import MAX_TEXT_LENGTH, first, plain
from .schema import kinds_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from ..excerpts import Excerpts

_SUBJECTS = frozenset({"article", "page", "video", "ware", "work"})
_MAX_PROPERTIES = 100
_MAX_NESTING = 60
_find_properties: Any = etree.XPath("descendant::*/@itemprop")


class Microdata:
    def __init__(self, excerpts: Excerpts) -> None:
        self._excerpts = excerpts

    def texts(self, name: str) -> Iterator[str]:
        """Yield a property's values as text. An item stands for its name."""
        for element in self._elements(name, inner=("name",)) if name in self._by_name else ():
            declared = element.get("content") or element.get("datetime")
            if text := plain(declared) if declared else self._excerpts.text_of(element):
                yield text

    def addresses(self, name: str) -> Iterator[str]:
        for element in self._elements(name, inner=("contentUrl", "url")):
            if address := first(map(element.get, ("content", "src", "href"))):
                yield address

    def is_about(self, name: str, heading: _Element | None) -> bool:
        """Tell whether the item that a property is read from holds a heading."""
        scope = next(map(_scope, self._elements(name, inner=())), None)
        return scope is None or heading is None or scope in heading.iterancestors()

    def _elements(self, name: str, inner: tuple[str, ...]) -> Iterator[_Element]:
        """Yield those of the first item that has the property and may be the page's subject."""
        subjects: list[_Element | None] = []
        for element in self._by_name.get(name, [])[:_MAX_PROPERTIES]:
            scope = _scope(element)
            if not subjects and _is_subject(scope):
                subjects.append(scope)
            if scope in subjects:
                parts = list(islice(element.iterdescendants("*"), _MAX_NESTING))
                named = (p for key in inner for p in parts if key in p.get("itemprop", "").split())
                yield next(named, element)

    @cached_property
    def _by_name(self) -> dict[str, list[_Element]]:
        found: dict[str, list[_Element]] = {}
        for names in _find_properties(self._excerpts.root):
            for name in set(names.split()):
                found.setdefault(name, []).append(names.getparent())
        return found


def _scope(element: _Element) -> _Element | None:
    ancestors = islice(element.iterancestors(), _MAX_NESTING)
    return next((item for item in ancestors if item.get("itemscope") is not None), None)


def _is_subject(scope: _Element | None) -> bool:
    types = [] if scope is None else scope.get("itemtype", "")[:MAX_TEXT_LENGTH].split()
    return scope is None or not _SUBJECTS.isdisjoint(kinds_of(types))
