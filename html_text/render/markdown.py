"""Blocks to GitHub Flavored Markdown."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ..model.blocks import Code, DataTable, PageBlock, Prose, is_short_line
from ..model.containers import Note
from ..model.inline import Math, Verbatim
from .cells import cell_runs, table_runs
from .containers import Part, alert_of, join
from .escape import code_fence, escape_line_start, has_url
from .inline import InlineWriter

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..model.blocks import Cell
    from .style import Style

_CLOSING_HASHES = re.compile(r"(?<![^ ])(?=#+$)")
_DELIMITER_CELLS = {"left": ":--", "center": ":-:", "right": "--:"}


class MarkdownWriter:
    def __init__(self, style: Style, base: str | None, *, for_site: bool = False) -> None:
        self._style = style
        self._inline = InlineWriter(style, base, for_site=for_site)
        self._cell_break = "<br>" if style["raw_html"] else " "

    def allow_footnotes(self, blocks: list[PageBlock]) -> None:
        """Write the marks of the footnotes among `blocks` as footnotes, and not as text."""
        outermost = {block.path[0] for block in blocks if block.path}
        self._inline.defined = {note for note in outermost if isinstance(note, Note)}

    def parts(self, blocks: list[PageBlock]) -> list[Part]:
        return [(block, text) for block in _rows_joined(blocks) if (text := self.block(block))]

    def fragment(self, parts: Iterable[Part]) -> str:
        return join(parts, self._style["bullet"], self._inline.cited)

    def document(self, parts: Iterable[Part]) -> str:
        return self._inline.addresses.with_definitions(self.fragment(parts))

    def block(self, block: PageBlock) -> str:
        """Return a block's Markdown, without its containers'."""
        if isinstance(block, Prose):
            runs = block.runs
            if block.level:
                return self._heading(block)
            if block.names_kind and alert_of(block.path):
                return ""
            if type(only := runs[0].content) is not str and len(runs) == 1:
                if isinstance(only, Verbatim):
                    return only.markdown
                if isinstance(only, Math) and only.display and runs[0].link is None:
                    return self._formula(only)
            return _paragraph(self._inline.write(runs))
        if isinstance(block, Code):
            fence = code_fence(block.source)
            return f"{fence}{block.language}\n{block.source}\n{fence}"
        if isinstance(block, DataTable):
            return self._table(block)
        return "___"  # The one kind of rule that no bullet before it turns into something else.

    def _heading(self, block: Prose) -> str:
        text = self._inline.write(block.runs).replace("\n", " ")
        if text.endswith("#"):
            text = _CLOSING_HASHES.sub(r"\\", text)
        level = min(max(block.level + self._style["heading_shift"], 1), 6)
        return text and f"{'#' * level} {text}"

    def _formula(self, math: Math) -> str:
        tex = self._inline.tex(math.tex).rstrip()
        starts_block = escape_line_start(tex) != tex or tex.startswith("~~~")
        return f"$$\n{'{}' * starts_block}{tex}\n$$"

    def _table(self, table: DataTable) -> str:
        if not self._style["tables"]:
            return _paragraph(self._inline.write(table_runs(table)))
        placed = table.grid()
        rows = [[self._cell(cell, table) for cell in row] for row in placed]
        if not any(map(any, rows)):
            return ""
        width = max(map(len, rows))
        header = rows.pop(0) if table.header_rows else []
        delimiters = [_delimiter(cell) for cell in placed[0]] if table.header_rows else []
        header += [""] * (width - len(header))
        delimiters += ["---"] * (width - len(delimiters))
        return "\n".join(map(_row, (header, delimiters, *filter(any, rows))))

    def _cell(self, cell: Cell | None, table: DataTable) -> str:
        if cell is None or not cell.blocks:
            return ""
        return self._inline.write(cell_runs(cell, table)).replace("\n", self._cell_break)


def _rows_joined(blocks: list[PageBlock]) -> list[PageBlock]:
    """Make one line of the short cells in a layout's row, such as a label and its amount."""
    joined: list[PageBlock] = []
    line: Prose | None = None  # A copy of the latest block, once it has been added to.
    for block in blocks:
        if block.gap[0] == "\t" and joined and isinstance(block, Prose) and is_short_line(block):
            last = joined[-1]
            if isinstance(last, Prose) and last.path == block.path and (last is line or last.text):
                if last is line or (is_short_line(last) and not last.names_kind):
                    line = joined[-1] = last if last is line else replace(last, runs=last.runs[:])
                    line.runs += [block.runs[0].after(" "), *block.runs[1:]]
                    continue
        joined.append(block)
    return joined


def _paragraph(text: str) -> str:
    if "\n" not in text:
        return escape_line_start(text)
    first, *others = text.split("\n")
    # Only a first line can be taken for a task, and a later one may be inside a link's brackets.
    others = [line if line[:1] == "[" else escape_line_start(line) for line in others]
    *lines, last = escape_line_start(first), *others
    # GFM would take a backslash into a bare URL that it touches.
    ended = (line + (" \\" if has_url(line.rpartition(" ")[2]) else "\\") for line in lines)
    return "\n".join((*ended, last))


def _row(cells: list[str]) -> str:
    return "|" + "".join(" " + cell.replace("|", "\\|") + " |" if cell else " |" for cell in cells)


def _delimiter(cell: Cell | None) -> str:
    return _DELIMITER_CELLS.get((cell and cell.alignment) or "", "---")
