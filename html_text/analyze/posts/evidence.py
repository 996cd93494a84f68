"""Telling posts from other things that have names and dates: teasers, reviews, releases."""

from __future__ import annotations

import re
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from ...hints.roles.parts import ASIDE, COMMENTS, POST, RELATED, REVIEWS, TEASER, THREAD
from ...hints.roles.posts import DISCUSSION, LATEST
from ...model.blocks import runs_in
from .lines import SHORT
from .message_boxes import is_called_message
from .teasers import are_teasers, has_own_heading, leads_elsewhere
from .users import links_to_user

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .lines import Clue, SheetLine
    from .series import Draft
    from .sheet import Sheet

_NUMBER = re.compile(r"(?:^|\s)#\d+(?:\s|$)")
_POST_COUNT = re.compile(
    r"""(?xim) \d\ posts$
    | ^ (?:posts|messages|beiträge|mensajes|messaggi|berichten|posty|сообщени.) (?:\ ?:|$)"""
)
_PERMALINK = re.compile(
    r"(?i)#\D{0,20}\d|(?:comment|post|repl[iy]|message|item)\w{0,2}\W(?:id=)?\d"
)
_FORUM = re.compile(r"(?i)forum|\bforo|viewtopic|topic=|/threads?/|\bbbs\b|форум|论坛|論壇|掲示板")
_MAX_ADDRESS = 100
_has_time = re.compile(r"\d[:h]\d\d").search
#: The mean length of the messages in a series that nothing calls posts.
_MIN_WRITING = 40
#: This many signs of a discussion outweigh all signs of anything else.
_CERTAIN = 4
#: The strength of a name or a date that leaves no doubt.
_SURE = 3
#: Less writing than this is the rest of a line in a list.
_FEW_WORDS = 20
#: How many lines at each end of a post, and how many posts, are looked at.
_MAX_LINES = 16
_MAX_DRAFTS = 9


def is_discussion(sheet: Sheet, drafts: list[Draft]) -> bool:
    """Tell whether a series is of posts. The less well they are signed, the more must say so."""
    drafts = drafts[:_MAX_DRAFTS]

    def most(test: Callable[[Draft], object]) -> bool:
        return 2 * sum(map(bool, map(test, drafts))) > len(drafts)

    is_held = most(_is_held)
    if is_held and most(lambda draft: draft.box.roles & DISCUSSION):
        return True
    is_named = _stand_alike([draft.name for draft in drafts])
    is_dated = _stand_alike([draft.date for draft in drafts])
    if not (is_named or is_dated) or most(lambda draft: draft.box.roles & LATEST):
        return False
    if (signs := _count_signs(sheet, drafts)) >= _CERTAIN:
        return True
    is_called = most(lambda draft: roles_of(draft) & COMMENTS)
    if not (is_held or is_called or most(lambda draft: _writing(sheet, draft) >= _FEW_WORDS)):
        return False
    if are_teasers(sheet, drafts):
        return False
    against = (
        most(lambda draft: draft.box.roles & (ASIDE | RELATED | REVIEWS))
        + (not (is_called or is_held) and most(lambda draft: draft.box.name.roles & TEASER))
        + (not is_called and most(partial(has_own_heading, sheet)))
    )
    if not (is_named and is_dated):
        if signs + most(partial(_is_called_post, sheet)) - against >= 2:
            return True
        can_reply = is_named and not against and most(partial(_invites_reply, sheet))
        return can_reply and len({draft.name.text for draft in drafts if draft.name}) > 2
    is_marked = is_called or most(lambda draft: draft.name and draft.name.is_marked)
    return signs + is_marked - against >= 2 or (
        not against and _are_many_voices(sheet, drafts, signs)
    )


def lone_evidence(sheet: Sheet, draft: Draft) -> float:
    """Return how sure it is that a box with no like is a post or a comment, or 0 if it is not."""
    name, date, box = draft.name, draft.date, draft.box
    if not name or box.roles & LATEST or leads_elsewhere(sheet, draft):
        return 0
    signs = _count_signs(sheet, [draft])
    is_comment = box.name.roles & COMMENTS and (box.name.roles & POST or _is_held(draft))
    if is_comment or box.roles & DISCUSSION:
        is_post = bool(date and name.is_marked) or signs >= _CERTAIN
    else:
        # An article has an author and a date too, but not the rest.
        is_of_member = has_profile(draft) or any(map(_is_count, _details(sheet, draft)))
        is_post = is_of_member and signs >= _CERTAIN - bool(date and name.is_marked)
    if not (is_post and (_is_held(draft) or is_comment or _writing(sheet, draft) >= _FEW_WORDS)):
        return 0
    # The message's box, the name and the date each count for as much.
    strengths = [min(round(clue.strength), _SURE) for clue in (name, date) if clue]
    return _SURE * _is_held(draft) + sum(strengths)


def _count_signs(sheet: Sheet, drafts: list[Draft]) -> float:
    """Count the signs that most of some posts show, up to the number that leaves no doubt."""
    count = 0.0
    for sign in _signs(sheet, drafts[0]):
        shown = 2 * sum(map(bool, map(sign, drafts)))
        count += 1 if shown > len(drafts) else 0.5 * (shown == len(drafts))
        if count >= _CERTAIN:
            break
    return count


def _writing(sheet: Sheet, draft: Draft) -> float:
    return sheet.writing(draft.message[0], draft.message[-1] + 1)


def _signs(sheet: Sheet, first: Draft) -> list[Callable[[Draft], object]]:
    """Return the tests for what posts have and other things lack, the quickest first."""

    def beside_message(test: Callable[[SheetLine], object]) -> Callable[[Draft], bool]:
        return lambda draft: any(map(test, _details(sheet, draft)))

    is_in_forum = not first.box.roles & THREAD and _is_in_forum(sheet, first)
    return [
        lambda draft: roles_of(draft) & COMMENTS,
        lambda draft: draft.box.roles & THREAD or is_in_forum,
        _is_held,
        has_profile,
        _has_permalink,
        partial(_invites_reply, sheet),
        beside_message(lambda line: _NUMBER.search(line.text)),
        beside_message(lambda line: _POST_COUNT.search(line.text)),
    ]


def _is_held(draft: Draft) -> bool:
    """Tell whether a post has a box that is called its message."""
    return draft.holder is not None and is_called_message(draft.holder)


def has_profile(draft: Draft) -> bool:
    return draft.name is not None and links_to_user(draft.name.run)


def _is_called_post(sheet: Sheet, draft: Draft) -> bool:
    """Tell whether a box is called a post. Teasers are an ``<article>`` too."""
    name = draft.box.name
    is_called = name.roles & POST and (name.tag != "article" or _is_held(draft))
    return bool(is_called) and not has_own_heading(sheet, draft)


def _has_permalink(draft: Draft) -> bool:
    link = draft.date and draft.date.run.link
    return bool(link and link.href and _PERMALINK.search(link.href[-_MAX_ADDRESS:]))


def roles_of(draft: Draft) -> int:
    """Return the roles of the boxes around a message."""
    return (draft.holder or draft.box).roles


def _stand_alike(clues: list[Clue | None]) -> bool:
    """Tell whether most posts have a clue in one place."""
    counts = Counter([clue.slot for clue in clues if clue])
    return 2 * max(counts.values(), default=0) > len(clues)


def _are_many_voices(sheet: Sheet, drafts: list[Draft], signs: float) -> bool:
    """Tell plain posts by their several writers, who give the time of day or are in a forum."""
    names = [draft.name for draft in drafts if draft.name]
    count = len({name.text for name in names})
    if all(_has_time(sheet.lines[draft.date.line].text) for draft in drafts if draft.date):
        is_sure = count > 2 or signs >= 1 or all(name.is_marked for name in names)
        is_talk = count > 1 and is_sure
    else:
        is_talk = count > 1 and _is_in_forum(sheet, drafts[0])
    writing = sum(_writing(sheet, draft) for draft in drafts)
    return is_talk and writing > _MIN_WRITING * len(drafts)


def _is_in_forum(sheet: Sheet, first: Draft) -> bool:
    """Tell whether the links just above the first message, a breadcrumb as a rule, name a forum."""
    lines = sheet.lines[max(first.start - _MAX_LINES, 0) : first.message[0]]
    runs = runs_in(line.block for line in lines[: 2 * _MAX_LINES])
    return any(run.link and _FORUM.search(f"{run.text} {run.link.href}"[:SHORT]) for run in runs)


def _details(sheet: Sheet, draft: Draft) -> Iterator[SheetLine]:
    """Yield the short lines before a message and after it."""
    before = range(draft.start, draft.message[0])[:_MAX_LINES]
    after = range(draft.message[-1] + 1, draft.end)[:_MAX_LINES]
    lines = (sheet.lines[number] for number in (*before, *after))
    return (line for line in lines if len(line.text) < SHORT)


def _invites_reply(sheet: Sheet, draft: Draft) -> bool:
    return any(line.invites_reply for line in sheet.lines[draft.start : draft.end])


def _is_count(line: SheetLine) -> bool:
    return bool(_NUMBER.search(line.text) or _POST_COUNT.search(line.text))
