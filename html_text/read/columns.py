"""The column in which each cell of a table stands."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from .lists import integer

if TYPE_CHECKING:
    from ..model.blocks import Cell


def place_cells(sections: list[list[list[Cell]]]) -> int:
    """Give each cell its column and its span, and return the table's `DataTable.width`.

    Only the columns in which a cell starts count.
    """
    rows = [row for section in sections for row in section]
    allowance = 1_000 + 16 * sum(map(len, rows))  # Spans must not blow up the output.
    for section in sections:
        allowance = _place_section(section, allowance)
    columns = sorted({cell.column for row in rows for cell in row})
    ignores_spans = len(columns) * len(rows) > allowance
    for row in rows:
        for number, cell in enumerate(row):
            if ignores_spans:
                cell.column, cell.width, cell.height = number, 1, 1
            else:
                end = bisect_left(columns, cell.column + cell.width)
                cell.column = bisect_left(columns, cell.column)
                cell.width = end - cell.column
    return 0 if ignores_spans else len(columns)


def _place_section(rows: list[list[Cell]], allowance: int) -> int:
    """Place the cells of rows that no span reaches beyond. Return what is left of `allowance`."""
    above: dict[int, tuple[int, Cell]] = {}  # By column: a tall cell, after the row where it ends.
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in above and allowance > 0:
                end, tall = above[column]
                if end <= number:
                    break
                column += tall.width
                allowance -= 1
            cell.column = column
            cell.width = integer(cell.element.get(b"colspan"), 1) or 1
            height = integer(cell.element.get(b"rowspan"), 1) or len(rows)
            if height > 1:
                cell.height = min(height, len(rows) - number)
                above[column] = (number + cell.height, cell)
            column += cell.width
    return allowance
