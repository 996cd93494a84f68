"""Tables: which of them hold data, and where each cell stands."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from ..hints.styles import BOLD
from ..model.blocks import Cell, Code, DataTable, Prose, heading_level, is_short_line
from .callouts import frames_callout
from .columns import place_cells, without_spacers
from .open_elements import OpenTable

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close

#: A cell with no header above it that holds more blocks than this is a column of a layout.
_MAX_CELL_BLOCKS = 4
_MAX_CELL_LENGTH = 1_000
_SECTION_RANKS: dict[object, int] = {"thead": -1, "tbody": 0, "tfoot": 1}


def open_table(builder: Builder, element: _Element, *, is_selection: bool = False) -> Close:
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
        if len(rows) <= 2 and frames_callout(element):
            return
        sections = _sections(rows)
        ordered = [row for section in sections for row in section]
        has_header = bool(rows) and _is_header(ordered[0])
        is_row = is_selection and len(rows) == 1 and len(rows[0]) > 1 and not table.height
        if _holds_data(table, ordered, has_header) or (
            is_row and not any(map(_is_column, rows[0]))
        ):
            in_cells = {block for row in rows for cell in row for block in cell.blocks}
            # What is in no cell, such as the caption, goes before the table.
            captions = [block for block in builder.blocks[start:] if block not in in_cells]
            builder.blocks[start:] = captions
            width = without_spacers(ordered, place_cells(sections))
            header_rows = _count_header_rows(ordered) if has_header else 0
            builder.add_block(
                DataTable(element, builder.path, gap, ordered, header_rows, captions, width)
            )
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
    table.rows[-1].append(
        Cell(element, [], element.tag == "th" or "header" in element.get(b"role", ""))
    )
    table.in_cell, table.cell_start = True, len(builder.blocks)
    return _close_cell


def _close_cell(builder: Builder) -> None:
    builder.close_block()
    table = builder.tables[-1]
    table.in_cell = False
    if table.height < 2:  # Deeper than that is a layout, and copying would be quadratic.
        table.rows[-1][-1].blocks = builder.blocks[table.cell_start :]


def _sections(rows: list[list[Cell]]) -> list[list[list[Cell]]]:
    """Group the rows as a browser shows them: the head first, and the foot last."""
    groups = [(section, list(group)) for section, group in groupby(rows, _section_of)]
    groups.sort(key=lambda group: 0 if group[0] is None else _SECTION_RANKS.get(group[0].tag, 0))
    return [group for _, group in groups]


def _section_of(row: list[Cell]) -> _Element | None:
    parent = row[0].element.getparent()
    return parent if parent is None or parent.tag in _SECTION_RANKS else parent.getparent()


def _count_header_rows(rows: list[list[Cell]]) -> int:
    """Count the first row, and the rows under it that divide its spanning cells."""
    count, last_section = 1, _section_of(rows[-1])
    while count < len(rows) - 1 and _is_header(rows[count]):
        section, above = _section_of(rows[count]), rows[count - 1]
        # A head that was never closed holds the whole table.
        is_in_head = section is not None and section.tag == "thead" and section is not last_section
        if not (is_in_head or any(cell.width > 1 or cell.height > 1 for cell in above)):
            break
        count += 1
    return count


def _is_header(row: list[Cell]) -> bool:
    if (section := _section_of(row)) is not None and section.tag == "thead":
        return True
    filled = [cell for cell in row if cell.blocks]
    return bool(filled) and all(cell.is_header or _is_bold(cell) for cell in filled)


def _is_bold(cell: Cell) -> bool:
    return all(
        isinstance(block, Prose) and all(run.style & BOLD for run in block.runs)
        for block in cell.blocks
    )


def _holds_data(table: OpenTable, rows: list[list[Cell]], has_header: bool) -> bool:
    if table.element.get("role") in ("presentation", "none") or table.height > 1:
        return False
    cells = [cell for row in rows for cell in row if cell.blocks]
    if has_header and any(cell.is_header for cell in rows[0]):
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
    filled = [cell.blocks for cell in row if any(block.text for block in cell.blocks[:2])]
    if len(filled) > 1 and all(len(blocks) == 1 and is_short_line(blocks[0]) for blocks in filled):
        for blocks in filled[1:]:  # A label and its amount, whatever they are wrapped in.
            blocks[0].gap = "\t"
    gap = ""
    for cell in row:
        if gap and cell.blocks and cell.blocks[0].element is cell.element:
            cell.blocks[0].gap = gap
        if not any(block.text for block in cell.blocks[-1:]):
            gap += gap[:1]
        else:
            gap = "\t" if cell.blocks[-1].element is cell.element else ""
