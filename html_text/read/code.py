"""Code blocks: their exact text, less what highlighters add."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..hints.hidden import is_hidden
from ..model.blocks import Code
from ..model.inline import Run
from ..parse.characters import without_controls
from ..parse.tags import BLOCK_TAGS, NOT_RENDERED
from .builder import SKIP
from .decorations import decoration, is_line_class, listing_rows, may_decorate
from .languages import language_of

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.reasons import Reason
    from .builder import Builder, Close


def read_code(builder: Builder, element: _Element) -> Close:
    """Add an element's text as a code block, line for line as a browser shows it."""
    lines = _Lines(builder)
    lines.read(element)
    return lines.finish(element)


def read_listing(builder: Builder, table: _Element) -> Close:
    """Add the code in a table whose first column holds line numbers, or else return None."""
    lines = _Lines(builder)
    return lines.finish(table) if lines.read_listing(table) else None


class _Lines:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._runs: list[Run] = []
        self._line_ended = False
        self._is_listing = False

    def finish(self, element: _Element) -> Close:
        builder, runs = self._builder, self._runs
        builder.flush()
        if source := "".join([run.gap + run.text for run in runs]).removesuffix("\n"):
            language = language_of(element)
            builder.add_block(
                Code(element, builder.path, builder.break_before, source, language, runs)
            )
        return SKIP

    def read_listing(self, table: _Element) -> bool:
        rows = [] if self._is_listing else listing_rows(table)
        for gutter, code in rows:
            self._is_listing = True
            self._builder.leave_out(gutter, "line-numbers")
            self.read(code)
            self._add("" if self._runs and self._runs[-1].text[-1] == "\n" else "\n", code)
            self._is_listing = False
        return bool(rows)

    def read(self, root: _Element) -> None:
        stack = [(root, False, iter(root[:]))]
        self._add(_opening_text(root), root)
        while stack:
            for element in stack[-1][2]:
                tag, classes = element.tag, element.get(b"class") or ""
                if tag == "br":
                    self._add("\n", element)
                elif not isinstance(tag, str) or (tag == "table" and self.read_listing(element)):
                    pass
                elif reason := self._reason_against(element, classes):
                    self._builder.leave_out(element, reason)
                else:
                    is_line = tag in BLOCK_TAGS or is_line_class(classes)
                    self._line_ended |= is_line
                    self._add(_opening_text(element) if tag == "pre" else element.text, element)
                    if (inner := element[:]) or is_line:
                        stack.append((element, is_line, iter(inner)))
                        break
                self._add(element.tail, element, is_tail=True)
            else:
                element, is_line, _ = stack.pop()
                self._line_ended |= is_line
                if stack:
                    self._add(element.tail, element, is_tail=True)

    def _add(self, text: str | None, node: _Element, is_tail: bool = False) -> None:
        if text and not text.isprintable():
            text = without_controls(text.replace("\r\n", "\n"))
            if self._is_listing:  # Outside a <pre>, highlighters indent with no-break spaces.
                text = text.replace("\xa0", " ")
        if text:
            runs = self._runs
            breaks = self._line_ended and runs and "\n" not in (runs[-1].text[-1], text[0])
            runs.append(Run("\n" if breaks else "", text, text, 0, None, node, is_tail))
            self._line_ended = False

    def _reason_against(self, element: _Element, classes: str) -> Reason | None:
        tag = element.tag
        if tag in NOT_RENDERED or tag in ("button", "svg"):
            return "not-rendered" if tag in NOT_RENDERED else "control"
        if reason := self._builder.survey.reason_against(element):
            return reason
        if element.keys() == ["class"] and not may_decorate(classes):
            return None  # A highlighter's token, as nearly all are.
        return "hidden" if is_hidden(element) else decoration(element)


def _opening_text(element: _Element) -> str:
    text = element.text or ""
    if element.tag == "pre":  # HTML ignores a newline here, but libxml2 does not.
        return text.removeprefix("\n")
    return "" if element.tag == "td" and text.isspace() and "\n" in text else text


def open_marked(builder: Builder, element: _Element, roles: int) -> Close:
    return None
