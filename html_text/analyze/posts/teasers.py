"""Teasers, which have authors, dates and some words as posts do, but lead to other pages."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...hints.roles.posts import PROFILE
from ...model.blocks import Prose, heading_level
from .lines import SUBJECT_OF_REPLY
from .users import links_to_user

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .series import Draft
    from .sheet import Sheet

_CUT_SHORT = re.compile(r"(?i)(?:…|\.\.\.)[\])]?(?: ?(?:read|continue|weiter|mehr|more).{0,20})?$")
_MIN_TITLE = 15
#: How many lines at the top of a teaser may be its title, and how many of those can have been
#: taken for its message.
_MAX_LINES, _MAX_LEAD = 16, 3


def are_teasers(sheet: Sheet, drafts: list[Draft]) -> bool:
    """Tell whether most drafts have a title that leads to a page of its own, or are cut short."""
    pages = {next(_titled_pages(sheet, draft), None) for draft in drafts} - {None}
    if 2 * len(pages) > len(drafts):
        return True
    cut = sum(
        any(_CUT_SHORT.search(sheet.lines[number].text[-40:]) for number in draft.message[-2:])
        for draft in drafts
    )
    return len(drafts) > 2 and 3 * cut > 2 * len(drafts)


def leads_elsewhere(sheet: Sheet, draft: Draft) -> bool:
    return any(_titled_pages(sheet, draft))


def has_own_heading(sheet: Sheet, draft: Draft) -> bool:
    """Tell whether a draft has a heading that is neither its author nor the thread's subject."""
    for number in _top(draft):
        line = sheet.lines[number]
        if heading_level(line.block) and not (line.name or line.date):
            is_name = draft.name is not None and draft.name.line == number
            is_subject = sheet.copies[line.text] > 2 or line.text.startswith(SUBJECT_OF_REPLY)
            if len(line.text) >= _MIN_TITLE and not (is_name or is_subject):
                return True
    return False


def _top(draft: Draft) -> range:
    """Return the lines above a message, and its first few."""
    return range(draft.start, draft.message[:_MAX_LEAD][-1] + 1)[:_MAX_LINES]


def _titled_pages(sheet: Sheet, draft: Draft) -> Iterator[str]:
    """Yield the addresses of the titles above a message, or at its top."""
    signed = {clue.run.link for clue in (draft.name, draft.date) if clue and clue.is_marked}
    for number in _top(draft):
        line = sheet.lines[number]
        block = line.block
        if not isinstance(block, Prose) or sheet.copies[line.text] > 1 + bool(block.level):
            continue
        if sheet.box_of[number].roles_within(draft.box) & PROFILE:
            continue
        is_all = len(draft.message) == 1 and block.runs[-1].link
        is_title = block.level or (number == draft.message[0] and (len(block.runs) == 1 or is_all))
        if number >= draft.message[0] and not is_title:
            continue
        for run in block.runs[:4]:
            href = run.link and run.link.element.get("href")  # Of a whole card, too.
            if not href or run.link in signed or len(run.text) < _MIN_TITLE or links_to_user(run):
                continue
            is_name = draft.name is not None and draft.name.run is run and "//" in href
            if not (is_name or run.text.startswith(("http", "www.", *SUBJECT_OF_REPLY))):
                # A list of the latest comments says "Ann on Title", and links to the comment.
                if "#" not in href or (not block.level and line.name and not line.date):
                    yield href.partition("#")[0]
