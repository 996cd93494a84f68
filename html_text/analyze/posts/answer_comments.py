"""The comments under a question and under each of its answers, which make a second series."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, POST
from .best_series import read_drafts
from .message_boxes import is_called_message
from .series import Draft, SeriesFinder

if TYPE_CHECKING:
    from .boxes import SheetBox
    from .sheet import Sheet

_MAX_TRIES = 3
#: How many lines after the last answer its comments may start.
_MAX_GAP = 20


def answers_around(sheet: Sheet, drafts: list[Draft]) -> list[Draft]:
    """If some posts are comments that stand between answers, return those answers."""
    if not _is_remark(drafts[0].box) or len({draft.box.parent for draft in drafts}) == 1:
        return []
    taken = {n for draft in drafts for n in range(draft.start, draft.end)}
    starts = [draft.start for draft in drafts]
    for series in SeriesFinder(sheet, taken).ranked()[:_MAX_TRIES]:
        others = [d for d in series.drafts if d.start not in taken and not _is_remark(d.box)]
        for other in others:
            if (following := bisect_left(starts, other.start)) < len(starts):
                other.end = min(other.end, starts[following])
        others = [d for d in read_drafts(sheet, others) if d.holder and is_called_message(d.holder)]
        if others and any(starts[0] < other.start < starts[-1] for other in others):
            return others
    return []


def remarks_among(sheet: Sheet, answers: list[Draft]) -> list[Draft]:
    """Return the boxes that the markup calls comments, from the headline to the last answer's."""
    if _is_remark(answers[0].box):
        return []
    is_taken = [False] * len(sheet.lines)
    for answer in answers:
        stop = answer.message[-1] + 1
        is_taken[answer.start : stop] = [True] * (stop - answer.start)
    taken_before = list(accumulate(is_taken, initial=0))
    kinds: defaultdict[str, list[Draft]] = defaultdict(list)
    end = answers[-1].end
    passed = 0
    for box in sheet.boxes_in(sheet.headline_above(answers[0].start), len(sheet.lines)):
        if box.start > max(end, passed) + _MAX_GAP:
            break
        if box.start >= passed and taken_before[box.start] == taken_before[box.end]:
            if _is_remark(box):
                kinds[box.name.tag].append(Draft(box, box.start, box.end))
                passed = box.end
    remarks = (remark for drafts in kinds.values() for remark in read_drafts(sheet, drafts))
    return [
        each for each in remarks if each.name and each.holder and is_called_message(each.holder)
    ]


def _is_remark(box: SheetBox) -> bool:
    """Tell a box that is called a comment, and not a list of them."""
    if box.get("itemprop") == "comment":  # Forums call their posts that too.
        return bool(box.parent and box.parent.roles & POST)
    words = box.name.words
    return bool(box.name.roles & COMMENTS) and "comment" in words and "comments" not in words
