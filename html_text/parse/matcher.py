"""Matching CSS selectors in linear time.

As XPath, whatever relates one element to another is quadratic in libxml2: ``h2 + p``, ``tr td``,
``:first-child``, even ``a, b``. So XPath tests only single elements, and sets do the rest.
"""

from __future__ import annotations

from collections import Counter
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cssselect import HTMLTranslator, parse
from cssselect import parser as css

if TYPE_CHECKING:
    from collections.abc import Iterable

    from lxml.etree import _Element

_NTH = ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type")
#: The pseudo-classes that say that an element is number one by some ways of counting.
_FIRST_BY = {
    "first-child": ("nth-child",),
    "last-child": ("nth-last-child",),
    "only-child": ("nth-child", "nth-last-child"),
    "first-of-type": ("nth-of-type",),
    "last-of-type": ("nth-last-of-type",),
    "only-of-type": ("nth-of-type", "nth-last-of-type"),
}


class _Series(NamedTuple):
    """The positions ``step * n + offset``, in one of the `_NTH` ways of counting."""

    counting: str
    step: int
    offset: int

    def holds(self, position: int) -> bool:
        if self.step == 0:
            return position == self.offset
        n, rest = divmod(position - self.offset, self.step)
        return n >= 0 and rest == 0


@lru_cache(maxsize=256)
def _parsed(selector: str) -> list[css.Tree]:
    return [each.parsed_tree for each in parse(selector)]


@lru_cache(maxsize=1024)
def _as_xpath(selector: css.Tree) -> str | None:
    """Translate a selector, if it looks at no element but the one that it matches."""
    part = selector
    while not isinstance(part, css.Element):
        if _series_of(part) or not isinstance(
            part, css.Attrib | css.Class | css.Function | css.Hash | css.Pseudo
        ):
            return None
        part = part.selector
    return f"descendant-or-self::{HTMLTranslator().xpath(selector)}"


def _series_of(part: css.Tree) -> list[_Series]:
    if isinstance(part, css.Function) and part.name in _NTH:
        return [_Series(part.name, *css.parse_series(part.arguments))]
    if isinstance(part, css.Pseudo):
        return [_Series(counting, 0, 1) for counting in _FIRST_BY.get(part.ident, ())]
    return []


class Matcher:
    """Finds the matches of one valid selector under any number of roots."""

    def __init__(self, selector: str) -> None:
        self._selectors = _parsed(selector)
        self._positions: dict[str, dict[_Element, int]] = {counting: {} for counting in _NTH}
        self._root: _Element

    def under(self, root: _Element) -> list[_Element]:
        """Return the matches in document order. The root is among the candidates."""
        if len(self._selectors) == 1 and (xpath := _as_xpath(self._selectors[0])):
            return list(root.xpath(xpath))
        self._root = root
        found = self._any(self._selectors)
        return [element for element in root.iter() if element in found] if found else []

    def _any(self, selectors: Iterable[css.Tree]) -> set[_Element]:
        return set().union(*map(self._matches, selectors))

    def _matches(self, selector: css.Tree) -> set[_Element]:
        if xpath := _as_xpath(selector):
            return set(self._root.xpath(xpath))
        assert not isinstance(selector, css.Element)
        found = self._matches(selector.selector)
        if not found:
            return found
        if isinstance(selector, css.CombinedSelector):
            return self._after(found, selector.combinator, self._matches(selector.subselector))
        if isinstance(selector, css.Negation):
            return found - self._matches(selector.subselector)
        if isinstance(selector, css.Matching | css.SpecificityAdjustment):
            return found & self._any(selector.selector_list)
        if isinstance(selector, css.Relation):
            anchors = (self._having(str(c.value), s.parsed_tree) for c, s in selector.arguments)
            return found & set().union(*anchors)
        if all_series := _series_of(selector):
            for series in all_series:
                found = {e for e in found if series.holds(self._position(e, series.counting))}
            return found
        alone = copy(selector)
        alone.selector = css.Element()
        return found & self._matches(alone)

    def _back(self, element: _Element, combinator: str) -> _Element | None:
        """Take one step against a combinator, to the parent or the element before."""
        if element is self._root:
            return None
        if combinator in " >":
            return element.getparent()
        previous = element.getprevious()
        while previous is not None and not isinstance(previous.tag, str):
            previous = previous.getprevious()
        return previous

    def _after(self, left: set[_Element], combinator: str, right: set[_Element]) -> set[_Element]:
        """Return those of `right` that a combinator relates to one of `left`."""
        if combinator in ">+":
            return {element for element in right if self._back(element, combinator) in left}
        leads_to_left: dict[_Element | None, bool] = {None: False, **dict.fromkeys(left, True)}
        found = set()
        for element in right:
            trail = []
            step = self._back(element, combinator)
            while step is not None and step not in leads_to_left:
                trail.append(step)
                step = self._back(step, combinator)
            leads_to_left.update(dict.fromkeys(trail, leads_to_left[step]))
            if leads_to_left[step]:
                found.add(element)
        return found

    def _before(self, combinator: str, right: set[_Element]) -> set[_Element]:
        """Return all the elements that a combinator relates to one of `right`."""
        found = set()
        for element in right:
            step = self._back(element, combinator)
            while step is not None and step not in found:
                found.add(step)
                step = None if combinator in ">+" else self._back(step, combinator)
        return found

    def _having(self, combinator: str, selector: css.Tree) -> set[_Element]:
        """Return the elements that match ``:has()`` with one argument, read from right to left."""
        allowed = None
        while True:
            last = selector.subselector if isinstance(selector, css.CombinedSelector) else selector
            found = self._matches(last) if allowed is None else allowed & self._matches(last)
            if not isinstance(selector, css.CombinedSelector):
                return self._before(combinator, found)
            allowed, selector = self._before(selector.combinator, found), selector.selector

    def _position(self, element: _Element, counting: str) -> int:
        positions = self._positions[counting]
        if element not in positions:
            parent = element.getparent()
            backwards, by_type = "last" in counting, "type" in counting
            seen: Counter[object] = Counter()
            for sibling in (
                [element] if parent is None else parent.iterchildren("*", reversed=backwards)
            ):
                kind = by_type and sibling.tag
                positions[sibling] = seen[kind] = seen[kind] + 1
        return positions[element]
