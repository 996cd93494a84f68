"""Microdata properties of the item that the page is about."""

from __future__ import annotations

from collections import defaultdict
from itertools import islice
from typing import TYPE_CHECKING

from ..short_texts import MAX_TEXT_LENGTH, first, plain
from .schema import is_article, is_page, is_work, type_names

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from ..excerpts import Excerpts

_OTHER_SUBJECTS = ("product", "videoobject")
_MAX_PROPERTIES = 100
_MAX_NESTING = 60


class Microdata:
    def __init__(self, excerpts: Excerpts | None) -> None:
        self._excerpts = excerpts
        self._by_name: defaultdict[str, list[_Element]] | None = None

    def texts(self, name: str) -> Iterator[str]:
        """Yield a property's values as text. An item stands for its name."""
        for element in self._elements(name, inner="name"):
            declared = element.get("content") or element.get("datetime")
            assert self._excerpts
            if text := plain(declared) if declared else self._excerpts.text_of(element):
                yield text

    def addresses(self, name: str) -> Iterator[str]:
        for element in self._elements(name, inner="url"):
            if address := first(map(element.get, ("content", "src", "href"))):
                yield address

    def _elements(self, name: str, inner: str) -> Iterator[_Element]:
        """Yield those of the first item that has the property and may be the page's subject."""
        root = self._excerpts.root if self._excerpts else None
        if root is None:
            return
        subjects: list[_Element | None] = []
        for element in islice(self._properties(root)[name], _MAX_PROPERTIES):
            scope = _scope(element)
            if not subjects and _is_subject(scope):
                subjects.append(scope)
            if scope in subjects:
                parts = islice(element.iterdescendants("*"), _MAX_NESTING)
                yield next((part for part in parts if part.get("itemprop") == inner), element)

    def _properties(self, root: _Element) -> defaultdict[str, list[_Element]]:
        if self._by_name is None:
            self._by_name = defaultdict(list)
            for names in root.xpath("descendant-or-self::*/@itemprop"):
                for name in set(names.split()):
                    self._by_name[name].append(names.getparent())
        return self._by_name


def _scope(element: _Element) -> _Element | None:
    ancestors = islice(element.iterancestors(), _MAX_NESTING)
    return next((item for item in ancestors if item.get("itemscope") is not None), None)


def _is_subject(scope: _Element | None) -> bool:
    if scope is None:
        return True
    types = type_names(scope.get("itemtype", "")[:MAX_TEXT_LENGTH].split())
    return (
        is_article(types)
        or is_page(types)
        or is_work(types)
        or not types.isdisjoint(_OTHER_SUBJECTS)
    )
