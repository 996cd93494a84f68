"""Code blocks: their exact text and their language, less what highlighters add."""

from __future__ import annotations

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

from ..hints.hidden import is_hidden
from ..parse.characters import without_controls
from ..parse.tags import BLOCK_TAGS, NOT_RENDERED
from .decorations import is_button, is_gutter, is_line_class, may_decorate, widgets_around

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from .page import Page

_LANGUAGE_CLASS = re.compile(
    r"(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+)(\S[^\s;]*)"
)
_NO_LANGUAGE = frozenset(
    """auto default none nohighlight null plain plaintext rouge undefined unknown wrap
    wrapper""".split()
)
# GitHub names the language in `lang`, which on other pages names a human one.
_HUMAN_LANGUAGE = re.compile(r"(?!go|js|md|py|rb|rs|sh|ts)[a-z]{2}(?:-.*)?", re.I)
_NEVER_CODE = NOT_RENDERED | {"button", "svg"}
_is_language = re.compile(r"[\w+#.;/-]{1,40}").fullmatch


def read_source(root: _Element, page: Page) -> str:
    """Return the text of a code block, line for line as a browser shows it."""
    parts: list[str] = []
    line_ended = False
    for text in _pieces(root, page):
        if text is None:
            line_ended = bool(parts) and parts[-1][-1] != "\n"
        elif text:
            if line_ended and text[0] != "\n":
                parts.append("\n")
            parts.append(text)
            line_ended = False
    source = "".join(parts).replace("\r\n", "\n")
    return without_controls(source).removesuffix("\n")


def read_listing(table: _Element, page: Page) -> str | None:
    """Return the code in a table whose first column holds line numbers, or else None."""
    rows = [*table.iterfind("tr"), *table.iterfind("tbody/tr")]
    if not (rows and len(rows[0]) == 2 and is_gutter(rows[0][0])):
        return None
    if not all(len(row) == 2 and is_gutter(row[0]) for row in rows):
        return None
    cells = (next(row[1].iter("pre"), row[1]) for row in rows)
    # Outside a <pre>, highlighters indent with no-break spaces.
    return "\n".join(read_source(cell, page) for cell in cells).replace("\xa0", " ")


def _pieces(root: _Element, page: Page) -> Iterator[str | None]:
    """Yield the texts in an element, and None at each edge of an element that is a line."""
    stack = [(root, False, iter(root[:]))]
    yield _opening_text(root)
    while stack:
        for element in stack[-1][2]:
            tag, classes = element.tag, element.get(b"class") or ""
            if tag == "br":
                yield "\n"
            elif tag == "table" and (listing := read_listing(element, page)) is not None:
                yield listing
            elif _is_code(element, tag, classes, page):
                is_line = tag in BLOCK_TAGS or is_line_class(classes)
                if is_line:
                    yield None
                yield _opening_text(element) if tag == "pre" else element.text or ""
                if (inner := element[:]) or is_line:
                    stack.append((element, is_line, iter(inner)))
                    break
            yield element.tail or ""
        else:
            element, is_line, _ = stack.pop()
            if is_line:
                yield None
            if stack:
                yield element.tail or ""


def _opening_text(element: _Element) -> str:
    text = element.text or ""
    if element.tag == "pre":  # HTML ignores a newline here, but libxml2 does not.
        return text.removeprefix("\n")
    return "" if element.tag == "td" and text.isspace() and "\n" in text else text


def _is_code(element: _Element, tag: object, classes: str, page: Page) -> bool:
    if not isinstance(tag, str) or tag in _NEVER_CODE or page.is_dropped(element):
        return False
    if element.keys() == ["class"] and not may_decorate(classes):
        return True  # A highlighter's token, as nearly all are.
    return not (is_hidden(element) or is_gutter(element) or is_button(element))


def labels_and_buttons(blocks: list[_Element]) -> Iterator[_Element]:
    """Yield what stands beside some code blocks only to decorate them."""
    languages: set[str] | None = None
    for widget in widgets_around(blocks):
        if is_button(widget) or is_gutter(widget):
            yield widget
        elif not len(widget) and (label := (widget.text or "").strip().lower()).isalnum():
            if languages is None:
                languages = {language_of(block).lower() for block in blocks}
            if label in languages and widget.tag != "a":
                yield widget


def language_of(block: _Element) -> str:
    inner = islice(block.iterdescendants("code", "pre"), 3)
    for element in chain(inner, (block,), islice(block.iterancestors(), 4)):
        names = [element.get("data-lang"), element.get("data-language")]
        names += _LANGUAGE_CLASS.findall(element.get("class", ""))
        if element is block and not _HUMAN_LANGUAGE.fullmatch(lang := element.get("lang", "")):
            names.append(lang)
        if element.tag in ("body", "html"):  # Here such a class names a human language.
            break
        for name in names:
            if name and name.lower() not in _NO_LANGUAGE and _is_language(name):
                return name
    return ""
