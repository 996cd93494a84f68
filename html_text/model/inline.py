"""What a line is made of: runs of text, and the images, formulas and marks among them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from ..hints.media import Media, describe

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .containers import Note


@dataclass(slots=True, eq=False)
class Hyperlink:
    element: _Element
    #: As the page gives it: not resolved, and perhaps not safe. None in the parts of a card
    #: that do not repeat its link.
    href: str | None

    @property
    def title(self) -> str | None:
        return self.element.get(b"title")

    @property
    def rel(self) -> tuple[str, ...]:
        return tuple(self.element.get(b"rel", "").lower().split())


@dataclass(slots=True)
class Embed:
    """An image, or a video or audio player."""

    element: _Element

    @property
    def media(self) -> Media | None:
        """What it shows. This is read on demand, since plain text does not need it."""
        return describe(self.element)


@dataclass(slots=True)
class Math:
    tex: str
    display: bool = False


@dataclass(slots=True)
class NoteMark:
    note: Note
    #: As the page writes it, with any brackets.
    label: str


@dataclass(slots=True)
class Verbatim:
    """Something whose Markdown is already known."""

    markdown: str


Content: TypeAlias = str | Embed | Math | NoteMark | Verbatim


@dataclass(slots=True, eq=False)
class Run:
    """A piece of a line that has one style. It neither starts nor ends with whitespace."""

    #: The whitespace before it: none, a space or a newline.
    gap: str
    content: Content
    #: How plain text shows the content. An image has none.
    text: str
    #: A sum of the styles in `hints.styles`.
    style: int
    link: Hyperlink | None
    #: The element whose text this is or, with `is_tail`, the one that it follows.
    node: _Element
    is_tail: bool = False

    @property
    def element(self) -> _Element:
        """The innermost element around it."""
        parent = self.node.getparent() if self.is_tail else None
        return self.node if parent is None else parent

    def after(self, gap: str) -> Run:
        return Run(gap, self.content, self.text, self.style, self.link, self.node, self.is_tail)

    def as_text(self, text: str, gap: str | None = None) -> Run:
        """Return plain, unlinked text to stand in this run's place."""
        return Run(self.gap if gap is None else gap, text, text, 0, None, self.node, self.is_tail)


def plain_text(runs: list[Run]) -> str:
    parts: list[str] = []
    held = ""  # The widest gap since the last text, across runs that have none.
    for run in runs:
        if run.gap and held != "\n":
            held = run.gap
        if text := run.text:
            parts.append(held + text if parts else text)
            held = ""
    return "".join(parts)
