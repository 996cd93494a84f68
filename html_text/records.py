"""The records that a `Document` gives: the page as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from lxml.html import HtmlElement

    from .model.reasons import Reason

BlockKind: TypeAlias = Literal[
    "heading", "paragraph", "item", "quote", "note", "term", "code", "formula", "table"
]


@dataclass(frozen=True)
class Record:
    """Pickles and turns into JSON, both without its ``element``, which is None once unpickled."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain JSON types."""
        names = (each.name for each in fields(self) if each.name != "element")
        return {name: _plain(getattr(self, name)) for name in names}

    def __getstate__(self) -> dict[str, Any]:
        return {name: None if name == "element" else value for name, value in vars(self).items()}


def _plain(value: object) -> object:
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Block(Record):
    """A paragraph, a heading or the like that has text."""

    __module__ = "html_text"

    #: ``heading``, ``paragraph``, ``item``, ``quote``, ``note``, ``term``, ``code``, ``formula``
    #: or ``table``.
    kind: BlockKind
    text: str
    #: Where its text starts and ends in `Document.text`.
    start: int
    end: int
    #: The headings that it stands under, outermost first. A heading is the last of its own.
    headings: tuple[str, ...]
    #: The nearest ``id`` or ``<a name>`` that a link could jump to, if any.
    anchor: str | None
    #: The nearest block-level element.
    element: HtmlElement = field(repr=False, compare=False)


@dataclass(frozen=True)
class Dropped(Record):
    """Text that was left out."""

    __module__ = "html_text"

    text: str
    #: One of the :ref:`reasons <reasons>`.
    reason: Reason
    element: HtmlElement = field(repr=False, compare=False)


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
