"""The column in which each cell of a table stands."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from ..model.blocks import Prose
from .lists import integer

if TYPE_CHECKING:
    from ..model.blocks import Cell

# Financial tables give these a column of their own, so that the digits line up.
_is_prefix = re.compile(r"(?:[A-Z]{1,2})?[$€£¥₹]\(?|\(").fullmatch
_is_suffix = re.compile(r"\)?%\)?|\)").fullmatch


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
            cell.width = integer(_span(cell, "colspan"), 1) or 1
            height = integer(_span(cell, "rowspan"), 1) or len(rows)
            if height > 1:
                cell.height = min(height, len(rows) - number)
                above[column] = (number + cell.height, cell)
            column += cell.width
    return allowance


def _span(cell: Cell, name: str) -> str | None:
    return cell.element.get(name if cell.element.tag in ("td", "th") else f"aria-{name}")


def without_spacers(rows: list[list[Cell]], width: int) -> int:
    """Merge each column that has nothing of its own, or only signs, into its neighbour.

    Return how many columns are left.
    """
    own: list[list[Cell]] = [[] for _ in range(width)]
    for row in rows:
        for cell in row:
            if width and cell.blocks and cell.width == 1:
                own[cell.column].append(cell)
    # The number of each column after the merging. A suffix goes left, and all else right.
    numbers, count = [], 0
    for cells in own:
        is_suffix = bool(cells and count) and all(_is_suffix(cell.text) for cell in cells)
        numbers.append(count - is_suffix)
        count += not (is_suffix or all(_is_prefix(cell.text) for cell in cells))
    if count in (0, width):
        return width
    numbers = [min(number, count - 1) for number in numbers]
    if not all(_can_merge(row, numbers) for row in rows):
        return width
    for row in rows:
        row[:] = [
            _merged(list(cells), numbers) for _, cells in groupby(row, lambda c: numbers[c.column])
        ]
    return count


def _can_merge(row: list[Cell], numbers: list[int]) -> bool:
    """Tell whether no two values of a row would end up in one column."""
    filled = [cell for cell in row if cell.blocks]
    return all(
        numbers[one.column] != numbers[other.column] or _is_one_value(one, other)
        for one, other in pairwise(filled)
    )


def _is_one_value(one: Cell, other: Cell) -> bool:
    is_prose = all(isinstance(block, Prose) for block in (one.blocks[-1], other.blocks[0]))
    return is_prose and bool(_is_prefix(one.text) or _is_suffix(other.text))


def _merged(cells: list[Cell], numbers: list[int]) -> Cell:
    first, *others = [cell for cell in cells if cell.blocks] or cells[:1]
    for other in others:
        last, start = first.blocks[-1], other.blocks[0]
        if isinstance(last, Prose) and isinstance(start, Prose):
            last.runs += [start.runs[0].after(""), *start.runs[1:]]
            first.blocks += other.blocks[1:]
    # A span ends before any column that only its spacers reached into.
    end = max(cell.column + cell.width for cell in (first, *others))
    first.column = numbers[first.column]
    first.width = max((numbers[end] if end < len(numbers) else numbers[-1] + 1) - first.column, 1)
    return first
