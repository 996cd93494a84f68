"""The steps from a page to its posts."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

from ...model.blocks import Prose
from ...model.containers import Note, Quote
from .answer_comments import answers_around, remarks_among
from .authors_and_dates import stated_name
from .best_series import best_series
from .lines import rejoined
from .lone import lone_posts, unsigned_posts
from .machine_dates import stamp_of_post
from .opening import are_comments, find_opening
from .replies import parents
from .sheet import Sheet

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ...model.blocks import PageBlock
    from ...model.page import Page
    from .lines import Clue
    from .series import Draft


@dataclass(frozen=True, eq=False)
class FoundPost:
    #: Its range in the page's blocks, with its header and buttons, and without replies to it.
    start: int
    end: int
    element: _Element
    #: The blocks of its message: the page's, or copies without the site's lists and quotes.
    message: list[PageBlock]
    name: Clue | None
    #: Its date as the page shows it, and as it gives it to machines.
    date: Clue | None
    stamp: str | None
    reply_to: int | None
    #: Whether it is a comment on something that is not a post.
    is_comment: bool


def find_posts(page: Page) -> list[FoundPost]:
    """Return a page's posts in their order, or none."""
    sheet = Sheet(page)
    if not (drafts := best_series(sheet) or lone_posts(sheet) or unsigned_posts(sheet)):
        return []
    is_comment = are_comments(sheet, drafts[0])
    remarks: list[Draft] = []
    if not is_comment:
        drafts = answers_around(sheet, drafts) or drafts
        remarks = remarks_among(sheet, drafts)
    parent_of = parents(drafts)
    top = min(draft.start for draft in drafts[:1] + remarks)
    if opening := find_opening(sheet, drafts, top, is_comment):
        drafts, is_comment = [opening, *drafts], False
    drafts = _merged(drafts, remarks, parent_of)
    numbers: dict[Draft | None, int] = {draft: number for number, draft in enumerate(drafts)}
    return [
        FoundPost(
            start=sheet.lines[draft.start].number,
            end=sheet.lines[draft.end - 1].number + 1,
            element=message[0].element if draft.box.element is None else draft.box.element,
            message=message,
            name=draft.name or stated_name(sheet, draft),
            date=draft.date,
            stamp=stamp_of_post(sheet, draft),
            reply_to=numbers.get(parent_of.get(draft)),
            is_comment=is_comment,
        )
        for draft, message in zip(drafts, _messages(sheet, drafts), strict=True)
    ]


def _merged(
    drafts: list[Draft], remarks: list[Draft], parent_of: dict[Draft, Draft]
) -> list[Draft]:
    """Put each remark after the post that it stands under, as a reply to that."""
    merged = sorted(drafts + remarks, key=lambda draft: draft.start)
    for draft, following in pairwise(merged):
        draft.end = min(draft.end, following.start)
        draft.message = [number for number in draft.message if number < draft.end]
    merged = [draft for draft in merged if draft.message]
    is_remark, latest = set(remarks).__contains__, None
    for draft in merged:
        if not is_remark(draft):
            latest = draft
        elif latest:
            parent_of[draft] = latest
    return merged


def _messages(sheet: Sheet, drafts: list[Draft]) -> list[list[PageBlock]]:
    """Return each message's blocks, out of the lists and quotes that the site puts them in."""
    counts = Counter([line.number for line in sheet.lines])
    messages = []
    for draft in drafts:
        blocks = rejoined([sheet.lines[n] for n in draft.message], sheet.page.blocks, counts)
        if draft.holder and draft.holder.get("role") == "heading":  # For screen readers to jump to.
            blocks = [replace(b, level=0) if isinstance(b, Prose) else b for b in blocks]
        messages.append(_unwrapped(blocks, _depth_of_layout(sheet, draft)))
    paths = [block.path for message in messages for block in message]
    if all(path and isinstance(path[0], Quote) for path in paths):
        return [_unwrapped(message, 1) for message in messages]
    return messages


def _depth_of_layout(sheet: Sheet, draft: Draft) -> int:
    """Count the items and quotes around the whole of a message's box."""
    paths, first = sheet.page.paths, draft.message[0]
    box = draft.holder or draft.box
    if not box.holds(first):  # In a flat layout, the message is beside the post's box.
        box = box.parent or box
    for around in box.outwards():
        if around.element in paths:
            return len(paths[around.element])
    # Far below the nearest list, a post's header is in the same items as its message.
    return len(sheet.lines[draft.start].block.path) if box.depth > 1 and draft.start < first else 0


def _unwrapped(blocks: list[PageBlock], depth: int) -> list[PageBlock]:
    """Take blocks out of their outer containers. A footnote is in no other."""
    return [
        replace(block, path=block.path[depth:])
        if depth and block.path and not isinstance(block.path[0], Note)
        else block
        for block in blocks
    ]
