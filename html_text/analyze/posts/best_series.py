"""Reading the likeliest series of boxes, until one turns out to be of posts."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS
from ...hints.roles.posts import LATEST
from .authors_and_dates import sign
from .evidence import is_discussion
from .message_boxes import find_holders
from .messages import cut_messages
from .series import Draft, SeriesFinder, drafts_of
from .teasers import are_teasers, leads_elsewhere

if TYPE_CHECKING:
    from .sheet import Sheet

#: How many series are read to see if they are posts.
_MAX_TRIES = 8
#: A shorter message may well be written twice.
_MIN_COPY = 40
#: The authors that forums give to the adverts that they dress as posts.
_ADVERTISERS = frozenset("advertisement advertising anzeige publicité sponsored werbung".split())


def best_series(sheet: Sheet) -> list[Draft]:
    """Return the posts of the best series that is of posts."""
    teasers: set[int] = set()
    for series in SeriesFinder(sheet, set()).ranked()[:_MAX_TRIES]:
        # A part of each teaser, without its title, looks more like a post than the whole does.
        others = [draft for draft in series.drafts if draft.start not in teasers]
        drafts = read_drafts(sheet, others) if len(others) > 1 else []
        if len(drafts) > 1 and is_discussion(sheet, drafts):
            return _without_copies(sheet, _with_unsigned(sheet, drafts))
        if are_teasers(sheet, drafts):
            for draft in drafts:
                if leads_elsewhere(sheet, draft):
                    teasers.update(range(draft.start, draft.end))
    return []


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
            return isinstance(draft.holder_trait, str) or bool(draft.date if date else draft.name)
        return (is_dated or not date) and is_named and draft.box.name.words[:2] in kinds

    kinds = {draft.box.name.words[:2] for draft in drafts if _kind_of_holder(draft) == holder}
    return [draft for draft in drafts if fits(draft) and not _is_advert_or_pingback(draft)]


def _with_unsigned(sheet: Sheet, drafts: list[Draft]) -> list[Draft]:
    """Add the boxes that are just like the posts', though no name or date is seen in them."""
    boxes = {draft.box for draft in drafts}
    if not all(draft.holder and draft.box.holds(draft.holder.start) for draft in drafts):
        return drafts
    if not isinstance(drafts[0].holder_trait, str):  # Any box has some box in that place.
        return drafts
    kinds = {(box.name.key, box.parent) for box in boxes}
    alike = [box for box in sheet.boxes if (box.name.key, box.parent) in kinds]
    if len(drafts) < len(alike) <= 2 * len(drafts):
        more = read_drafts(sheet, drafts_of(alike))
        if {draft.holder for draft in drafts} <= {draft.holder for draft in more}:
            return more
    return drafts


def _is_advert_or_pingback(draft: Draft) -> bool:
    is_advert = draft.name and not draft.name.run.link and draft.name.text.lower() in _ADVERTISERS
    return bool(is_advert or draft.box.name.roles & LATEST)


def _kind_of_holder(draft: Draft) -> object:
    return draft.holder and (draft.holder_trait, draft.holder.name.words[:2])


def _usual(values: list[object]) -> object:
    """Return the value that most posts have, if any."""
    commonest = Counter(values).most_common(1)
    return next((value for value, count in commonest if 2 * count > len(values)), None)


def _without_copies(sheet: Sheet, drafts: list[Draft]) -> list[Draft]:
    """Leave out the second showing of a post: a pinned question, or the best answer."""
    kept: dict[object, Draft] = {}
    for draft in drafts:
        texts = tuple([sheet.lines[number].text for number in draft.message])
        key: object = (draft.name and draft.name.text, texts)
        earlier = kept.get(key)
        if earlier is None:
            kept[key] = draft
        elif sum(map(len, texts)) < _MIN_COPY or _was_sent_twice(earlier, draft):
            kept[draft] = draft
        # A copy stands above the post's own place, unless the post opens the thread.
        elif not earlier.date or (draft.date and earlier is not drafts[0]):
            kept[key] = draft
    return sorted(kept.values(), key=lambda draft: draft.start)


def _was_sent_twice(one: Draft, other: Draft) -> bool:
    if one.date and other.date and one.date.text != other.date.text:
        return True
    have_ids = one.box.get("id") and other.box.get("id") and one.box.depth == other.box.depth
    return bool(have_ids) or one.box.name.key == other.box.name.key
