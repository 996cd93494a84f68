"""The records that a `Document` gives: the page as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from types import NoneType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml.html import HtmlElement

    from .model.reasons import Reason

BlockKind: TypeAlias = Literal[
    "heading", "paragraph", "item", "quote", "note", "term", "code", "formula", "table"
]


@dataclass(frozen=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """Return the fields, but for any ``element``, as plain JSON types."""
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self) if each.repr}


@dataclass(frozen=True)
class RecordOfElement(Record):
    #: Finding the element may take a copy of the page, which most programs never need.
    _find_element: Callable[[], HtmlElement] = field(repr=False, compare=False, kw_only=True)

    @property
    def element(self) -> HtmlElement:
        """The ``lxml.html`` element that it comes from. It is None once unpickled."""
        return self._find_element()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_find_element": NoneType}  # Calling that gives None.


def _plain(value: object) -> object:
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Block(RecordOfElement):
    """A paragraph, a heading or the like that has text, with its nearest block-level element."""

    __module__ = "html_text"

    #: ``heading``, ``paragraph``, ``item``, ``quote``, ``note``, ``term``, ``code``, ``formula``
    #: or ``table``.
    kind: BlockKind
    text: str
    #: Where its text starts and ends in `Document.text`.
    start: int
    end: int
    #: The headings and terms that it stands under, outermost first. Each is the last of its own.
    headings: tuple[str, ...]
    #: The nearest ``id`` or ``<a name>`` that a link could jump to, if any.
    anchor: str | None


@dataclass(frozen=True)
class Dropped(RecordOfElement):
    """Text that was left out."""

    __module__ = "html_text"

    text: str
    #: One of the :ref:`reasons <reasons>`.
    reason: Reason


@dataclass(frozen=True)
class Chunk(Record):
    """A part of a page."""

    __module__ = "html_text"

    #: Markdown that is valid on its own.
    text: str
    #: The headings and terms that all its text stands under, outermost first, as plain text.
    headings: tuple[str, ...]
    #: The ``id`` or ``<a name>`` at which a link shows its start, if any.
    anchor: str | None = None


@dataclass(frozen=True)
class Table(RecordOfElement):
    """A table of data. The header and all rows have one length, with spans filled in."""

    __module__ = "html_text"

    caption: str | None
    #: The name of each column, which is empty if it has none. Stacked headers are joined.
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def records(self) -> list[dict[str, str]]:
        """Return each row as a dict.

        A column with no name is ``"column 1"``, and a second ``"Fare"`` is ``"Fare (2)"``.
        """
        keys = _distinct([name or f"column {n}" for n, name in enumerate(self.header, 1)])
        return [dict(zip(keys, row, strict=True)) for row in self.rows]


def _distinct(names: list[str]) -> list[str]:
    taken, counts = set(names), dict.fromkeys(names, 0)
    keys = []
    for name in names:
        counts[name] += 1
        while counts[name] > 1 and f"{name} ({counts[name]})" in taken:
            counts[name] += 1
        keys.append(f"{name} ({counts[name]})" if counts[name] > 1 else name)
    return keys


@dataclass(frozen=True)
class Link(Record):
    """A link, or the address of a video or audio player."""

    __module__ = "html_text"

    url: str
    #: Its label on one line, with images as their descriptions.
    text: str
    #: The words of its ``rel`` attribute, in lower case.
    rel: tuple[str, ...]


@dataclass(frozen=True)
class Image(Record):
    """An image, at its real address if it is loaded lazily."""

    __module__ = "html_text"

    url: str
    alt: str
    caption: str | None


class Span(NamedTuple):
    """Where an element's text starts and ends in `Document.text`."""

    start: int
    end: int
    element: HtmlElement

    def to_dict(self) -> dict[str, Any]:
        """Return the offsets."""
        return {"start": self.start, "end": self.end}

    def __reduce__(self) -> tuple[type[Span], tuple[int, int, None]]:
        return Span, (self.start, self.end, None)


Span.__module__ = "html_text"
