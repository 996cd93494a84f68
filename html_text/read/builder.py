"""Collects text into runs, and runs into blocks, as the walk passes over a tree."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, TypeAlias

from ..hints.styles import BOLD, CODE, SUBSCRIPT, SUPERSCRIPT
from ..model.blocks import Prose
from ..model.inline import Hyperlink, Math, Run, Verbatim
from ..model.scripts import script_text
from ..parse.characters import one_line
from .cards import Cards
from .spacing import Spacing

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from ..model.containers import Path
    from ..model.inline import Content
    from ..model.page import Page
    from ..model.reasons import Reason
    from .open_elements import OpenList, OpenTable, Slotted
    from .survey import Survey

#: What to call when an element ends, if anything.
Close: TypeAlias = "Callable[[Builder], None] | None"
#: The open elements, each with what to call when it ends.
Stack: TypeAlias = "list[tuple[_Element, Close]]"

#: How many times one reading of an element may start another, which takes Python's own stack.
_MAX_NESTED_READINGS = 24
_is_glyph = re.compile("[\ue000-\uf8fe\U000f0000-\U0010fffd]{1,2}").fullmatch
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\u034f "
_SEAM = Verbatim("")


def SKIP(builder: Builder) -> None:
    """Stands in the place of a closer: the element's content is not to be read."""


class Builder:
    """The page so far, and all that the open elements say about its next block."""

    def __init__(
        self, page: Page, survey: Survey, loop: Callable[[Builder, _Element, Stack], None]
    ) -> None:
        self._loop = loop
        self._nested_readings = 0
        self.page = page
        self.survey = survey
        self.blocks = page.blocks
        self.runs: list[Run] = []
        #: The whitespace before the next run. None where two boxes touch, which its text decides.
        self.gap: str | None = ""
        self.break_before = "\n"
        self.style = 0
        self.link: Hyperlink | None = None
        #: The value of CSS's ``white-space``, if that keeps line breaks.
        self.white_space = ""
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
        #: The same for the start of the latest box, and for the end of the latest style.
        self.box_start = self.style_end = 0
        #: For each open shadow tree, the children of its host by the slot that they ask for.
        self.slots: list[dict[str, list[Slotted]]] = []
        self._cards = Cards()
        self._spacing = Spacing()

    @property
    def may_nest(self) -> bool:
        """Whether a rule may call `read` or `read_inside`."""
        return self._nested_readings < _MAX_NESTED_READINGS

    def read(self, element: _Element) -> None:
        """Read an element here, wherever it is in the tree."""
        self._nested_readings += 1
        self._loop(self, element, [])
        self._nested_readings -= 1

    def read_inside(self, element: _Element) -> None:
        """Read what is in an element here, as if it had no tag of its own."""
        if element.text:
            self.add_text(element.text, element)
        if len(element):
            self._nested_readings += 1
            self._loop(self, element[0], [(element, None)])
            self._nested_readings -= 1

    def embolden(self, label: Prose) -> None:
        """Make a label bold, unless it has styles of its own."""
        if not (label.level or any(run.style for run in label.runs)):
            self.page.styles[label.element] = BOLD
            for run in label.runs:
                run.style = BOLD

    def leave_out(self, element: _Element, reason: Reason) -> Close:
        """Pass over an element's text. Every rule that does so goes through here."""
        self.page.removed[element] = reason
        return SKIP

    def add_text(self, text: str, node: _Element, is_tail: bool = False) -> None:
        if self.white_space:
            self._add_lines(text, node, is_tail)
            return
        words = text.strip()
        gap = self.gap
        if words is not text and not gap and text[0].isspace():
            gap = " "
        if "  " in words or not words.isprintable():
            words = one_line(words.replace("\xad", ""))
            if _is_glyph(words) and not is_tail and _is_icon(node):
                self.leave_out(node, "icon")
                words = ""
            if not words.strip(_ZERO_WIDTH) and (not self.runs or " " in words):
                words = ""
        if not words:
            self.gap = gap
            return
        if gap is None:
            gap = self._decide_seam(words)
        if ("$" in words or "\\" in words) and not self.style & CODE:
            self.gap = gap
            for part in self.survey.split_raw_tex(words, self.box, self.owners[-1]):
                self._add_part(part, node, is_tail)
        elif self.style & (SUPERSCRIPT | SUBSCRIPT):
            self.gap = gap
            self.add(words, self.script_text(words), node, is_tail)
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

    def script_text(self, words: str, style: int = 0) -> str:
        """Return the plain text of raised or lowered words that come next."""
        before = self.runs[-1] if self.runs and not self.gap else None
        style = style or self.style
        touched = before.text if before and not before.style & (SUPERSCRIPT | SUBSCRIPT) else ""
        return script_text(words, style, touched)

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
            block = Prose(self.owners[-1], self.path, self.break_before, self.runs)
            self.blocks.append(block)
            if self.link:
                self.link = self._cards.go_past(block, self.link)
            self.runs = []
            self.break_before = "\n"
            self.box_end = self.style_end = 0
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
        count = len(self.runs)
        if count and not self.gap and count in (self.box_end, self.style_end):
            if style & self.runs[-1].style & CODE or self._spacing.is_flex_item(element):
                self.open_box(element)
        self.outer_styles.append(self.style)
        self.style = self.page.styles[element] = style
        return _close_style

    def close_style(self) -> None:
        self.style = self.outer_styles.pop()
        self.style_end = len(self.runs)

    def open_box(self, element: _Element) -> Close:
        self.box = element
        self.box_start = count = len(self.runs)
        if count and not self.gap and (count == self.box_end or count == self.style_end):
            self.gap = None
        return _close_box

    def close_box(self) -> None:
        self.box_end = count = len(self.runs)
        if count and count == self.box_start and not self.gap and self.box.get(b"class"):
            self.gap = None  # A style sheet may make a break or a space of an empty box.

    def open_link(self, element: _Element, href: str) -> Close:
        self.open_box(element)
        self.outer_links.append(self.link)
        self.link = Hyperlink(element, href)
        return _close_link

    def close_link(self) -> None:
        if self._cards.lines and self.link:
            self._cards.close(self.link, self.runs)
        self.link = self.outer_links.pop()
        self.box_end = len(self.runs)

    def _add_lines(self, text: str, node: _Element, is_tail: bool) -> None:
        """Add text whose line breaks, and perhaps indents, a browser keeps."""
        white_space, self.white_space = self.white_space, ""
        # Where lines wrap, an indent after a first, empty line is as a rule only the markup's.
        keeps_indents = white_space != "pre-line" and (white_space == "pre" or text[0] != "\n")
        for number, line in enumerate(text.split("\n")):
            if number:
                self.add_break()
            count, starts_line = len(self.runs), not self.runs or self.gap == "\n"
            if line:
                self.add_text(line, node, is_tail)
            if keeps_indents and starts_line and len(self.runs) > count:
                indent = line[: len(line) - len(line.lstrip(" \t"))]
                if indent != " ":
                    self.runs[count].text = indent + self.runs[count].text
        self.white_space = white_space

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

    def _decide_seam(self, words: str) -> str:
        before, spacing = self.runs[-1], self._spacing
        between_links = bool(before.link and self.link and before.link is not self.link)
        if before.style & self.style & CODE or len(self.runs) != self.box_end:
            if not spacing.keeps_styles_apart(before, self.style, self.box):
                return ""
        box = self.link.element if self.link and between_links else self.box
        if not spacing.keeps_apart(before, words, box, between_links):
            return ""
        if between_links and spacing.touches_in_markdown(box, words):
            self.runs.append(Run("", _SEAM, " ", 0, None, before.node, before.is_tail))
            return ""
        return " "


def _is_icon(element: _Element) -> bool:
    """Tell whether an element that holds only a private character is there to draw it."""
    is_marked = element.tag == "i" or element.get("class") or element.get("aria-hidden")
    return (
        bool(is_marked) and not len(element) and element.tag in ("a", "button", "em", "i", "span")
    )


# Python 3.11 finds a global in a third of the time that it finds a class's attribute.
_close_block, _close_container = Builder.close_block, Builder.close_container
_close_box, _close_link, _close_style = Builder.close_box, Builder.close_link, Builder.close_style
