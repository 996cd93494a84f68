"""The kinds of block: prose, code, tables and rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..hints.styles import text_alignment
from .inline import plain_text

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from .containers import Path
    from .inline import Run

_MAX_SHORT_LINE = 80


@dataclass(slots=True, eq=False)
class PageBlock:
    #: The nearest block-level element.
    element: _Element
    path: Path
    #: What sets it off from the block before, in plain text.
    gap: str

    @property
    def text(self) -> str:
        return ""

    @property
    def origin(self) -> object:
        """What tells it from the page's other blocks, and is the same for a copy of it."""
        return self.element


@dataclass(slots=True, eq=False)
class Prose(PageBlock):
    """A paragraph or, if it has a level, a heading."""

    runs: list[Run]
    level: int = 0
    #: Whether it names what follows it, as a ``<dt>`` or a ``<summary>`` does.
    is_term: bool = False
    #: Whether it is a callout's title that says no more than the callout's kind.
    names_kind: bool = False

    @property
    def text(self) -> str:
        runs = self.runs
        return runs[0].text if len(runs) == 1 else plain_text(runs)

    @property
    def origin(self) -> object:
        return self.runs[0]


@dataclass(slots=True, eq=False)
class Code(PageBlock):
    source: str
    language: str
    #: Where the parts of the source came from. Unlike those of prose, they keep their whitespace.
    runs: list[Run]

    @property
    def text(self) -> str:
        return self.source


@dataclass(slots=True, eq=False)
class Rule(PageBlock):
    pass


@dataclass(slots=True, eq=False)
class Cell:
    element: _Element
    blocks: list[PageBlock]
    is_header: bool = False
    #: The first column that it covers, and how many columns and rows it does.
    column: int = 0
    width: int = 1
    height: int = 1

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [block.text for block in self.blocks]))

    @property
    def alignment(self) -> str | None:
        return text_alignment(self.element)


@dataclass(slots=True, eq=False)
class DataTable(PageBlock):
    """A table of data. The cells of a layout are ordinary blocks."""

    rows: list[list[Cell]]
    #: How many rows at the top name the columns.
    header_rows: int
    #: The blocks of its caption, which stand before it among the page's blocks.
    caption: list[PageBlock]
    #: The number of columns, or 0 if filling every row up to that would blow up the output.
    width: int

    @property
    def text(self) -> str:
        lines = ("\t".join([cell.text if cell else "" for cell in row]) for row in self.grid())
        return "\n".join(line.rstrip("\t") for line in lines if line.strip())

    def grid(self) -> list[list[Cell | None]]:
        """Return each row with its cells in their columns, and None under a span."""
        placed: list[list[Cell | None]] = []
        for row in self.rows:
            placed.append([None] * (self.width or len(row)))
            for cell in row:
                placed[-1][cell.column] = cell
        return placed


def heading_level(block: PageBlock) -> int:
    return block.level if isinstance(block, Prose) else 0


def is_short_line(block: PageBlock) -> bool:
    """Tell whether a block is a label or a value, which can share its line with another."""
    return isinstance(block, Prose) and not block.level and len(block.text) <= _MAX_SHORT_LINE


def runs_in(blocks: Iterable[PageBlock]) -> Iterator[Run]:
    """Yield the runs of some blocks in the order of their text, those in tables included."""
    for block in blocks:
        if isinstance(block, DataTable):
            yield from runs_in(each for row in block.rows for cell in row for each in cell.blocks)
        elif isinstance(block, Prose | Code):
            yield from block.runs
