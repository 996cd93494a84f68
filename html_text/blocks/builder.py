"""Collects text into runs, and runs into blocks, as the walk passes over a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._clean import without_controls
from .model import CODE, Block, Math, Prose, Ready
from .spacing import keep_apart, touches_in_markdown

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .lists import OpenList
    from .model import Content, Path, Run
    from .page import Page
    from .tables import OpenTable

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
        if words and ("  " in words or not words.isprintable()):
            words = " ".join(without_controls(words).split())
            if not words.strip(_ZERO_WIDTH) and (not self.runs or " " in words):
                words = ""
        gap = self.gap
        if not gap and text[0].isspace():
            gap = " "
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
        self.gap = " " if text[-1].isspace() else ""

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
        runs = self.runs
        if runs:
            self.blocks.append(Prose(self.owners[-1], self.path, self.break_before, runs[:]))
            runs.clear()
            self.break_before = "\n"
            self.box_end = 0
            self.gap = ""

    def open_block(self, element: _Element) -> None:
        if self.runs:
            self.flush()
        self.owners.append(element)

    def close_block(self) -> None:
        if self.runs:
            self.flush()
        self.owners.pop()

    def open_box(self, element: _Element) -> None:
        self.box = element
        if self.box_end and self.box_end == len(self.runs) and not self.gap:
            self.gap = None

    def close_box(self) -> None:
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
