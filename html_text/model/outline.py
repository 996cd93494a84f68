"""Where each block stands in its page: under which headings, and at which anchor."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ..hints.targets import link_targets
from .blocks import Prose

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from .blocks import PageBlock
    from .page import Page

#: Every block repeats its headings, so one left unclosed must not be the whole page.
_MAX_HEADING_LENGTH = 1_000
_MAX_INSIDE = 20


def heading_trails(blocks: Iterable[PageBlock]) -> Iterator[tuple[str, ...]]:
    """Yield the headings above each block, itself included."""
    above: dict[int, str] = {}
    trail: tuple[str, ...] = ()
    for block in blocks:
        if isinstance(block, Prose) and (level := block.level):
            if text := block.text[:_MAX_HEADING_LENGTH].replace("\n", " "):
                above = {outer: name for outer, name in above.items() if outer < level}
                above[level] = text
                trail = tuple(above.values())
        yield trail


class _Anchor(NamedTuple):
    #: The number of the first block that a link to it shows.
    start: int
    name: str


def anchors(page: Page) -> dict[object, str]:
    """Map the `origin` of each block to the name of the nearest place that a link can jump to.

    That is the later of the innermost element around it that has a name, and of the headings
    and terms that it stands under.
    """
    names = {element: name for name, element in reversed(link_targets(page.roots).items())}
    found: dict[object, str] = {}
    enclosing = {page.regions[None]: _Anchor(-1, "")}
    for element, region in page.regions.items():
        if element is not None and region.parent:
            name = names.get(element) if element.tag not in ("html", "body") else None
            enclosing[region] = _Anchor(region.start, name) if name else enclosing[region.parent]
    titles: list[_Title] = []
    for number, block in enumerate(page.blocks):
        region = page.regions[block.element]
        while titles and titles[-1].end <= number:
            titles.pop()
        if isinstance(block, Prose) and (block.level or block.is_term):
            # A term heads the rest of its list, and is below every heading.
            level = block.level or 7 + region.widened().start
            while titles and titles[-1].level >= level:
                titles.pop()
            if name := _own_name(block.element, names):
                end = len(page.blocks) if block.level else region.widened().end
                titles.append(_Title(level, end, _Anchor(number, name)))
        nearest = enclosing[region]
        if titles and titles[-1].anchor.start >= nearest.start:
            nearest = titles[-1].anchor
        if nearest.name:
            found[block.origin] = nearest.name
    return found


class _Title(NamedTuple):
    level: int
    end: int
    anchor: _Anchor


def _own_name(title: _Element, names: dict[_Element, str]) -> str | None:
    """Return the name of a heading, of something in it, or of an empty element before it."""
    candidates = list(islice(title.iter(), _MAX_INSIDE))
    before = title.getprevious()
    if before is not None and not (len(before) or (before.text or "").strip()):
        if before.tag in ("a", "span"):
            candidates.append(before)
    return next(filter(None, map(names.get, candidates)), None)
