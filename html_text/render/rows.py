"""The rows of layout tables whose cells share a line, as a label and its amount do."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.blocks import PageBlock, Prose


@dataclass(slots=True, eq=False)
class Row(PageBlock):
    cells: list[Prose]


def with_rows(blocks: list[PageBlock]) -> list[PageBlock]:
    """Return the blocks, with one `Row` in the place of those that share a line."""
    found: list[PageBlock] = []
    for block in blocks:
        if block.gap[0] == "\t" and found and isinstance(block, Prose):
            last = found[-1]
            if isinstance(last, Prose) and last.path == block.path:
                last = found[-1] = Row(last.element, last.path, last.gap, [last])
            if isinstance(last, Row) and last.path == block.path:
                last.cells.append(block)
                continue
        found.append(block)
    return found
