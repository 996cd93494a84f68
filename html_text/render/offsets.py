"""Where blocks and elements stand in a page's plain text."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING

from ..model.blocks import Code, DataTable, Prose, runs_in
from ..model.containers import Item, Note, Quote
from ..model.inline import Math
from ..model.outline import Anchors, texts, trails
from ..records import Block, Span

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from ..model.page import Selection
    from ..parse.twins import Twins
    from ..records import BlockKind

_CONTAINER_KINDS: dict[type, BlockKind] = {Item: "item", Quote: "quote", Note: "note"}


def block_records(selection: Selection, text: str, twins: Twins) -> list[Block]:
    anchors = Anchors(selection.page)
    trail_of = dict(zip(selection.blocks, trails(selection.blocks, selection.page), strict=True))
    return [
        Block(
            _kind(block),
            text[start:end],
            start,
            end,
            texts(trail_of[block]),
            anchors.of(block, trail_of[block]),
            _find_element=partial(twins.of, block.element),
        )
        for block, start, end in _located(selection.blocks, text)
    ]


def span_records(
    selection: Selection, text: str, elements: list[_Element], twins: Twins
) -> list[Span]:
    positions = selection.page.positions
    found: list[tuple[int, int, int]] = []  # Each run's place in the markup and in the text.
    for block, cursor, limit in _located(selection.blocks, text):
        for run in runs_in([block]):
            if (words := run.text.strip()) and (start := text.find(words, cursor, limit)) >= 0:
                cursor = start + len(words)
                found.append((positions.of_run(run), start, cursor))
    found.sort()
    places, starts, ends = zip(*found, strict=True) if found else ((), (), ())
    # Only a table's rows can be out of the markup's order.
    is_in_order = list(starts) == sorted(starts)
    spans = []
    for element in elements:
        inside = positions.inside(element) if element in positions.starts else range(0)
        low, high = bisect_left(places, inside.start), bisect_left(places, inside.stop)
        if low < high and is_in_order:
            spans.append(Span(starts[low], ends[high - 1], twins.of(element)))
        elif low < high:
            spans.append(Span(min(starts[low:high]), max(ends[low:high]), twins.of(element)))
    return spans


def _located(blocks: list[PageBlock], text: str) -> Iterator[tuple[PageBlock, int, int]]:
    """Yield each block that has text, with its offsets. Only whitespace lies between two."""
    end = 0
    for block in blocks:
        if own := block.text:
            start = text.index(own, end)
            end = start + len(own)
            yield block, start, end


def _kind(block: PageBlock) -> BlockKind:
    if isinstance(block, Code | DataTable):
        return "code" if isinstance(block, Code) else "table"
    if isinstance(block, Prose):
        if block.level or block.is_term:
            return "heading" if block.level else "term"
        if isinstance(only := block.runs[0].content, Math) and only.display:
            return "formula"
    return _CONTAINER_KINDS[type(block.path[-1])] if block.path else "paragraph"
