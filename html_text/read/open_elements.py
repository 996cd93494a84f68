"""What the walk remembers about a list, a table or a shadow tree while it is inside one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import Cell
    from ..model.containers import List, Path


@dataclass(slots=True)
class OpenList:
    list: List
    element: _Element | None
    #: The path around the list, and the path of its latest item.
    outside: Path
    latest: Path
    number: int = 1
    step: int = 1
    #: What its items count in, unless that is numbers: "a", "A", "i" or "I".
    counter: str = ""
    #: Whether its items are tasks that are done, if the list says so for all of them.
    checked: bool | None = None
    #: How deep it says that it is, if it stands beside the list that it belongs in.
    level: int | None = None
    #: The numbers of its items, if only some of them are read.
    numbers: dict[_Element, int] | None = None


@dataclass(slots=True)
class OpenTable:
    element: _Element
    rows: list[list[Cell]] = field(default_factory=list)
    #: How many tables deep its content goes.
    height: int = 0
    in_cell: bool = False
    #: How many blocks there were when the latest cell opened.
    cell_start: int = 0


class Slotted(NamedTuple):
    """A child of a shadow host: an element, or else the text in or after one."""

    node: _Element
    text: str | None = None
    is_tail: bool = False
