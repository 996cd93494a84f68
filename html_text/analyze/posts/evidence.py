"""Telling posts from other things that have names and dates: teasers, reviews, releases."""

from __future__ import annotations

import re
from collections import Counter
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from ...hints.roles.parts import ASIDE, COMMENTS, POST, RELATED, REVIEWS, TEASER, THREAD
from ...hints.roles.posts import DISCUSSION, LATEST
from ...model.blocks import Prose, heading_level, runs_in
from .holders import is_called_message
from .lines import SHORT
from .users import links_to_user

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .lines import Clue, SheetLine
    from .series import Draft
    from .sheet import Sheet

_ANSWERING = re.compile(
    r"""(?xi) (?:log\ in\ to\ )? (?: reply | quote | antworten | zitieren | répondre | citer
    | responder | citar | rispondi | odpowiedz | ответить | цитата | reageer | svara | 回复 | 回覆
    | 返信 | 답글 ) \b"""
)
_CUT_SHORT = re.compile(r"(?i)(?:…|\.\.\.)[\])]?(?: ?(?:read|continue|weiter|mehr|more).{0,20})?$")
_NUMBER = re.compile(r"(?:^|\s)#\d+(?:\s|$)")
_POST_COUNT = re.compile(
    r"""(?xim) \d\ posts$
    | ^ (?:posts|messages|beiträge|mensajes|messaggi|berichten|posty|сообщени.) (?:\ ?:|$)"""
)
_PERMALINK = re.compile(
    r"(?i)#\D{0,20}\d|(?:comment|post|repl[iy]|message|item)\w{0,2}\W(?:id=)?\d"
)
_FORUM = re.compile(r"(?i)forum|\bforo|viewtopic|/threads?/|\bbbs\b|форум|论坛|論壇|掲示板")
_MAX_ADDRESS = 100
_has_time = re.compile(r"\d{2}.*\D\d\d?:\d\d").search
_MIN_WRITING = 40
_MAX_BUTTON = 25
_MIN_TITLE = 15
#: How many lines of what was taken for a message may be a teaser's kicker and title.
_MAX_LEAD = 3
#: How many lines at each end of a post, and how many posts, are looked at.
_MAX_LINES = 16
_MAX_DRAFTS = 9


def is_discussion(sheet: Sheet, drafts: list[Draft]) -> bool:
    """Tell whether a series is of posts. The less well they are signed, the more must say so."""
    drafts = drafts[:_MAX_DRAFTS]

    def most(test: Callable[[Draft], object]) -> bool:
        return 2 * sum(map(bool, map(test, drafts))) > len(drafts)

    if most(lambda draft: draft.box.roles & DISCUSSION):
        return True
    if most(lambda draft: draft.box.roles & LATEST) or are_teasers(sheet, drafts):
        return False
    is_named = _stand_alike([draft.name for draft in drafts])
    is_dated = _stand_alike([draft.date for draft in drafts])
    is_called = most(lambda draft: roles_of(draft) & COMMENTS)
    against = (
        most(lambda draft: draft.box.roles & (ASIDE | RELATED | REVIEWS))
        + (not is_called and most(lambda draft: draft.box.name.roles & TEASER))
        + (not is_called and most(partial(_has_own_heading, sheet)))
    )
    if is_named and is_dated:
        is_marked = is_called or most(lambda draft: draft.name and draft.name.strength > 1)
        needed = against + 2 - is_marked
    elif is_named or is_dated:
        needed = against + 2 - most(partial(_is_called_post, sheet))
    else:
        return False
    signs = filter(most, _signs(sheet))
    if len(list(islice(signs, needed))) == needed:
        return True
    return is_named and is_dated and not against and _are_many_voices(sheet, drafts)


def _signs(sheet: Sheet) -> list[Callable[[Draft], object]]:
    """Return the tests for what posts have and other things lack, the quickest first."""

    def beside_message(test: Callable[[SheetLine], object]) -> Callable[[Draft], bool]:
        return lambda draft: any(map(test, _details(sheet, draft)))

    return [
        lambda draft: roles_of(draft) & COMMENTS,
        lambda draft: draft.box.roles & THREAD,
        _is_held,
        has_profile,
        _has_permalink,
        beside_message(_is_reply_button),
        beside_message(lambda line: _NUMBER.search(line.text)),
        beside_message(lambda line: _POST_COUNT.search(line.text)),
    ]


def _is_held(draft: Draft) -> bool:
    """Tell whether a post has a box that is called its message."""
    return draft.holder is not None and is_called_message(draft.holder)


def is_lone_post(draft: Draft) -> bool:
    """Tell whether the markup leaves no doubt that a box with no like is a post or a comment."""
    if not (draft.name and draft.name.strength > 1 and draft.date):
        return False
    is_comment = draft.box.name.roles & COMMENTS and (
        draft.box.name.roles & POST or _is_held(draft)
    )
    return bool(is_comment or has_profile(draft) or draft.box.roles & DISCUSSION)


def has_profile(draft: Draft) -> bool:
    return draft.name is not None and links_to_user(draft.name.run)


def _is_called_post(sheet: Sheet, draft: Draft) -> bool:
    """Tell whether a box is called a post. Teasers are an ``<article>`` too."""
    name = draft.box.name
    is_called = name.roles & POST and (name.tag != "article" or _is_held(draft))
    return bool(is_called) and not _has_own_heading(sheet, draft)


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


def _are_many_voices(sheet: Sheet, drafts: list[Draft]) -> bool:
    """Tell plain posts by their several writers, who give the time of day or are in a forum."""
    names = [draft.name for draft in drafts if draft.name]
    count = len({name.text for name in names})
    if all(_has_time(draft.date.text) for draft in drafts if draft.date):
        is_talk = count > 2 or 1 < count < len(names)
    else:
        is_talk = count > 1 and _is_in_forum(sheet, drafts[0])
    writing = sum(sheet.weights[number] for draft in drafts for number in draft.message)
    return is_talk and writing > _MIN_WRITING * len(drafts)


def _is_in_forum(sheet: Sheet, first: Draft) -> bool:
    """Tell whether the links just above the first message, a breadcrumb as a rule, name a forum."""
    lines = sheet.lines[max(first.start - _MAX_LINES, 0) : first.message[0]]
    runs = runs_in(line.block for line in lines[: 2 * _MAX_LINES])
    return any(run.link and _FORUM.search(f"{run.text} {run.link.href}"[:SHORT]) for run in runs)


def _top(draft: Draft) -> range:
    """Return the lines above a message, and its first few."""
    return range(draft.start, draft.message[:_MAX_LEAD][-1] + 1)[:_MAX_LINES]


def _has_own_heading(sheet: Sheet, draft: Draft) -> bool:
    return any(
        heading_level(line.block)
        and not (line.name or line.date or line.text.startswith(("Re:", "RE:", "AW:")))
        and len(line.text) >= _MIN_TITLE
        and sheet.copies[line.text] <= 2
        for line in map(sheet.lines.__getitem__, _top(draft))
    )


def _details(sheet: Sheet, draft: Draft) -> Iterator[SheetLine]:
    """Yield the short lines before a message and after it."""
    before = range(draft.start, draft.message[0])[:_MAX_LINES]
    after = range(draft.message[-1] + 1, draft.end)[:_MAX_LINES]
    lines = (sheet.lines[number] for number in (*before, *after))
    return (line for line in lines if len(line.text) < SHORT)


def _is_reply_button(line: SheetLine) -> bool:
    runs = line.block.runs if isinstance(line.block, Prose) else ()
    return any(len(run.text) < _MAX_BUTTON and _ANSWERING.match(run.text) for run in runs)


def are_teasers(sheet: Sheet, drafts: list[Draft]) -> bool:
    """Tell whether each draft has a title that leads to a page of its own, or is cut short."""
    pages = {next(_titled_pages(sheet, draft), None) for draft in drafts} - {None}
    if 2 * len(pages) > len(drafts):
        return True
    cut = sum(_is_cut_short(sheet.lines[n] for n in draft.message[-2:]) for draft in drafts)
    return len(drafts) > 2 and 3 * cut > 2 * len(drafts)


def _is_cut_short(lines: Iterable[SheetLine]) -> bool:
    return any(_CUT_SHORT.search(line.text[-40:]) for line in lines)


def _titled_pages(sheet: Sheet, draft: Draft) -> Iterator[str]:
    """Yield the addresses of the titles above a message, or at its top."""
    signed = {clue.run.link for clue in (draft.name, draft.date) if clue}
    for number in _top(draft):
        line = sheet.lines[number]
        block = line.block
        if not isinstance(block, Prose) or sheet.copies[line.text] > 1 + bool(block.level):
            continue
        is_title = block.level or (number == draft.message[0] and block.runs[0].text == line.text)
        if number >= draft.message[0] and not is_title:
            continue
        for run in block.runs[:4]:
            href = run.link and run.link.element.get("href")  # Of a whole card, too.
            if not href or run.link in signed or len(run.text) < _MIN_TITLE or links_to_user(run):
                continue
            if not run.text.lower().startswith(("re:", "aw:", "http")):
                # A list of the latest comments says "Ann on Title", and links to the comment.
                if "#" not in href or (not block.level and line.name and not line.date):
                    yield href.partition("#")[0]
