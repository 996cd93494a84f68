"""Collects text into runs, and runs into blocks, as the walk passes over a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from ..parse.characters import without_controls
from .model import CODE, Block, Math, Prose, Ready
from .spacing import keep_apart, touches_in_markdown

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml.etree import _Element

    from .lists import OpenList
    from .model import Content, Path, Run
    from .page import Page
    from .tables import OpenTable

#: What to call when an element ends, if anything.
Close: TypeAlias = "Callable[[Builder], None] | None"

_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\u034f "
_SEAM = Ready(markdown="", text=" ")


class Builder:
    """The blocks so far, and all that the open elements say about the next one."""

    __slots__ = (
        "blocks",
        "box",
        "box_end",
        "break_before",
        "gap",
        "keeps_lines",
        "link",
        "lists",
        "outer_links",
        "outer_paths",
        "owners",
        "page",
        "path",
        "runs",
        "style",
        "tables",
    )

    def __init__(self, page: Page, root: _Element) -> None:
        self.page = page
        self.blocks: list[Block] = []
        self.runs: list[Run] = []
        #: The whitespace before the next run. None where two boxes touch, which its text decides.
        self.gap: str | None = ""
        self.break_before = "\n"
        self.style = 0
        self.link: _Element | None = None
        self.keeps_lines = False
        self.path: Path = ()
        self.outer_links: list[_Element | None] = []
        self.outer_paths: list[Path] = []
        #: The open block-level elements.
        self.owners = [root]
        self.lists: list[OpenList] = []
        self.tables: list[OpenTable] = []
        #: The latest box (a link, a span or the like), and how many runs there were when one ended.
        self.box = root
        self.box_end = 0

    def add_text(self, text: str) -> None:
        if self.keeps_lines and "\n" in text:
            self._add_lines(text)
            return
        words = text.strip()
        gap = self.gap
        if words is not text and not gap and text[0].isspace():
            gap = " "
        if "  " in words or not words.isprintable():
            words = " ".join(without_controls(words).split())
            if not words.strip(_ZERO_WIDTH) and (not self.runs or " " in words):
                words = ""
        if not words:
            self.gap = gap
            return
        if gap is None:
            gap = self._decide_seam(words)
        if ("$" in words or "\\" in words) and not self.style & CODE:
            self.gap = gap
            for part in self.page.split_raw_tex(words, self.box, self.owners[-1]):
                self._add_part(part)
        else:
            self.runs.append((gap, words, self.style, self.link))
        self.gap = " " if words is not text and text[-1].isspace() else ""

    def add(self, content: Content) -> None:
        if isinstance(content, Math) and content.display and self.link is None:
            self.flush()
            self.runs.append(("", content, 0, None))
            self.flush()
        else:
            gap = " " if self.gap is None and self.link is not self.runs[-1][3] else self.gap
            self.runs.append((gap or "", content, self.style, self.link))
            self.gap = ""

    def add_break(self) -> None:
        if self.runs and self.gap != "\n":
            self.gap = "\n"
        else:  # An empty line ends a paragraph, in pages that have no others.
            self.flush()
            self.break_before = "\n\n"

    def add_space(self) -> None:
        self.gap = self.gap or " "

    def add_block(self, block: Block) -> None:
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
        self.path = path
        return _close_container

    def close_container(self) -> None:
        if self.runs:
            self.flush()
        self.owners.pop()
        self.path = self.outer_paths.pop()

    def open_box(self, element: _Element) -> Close:
        self.box = element
        if self.box_end and self.box_end == len(self.runs) and not self.gap:
            self.gap = None
        return _close_box

    def close_box(self) -> None:
        self.box_end = len(self.runs)

    def open_link(self, element: _Element) -> Close:
        self.open_box(element)
        self.outer_links.append(self.link)
        self.link = element
        return _close_link

    def close_link(self) -> None:
        self.link = self.outer_links.pop()
        self.box_end = len(self.runs)

    def _add_lines(self, text: str) -> None:
        for number, line in enumerate(text.split("\n")):
            if number:
                self.add_break()
            if line:
                self.add_text(line)

    def _add_part(self, part: str | Math) -> None:
        if isinstance(part, Math):
            self.add(part)
        elif part:
            if part[0] == " ":
                self.add_space()
            if words := part.strip():
                self.add(words)
            if part[-1] == " ":
                self.add_space()

    def _decide_seam(self, words: str) -> str:
        _, before, style, link = self.runs[-1]
        if style & self.style & CODE:
            return ""
        between_links = link is not self.link and link is not None and self.link is not None
        if not keep_apart(before, words, self.box, between_links):
            return ""
        if between_links and touches_in_markdown(self.box, words):
            self.runs.append(("", _SEAM, 0, None))
            return ""
        return " "


# Python 3.11 finds a global in a third of the time that it finds a class's attribute.
_close_block, _close_container = Builder.close_block, Builder.close_container
_close_box, _close_link = Builder.close_box, Builder.close_link
