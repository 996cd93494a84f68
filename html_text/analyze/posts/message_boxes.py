"""Finding the message in each post: the innermost box that every post has once."""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ...hints.roles.bylines import AUTHOR
from ...hints.roles.posts import (
    MESSAGE,
    PROFILE,
    QUOTATION,
    SIGNATURE,
    WRITING,
)
from .boxes import traits
from .lines import SHORT

if TYPE_CHECKING:
    from .boxes import SheetBox
    from .series import Draft
    from .sheet import Sheet

_TEXT_TAGS = frozenset("p ul ol li h1 h2 h3 h4 h5 h6 figure b i em strong a".split())
#: The share of the posts that must have a box, for it to be a part of the template.
_MOST_POSTS = 0.7
#: The share of the writing that a box must hold to be the message's, by what it is called.
_IF_CALLED_MESSAGE, _IF_CALLED_TEXT, _IF_UNNAMED, _ALL = 0.3, 0.5, 0.9, 0.999
_MAX_BESIDE = 6
_MAX_PROFILE = 30
_MAX_TRAITS = 64


def is_called_message(box: SheetBox) -> bool:
    return bool(box.name.roles & MESSAGE) or box.get("itemprop") in ("text", "commentText")


class _Inside:
    """The boxes in one post that may be its message's, by each of their traits.

    A box's place in the post counts as a trait too, as a number. One that two boxes share has None.
    """

    def __init__(self, sheet: Sheet, draft: Draft) -> None:
        self.draft = draft
        self.boxes: dict[object, SheetBox | None] = {}
        weights = sheet.weights[draft.start : draft.end]
        places: dict[SheetBox | None, int] = {}
        counts: dict[object, int] = {}
        passed = draft.start  # No box before this line is a message's.
        for box in sheet.boxes_in(draft.start, draft.end):
            if box.start < passed or box.end > draft.end or box.depth < draft.box.depth:
                continue
            roles, tag = box.name.roles, box.name.tag
            is_inner = box is not draft.box and roles & (MESSAGE | SIGNATURE) != MESSAGE
            if is_inner and roles & (AUTHOR | PROFILE | SIGNATURE) and _is_aside(sheet, box, draft):
                size = box.end - box.start
                weights[box.start - draft.start : box.end - draft.start] = [0] * size
                passed = box.end
            elif is_inner and roles & QUOTATION and not roles & WRITING:
                passed = box.end
            elif tag not in _TEXT_TAGS or is_called_message(box):
                count = counts[box.parent, tag] = counts.get((box.parent, tag), 0) + 1
                if is_inner and not roles & WRITING and _is_template(sheet, box):
                    passed = box.end
                    continue
                places[box] = hash((places.get(box.parent), tag, count))
                for trait in (*traits(box), places[box]):
                    earlier = self.boxes.setdefault(trait, box)
                    if earlier and earlier.end <= box.start:
                        self.boxes[trait] = None
        self._before = list(accumulate(weights, initial=0.0))
        self.total = self._before[-1]

    def writing(self, box: SheetBox | None) -> float:
        if box is None:
            return self.total
        return self._before[box.end - self.draft.start] - self._before[box.start - self.draft.start]


def _is_aside(sheet: Sheet, box: SheetBox, draft: Draft) -> bool:
    """Tell a signature or a profile from a wrapper of the message that is named for its author."""
    if box.name.roles & SIGNATURE:
        return box.start > draft.start
    outside = sheet.writing(draft.start, box.start) + sheet.writing(box.end, draft.end)
    if not outside or box.end - box.start > _MAX_PROFILE:
        return False
    if max(sheet.weights[box.start : box.end]) > SHORT:
        return False
    inside = sheet.boxes_in(box.start, box.end)[: 2 * _MAX_PROFILE]
    return not any(each.depth > box.depth and each.name.roles & MESSAGE for each in inside)


def _is_template(sheet: Sheet, box: SheetBox) -> bool:
    """Tell a box of several lines that are all labels, names and dates."""
    return box.end - box.start > 1 and not sheet.writing(box.start, box.end)


class _Pair(NamedTuple):
    inside: _Inside
    box: SheetBox
    writing: float


def find_holders(sheet: Sheet, drafts: list[Draft]) -> None:
    """Give each draft the box of its message."""
    found: defaultdict[object, list[_Pair]] = defaultdict(list)
    for draft in drafts:
        inside = _Inside(sheet, draft)
        for trait, box in inside.boxes.items():
            if box:
                found[trait].append(_Pair(inside, box, inside.writing(box)))
    ranks: dict[object, tuple[float, float]] = {}
    for trait, pairs in found.items():
        is_most = 2 * len(pairs) > len(drafts) and pairs[0].box.name.roles & MESSAGE
        if len(pairs) >= _MOST_POSTS * len(drafts) or (is_most and isinstance(trait, str)):
            share = sum([pair.writing / (pair.inside.total or 1) for pair in pairs]) / len(pairs)
            if share >= _IF_CALLED_MESSAGE / 2:
                depth = sum([pair.box.depth for pair in pairs]) / len(pairs)
                # Fuller boxes first, and outer ones. Microdata outweighs a preview of another post.
                ranks[trait] = -round(share * (1 + (trait == "@text")), 1), depth
    for trait in sorted(ranks, key=ranks.__getitem__)[:_MAX_TRAITS]:
        pairs = [pair for pair in found[trait] if _is_in(pair.box, pair.inside.draft.holder)]
        if 2 * len(pairs) > len(found[trait]) and _holds_messages(sheet, trait, pairs):
            for inside, box, writing in pairs:
                draft = inside.draft
                if isinstance(trait, str) or writing or not inside.writing(draft.holder):
                    draft.holder, draft.holder_trait = box, trait


def _is_in(box: SheetBox, outer: SheetBox | None) -> bool:
    return outer is None or (outer.start <= box.start < outer.end and box.depth >= outer.depth)


def _holds_messages(sheet: Sheet, trait: object, pairs: list[_Pair]) -> bool:
    shares = [
        pair.writing / around
        for pair in pairs
        if (around := pair.inside.writing(pair.inside.draft.holder))
    ]
    share = sum(shares) / (len(shares) or 1)
    box = pairs[-1].box
    is_named = isinstance(trait, str)
    if is_named and is_called_message(box):
        return share >= _IF_CALLED_MESSAGE
    if 2 * sum(_leaves_template(sheet, pair) for pair in pairs) <= len(pairs):
        # What stands beside the box may be the message's second paragraph.
        return is_named and share >= _ALL
    if share >= _IF_UNNAMED:
        return True
    if share < _IF_CALLED_TEXT:
        return False
    is_text = is_named and bool(box.name.roles & WRITING)
    return is_text or (len(pairs) > 2 and not any(_leaves_paragraph(sheet, pair) for pair in pairs))


def _leaves_paragraph(sheet: Sheet, pair: _Pair) -> bool:
    """Tell whether what stands beside a box could be of the message, and not just a signature."""
    outer, box = pair.inside.draft.holder or pair.inside.draft, pair.box
    if any(weight >= SHORT // 2 for weight in sheet.weights[outer.start : box.start]):
        return True
    after = next((n for n in range(box.end, outer.end) if sheet.weights[n]), None)
    if after is None:
        return False
    beside = next((b for b in sheet.box_of[after].outwards() if b.depth <= box.depth), box)
    return (
        beside.start < box.end or beside.name.tag in _TEXT_TAGS or beside.name.key == box.name.key
    )


def _leaves_template(sheet: Sheet, pair: _Pair) -> bool:
    """Tell whether a name, a date or a text that other posts have too stands beside a box."""
    draft, box = pair.inside.draft, pair.box
    outer = draft.holder or draft
    beside = (
        *range(outer.start, box.start)[-_MAX_BESIDE:],
        *range(box.end, outer.end)[:_MAX_BESIDE],
    )
    for number in beside:
        line = sheet.lines[number]
        if line.name or line.date or (line.text and sheet.copies[line.text] > 1):
            if not sheet.box_of[number].roles_within(draft.box) & QUOTATION:
                return True
    return draft.holder is None
