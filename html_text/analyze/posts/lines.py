"""Cutting blocks into lines, so that no line is partly a message and partly its byline.

Forums lay posts out in tables, and blogs put a name on the first or last line of a paragraph.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from ...hints.names import name_of
from ...hints.roles.bylines import AUTHOR
from ...hints.roles.posts import MESSAGE
from ...model.blocks import DataTable, Prose
from ..bylines import find_any_date
from .users import links_to_user

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from ...model.blocks import PageBlock
    from ...model.inline import Run

#: A line of a post's header has fewer characters than this.
SHORT = 160
#: What phpBB 2 and vBulletin write above a signature, on a line of its own.
SIGNATURE_RULES = ("_" * 17 + "\n", "_" * 18 + "\n")
SUBJECT_OF_REPLY = ("Re:", "RE:", "AW:", "Aw:", "Re :", "R:", "Odp:")
_MAX_BYLINE_RUNS = 10


@dataclass(slots=True, eq=False)
class Clue:
    """A name or a date that a line may give for its post."""

    text: str
    run: Run
    #: The number of its line.
    line: int
    #: How sure it is: up to 1 if only its place speaks for it, and from 2 if markup or wording
    #: does. The date of an edit has 0.
    strength: float
    #: Its place in the site's template, which is the same in every post.
    slot: object

    @property
    def is_marked(self) -> bool:
        """Whether more than its place speaks for it."""
        return self.strength > 1


@dataclass(slots=True, eq=False)
class SheetLine:
    #: One of the page's blocks, or a part of one.
    block: PageBlock
    text: str
    #: The number of the page's block that it is from.
    number: int
    name: Clue | None = None
    date: Clue | None = None
    #: Whether it has a button such as "Reply".
    invites_reply: bool = False


def lines_of(blocks: list[PageBlock]) -> list[SheetLine]:
    lines = []
    for number, block in enumerate(blocks):
        if isinstance(block, Prose) and len(block.runs) == 1:
            lines.append(SheetLine(block, block.runs[0].text, number))
        else:
            lines += [SheetLine(part, part.text, number) for part in _parts(block)]
    return lines


def rejoined(
    lines: Iterable[SheetLine], blocks: list[PageBlock], counts: Mapping[int, int]
) -> list[PageBlock]:
    """Return the blocks of some lines, with each whole that has all its `counts` parts there."""
    joined: list[PageBlock] = []
    for number, group in groupby(lines, lambda line: line.number):
        parts = [line.block for line in group]
        joined += [blocks[number]] if len(parts) == counts[number] else parts
    return joined


def _parts(block: PageBlock) -> Iterator[PageBlock]:
    if isinstance(block, DataTable):
        for row in block.rows:
            for cell in row:
                for inner in cell.blocks:
                    yield from _parts(inner)  # Tables of data are two deep at most.
    elif isinstance(block, Prose) and (cuts := _cuts(block.runs)):
        for start, end in pairwise([0, *cuts, len(block.runs)]):
            runs = block.runs
            yield replace(block, runs=[runs[start].after(""), *runs[start + 1 : end]], gap="\n")
    else:
        yield block


def _cuts(runs: list[Run]) -> list[int]:
    """Return where a byline at either end of a paragraph meets the rest."""
    count = len(runs)
    cuts: set[int] = set()
    for number in range(1, min(count, _MAX_BYLINE_RUNS)):
        run = runs[number]
        if run.gap == "\n" and _is_byline(runs[max(cuts, default=0) : number]):
            cuts.add(number)
    for number in range(count - 1, max(count - _MAX_BYLINE_RUNS, 0), -1):
        if runs[number].gap == "\n":
            if _is_byline(runs[number:]):
                cuts.add(number)
            break
    for number in range(max(count - _MAX_BYLINE_RUNS, 1), count - 1):
        if (
            runs[number].text[:1] == "_"
            and runs[number].text + runs[number + 1].gap in SIGNATURE_RULES
        ):
            cuts.add(number)
    if count > 1 and (runs[0].link or runs[-1].link or runs[-2].link or runs[0].style):
        cuts.update(_ends_of_message(runs))
    if not cuts and count > 2:
        cuts.update(_ends_of_sentences(runs))
    return sorted(cuts)


def _ends_of_message(runs: list[Run]) -> Iterator[int]:
    """Yield the bounds of an inline element that is called a message."""
    count = len(runs)
    edges = {*range(min(count, _MAX_BYLINE_RUNS)), *range(max(count - _MAX_BYLINE_RUNS, 0), count)}
    inside = [
        number
        for number in edges
        if not runs[number].link
        and (element := runs[number].element).tag == "span"
        and name_of(element).roles & MESSAGE
    ]
    if inside and any(map(_is_signed, runs[: min(inside)])):
        yield min(inside)
    if inside and any(map(_is_signed, runs[max(inside) + 1 :])):
        yield max(inside) + 1


def _ends_of_sentences(runs: list[Run]) -> list[int]:
    """Return the bounds of a message that shares a line with a name before it and a date after."""
    first = 1 if runs[0].text else 2
    if not links_to_user(runs[first - 1]):
        return []
    for last in range(len(runs) - 1, max(first, len(runs) - _MAX_BYLINE_RUNS // 2), -1):
        if not runs[last].is_tail and runs[last - 1].text.endswith((".", "!", "?")):
            rest = " ".join([run.text for run in runs[last:]])
            return [first, last] if len(rest) < SHORT // 2 and find_any_date(rest) else []
    return []


def _is_byline(runs: list[Run]) -> bool:
    text = " ".join([run.text for run in runs])
    return len(text) < SHORT // 2 and bool(any(map(_is_signed, runs)) or find_any_date(text))


def _is_signed(run: Run) -> bool:
    return links_to_user(run) or bool(name_of(run.element).roles & AUTHOR)
