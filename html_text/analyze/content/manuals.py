"""The page of a manual: one region, of which nothing may be lost, however little it says."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, ASIDE, BOILERPLATE, CONTROL, LANDMARK, MAIN, MENU, RELATED
from .links import titles_references

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box

#: The share of the model's choice that the region must hold.
_CORE = 0.85


def keep_manual(choice: Choice) -> None:
    region = _region(choice)
    kept = [number for number in region.numbers if choice.is_kept(number)]
    # What stands above the headline, and is not plainly text, is the site's.
    headline = choice.outline.headline
    start = (
        min(headline, kept[0]) if headline is not None and region.holds(headline) else region.start
    )
    for number in range(start, region.end):
        if not choice.is_kept(number):
            if not _is_frame(choice, number, is_enclosed=kept[0] < number < kept[-1]):
                choice.restore([number])


def _region(choice: Choice) -> Box:
    """Return the box around the headline and most of the model's choice."""
    outline = choice.outline
    sizes = [size * choice.is_kept(number) for number, size in enumerate(outline.sizes)]
    kept_before = list(accumulate(sizes, initial=0))
    total = kept_before[-1]
    box = outline.passages[bisect_left(kept_before, total / 2) - 1].box
    while box.parent and kept_before[box.end] - kept_before[box.start] < _CORE * total:
        box = box.parent
    region = box
    while box.parent:
        if box.name.roles & MAIN or box.name.tag == "article":
            return box
        box = box.parent
        lacks_headline = outline.headline is not None and not region.holds(outline.headline)
        if lacks_headline or _adds_text(choice, region, box):
            region = box
    return region


def _adds_text(choice: Choice, region: Box, outer: Box) -> bool:
    """Tell whether what a larger box adds is more of the manual, or the menus beside it."""
    added = [*range(outer.start, region.start), *range(region.end, outer.end)]
    plain = [p for p in map(choice.passages.__getitem__, added) if not p.box.roles & BOILERPLATE]
    is_prose = 2 * sum(p.linked for p in plain) < sum(p.size for p in plain)
    return is_prose and (any(map(choice.is_kept, added)) or any(p.level for p in plain))


def _is_frame(choice: Choice, number: int, *, is_enclosed: bool) -> bool:
    """A manual names its sections for their subjects, which may be menus, cookies or sharing."""
    passage = choice.passages[number]
    roles = passage.box.roles
    if roles & LANDMARK:
        return True
    if is_enclosed:
        return bool(roles & (MENU | ADVERT)) and passage.is_links
    if roles & RELATED and titles_references(choice.passages[passage.box.widened().start]):
        return False
    if roles & BOILERPLATE & ~(ASIDE | CONTROL):
        return True
    return bool(roles & ASIDE) and (passage.is_links or passage.level > 0)
