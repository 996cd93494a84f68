"""Tables as formatted text: padded columns or, where those cannot fit, a line for each cell."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from .cells import cell_runs
from .tables import allowance, column_names, filled_grid
from .wrapping import display_width, wrap

if TYPE_CHECKING:
    from ..model.blocks import Cell, DataTable
    from .formatted_lines import LineWriter

_GUTTER = "  "
#: A longer name is written once, and not before each of its column's values.
_MAX_NAME_LENGTH = 200


class _Entry(NamedTuple):
    """A cell's text, and where it stands in its row."""

    text: str
    column: int
    span: int = 1
    is_right_aligned: bool = False


def cell_texts(table: DataTable, lines: LineWriter) -> dict[Cell, str]:
    return {
        cell: lines.write(cell_runs(cell, table)).expandtabs(4) if cell.blocks else ""
        for row in table.rows
        for cell in row
    }


def formatted_table(table: DataTable, texts: dict[Cell, str], width: int | None) -> str:
    rows = [
        [_Entry(texts[c], c.column, c.width, c.alignment == "right") for c in row if texts[c]]
        for row in table.rows
    ]
    header_rows = sum(map(bool, rows[: table.header_rows]))
    if (padded := _in_columns(list(filter(None, rows)), header_rows, width)) is not None:
        return padded
    listed = _cell_by_cell(table, texts)
    return wrap(listed, width) if width else listed


def formatted_rows(rows: list[list[str]], width: int | None) -> str:
    """Write the rows of a layout, each on its line even if their columns cannot line up."""
    entries = [[_Entry(text, column) for column, text in enumerate(row)] for row in rows]
    if (padded := _in_columns(entries, 0, width)) is not None:
        return padded
    lines = "\n".join(map(_GUTTER.join, rows))
    return wrap(lines, width) if width else lines


def _in_columns(rows: list[list[_Entry]], header_rows: int, width: int | None) -> str | None:
    """Pad rows to columns, or return None if they would be too wide."""
    widths = _column_widths(rows)
    starts = [0]
    for own in widths:
        starts.append(starts[-1] + (own + len(_GUTTER) if own else 0))
    if width and starts[-1] - len(_GUTTER) > width:
        return None
    entries = [entry for row in rows for entry in row]
    height = len(rows) + sum(entry.text.count("\n") for entry in entries)
    if height * starts[-1] > allowance(entry.text for entry in entries):
        return None
    lines: list[str] = []
    for number, row in enumerate(rows, 1):
        side_by_side = zip_longest(*[entry.text.split("\n") for entry in row])
        lines += (_line(row, texts, starts) for texts in side_by_side)
        if number == header_rows:
            lines.append(_GUTTER.join(["-" * own for own in widths if own]))
    return "\n".join(lines)


def _column_widths(rows: list[list[_Entry]]) -> list[int]:
    entries = sorted((entry for row in rows for entry in row), key=lambda entry: entry.span)
    widths = [0] * max((entry.column + entry.span for entry in entries), default=0)
    for text, column, span, _ in entries:
        needed = max(1, *map(display_width, text.split("\n")))
        if span == 1:
            widths[column] = max(widths[column], needed)
            continue
        covered = [index for index in range(column, column + span) if widths[index]] or [column]
        room = sum(widths[index] + len(_GUTTER) for index in covered) - len(_GUTTER)
        widths[covered[-1]] += max(needed - room, 0)
    return widths


def _line(row: list[_Entry], texts: tuple[str | None, ...], starts: list[int]) -> str:
    parts: list[str] = []
    used = 0
    for entry, text in zip(row, texts, strict=True):
        if text:
            size, start = display_width(text), starts[entry.column]
            if entry.is_right_aligned:
                start = starts[entry.column + entry.span] - len(_GUTTER) - size
            start = max(start, used + len(_GUTTER) if used else 0)  # Spans may overlap.
            parts += (" " * (start - used), text)
            used = start + size
    return "".join(parts)


def _cell_by_cell(table: DataTable, texts: dict[Cell, str]) -> str:
    """Write ``name: value`` lines, with a blank line between rows."""
    grid = filled_grid(table, texts)
    names = column_names(grid, table.header_rows, texts)
    rows = [_first_columns(row, texts) for row in grid[table.header_rows :]]
    if not any(names) and len(names) == 2:  # The first column names the second.
        pairs = ([texts[cell] for cell in row] for row in rows if row)
        return "\n".join(_named(*pair) if len(pair) == 2 else pair[0] for pair in pairs)
    used: set[int] = set()
    records = []
    for row in rows:
        lines = []
        for cell, column in row.items():
            name = names[column]
            if len(name) > _MAX_NAME_LENGTH or cell.width == len(names) > 1:
                name = ""
            else:
                used.add(column)
            lines.append(_named(name, texts[cell]) if name else texts[cell])
        records.append("\n".join(lines))
    unused = [name for column, name in enumerate(names) if name and column not in used]
    return "\n\n".join(filter(None, ["\n".join(unused), *records]))


def _first_columns(row: list[Cell | None], texts: dict[Cell, str]) -> dict[Cell, int]:
    """Map each cell of a row that has text to the first column that it covers."""
    columns: dict[Cell, int] = {}
    for column, cell in enumerate(row):
        if cell and texts[cell]:
            columns.setdefault(cell, column)
    return columns


def _named(name: str, value: str) -> str:
    return f"{name.removesuffix(':')}: {value}"
