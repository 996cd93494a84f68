"""A thread in one form, whatever its markup: a rule, a line with author and date, the message."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...hints.styles import BOLD
from ...model.blocks import DataTable, Prose, Rule, runs_in
from ...model.page import Selection
from ..bylines.dates import find_dates

if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from ...model.blocks import PageBlock
    from ...model.inline import Run
    from ...model.page import Page
    from ...model.reasons import Reason
    from .search import FoundPost


def thread_selection(page: Page, posts: list[FoundPost]) -> Selection:
    """Write some posts, and give the reason for all else in their ranges."""
    blocks: list[PageBlock] = []
    for post in posts:
        blocks.append(Rule(post.element, (), "\n\n"))
        if byline := _byline(post):
            blocks.append(Prose(post.element, (), "\n\n", byline))
        blocks += (replace(post.message[0], gap="\n\n"), *post.message[1:])
    origins = {block.origin for block in blocks if not isinstance(block, Rule)}
    written = {(run.node, run.is_tail, run.text) for run in runs_in(blocks)}
    numbers = dict.fromkeys(n for post in posts for n in range(post.start, post.end))
    left_out: dict[PageBlock, Reason] = {}
    for block in map(page.blocks.__getitem__, numbers):
        if isinstance(block, Prose) or block.origin not in origins:
            left_out.update(dict.fromkeys(_unwritten(block, written), "post-details"))
    return Selection(page, blocks, left_out)


def _byline(post: FoundPost) -> list[Run]:
    runs = []
    if post.name:
        runs.append(replace(post.name.run.as_text(post.name.text, ""), style=BOLD))
    if (clue := post.date or post.name) and (date := _date_to_show(post)):
        if runs:
            runs.append(clue.run.as_text("·", " "))
        runs.append(clue.run.as_text(date, " " if runs else ""))
    return runs


def _date_to_show(post: FoundPost) -> str:
    """Return the date in the page's words, unless those hold only on the day of reading."""
    shown = post.date.text if post.date else ""
    if post.stamp and not find_dates(shown):
        return next((found["date"] for found in find_dates(post.stamp)), shown)
    return shown


def _unwritten(block: PageBlock, written: Container[object]) -> Iterator[PageBlock]:
    """Yield what is left of a block without the runs that were written."""
    if isinstance(block, DataTable):
        for row in block.rows:
            for cell in row:
                for inner in cell.blocks:
                    yield from _unwritten(inner, written)
    elif isinstance(block, Prose):
        left = [run for run in block.runs if (run.node, run.is_tail, run.text) not in written]
        if left:
            yield block if len(left) == len(block.runs) else replace(block, runs=left)
    elif not any((run.node, run.is_tail, run.text) in written for run in runs_in([block])):
        yield block
