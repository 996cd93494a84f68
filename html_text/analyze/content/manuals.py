"""The page of a manual: one region, of which nothing may be lost, however little it says."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, ASIDE, BOILERPLATE, CONTROL, LANDMARK, MAIN, MENU, RELATED
from .links import titles_references

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box

#: The share of the model's choice that the region must hold.
_CORE = 0.85
#: How many boxes around that it may grow by.
_MAX_STEPS = 30


def keep_manual(choice: Choice) -> None:
    passages, core = choice.passages, _core(choice)
    region = _grown(choice, core)
    if not (kept := [number for number in region.numbers if choice.is_kept(number)]):
        return
    # What stands above the title is the site's, unless the model takes it for text.
    titles = (n for n in region.numbers if passages[n].level or n == choice.outline.headline)
    start = min(next(titles, core.start), kept[0])
    for number in range(start, region.end):
        if choice.reason_against(number) in ("model", "frame"):
            is_enclosed = kept[0] < number < kept[-1]
            is_menu = passages[number].is_links and passages[number].blocks[0].path
            if is_menu and number < core.start and region is not core:
                continue
            if not _is_frame(choice, number, is_enclosed=is_enclosed):
                choice.restore([number])


def _core(choice: Choice) -> Box:
    """Return the smallest box around most of the model's choice."""
    kept_before = choice.kept_before()
    total = kept_before[-1]
    box = choice.passages[bisect_left(kept_before, total / 2) - 1].box
    while box.parent and kept_before[box.end] - kept_before[box.start] < _CORE * total:
        box = box.parent
    return box


def _grown(choice: Choice, core: Box) -> Box:
    """Grow a box to take in the headline, and the sections that the model was unsure of."""
    region = box = core
    headline = choice.outline.headline
    for _ in range(_MAX_STEPS):
        if box.name.roles & MAIN or box.name.tag == "article":
            return box
        if box.parent is None:
            break
        box = box.parent
        if (headline is not None and not region.holds(headline)) or _adds_text(choice, region, box):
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
