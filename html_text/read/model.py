"""What the walk makes of a page: a flat list of blocks, each with its runs of text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from lxml.etree import _Element

# A run's style is a sum of these. Plain integers, since enum.Flag is ten times slower.
BOLD, ITALIC, STRUCK, SUPERSCRIPT, SUBSCRIPT, CODE = (1 << bit for bit in range(6))


@dataclass(slots=True, eq=False)
class List:
    ordered: bool


@dataclass(slots=True, eq=False)
class Item:
    list: List
    number: int
    checked: bool | None = None


@dataclass(slots=True, eq=False)
class Quote:
    pass


@dataclass(slots=True, eq=False)
class Note:
    """A footnote."""

    label: str


Container: TypeAlias = Item | Quote | Note
#: The containers around a block, outermost first.
Path: TypeAlias = tuple[Container, ...]


@dataclass(slots=True)
class Embed:
    """An image, or a video or audio player. `media.describe` reads it when it is needed."""

    element: _Element
    text: str = ""


@dataclass(slots=True)
class Math:
    tex: str
    display: bool = False

    @property
    def text(self) -> str:
        return self.tex


@dataclass(slots=True)
class NoteMark:
    note: Note
    text: str


@dataclass(slots=True)
class Ready:
    """Something whose Markdown is already known."""

    markdown: str
    text: str


Content: TypeAlias = str | Embed | Math | NoteMark | Ready
#: The whitespace before it (none, a space or a newline), its content, its style, and the link
#: that it is in. Text never starts or ends with whitespace, so markers can hug it.
Run: TypeAlias = "tuple[str, Content, int, _Element | None]"


@dataclass(slots=True, eq=False)
class Block:
    #: The nearest block-level element.
    element: _Element
    path: Path
    #: What sets it off from the block before, in plain text.
    gap: str

    @property
    def text(self) -> str:
        return ""


@dataclass(slots=True, eq=False)
class Prose(Block):
    """A paragraph or, if it has a level, a heading."""

    runs: list[Run]
    level: int = 0

    @property
    def text(self) -> str:
        runs = self.runs
        if len(runs) == 1 and type(only := runs[0][1]) is str:
            return only
        return plain_text(runs)


@dataclass(slots=True, eq=False)
class Code(Block):
    source: str
    language: str

    @property
    def text(self) -> str:
        return self.source


@dataclass(slots=True, eq=False)
class Rule(Block):
    pass


@dataclass(slots=True, eq=False)
class Cell:
    element: _Element
    blocks: list[Block]


@dataclass(slots=True, eq=False)
class Table(Block):
    rows: list[list[Cell]]
    has_header: bool

    @property
    def text(self) -> str:
        lines = (
            "\t".join("\n".join(filter(None, [b.text for b in cell.blocks])) for cell in row)
            for row in self.rows
        )
        return "\n".join(line.rstrip("\t") for line in lines if line.strip())


def plain_text(runs: list[Run]) -> str:
    parts: list[str] = []
    held = ""  # The widest gap since the last text, across things that have none.
    for gap, content, _, _ in runs:
        if gap and held != "\n":
            held = gap
        if text := content if isinstance(content, str) else content.text:
            parts.append(held + text if parts else text)
            held = ""
    return "".join(parts)


def heading_level(block: Block) -> int:
    return block.level if isinstance(block, Prose) else 0
