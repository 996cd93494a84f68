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
    #: What a number cannot say, such as "b." or "3.2". It is also the item's first run.
    label: str = ""


@dataclass(slots=True, eq=False)
class Quote:
    """A quotation, or a callout."""

    #: Of a callout, if it is known: "note", "tip", "important", "warning" or "caution".
    kind: str = ""


@dataclass(slots=True, eq=False)
class Note:
    """A footnote."""

    label: str


Container: TypeAlias = Item | Quote | Note
#: The containers around a block, outermost first.
Path: TypeAlias = tuple[Container, ...]
