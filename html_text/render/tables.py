"""Tables as data: rows of one length, with spans filled in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..model.blocks import DataTable, runs_in
from ..parse.characters import one_line
from ..records import Table
from .captions import captions
from .stretches import Stretch

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from ..model.blocks import Cell, PageBlock
    from ..model.page import Page
    from ..parse.twins import Twins


def table_records(blocks: list[PageBlock], page: Page, twins: Twins) -> list[Table]:
    tables = list(_tables_in(blocks))
    figure_captions = captions([table.element for table in tables], page.blocks)
    records = []
    for table in tables:
        texts = {cell: _text(cell) for row in table.rows for cell in row}
        grid = filled_grid(table, texts)
        header = column_names(grid, table.header_rows, texts)
        rows = (tuple([texts[cell] if cell else "" for cell in row]) for row in grid)
        body = tuple(filter(any, list(rows)[table.header_rows :]))
        if body or any(header):
            own = one_line(" ".join([block.text for block in table.caption]))
            caption = own or figure_captions.get(table.element)
            find = partial(twins.of, table.element)
            records.append(Table(caption, header, body, _find_element=find))
    return records


def allowance(texts: Iterable[str]) -> int:
    """Return how much padding or repeating some texts may cause without blowing up the output."""
    return 100_000 + 16 * sum(len(text) + 1 for text in texts)


def filled_grid(table: DataTable, texts: Mapping[Cell, str]) -> list[list[Cell | None]]:
    """Return rows of one length, with each cell in all the places that it covers.

    A row too long for all others to be filled up to it goes on in the next.
    """
    grid = table.grid()
    left = allowance(texts.values())
    if not table.width:
        width = min(max(map(len, grid)), left // len(grid))
        lines = [row[start : start + width] for row in grid for start in range(0, len(row), width)]
        return [line + [None] * (width - len(line)) for line in lines]
    for number, row in enumerate(table.rows):
        for cell in row:
            copies = cell.width * cell.height - 1
            if copies and (cost := copies * (len(texts[cell]) + 1)) <= left:
                left -= cost
                for line in grid[number : number + cell.height]:
                    for column in range(cell.column, cell.column + cell.width):
                        line[column] = line[column] or cell
    return grid


def column_names(
    grid: list[list[Cell | None]], header_rows: int, texts: Mapping[Cell, str]
) -> tuple[str, ...]:
    """Join the headers that stand above each column."""
    names = []
    for column in range(len(grid[0])):
        stacked = dict.fromkeys(cell for row in grid[:header_rows] if (cell := row[column]))
        names.append(one_line(" ".join([texts[cell] for cell in stacked])))
    return tuple(names)


def _tables_in(blocks: Iterable[PageBlock]) -> Iterator[DataTable]:
    for block in blocks:
        if isinstance(block, DataTable):
            yield block
            yield from _tables_in(each for row in block.rows for c in row for each in c.blocks)


def _text(cell: Cell) -> str:
    """Return a cell's text or, if it has none, its images' descriptions."""
    return cell.text or Stretch(list(runs_in(cell.blocks)), None, None).text().strip()
