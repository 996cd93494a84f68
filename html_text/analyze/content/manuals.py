"""The page of a manual: one region, of which nothing may be lost, however little it says."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, ASIDE, BOILERPLATE, CONTROL, LANDMARK, MAIN, MENU, RELATED
from .links import titles_references
from .passages import SENTENCE

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box

#: The share of the model's choice that the region must hold.
_CORE = 0.85
#: How many boxes around that it may grow by.
_MAX_STEPS = 30
_MIN_MENU = 4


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
    _drop_masthead(choice, core)
    _drop_menu_columns(choice)


def _drop_masthead(choice: Choice, core: Box) -> None:
    """Drop the short lines before the box with the headline and the text, such as a logo's."""
    if (headline := choice.outline.headline) is not None:
        while core.parent and not core.holds(headline):
            core = core.parent
        above = choice.passages[: core.start]
        short = [n for n, passage in enumerate(above) if passage.size < 2 * SENTENCE]
        choice.leave_out([n for n in short if above[n].is_prose], "frame")


def _drop_menu_columns(choice: Choice) -> None:
    """Drop each untitled box of links that stands right before the one with nearly all prose."""
    outline = choice.outline
    headline = -1 if outline.headline is None else outline.headline
    least = _CORE * outline.prose_of(outline.page)
    boxes = outline.boxes.values()
    text_starts = {box.parent: box.start for box in boxes if outline.prose_of(box) > least}
    for box in boxes:
        # A loose line, such as a link to the source, may stand between the two.
        is_before_text = 0 <= text_starts.get(box.parent, -1) - box.end <= 1
        if is_before_text and box.name.tag in ("div", "td"):
            lines = choice.passages[box.start : box.end]
            is_titled = any(line.level for line in lines) or headline in box.numbers
            is_links = 3 * outline.prose_of(box) < outline.size_of(box)
            if is_links and not is_titled and sum(len(line.blocks) for line in lines) >= _MIN_MENU:
                choice.leave_out(box.numbers, "frame")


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
