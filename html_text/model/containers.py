"""What a block can be inside: list items, quotes and footnotes."""

from dataclasses import dataclass
from typing import TypeAlias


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
