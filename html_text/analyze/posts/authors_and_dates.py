"""Choosing each post's author and date: those that stand where the other posts have theirs."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

from ...hints.roles.bylines import BIO
from ...hints.roles.posts import ACTIONS, EDIT_NOTE, MESSAGE, QUOTATION, SIGNATURE
from ...hints.styles import BOLD
from ...model.blocks import Prose, runs_in
from ..short_texts import first, tidy
from .clues import name_in, slot_of
from .lines import SHORT, SUBJECT_OF_REPLY, Clue
from .users import is_like_name

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .series import Draft
    from .sheet import Sheet

#: How many lines at the top of a post may give a name that nothing marks as one.
_MAX_HEADER_LINES = 5
_MAX_RUNS = 6
#: How many lines at each end of a message's box may be a byline.
_MAX_EDGE = 3
#: A weaker clue counts only where most posts have one in the same place.
_STRONG = 2
#: What a place counts for that has the same text in every post, as a label has.
_IF_CONSTANT = 0.55
_AUTHOR_ATTRIBUTES = ("author", "data-author", "data-username")


def sign(sheet: Sheet, drafts: list[Draft]) -> None:
    """Give each draft its name and date."""
    names: list[list[Clue]] = []
    dates: list[list[Clue]] = []
    for draft in drafts:
        clues = _Clues(sheet, draft, is_one_of_many=len(drafts) > 2)
        names.append(clues.names)
        dates.append(clues.dates)
    elected = zip(drafts, _elect(names, _IF_CONSTANT), _elect(dates, 1), strict=True)
    for draft, name, date in elected:
        draft.name, draft.date = name, date


def stated_name(sheet: Sheet, draft: Draft) -> Clue | None:
    """Return the author that a post names only in an attribute, for a script to show."""
    number = draft.message[0]
    boxes = (box for box in (draft.holder or draft.box).outwards() if box.start >= draft.start)
    name = first(tidy(box.get(each)) for box in boxes for each in _AUTHOR_ATTRIBUTES)
    run = next(runs_in([sheet.lines[number].block]), None)
    return Clue(name, run, number, _STRONG, None) if name and run and is_like_name(name) else None


class _Clues:
    """The names and dates of one post that are not in its quotes, nor about an edit."""

    def __init__(self, sheet: Sheet, draft: Draft, *, is_one_of_many: bool) -> None:
        self.names: list[Clue] = []
        self.dates: list[Clue] = []
        holder, is_after_edit = draft.holder, False
        # Only other posts can show that a line deep in a message's box is a byline.
        numbers = range(draft.start, draft.end) if is_one_of_many else _outside_message(draft)
        for number in numbers:
            name, date = sheet.lines[number].name, sheet.lines[number].date
            if not (name or date):
                continue
            if sheet.box_of[number].roles_within(draft.box) & (QUOTATION | EDIT_NOTE):
                continue
            is_inside = holder is not None and holder.holds(number)
            if date:
                is_after_edit = not date.strength
            if name:
                self.names.append(_weakened(name) if is_inside or is_after_edit else name)
            if date and date.strength:
                self.dates.append(_weakened(date) if is_inside else _by_distance(date, draft))
        if not any(name.strength > _STRONG for name in self.names):
            pictures = _picture_links(sheet, draft)
            for number in _header(sheet, draft, numbers):
                self.names += _unmarked_names(sheet, number, pictures)


def _header(sheet: Sheet, draft: Draft, numbers: Iterable[int]) -> list[int]:
    """Return the first short lines with no marked name that are above a message or have a date."""
    header: list[int] = []
    first_prose = _start_of_writing(sheet, draft)
    for number in numbers:
        line = sheet.lines[number]
        room = 2 * _MAX_HEADER_LINES if line.date else _MAX_HEADER_LINES * (number < first_prose)
        if len(header) < room and 0 < len(line.text) < SHORT and not line.name:
            header.append(number)
    return header


def _start_of_writing(sheet: Sheet, draft: Draft) -> int:
    if draft.holder and draft.holder.start > draft.start:
        return draft.holder.start
    numbers = range(draft.start, draft.end)
    return next((n for n in numbers if sheet.weights[n] >= SHORT // 2), draft.end - 1)


def _by_distance(date: Clue, draft: Draft) -> Clue:
    """Weaken a date that is far from the message, as one in a profile or a thread's header is."""
    if draft.holder is None or date.strength <= _STRONG:
        return date
    distance = max(draft.holder.start - date.line, date.line - draft.holder.end)
    return replace(date, strength=max(_STRONG, date.strength - distance / 3))


def _weakened(clue: Clue) -> Clue:
    """Put a clue below the strong ones, keeping its rank among other weakened ones."""
    return replace(clue, strength=_STRONG - 0.5 + clue.strength / 100)


def _outside_message(draft: Draft) -> list[int] | range:
    holder = draft.holder
    if holder is None or holder.end - holder.start <= 2 * _MAX_EDGE:
        return range(draft.start, draft.end)
    before = range(draft.start, min(holder.start + _MAX_EDGE, draft.end))
    return [*before, *range(holder.end - _MAX_EDGE, draft.end)]


def _picture_links(sheet: Sheet, draft: Draft) -> set[str | None]:
    """Return the addresses that the pictures at the top of a post link to."""
    blocks = [line.block for line in sheet.lines[draft.start : draft.end][:_MAX_HEADER_LINES]]
    return {run.link.href for run in runs_in(blocks) if run.link and len(run.text) < 2}


def _unmarked_names(sheet: Sheet, number: int, pictures: set[str | None]) -> Iterator[Clue]:
    """Yield the short text that opens a line, and its first link or bold words."""
    line, box = sheet.lines[number], sheet.box_of[number]
    block = line.block
    if not isinstance(block, Prose) or line.text.startswith(SUBJECT_OF_REPLY):
        return
    if box.name.roles & (ACTIONS | BIO | MESSAGE | QUOTATION | SIGNATURE) and not line.date:
        return
    runs = [run for run in block.runs[:_MAX_RUNS] if run.text]
    for place, run in enumerate(runs):
        is_set_off = bool(run.link or run.style & BOLD)
        if is_set_off or (not place and (block.level or line.date or box.name.key != "<p")):
            name = name_in(run, line.date)
            if is_like_name(name) and not name[0].isdigit() and not run.text.endswith(":"):
                # An avatar links to the same page as the name beside it.
                href = run.link and run.link.href
                is_pictured = href in pictures and href and "#" not in href
                # Otherwise the earlier run wins, and one that is set off.
                strength = _STRONG if is_pictured else 1 - place / 100 - 0.1 * (not is_set_off)
                yield Clue(name, run, number, strength, slot_of(box))


def _elect(choices: list[list[Clue]], if_constant: float) -> Iterator[Clue | None]:
    """Yield one of each post's clues."""
    totals: defaultdict[object, float] = defaultdict(float)
    counts: Counter[object] = Counter()
    texts: defaultdict[object, set[str]] = defaultdict(set)
    for own in choices:
        strongest = {clue.slot: clue for clue in sorted(own, key=lambda c: -c.strength)[::-1]}
        for slot, clue in strongest.items():
            totals[slot] += clue.strength
            counts[slot] += 1
            texts[slot].add(clue.text)
    for slot in totals:
        totals[slot] *= 1 if len(texts[slot]) > 1 else if_constant

    def is_credible(clue: Clue) -> bool:
        if clue.strength >= _STRONG:
            return True
        is_usual = 2 * counts[clue.slot] > len(choices)
        return is_usual and bool(
            clue.is_marked or len(texts[clue.slot]) > 1 or clue.run.style & BOLD
        )

    for own in choices:
        credible = filter(is_credible, own)
        yield max(credible, key=lambda clue: (totals[clue.slot], clue.strength), default=None)
