"""Reading the likeliest series of boxes, until one turns out to be of posts."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, POST, RELATED, REVIEWS, THREAD
from ...hints.roles.posts import DISCUSSION, LATEST, MESSAGE
from .evidence import are_teasers, is_discussion, is_lone_post
from .holders import find_holders
from .messages import cut_messages
from .series import Draft, SeriesFinder, drafts_of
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
        drafts = read_drafts(sheet, series.drafts)
        if len(drafts) > 1 and is_discussion(sheet, drafts):
            return _with_unsigned(sheet, drafts)
    found: list[Draft] = []
    for box in islice(_boxes_called_posts(sheet), 2 * _MAX_TRIES):
        if found and not found[0].box.holds(box.start):
            break
        drafts = read_drafts(sheet, [Draft(box, box.start, box.end)])
        if drafts and is_lone_post(drafts[0]):
            found = drafts
    return found or _unsigned_series(sheet)


def read_drafts(sheet: Sheet, drafts: list[Draft]) -> list[Draft]:
    """Find the message, name and date of each draft, and return those that are like the rest."""
    # An article is often an <article>, as its comments are.
    comments = [draft for draft in drafts if draft.box.roles & COMMENTS]
    if comments and comments[0] is not drafts[0] and 2 * len(comments) >= len(drafts):
        drafts = comments
    find_holders(sheet, drafts)
    sign(sheet, drafts)
    cut_messages(sheet, drafts)
    return _alike([draft for draft in drafts if draft.message])


def _alike(drafts: list[Draft]) -> list[Draft]:
    """Leave out what lacks the others' parts: an advert, a notice or a form among the posts."""
    holder = _usual(list(map(_kind_of_holder, drafts)))
    name = _usual([draft.name and draft.name.slot for draft in drafts])
    date = _usual([draft.date and draft.date.slot for draft in drafts])

    def fits(draft: Draft) -> bool:
        is_named = draft.name is not None and draft.name.slot == name
        is_dated = draft.date is not None and draft.date.slot == date
        if holder is None:
            return is_named or is_dated or bool(draft.name and draft.date)
        if _kind_of_holder(draft) == holder:
            return bool(draft.name or draft.date) or isinstance(draft.holder_trait, str)
        return (is_dated or not date) and is_named and draft.box.name.key in keys

    keys = {draft.box.name.key for draft in drafts if _kind_of_holder(draft) == holder}
    return [draft for draft in drafts if fits(draft) and not draft.box.name.roles & LATEST]


def _with_unsigned(sheet: Sheet, drafts: list[Draft]) -> list[Draft]:
    """Add the boxes that are just like the posts', though no name or date is seen in them."""
    boxes = {draft.box for draft in drafts}
    if not all(draft.holder and draft.box.holds(draft.holder.start) for draft in drafts):
        return drafts
    kinds = {(box.name.key, box.parent) for box in boxes}
    alike = [box for box in sheet.boxes if (box.name.key, box.parent) in kinds]
    if len(drafts) < len(alike) <= 2 * len(drafts):
        more = read_drafts(sheet, drafts_of(alike))
        if {draft.holder for draft in drafts} <= {draft.holder for draft in more}:
            return more
    return drafts


def _unsigned_series(sheet: Sheet) -> list[Draft]:
    """Return the posts of a thread that names no author, if its markup leaves no doubt."""
    holders: list[SheetBox] = []
    for box in sheet.boxes:
        if box.name.roles & MESSAGE and not (holders and holders[-1].holds(box.start)):
            is_post = box.roles & THREAD and "post" in box.name.words
            if (is_post or box.roles & DISCUSSION) and (holders or [box])[
                0
            ].name.key == box.name.key:
                holders.append(box)
    if len(holders) < 2:
        return []
    bounds = zip(
        [0] + [box.end for box in holders],
        [box.start for box in holders[1:]] + [len(sheet.lines)],
        strict=False,
    )
    drafts = []
    for holder, (low, high) in zip(holders, bounds, strict=True):
        inside = (box for box in holder.outwards() if low <= box.start and box.end <= high)
        *_, box = holder, *(box for box in inside if box.name.roles & POST)
        drafts.append(Draft(box, box.start, box.end, holder))
    cut_messages(sheet, drafts)
    drafts = [draft for draft in drafts if draft.message]
    return [] if are_teasers(sheet, drafts) else drafts


def _kind_of_holder(draft: Draft) -> object:
    return draft.holder and (draft.holder_trait, draft.holder.name.words[:2])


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
        is_called = is_called or box.name.roles & COMMENTS
        if is_called or box.get("itemtype").endswith(_SCHEMA_POSTS):
            if any(line.name for line in sheet.lines[box.start : box.start + _MAX_HEADER]):
                yield box
