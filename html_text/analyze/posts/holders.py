"""Finding the message in each post: the innermost box that every post has once."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ...hints.roles.posts import (
    MESSAGE,
    QUOTATION,
    SIGNATURE,
    WRITING,
)
from .series import traits

if TYPE_CHECKING:
    from .series import Draft
    from .sheet import Sheet, SheetBox

_TEXT_TAGS = frozenset("p ul ol li h1 h2 h3 h4 h5 h6 figure b i em strong a".split())
#: The share of the posts that must have a box, for it to be a part of the template.
_MOST_POSTS = 0.7
#: The share of the writing that a box must hold to be the message's, by what it is called.
_IF_CALLED_MESSAGE, _IF_CALLED_TEXT, _IF_UNNAMED, _ALL = 0.3, 0.6, 0.9, 0.999
_MAX_BESIDE = 6


def is_called_message(box: SheetBox) -> bool:
    return bool(box.name.roles & MESSAGE) or box.get("itemprop") in ("text", "commentText")


class _Inside:
    """The boxes in one post that may be its message's, by each of their traits."""

    def __init__(self, sheet: Sheet, draft: Draft) -> None:
        self.draft = draft
        self.boxes: dict[object, SheetBox | None] = {}
        weights = sheet.weights[draft.start : draft.end]
        places: dict[SheetBox | None, int] = {}
        counts: Counter[object] = Counter()
        passed = draft.start  # The boxes before this line are in a quote or a signature.
        for box in sheet.boxes_in(draft.start, draft.end):
            if box.end > draft.end or box.depth < draft.box.depth or box.start < passed:
                continue
            roles, tag = box.name.roles, box.name.tag
            is_inner = box is not draft.box and not is_called_message(box)
            if roles & SIGNATURE and is_inner and box.start > draft.start:
                size = box.end - box.start
                weights[box.start - draft.start : box.end - draft.start] = [0] * size
                passed = box.end
            elif roles & QUOTATION and is_inner and not roles & WRITING:
                passed = box.end
            elif tag not in _TEXT_TAGS or is_called_message(box):
                counts[box.parent, tag] += 1
                places[box] = hash((places.get(box.parent), tag, counts[box.parent, tag]))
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
                ranks[trait] = -round(share, 1), depth
    for trait in sorted(ranks, key=ranks.__getitem__):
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
    return share >= (_IF_CALLED_TEXT if is_named and box.name.roles & WRITING else _IF_UNNAMED)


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
