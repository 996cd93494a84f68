"""Tables: which of them hold data, and where each cell stands."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .lists import integer
from .model import BOLD, Cell, Code, Prose, Table, heading_level

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close

#: A cell with no header above it that holds more blocks than this is a column of a layout.
_MAX_CELL_BLOCKS = 4
_MAX_CELL_LENGTH = 1_000


@dataclass(slots=True)
class OpenTable:
    element: _Element
    rows: list[list[Cell]] = field(default_factory=list)
    #: How many tables deep its content goes.
    height: int = 0
    in_cell: bool = False
    #: How many blocks there were when the latest cell opened.
    cell_start: int = 0


def open_table(builder: Builder, element: _Element) -> Close:
    builder.open_block(element)
    table = OpenTable(element)
    builder.tables.append(table)
    start, gap = len(builder.blocks), builder.break_before

    def close(builder: Builder) -> None:
        builder.close_block()
        builder.tables.pop()
        if builder.tables:
            builder.tables[-1].height = max(builder.tables[-1].height, table.height + 1)
        rows = [row for row in table.rows if row]
        has_header = bool(rows) and _is_header(rows[0])
        if _holds_data(table, rows, has_header):
            in_cells = {block for row in rows for cell in row for block in cell.blocks}
            # What is in no cell, such as the caption, goes before the table.
            captions = [block for block in builder.blocks[start:] if block not in in_cells]
            builder.blocks[start:] = captions
            rows.sort(key=lambda row: _section_rank(row[0].element))
            builder.add_block(Table(element, builder.path, gap, rows, has_header))
        else:
            for row in rows:
                _join_with_tabs(row)

    return close


def open_row(builder: Builder, element: _Element) -> Close:
    if builder.tables and not builder.tables[-1].in_cell:
        builder.tables[-1].rows.append([])
    return builder.open_block(element)


def open_cell(builder: Builder, element: _Element) -> Close:
    close = builder.open_block(element)
    if not builder.tables or (table := builder.tables[-1]).in_cell:
        return close
    if not table.rows:
        table.rows.append([])
    table.rows[-1].append(Cell(element, []))
    table.in_cell, table.cell_start = True, len(builder.blocks)
    return _close_cell


def _close_cell(builder: Builder) -> None:
    builder.close_block()
    table = builder.tables[-1]
    table.in_cell = False
    if table.height < 2:  # Deeper than that is a layout, and copying would be quadratic.
        table.rows[-1][-1].blocks = builder.blocks[table.cell_start :]


def _section_rank(cell: _Element) -> int:
    row = cell.getparent()
    section = None if row is None else row.getparent()
    return 1 if section is not None and section.tag == "tfoot" else 0


def _is_header(row: list[Cell]) -> bool:
    parent = row[0].element.getparent()
    section = None if parent is None else parent.getparent()
    if any(element is not None and element.tag == "thead" for element in (parent, section)):
        return True
    filled = [cell for cell in row if cell.blocks]
    return bool(filled) and all(cell.element.tag == "th" or _is_bold(cell) for cell in filled)


def _is_bold(cell: Cell) -> bool:
    return all(
        isinstance(block, Prose) and all(run[2] & BOLD for run in block.runs)
        for block in cell.blocks
    )


def _holds_data(table: OpenTable, rows: list[list[Cell]], has_header: bool) -> bool:
    if table.element.get("role") in ("presentation", "none") or table.height > 1:
        return False
    cells = [cell for row in rows for cell in row if cell.blocks]
    if has_header and any(cell.element.tag == "th" for cell in rows[0]):
        return bool(cells)
    if table.height or len(rows) < 2 or all(sum(bool(c.blocks) for c in row) < 2 for row in rows):
        return False
    return not any(map(_is_column, cells))


def _is_column(cell: Cell) -> bool:
    """Tell whether a cell holds a part of a page, rather than a value."""
    blocks = cell.blocks
    if len(blocks) > _MAX_CELL_BLOCKS or sum(len(b.text) for b in blocks) > _MAX_CELL_LENGTH:
        return True
    if any(isinstance(block, Code) and "\n" in block.source for block in blocks):
        return True
    return len(blocks) > 1 and any(map(heading_level, blocks))


def _join_with_tabs(row: list[Cell]) -> None:
    """Keep the plain cells of a layout table's row on one line of text."""
    gap = ""
    for cell in row:
        if gap and cell.blocks and cell.blocks[0].element is cell.element:
            cell.blocks[0].gap = gap
        if not any(block.text for block in cell.blocks[-1:]):
            gap += gap[:1]
        else:
            gap = "\t" if cell.blocks[-1].element is cell.element else ""


def grid(table: Table) -> list[list[Cell | None]]:
    """Place the cells in columns, with None under each span. Rows may end early."""
    placed: list[dict[int, Cell]] = []
    covered: dict[int, tuple[int, int]] = {}  # Column: the last row and the width of a span.
    allowance = 1_000 + 16 * sum(map(len, table.rows))  # Spans must not blow up the output.
    for number, row in enumerate(table.rows):
        column = 0
        placed.append({})
        for cell in row:
            while (span := covered.get(column)) and span[0] >= number and allowance > 0:
                column += span[1]
                allowance -= 1
            placed[-1][column] = cell
            width = integer(cell.element.get("colspan"), 1) or 1
            height = integer(cell.element.get("rowspan"), 1) or len(table.rows)
            if height > 1:
                covered[column] = (number + height - 1, width)
            column += width
    columns = sorted({column for row in placed for column in row})  # Those where a cell starts.
    if len(columns) * len(placed) > allowance:
        return [list(row) for row in table.rows]
    return [[row.get(column) for column in columns] for row in placed]
