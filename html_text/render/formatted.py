"""Blocks to text for a fixed-width font, with bullets, quote marks and addresses."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..lazy import cached_property
from ..model.blocks import Code, DataTable, Prose, is_short_line
from ..model.containers import Item, Note, Quote
from .formatted_lines import LineWriter
from .formatted_tables import cell_texts, formatted_rows, formatted_table
from .rows import Row, with_rows
from .stretches import labelled_item, mark_text, note_marks
from .wrapping import display_width, wrap

if TYPE_CHECKING:
    from ..model.blocks import PageBlock
    from ..model.containers import Container, Path
    from .formatted_lines import LinkStyle

#: A first cell with more text is a column of the page, and not what a receipt charges for.
_MAX_LABEL = 200


def render_formatted(
    blocks: list[PageBlock], base: str | None, width: int | None, links: LinkStyle
) -> str:
    if not (width is None or type(width) is int):
        raise TypeError(f"width must be an integer or None, not {width!r}")
    if width is not None and width < 1:
        raise ValueError(f"width must be 1 or more, or None for no wrapping, not {width}")
    return _TextWriter(blocks, LineWriter(base, links), width).write()


@dataclass(slots=True)
class _Indent:
    """An open container, and how it indents its lines."""

    container: Container
    #: What starts each of its lines but the first, the outer containers' part included.
    indent: str
    #: Whether it has a blank line in it.
    is_loose: bool = False


class _TextWriter:
    def __init__(self, blocks: list[PageBlock], lines: LineWriter, width: int | None) -> None:
        self._blocks = blocks
        self._lines = lines
        self._width = width
        self._output: list[str] = []
        self._levels: list[_Indent] = []
        #: Rows that wait for those after them, so that their columns can line up.
        self._rows: list[list[str]] = []
        self._follows_prose = False

    def write(self) -> str:
        last: PageBlock | None = None
        for block in with_rows(self._blocks):
            if self._rows and not (isinstance(block, Row) and last and block.path == last.path):
                self._add_rows()
            if isinstance(block, Prose):
                self._add_prose(block.path, self._line(block))
            elif isinstance(block, Row):
                self._add_row(block)
            else:
                self._add_rigid(block)
            last = block
        self._add_rows()
        if references := self._lines.references():
            self._output += ("\n\n", references)
        return "".join(self._output).lstrip("\n")

    def _line(self, block: Prose) -> str:
        if not (block.path and labelled_item(block)):
            return self._lines.write(block.runs)
        text = self._lines.write(block.runs[1:])  # Its label is written as its marker.
        if not text and len(block.runs) > 1:  # A label on an image with no description.
            self._enter(block.path)
            self._output[-1] = self._output[-1].rstrip(" ")
        return text

    def _add_prose(self, path: Path, text: str) -> None:
        if text:
            self._enter(path)
            self._add(wrap(text, room) if self._width and (room := self._room()) else text)
            self._follows_prose = True

    def _add_rigid(self, block: PageBlock) -> None:
        """Add a table, code or a rule, which are not wrapped as prose is."""
        if isinstance(block, DataTable):
            texts = cell_texts(block, self._lines)
            if any(texts.values()):
                self._enter(block.path)
                self._add(formatted_table(block, texts, self._room()))
        elif not isinstance(block, Code):
            self._enter(block.path)
            self._add("---")
        elif block.source.strip():
            self._enter(block.path)
            self._add(block.source.strip("\n"))
        self._follows_prose = False

    def _add_row(self, row: Row) -> None:
        texts = [text for cell in row.cells if (text := self._line(cell))]
        label, *values = row.cells
        is_line = len(texts) > 1 and len(label.text) <= _MAX_LABEL
        is_line = is_line and all(map(is_short_line, values))
        if self._rows and not (is_line and len(texts) == len(self._rows[0])):
            self._add_rows()
        if not is_line:
            for text in texts:
                self._add_prose(row.path, text)
            return
        if not self._rows:
            self._enter(row.path)
        self._rows.append(texts)

    def _add_rows(self) -> None:
        if self._rows:
            self._add(formatted_rows(self._rows, self._room()))
            self._rows = []

    def _room(self) -> int | None:
        indent = len(self._levels[-1].indent) if self._levels else 0
        return self._width and max(self._width - indent, 1)

    def _add(self, text: str) -> None:
        if self._levels and "\n" in text:
            indent = self._levels[-1].indent
            first, *rest = text.split("\n")
            text = "\n".join(
                [first, *(indent + line if line else indent.rstrip() for line in rest)]
            )
        self._output.append(text)

    def _enter(self, path: Path) -> None:
        """Write what comes before a block's first line: the line breaks, indents and markers."""
        levels = self._levels
        if not path:
            levels.clear()
            self._output.append("\n\n")
            return
        if len(path) == len(levels) and _is_next_bullet(level := levels[-1], path[-1]):
            level.container = path[-1]  # As in a menu, which most blocks are in.
            self._output.append(f"\n{level.indent[:-2]}- ")
            return
        shared = min(len(path), len(levels))
        while shared and levels[shared - 1].container is not path[shared - 1]:
            shared -= 1
        start = indent = levels[shared - 1].indent if shared else ""
        if shared < len(path) and self._is_tight(path[shared], shared):
            start = "\n" + start
        else:
            start = f"\n{indent.rstrip()}\n{start}"
            if shared:
                levels[shared - 1].is_loose = True
        del levels[shared:]
        for container in path[shared:]:
            marker = self._marker(container)
            start += marker
            indent += marker if isinstance(container, Quote) else " " * display_width(marker)
            levels.append(_Indent(container, indent))
        self._output.append(start)

    def _is_tight(self, new: Container, depth: int) -> bool:
        """Tell whether a container can do without a blank line before it."""
        if depth == len(self._levels):
            outer = self._levels[-1].container if depth else None
            return isinstance(new, Item) and isinstance(outer, Item) and self._follows_prose
        before = self._levels[depth]
        if isinstance(new, Item) and isinstance(before.container, Item):
            return new.list is before.container.list and not before.is_loose
        return isinstance(new, Note) and isinstance(before.container, Note) and not before.is_loose

    def _marker(self, container: Container) -> str:
        if isinstance(container, Item):
            marker = f"{container.number}. " if container.list.ordered else "- "
            marker = f"{container.label} " if container.label else marker
            if container.checked is None:
                return marker
            return marker + ("[x] " if container.checked else "[ ] ")
        if isinstance(container, Quote):
            return "> "
        return mark_text(self._marks.get(container, container.label)) + " "

    @cached_property
    def _marks(self) -> dict[Note, str]:
        return note_marks(self._blocks)


def _is_next_bullet(level: _Indent, new: Container) -> bool:
    """Tell whether a container is a plain item that follows another in a tight, unordered list."""
    old = level.container
    if new is old or level.is_loose or not (isinstance(new, Item) and isinstance(old, Item)):
        return False
    is_plain = not (new.label or old.label) and new.checked is old.checked is None
    return is_plain and new.list is old.list and not new.list.ordered
