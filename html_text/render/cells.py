"""The blocks in a table's cells as the runs of one paragraph, which is all that a cell can hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..read.model import CODE, Item, Prose, Ready, Table

if TYPE_CHECKING:
    from ..read.model import Block, Cell, Run


def cell_runs(cell: Cell, table: Table) -> list[Run]:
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
            runs.append(("\n", f"{item.number}." if item.list.ordered else "•", 0, None))
        runs += _after(gap, line)
    return runs


def table_runs(table: Table) -> list[Run]:
    """Return each row as a line, with commas between its cells."""
    runs: list[Run] = []
    for row in table.rows:
        lines = filter(None, [cell_runs(cell, table) for cell in row if cell.blocks])
        runs += _after("\n", next(lines, []))
        for line in lines:
            runs += [("", ",", 0, None), *_after(" ", line)]
    return runs


def _runs_of(block: Block) -> list[Run]:
    if isinstance(block, Table):
        return table_runs(block)
    if not isinstance(block, Prose):
        lines = filter(None, map(str.strip, block.text.split("\n")))
        return [("\n", line, CODE, None) for line in lines]
    if isinstance(handled := block.runs[0][1], Ready) and len(block.runs) == 1:
        return [("", Ready(handled.markdown.replace("\\\n", "\n"), handled.text), 0, None)]
    return block.runs


def _after(gap: str, runs: list[Run]) -> list[Run]:
    return [(gap, *runs[0][1:]), *runs[1:]] if runs else []
