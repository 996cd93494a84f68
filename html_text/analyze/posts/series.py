"""Finding the boxes that one template made, each with some writing and a name or a date."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import sqrt
from operator import mul
from typing import TYPE_CHECKING

from ...hints.names import read_name
from .boxes import SheetBox, traits

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .lines import Clue, SheetLine
    from .sheet import Sheet

_MAX_GROUPS = 200
_FEW = 3
_LINE = read_name("line")
#: What a post that has no words, only a picture or a repeated "+1", counts as.
_LEAST_WRITING = 4
#: How many of a post's names and dates, from each end, are looked at.
_MAX_MARKS = 6
_PARAGRAPH_TAGS = frozenset({"blockquote", "h1", "html", "body", "page"})


@dataclass(slots=True, eq=False)
class Draft:
    """The lines of what may be a post, without those of the replies to it."""

    box: SheetBox
    start: int
    end: int
    #: The box of its message if it has one, what that box shares with the other posts', and
    #: the numbers of the message's lines.
    holder: SheetBox | None = None
    holder_trait: object = None
    message: list[int] = field(default_factory=list)
    name: Clue | None = None
    date: Clue | None = None


@dataclass(slots=True)
class Series:
    drafts: list[Draft]
    score: float


def drafts_of(boxes: list[SheetBox]) -> list[Draft]:
    """Make a draft of each box, which ends where a reply inside it starts."""
    drafts = [Draft(box, box.start, box.end) for box in boxes]
    for draft, following in pairwise(drafts):
        draft.end = min(draft.end, following.start)
    return drafts


class SeriesFinder:
    """Ranks the series among the lines that are not yet `taken` by a post."""

    def __init__(self, sheet: Sheet, taken: set[int]) -> None:
        self._sheet = sheet
        lines = sheet.lines
        is_marked = [bool(line.name or line.date or line.invites_reply) for line in lines]
        weights = list(sheet.weights)
        for number in taken:
            is_marked[number], weights[number] = False, 0
        self._marked = [line for line, has in zip(lines, is_marked, strict=True) if has]
        self._marks_before = list(accumulate(is_marked, initial=0))
        self._weight_before = list(accumulate(weights, initial=0.0))

    def ranked(self) -> list[Series]:
        found = (self._judge(drafts) for boxes in self._alike() for drafts in self._cuts(boxes))
        return sorted(filter(None, found), key=lambda series: -series.score)

    def _alike(self) -> list[list[SheetBox]]:
        """Return the groups of boxes that have a name or a date in them and share a trait."""
        groups: defaultdict[object, list[SheetBox]] = defaultdict(list)
        before = self._marks_before
        for box in self._sheet.boxes:
            if before[box.start] < before[box.end] and box.name.tag not in _PARAGRAPH_TAGS:
                for trait in traits(box):
                    groups[trait].append(box)
                groups[box.parent, box.name.tag].append(box)
                if box.name.tag == "tr":  # A header may be a row for the name and one for the date.
                    groups[box.parent, self._marked[before[box.start]].name is None].append(box)
                if box.parent and len(box.name.words) == 1:
                    groups[box.parent.name.key, box.name.tag].append(box)
        for box in self._header_lines():
            groups[box.parent].append(box)
        distinct: dict[tuple[tuple[int, int], ...], list[SheetBox]] = {}
        for boxes in groups.values():
            if len(boxes) > _FEW or (len(boxes) > 1 and _share_trait(boxes)):
                distinct.setdefault(tuple([(box.start, box.end) for box in boxes]), boxes)
        return sorted(distinct.values(), key=len, reverse=True)[:_MAX_GROUPS]

    def _header_lines(self) -> Iterator[SheetBox]:
        """Yield a box for each date that has none, in a page of mere lines and rules."""
        lines = self._sheet.lines
        for line in self._marked:
            if line.date and (outer := self._sheet.box_of[number := line.date.line]).start < number:
                if outer.end - outer.start > _FEW:
                    start = number - bool(lines[number - 1].name and not line.name)
                    yield SheetBox(
                        outer, _LINE, start, number + 1, None, outer.depth + 1, outer.roles
                    )

    def _cuts(self, boxes: list[SheetBox]) -> Iterator[list[Draft]]:
        """Yield the ways to make drafts of some boxes."""
        yield drafts_of(boxes)
        # In a flat layout, each box is a header or a footer, and the message is beside it.
        parent = boxes[0].parent
        if parent is None or any(box.parent is not parent for box in boxes):
            return
        between = sum(self._writing(one.end, other.start) for one, other in pairwise(boxes))
        if 2 * between > sum(self._writing(box.start, box.end) for box in boxes):
            if self._writing(boxes[-1].end, parent.end):
                ends = [box.start for box in boxes[1:]] + [self._last_end(boxes, parent)]
                yield [Draft(box, box.start, end) for box, end in zip(boxes, ends, strict=True)]
            else:
                starts = [parent.start] + [box.end for box in boxes[:-1]]
                yield [Draft(box, start, box.end) for box, start in zip(boxes, starts, strict=True)]

    def _last_end(self, headers: list[SheetBox], parent: SheetBox) -> int:
        """End the last post of a flat layout at the first box of a kind that no other has."""
        sheet, last = self._sheet, headers[-1]
        seen = {
            box.name.words[:2]
            for box in sheet.boxes_in(headers[-2].end, last.start)
            if box.parent is parent
        }
        for box in sheet.boxes_in(last.end, parent.end):
            if box.parent is parent and box.start > last.end and box.name.words[:2] not in seen:
                if len(box.name.words) > 1 or box.name.tag not in ("p", "ul", "ol", "pre"):
                    return box.start
        return parent.end

    def _judge(self, drafts: list[Draft]) -> Series | None:
        before = self._marks_before
        drafts = [draft for draft in drafts if before[draft.start] < before[draft.end]]
        if len(drafts) < 2:
            return None
        writings = [self._writing(draft.start, draft.end) for draft in drafts]
        if 2 * sum(map(bool, writings)) < len(drafts):
            return None
        marks = list(map(self._marks, drafts))
        names = [{line.name.slot: None for line in own if line.name} for own in marks]
        dates = [{line.date.slot: None for line in own if line.date} for own in marks]
        name, date = _commonest(names), _commonest(dates)
        signs = [
            (name in own_names) + (date in own_dates) or any(line.invites_reply for line in own) / 2
            for own, own_names, own_dates in zip(marks, names, dates, strict=True)
        ]
        worths = sorted(map(mul, signs, [sqrt(writing + _LEAST_WRITING) for writing in writings]))
        if not worths[-2]:
            return None
        # One large box does not make a series.
        score = sum(worths[:-1]) + min(worths[-1], 2 * worths[-2])
        odd = worths.count(0)
        return Series(drafts, score * min(1, 1.25 - odd / len(worths)) - odd)

    def _marks(self, draft: Draft) -> list[SheetLine]:
        low, high = self._marks_before[draft.start], self._marks_before[draft.end]
        if high - low <= 2 * _MAX_MARKS:
            return self._marked[low:high]
        return self._marked[low : low + _MAX_MARKS] + self._marked[high - _MAX_MARKS : high]

    def _writing(self, start: int, end: int) -> float:
        return self._weight_before[end] - self._weight_before[start]


def _share_trait(boxes: list[SheetBox]) -> bool:
    """Tell a few posts from the columns of a page, which have only their parent in common."""
    own = [set(traits(box)) for box in boxes]
    return bool(set.intersection(*own)) or len({box.name.key for box in boxes}) == 1


def _commonest(slots: list[dict[object, None]]) -> object:
    """Return the slot that most drafts have, if two do."""
    counts = Counter([slot for own in slots for slot in own])
    return next((slot for slot, count in counts.most_common(1) if count > 1), None)
