"""Repeating the end of one chunk at the start of the next."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from ..model.blocks import Code, DataTable, Prose
from ..read.spacing import UNSPACED
from .cuts import LINE_END, RUNS_ON, SENTENCE_END, WORD_END, ProseText, code_piece, longest_fitting

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..model.blocks import PageBlock
    from .containers import Part
    from .markdown import MarkdownWriter

_BETWEEN_UNSPACED = re.compile(f"(?<=[{UNSPACED}])(?=\\w)")


def with_overlap(
    before: list[Part],
    own: list[Part],
    writer: MarkdownWriter,
    length: Callable[[str], int],
    overlap: int,
    max_size: int,
) -> str:
    """Return the Markdown of `own`, after as much of the end of `before` as there is room for."""
    limit = min(length(writer.document(own)) + overlap, max_size)

    def text(repeated: list[Part]) -> str:
        return writer.document(_joined(repeated, own, writer))

    def fits(repeated: list[Part]) -> bool:
        return length(text(repeated)) <= limit

    section = list(takewhile(lambda part: not _is_title(part[0]), reversed(before)))[::-1]
    count = longest_fitting(len(section), lambda count: fits(section[-count:]))
    whole = section[len(section) - count :]
    if count < len(section):
        for total, ending in _endings(section[-count - 1], writer, by_words=not whole):
            if taken := longest_fitting(total, lambda n: fits(ending(n) + whole)):  # noqa: B023
                return text(ending(taken) + whole)
    return text(whole)


def _is_title(block: PageBlock) -> bool:
    return isinstance(block, Prose) and bool(block.level or block.is_term)


def _endings(
    part: Part, writer: MarkdownWriter, *, by_words: bool
) -> Iterator[tuple[int, Callable[[int], list[Part]]]]:
    """Yield ways to take a block's last units, the best first, each after its number of units."""
    block, markdown = part
    if isinstance(block, DataTable):
        if lines := _table_lines(markdown):
            yield len(lines) - 2, lambda count: [(block, "\n".join(lines[:2] + lines[-count:]))]
        return
    piece: Callable[[int, int], PageBlock]
    if isinstance(block, Code):
        text, piece, kinds = block.source, partial(code_piece, block), [LINE_END]
    elif isinstance(block, Prose):
        prose = ProseText(block, block.runs)
        text, piece, kinds = prose.text, prose.piece, [SENTENCE_END]
        kinds += [WORD_END, _BETWEEN_UNSPACED] * by_words
    else:
        return

    def ending(starts: list[int], count: int) -> list[Part]:
        return writer.parts([piece(starts[-count], len(text))])

    for places in kinds:
        starts = [found.start() for found in places.finditer(text, 1) if found.start() < len(text)]
        yield len(starts), partial(ending, starts)


def _table_lines(markdown: str) -> list[str]:
    """Return the lines of a table, or none if it was written as text."""
    lines = markdown.split("\n")
    return lines if len(lines) > 2 and lines[1].startswith("|") else []


def _joined(repeated: list[Part], own: list[Part], writer: MarkdownWriter) -> list[Part]:
    """Put parts together, making one again of a block that was cut between them."""
    if not repeated:
        return own
    (last, above), (first, below) = repeated[-1], own[0]
    if last.element is not first.element:
        return repeated + own
    if isinstance(last, Prose) and isinstance(first, Prose) and first.gap == RUNS_ON:
        seam = writer.parts([replace(last, runs=last.runs + first.runs)])
    elif isinstance(last, Code) and isinstance(first, Code):
        between = "" if first.gap == RUNS_ON else "\n"
        seam = writer.parts([replace(last, source=last.source + between + first.source)])
    elif isinstance(last, DataTable) and (rows := _table_lines(below)[2:]):
        seam = [(last, "\n".join((above, *rows)))]
    else:
        return repeated + own
    return [*repeated[:-1], *seam, *own[1:]]
