"""The blocks in a table's cells as the runs of one paragraph, which is all that a cell can hold."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..hints.styles import CODE
from ..model.blocks import DataTable, Prose
from ..model.containers import Item
from ..model.inline import Run, Verbatim

if TYPE_CHECKING:
    from ..model.blocks import Cell, PageBlock


def cell_runs(cell: Cell, table: DataTable) -> list[Run]:
    """Return a cell's blocks as lines, with a bullet or number before each list item."""
    first = cell.blocks[0]
    if len(cell.blocks) == 1 and isinstance(first, Prose) and first.path is table.path:
        return _runs_of(first)
    runs: list[Run] = []
    item = None
    for block in cell.blocks:
        if not (line := _runs_of(block)):
            continue
        gap = "\n"
        innermost = block.path[-1] if len(block.path) > len(table.path) else None
        if isinstance(innermost, Item) and innermost is not item:
            item, gap = innermost, " "
            runs.append(line[0].as_text(f"{item.number}." if item.list.ordered else "•", "\n"))
        runs += _after(gap, line)
    return runs


def table_runs(table: DataTable) -> list[Run]:
    """Return each row as a line, with commas between its cells."""
    runs: list[Run] = []
    for row in table.rows:
        lines = filter(None, [cell_runs(cell, table) for cell in row if cell.blocks])
        runs += _after("\n", next(lines, []))
        for line in lines:
            runs += [line[0].as_text(",", ""), *_after(" ", line)]
    return runs


def _runs_of(block: PageBlock) -> list[Run]:
    if isinstance(block, DataTable):
        return table_runs(block)
    if not isinstance(block, Prose):
        lines = filter(None, map(str.strip, block.text.split("\n")))
        return [Run("\n", line, line, CODE, None, block.element) for line in lines]
    if isinstance(handled := block.runs[0].content, Verbatim) and len(block.runs) == 1:
        return [replace(block.runs[0], content=Verbatim(handled.markdown.replace("\\\n", "\n")))]
    return block.runs


def _after(gap: str, runs: list[Run]) -> list[Run]:
    return [runs[0].after(gap), *runs[1:]] if runs else []
