"""Where each block stands in its page: under which headings and terms, and at which anchor."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..hints.targets import link_targets
from .blocks import Prose

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from .blocks import PageBlock
    from .page import Page
    from .regions import Region

#: Every block repeats its titles, so what was left unclosed must not bring in the whole page.
_MAX_TITLE_LENGTH = 1_000
_MAX_TERMS = 6
_MAX_INSIDE = 20
_MAX_ANCESTORS = 40


@dataclass(slots=True, eq=False)
class Title:
    """A heading or a term."""

    block: Prose
    text: str
    #: For a term, what holds it and its definition.
    scope: Region | None


#: The titles above a block, outermost first. A title is the last of its own.
Trail: TypeAlias = tuple[Title, ...]


def trails(blocks: Iterable[PageBlock], page: Page) -> Iterator[Trail]:
    """Yield the trail of each of some blocks of a page."""
    trail: Trail = ()
    has_terms = False
    for block in blocks:
        if has_terms and (region := page.regions.get(block.element)):
            trail = _still_open(trail, region)
            has_terms = any(title.scope for title in trail)
        if isinstance(block, Prose) and (block.level or block.is_term):
            if text := block.text[:_MAX_TITLE_LENGTH].replace("\n", " "):
                title = Title(block, text, None if block.level else _scope(block, page))
                trail = (*_above(title, trail), title)
                has_terms |= title.scope is not None
        yield trail


def texts(trail: Trail) -> tuple[str, ...]:
    return tuple([title.text for title in trail])


def _scope(term: Prose, page: Page) -> Region:
    region = page.regions.get(term.element) or page.regions[None]
    # The label of a tab has its panel for an element.
    return region.parent if region.parent and term.element.tag in ("dt", "summary") else region


def _still_open(trail: Trail, region: Region) -> Trail:
    """Leave out the terms whose definitions end before a region, and all under them."""
    for depth, title in enumerate(trail):
        if (scope := title.scope) and not scope.start <= region.start <= region.end <= scope.end:
            return trail[:depth]
    return trail


def _above(new: Title, trail: Trail) -> Trail:
    """Return the part of a trail that a new title stands under."""
    terms = 0
    for depth, title in enumerate(trail):
        if title.scope is None:
            is_over = 0 < new.block.level <= title.block.level
        elif new.scope is None:
            term = title.block.element
            is_over = term.tag == "dt" and term.getparent() is new.block.element.getparent()
        else:
            terms += 1
            is_over = new.scope is title.scope or terms == _MAX_TERMS
        if is_over:
            return trail[:depth]
    return trail


class _Named(NamedTuple):
    name: str
    #: The nearest elements around a title.
    ancestors: frozenset[_Element]


class Anchors:
    """Finds the nearest place that a link can jump to."""

    def __init__(self, page: Page) -> None:
        self._names = {
            element: name
            for name, element in reversed(link_targets(page.roots).items())
            if name and element.tag not in ("html", "body")
        }
        self._around: dict[_Element, _Element | None] = {}
        self._of_titles: dict[Title, _Named | None] = {}

    def of(self, block: PageBlock, trail: Trail) -> str | None:
        """Return the later name: that of an element around a block, or of a title above it."""
        if not self._names:
            return None
        around = self._innermost(block.element)
        title = next(filter(None, map(self._of_title, reversed(trail))), None)
        if title and (around is None or around in title.ancestors):
            return title.name
        return None if around is None else self._names[around]

    def _innermost(self, element: _Element | None) -> _Element | None:
        """Return the nearest element with a name, from this one outwards."""
        passed = []
        while element is not None and element not in self._names:
            if element in self._around:
                element = self._around[element]
                break
            passed.append(element)
            element = element.getparent()
        self._around.update(dict.fromkeys(passed, element))
        return element

    def _of_title(self, title: Title) -> _Named | None:
        if title not in self._of_titles:
            element, found = title.block.element, None
            if name := next(filter(None, map(self._names.get, _name_bearers(element))), None):
                found = _Named(name, frozenset(islice(element.iterancestors(), _MAX_ANCESTORS)))
            self._of_titles[title] = found
        return self._of_titles[title]


def _name_bearers(title: _Element) -> Iterator[_Element]:
    """Yield a title, what is in it, an empty element before it, and a wrapper of it alone."""
    yield from islice(title.iter(), _MAX_INSIDE)
    before = title.getprevious()
    if before is not None:
        if before.tag in ("a", "span") and not (len(before) or (before.text or "").strip()):
            yield before
    elif title.getnext() is None and (wrapper := title.getparent()) is not None:
        yield wrapper
