"""Posts that only their markup gives away: one that stands alone, and ones that nobody signed."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, POST, RELATED, REVIEWS, THREAD
from ...hints.roles.posts import DISCUSSION, LATEST, MESSAGE
from .best_series import read_drafts
from .evidence import lone_evidence
from .message_boxes import is_called_message
from .messages import cut_messages
from .series import Draft
from .teasers import are_teasers

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .boxes import SheetBox
    from .sheet import Sheet

#: How many boxes are read to see if they are a post.
_MAX_TRIES = 24
#: How many lines at each end of a post may hold its author's name or its date.
_MAX_HEADER = 30
_MAX_WRAPPERS = 7
_WHOLE_PAGE = ("page", "html", "body")
_SCHEMA_POSTS = ("/Comment", "/UserComments", "/Answer", "/DiscussionForumPosting")


def lone_posts(sheet: Sheet) -> list[Draft]:
    """Return a thread's only post, or a question and an answer that are laid out differently."""
    found: list[Draft] = []
    best = 0.0
    for box in islice(_boxes_called_posts(sheet), _MAX_TRIES):
        for draft in read_drafts(sheet, [Draft(box, box.start, _end_of_own(sheet, box))]):
            if not (evidence := lone_evidence(sheet, draft)):
                continue
            if not found or (found[-1].box.holds(box.start) and _is_same(found[-1], draft)):
                if evidence >= best:  # Of two boxes around one message, the inner has less else.
                    found[-1:], best = [draft], evidence
            elif draft.date and draft.holder and is_called_message(draft.holder):
                found.append(draft)
                best = evidence
    return found if len(found) <= 2 else []  # More would have made a series.


def _is_same(outer: Draft, inner: Draft) -> bool:
    return inner.start <= outer.message[-1] or (
        outer.name is not None and inner.box.holds(outer.name.line)
    )


def _end_of_own(sheet: Sheet, box: SheetBox) -> int:
    """Return where a box ends or, if it may be an article's, where its comments start."""
    if box.roles & (COMMENTS | DISCUSSION):
        return box.end
    inside = sheet.boxes_in(box.start + 1, box.end)
    return next(
        (each.start for each in inside if each.name.roles & COMMENTS and each.end - each.start > 2),
        box.end,
    )


def _boxes_called_posts(sheet: Sheet) -> Iterator[SheetBox]:
    """Yield the signed boxes that are called a post or hold a message, outer ones first."""
    holders = (box for box in sheet.boxes if box.name.roles & MESSAGE)
    around = {box for holder in holders for box in islice(holder.outwards(), _MAX_WRAPPERS)}
    for box in sheet.boxes:
        if (
            box.end - box.start < 2
            or box.roles & (LATEST | RELATED | REVIEWS)
            or box.name.tag in _WHOLE_PAGE
        ):
            continue
        is_called = box.name.roles & (POST | COMMENTS | DISCUSSION) or box in around
        if is_called or box.get("itemtype").endswith(_SCHEMA_POSTS):
            head = sheet.lines[box.start : min(box.end, box.start + _MAX_HEADER)]
            foot = sheet.lines[max(box.end - _MAX_HEADER, box.start + len(head)) : box.end]
            is_enough = box.roles & (COMMENTS | DISCUSSION | THREAD)
            if any(line.date or (is_enough and line.name) for line in head + foot):
                yield box


def unsigned_posts(sheet: Sheet) -> list[Draft]:
    """Return the posts of a thread that names no author, if its markup leaves no doubt."""
    holders: list[SheetBox] = []
    for box in sheet.boxes:
        if box.name.roles & MESSAGE and _is_in_thread(box):
            if not holders or (
                box.name.key == holders[0].name.key and box.start >= holders[-1].end
            ):
                holders.append(box)
    if len(holders) < 2:
        return []
    lows = [0] + [holder.end for holder in holders[:-1]]
    highs = [holder.start for holder in holders[1:]] + [len(sheet.lines)]
    drafts = []
    for holder, low, high in zip(holders, lows, highs, strict=True):
        around = (box for box in holder.outwards() if low <= box.start and box.end <= high)
        *_, box = holder, *(box for box in around if box.name.roles & POST)
        drafts.append(Draft(box, box.start, box.end, holder))
    cut_messages(sheet, drafts)
    drafts = [draft for draft in drafts if draft.message]
    return [] if are_teasers(sheet, drafts) else drafts


def _is_in_thread(box: SheetBox) -> bool:
    return bool(box.roles & DISCUSSION or (box.roles & THREAD and "post" in box.name.words))
