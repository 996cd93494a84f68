"""The date that a post gives to machines, which is exact where it shows "2 days ago"."""

from __future__ import annotations

from itertools import chain, islice
from typing import TYPE_CHECKING

from ...hints.names import name_of
from ...hints.roles.bylines import DATE, MODIFIED
from ...hints.roles.posts import EDIT_NOTE, JOIN_DATE, PROFILE
from ..bylines import stamp_of
from ..bylines.dates import has_year
from ..short_texts import first

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from .series import Draft
    from .sheet import Sheet

#: How many elements around a shown date, and how many of a post's others, may carry its stamp.
_MAX_WRAPPERS = 3
_MAX_ELEMENTS = 120
_POSTING_DATES = ("dateCreated", "datePublished", "commentTime")


def stamp_of_post(sheet: Sheet, draft: Draft) -> str | None:
    if draft.date:
        element = draft.date.run.element
        around = islice(chain([element], element.iterancestors()), _MAX_WRAPPERS)
        if (stamp := first(map(stamp_of, around))) or has_year(draft.date.text):
            return stamp
    return first(map(stamp_of, _empty_dates(sheet, draft)))


def _empty_dates(sheet: Sheet, draft: Draft) -> Iterator[_Element]:
    """Yield the elements of a post that a script fills with its date, or that only state it."""
    if draft.box.element is None:
        return
    message = draft.holder and draft.holder.element
    following = sheet.box_of[draft.end].element if draft.box.holds(draft.end) else None
    stack = [draft.box.element]
    for _ in range(_MAX_ELEMENTS):
        if not stack or (element := stack.pop()) is following:
            return
        name = name_of(element)
        if element is message or name.roles & (EDIT_NOTE | JOIN_DATE | MODIFIED):
            continue
        if element.get("itemprop") in _POSTING_DATES or (
            element.tag == "time" and not name.roles & PROFILE
        ):
            yield element
        elif not (len(element) or (element.text or "").strip() or name.roles & PROFILE):
            if name.roles & DATE or "timeago" in name.key:
                yield element
        stack += reversed(list(islice(element.iterchildren("*"), _MAX_ELEMENTS)))
