"""Collects text into runs, and runs into blocks, as the walk passes over a tree."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from ..hints.styles import CODE
from ..model.blocks import Prose
from ..model.inline import Hyperlink, Math, Run, Verbatim
from ..parse.characters import one_line
from .spacing import keep_apart, touches_in_markdown

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml.etree import _Element

    from ..model.blocks import Cell, PageBlock
    from ..model.containers import List, Path
    from ..model.inline import Content
    from ..model.page import Page
    from ..model.reasons import Reason
    from .survey import Survey

#: What to call when an element ends, if anything.
Close: TypeAlias = "Callable[[Builder], None] | None"

_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\u034f "
_SEAM = Verbatim("")


def SKIP(builder: Builder) -> None:
    """Stands in the place of a closer: the element's content is not to be read."""


@dataclass(slots=True)
class OpenList:
    list: List
    element: _Element | None
    #: The path around the list, and the path of its latest item.
    outside: Path
    latest: Path
    number: int = 1
    step: int = 1


@dataclass(slots=True)
class OpenTable:
    element: _Element
    rows: list[list[Cell]] = field(default_factory=list)
    #: How many tables deep its content goes.
    height: int = 0
    in_cell: bool = False
    #: How many blocks there were when the latest cell opened.
    cell_start: int = 0


class Builder:
    """The page so far, and all that the open elements say about its next block."""

    def __init__(self, page: Page, survey: Survey) -> None:
        self.page = page
        self.survey = survey
        self.blocks = page.blocks
        self.runs: list[Run] = []
        #: The whitespace before the next run. None where two boxes touch, which its text decides.
        self.gap: str | None = ""
        self.break_before = "\n"
        self.style = 0
        self.link: Hyperlink | None = None
        self.keeps_lines = False
        self.path: Path = ()
        self.outer_styles: list[int] = []
        self.outer_links: list[Hyperlink | None] = []
        self.outer_paths: list[Path] = []
        #: The open block-level elements.
        self.owners = page.roots[:1]
        self.lists: list[OpenList] = []
        self.tables: list[OpenTable] = []
        #: The latest box (a link, a span or the like), and how many runs there were when one ended.
        self.box = page.roots[0]
        self.box_end = 0

    def leave_out(self, element: _Element, reason: Reason) -> Close:
        """Pass over an element's text. Every rule that does so goes through here."""
        self.page.removed[element] = reason
        return SKIP

    def add_text(self, text: str, node: _Element, is_tail: bool = False) -> None:
        if self.keeps_lines and "\n" in text:
            self._add_lines(text, node, is_tail)
            return
        words = text.strip()
        gap = self.gap
        if words is not text and not gap and text[0].isspace():
            gap = " "
        if "  " in words or not words.isprintable():
            words = one_line(words)
            if not words.strip(_ZERO_WIDTH) and (not self.runs or " " in words):
                words = ""
        if not words:
            self.gap = gap
            return
        if gap is None:
            gap = self._decide_seam(words, node)
        if ("$" in words or "\\" in words) and not self.style & CODE:
            self.gap = gap
            for part in self.survey.split_raw_tex(words, self.box, self.owners[-1]):
                self._add_part(part, node, is_tail)
        else:
            self.runs.append(Run(gap, words, words, self.style, self.link, node, is_tail))
        self.gap = " " if words is not text and text[-1].isspace() else ""

    def add(self, content: Content, text: str, node: _Element, is_tail: bool = False) -> None:
        """Add a run as it is, with the `text` that stands for it in plain text."""
        if isinstance(content, Math) and content.display and self.link is None:
            self.flush()
            self.runs.append(Run("", content, text, 0, None, node, is_tail))
            self.flush()
        else:
            gap = " " if self.gap is None and self.link is not self.runs[-1].link else self.gap
            self.runs.append(Run(gap or "", content, text, self.style, self.link, node, is_tail))
            self.gap = ""

    def add_break(self) -> None:
        if self.runs and self.gap != "\n":
            self.gap = "\n"
        else:  # An empty line ends a paragraph, in pages that have no others.
            self.flush()
            self.break_before = "\n\n"

    def add_space(self) -> None:
        self.gap = self.gap or " "

    def add_block(self, block: PageBlock) -> None:
        self.blocks.append(block)
        self.break_before = "\n"

    def flush(self) -> None:
        """End the line, making a block of its runs."""
        if self.runs:
            self.blocks.append(Prose(self.owners[-1], self.path, self.break_before, self.runs))
            self.runs = []
            self.break_before = "\n"
            self.box_end = 0
            self.gap = ""

    def open_block(self, element: _Element) -> Close:
        if self.runs:
            self.flush()
        self.owners.append(element)
        return _close_block

    def close_block(self) -> None:
        if self.runs:
            self.flush()
        self.owners.pop()

    def open_container(self, element: _Element, path: Path) -> Close:
        """Open a block whose content is in a list item, a quote or a footnote."""
        if self.runs:
            self.flush()
        self.owners.append(element)
        self.outer_paths.append(self.path)
        self.path = self.page.paths[element] = path
        return _close_container

    def close_container(self) -> None:
        if self.runs:
            self.flush()
        self.owners.pop()
        self.path = self.outer_paths.pop()

    def open_style(self, element: _Element, style: int) -> Close:
        self.outer_styles.append(self.style)
        self.style = self.page.styles[element] = style
        return _close_style

    def close_style(self) -> None:
        self.style = self.outer_styles.pop()

    def open_box(self, element: _Element) -> Close:
        self.box = element
        if self.box_end and self.box_end == len(self.runs) and not self.gap:
            self.gap = None
        return _close_box

    def close_box(self) -> None:
        self.box_end = len(self.runs)

    def open_link(self, element: _Element, href: str) -> Close:
        self.open_box(element)
        self.outer_links.append(self.link)
        self.link = Hyperlink(element, href)
        return _close_link

    def close_link(self) -> None:
        self.link = self.outer_links.pop()
        self.box_end = len(self.runs)

    def _add_lines(self, text: str, node: _Element, is_tail: bool) -> None:
        for number, line in enumerate(text.split("\n")):
            if number:
                self.add_break()
            if line:
                self.add_text(line, node, is_tail)

    def _add_part(self, part: str | Math, node: _Element, is_tail: bool) -> None:
        if isinstance(part, Math):
            self.add(part, part.tex, node, is_tail)
        elif part:
            if part[0] == " ":
                self.add_space()
            if words := part.strip():
                self.add(words, words, node, is_tail)
            if part[-1] == " ":
                self.add_space()

    def _decide_seam(self, words: str, node: _Element) -> str:
        before = self.runs[-1]
        if before.style & self.style & CODE:
            return ""
        between_links = bool(before.link and self.link and before.link is not self.link)
        if not keep_apart(before, words, self.box, between_links):
            return ""
        if between_links and touches_in_markdown(self.box, words):
            self.runs.append(Run("", _SEAM, " ", 0, None, before.node, before.is_tail))
            return ""
        return " "


# Python 3.11 finds a global in a third of the time that it finds a class's attribute.
_close_block, _close_container = Builder.close_block, Builder.close_container
_close_box, _close_link, _close_style = Builder.close_box, Builder.close_link, Builder.close_style
