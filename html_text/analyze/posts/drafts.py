"""Reading the likeliest series of boxes, until one turns out to be of posts."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from itertools import islice
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, POST, RELATED, REVIEWS, THREAD
from ...hints.roles.posts import DISCUSSION, LATEST, MESSAGE
from .evidence import is_discussion, is_lone_post
from .messages import cut_messages, find_holders, is_called_message
from .opening import are_comments
from .series import Draft, SeriesFinder
from .signing import sign

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .sheet import Sheet, SheetBox

#: How many series, or lone boxes, are read to see if they are posts.
_MAX_TRIES = 8
#: How many lines at the top of a lone post may hold its author's name.
_MAX_HEADER = 30
_SCHEMA_POSTS = ("/Comment", "/UserComments", "/Answer", "/DiscussionForumPosting")


def main_series(sheet: Sheet) -> list[Draft]:
    """Return the posts of the page's best series, or else its lone post."""
    for series in SeriesFinder(sheet, set()).ranked()[:_MAX_TRIES]:
        drafts = _read(sheet, series.drafts)
        if len(drafts) > 1 and is_discussion(sheet, drafts):
            return drafts
    found: list[Draft] = []
    for box in islice(_boxes_called_posts(sheet), 2 * _MAX_TRIES):
        if found and not found[0].box.holds(box.start):
            break
        drafts = _read(sheet, [Draft(box, box.start, box.end)])
        if drafts and is_lone_post(drafts[0]):
            found = drafts
    return found


def with_remarks(sheet: Sheet, drafts: list[Draft]) -> tuple[list[Draft], list[Draft]]:
    """Return the answers of a page that has comments under its answers, and those comments.

    The series that was found first may be either.
    """
    are_remarks = _is_comment(drafts[0])
    if are_comments(sheet, drafts[0]) if are_remarks else not _has_remarks(sheet, drafts):
        return drafts, []
    taken = {n for draft in drafts for n in range(draft.start, draft.message[-1] + 1)}
    starts = [draft.start for draft in drafts]
    for series in SeriesFinder(sheet, taken).ranked()[: _MAX_TRIES // 2]:
        others = [draft for draft in series.drafts if draft.start not in taken]
        if not others or _is_comment(others[0]) == are_remarks:
            continue
        for other in others:
            if (following := bisect_left(starts, other.start)) < len(starts):
                other.end = min(other.end, starts[following])
        others = [
            draft
            for draft in _read(sheet, others)
            if draft.holder and is_called_message(draft.holder)
        ]
        answers, remarks = (others, drafts) if are_remarks else (drafts, others)
        if others and (not are_remarks or answers[0].start < remarks[-1].start):
            return answers, remarks
    return drafts, []


def _is_comment(draft: Draft) -> bool:
    return bool(draft.box.roles & COMMENTS)


def _has_remarks(sheet: Sheet, drafts: list[Draft]) -> bool:
    ends = [draft.start for draft in drafts[1:]] + [drafts[-1].end + _MAX_HEADER]
    starts = [draft.message[-1] + 1 for draft in drafts]
    gaps = zip(
        [sheet.headline_above(drafts[0].start), *starts], [drafts[0].start, *ends], strict=True
    )
    return any(
        box.name.roles & COMMENTS and box.name.roles & MESSAGE
        for start, end in gaps
        for box in sheet.boxes_in(start, end)
    )


def _read(sheet: Sheet, drafts: list[Draft]) -> list[Draft]:
    """Find the message, name and date of each draft, and return those that are like the rest."""
    # An article is often an <article>, as its comments are.
    comments = list(filter(_is_comment, drafts))
    if comments and not _is_comment(drafts[0]) and 2 * len(comments) >= len(drafts):
        drafts = comments
    find_holders(sheet, drafts)
    sign(sheet, drafts)
    cut_messages(sheet, drafts)
    return _alike([draft for draft in drafts if draft.message and (draft.name or draft.date)])


def _alike(drafts: list[Draft]) -> list[Draft]:
    """Leave out what lacks the others' parts: an advert, a notice or a form among the posts."""
    drafts = [draft for draft in drafts if not draft.box.name.roles & LATEST]
    holder = _usual([draft.holder and draft.holder.name.words[:2] for draft in drafts])
    name = _usual([draft.name and draft.name.slot for draft in drafts])
    date = _usual([draft.date and draft.date.slot for draft in drafts])

    def fits(draft: Draft) -> bool:
        is_named = draft.name is not None and draft.name.slot == name
        is_dated = draft.date is not None and draft.date.slot == date
        if holder and not (draft.holder and draft.holder.name.words[:2] == holder):
            return is_dated and (is_named or not name or bool(draft.holder))
        return bool(
            holder or is_named or is_dated or not (name or date) or (draft.name and draft.date)
        )

    return list(filter(fits, drafts))


def _usual(values: list[object]) -> object:
    """Return the value that most posts have, if any."""
    commonest = Counter(values).most_common(1)
    return next((value for value, count in commonest if 2 * count > len(values)), None)


def _boxes_called_posts(sheet: Sheet) -> Iterator[SheetBox]:
    """Yield the signed boxes that the markup calls a post or a comment, outer ones first."""
    for box in sheet.boxes:
        if box.end - box.start < 2 or box.roles & (LATEST | RELATED | REVIEWS):
            continue
        is_called = box.name.roles & (POST | DISCUSSION) and box.roles & (COMMENTS | THREAD)
        if is_called or box.get("itemtype").endswith(_SCHEMA_POSTS):
            if any(line.name for line in sheet.lines[box.start : box.start + _MAX_HEADER]):
                yield box
