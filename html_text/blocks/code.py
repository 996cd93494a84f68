"""Code blocks: their exact text and their language, less what highlighters add."""

from __future__ import annotations

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

from .._clean import BLOCK_TAGS, NOT_RENDERED, is_hidden, without_controls

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from .page import Page

_GUTTER_CLASS = re.compile(
    r"gutter|line-?no|line[-_]?num|blob-num|ln-numbers|\b(?:lnt?|gl)\b", re.I
)
_NUMBERS = re.compile(r"[\d\s.:|]*")
_BUTTON_CLASS = re.compile(r"copy(?![a-z])|copy(?:btn|button|code)|clipboard|toolbar", re.I)
_BUTTON_TEXT = re.compile(r"\s*(?:cop(?:y|ied)(?: code| to clipboard)?!?\s*)+", re.I)
_LINE_CLASS = re.compile(r"(?:^|\s)(?:\w+-)?line(?:\s|$)")
_LANGUAGE_CLASS = re.compile(
    r"(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+)(\S[^\s;]*)"
)
_NO_LANGUAGE = frozenset(
    "auto default none nohighlight null plain plaintext rouge undefined unknown wrap wrapper".split()
)
# GitHub names the language in `lang`, which on other pages names a human one.
_HUMAN_LANGUAGE = re.compile(r"(?!go|js|md|py|rb|rs|sh|ts)[a-z]{2}(?:-.*)?", re.I)
_MAYBE_DECORATION = re.compile(f"{_GUTTER_CLASS.pattern}|{_BUTTON_CLASS.pattern}", re.I)
_NEVER_CODE = NOT_RENDERED | {"button", "svg"}
_is_language = re.compile(r"[\w+#.;/-]{1,40}").fullmatch
_PEEK = 200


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
    return "\n".join(read_source(cell, page) for cell in cells)


def _pieces(root: _Element, page: Page) -> Iterator[str | None]:
    """Yield the texts in an element, and None at each edge of an element that is a line."""
    stack = [(root, False, iter(root[:]))]
    yield _opening_text(root)
    while stack:
        for element in stack[-1][2]:
            tag, classes = element.tag, element.get("class") or ""
            if tag == "br":
                yield "\n"
            elif tag == "table" and (listing := read_listing(element, page)) is not None:
                yield listing
            elif _is_code(element, tag, classes, page):
                is_line = tag in BLOCK_TAGS or ("line" in classes and _is_line_class(classes))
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


def _is_line_class(classes: str) -> bool:
    return bool(_LINE_CLASS.search(classes))


def _is_code(element: _Element, tag: object, classes: str, page: Page) -> bool:
    if not isinstance(tag, str) or tag in _NEVER_CODE or page.is_dropped(element):
        return False
    if element.keys() == ["class"] and not _MAYBE_DECORATION.search(classes):
        return True  # A highlighter's token, as nearly all are.
    return not (is_hidden(element) or is_gutter(element) or is_button(element))


def is_gutter(element: _Element) -> bool:
    """Tell whether an element holds only line numbers."""
    marked = (
        _GUTTER_CLASS.search(element.get("class") or "")
        or element.get("data-line-number")
        or "user-select:none" in (element.get("style") or "").replace(" ", "")
    )
    if element.tag == "td" and not marked:
        numbers = _peek(element).split() if element.find(".//pre") is not None else []
        return bool(numbers) and all(map(str.isdigit, numbers))
    return bool(marked) and _NUMBERS.fullmatch(_peek(element)) is not None and not _is_line(element)


def _is_line(element: _Element) -> bool:
    return element.tag in ("code", "pre") or _is_line_class(element.get("class") or "")


def is_button(element: _Element) -> bool:
    """Tell whether an element in or beside a code block is its copy button."""
    if element.tag in ("button", "a") and _BUTTON_TEXT.fullmatch(_peek(element)):
        return True
    named = _BUTTON_CLASS.search(f"{element.tag} {element.get('class')}")
    if not named or any(node.tag in ("pre", "code") for node in islice(element.iter(), _PEEK)):
        return False
    return len(_peek(element).split()) <= 4 and not _is_line(element)


def _peek(element: _Element) -> str:
    """Return the start of an element's text, in a time that does not grow with its size."""
    return " ".join(islice(element.itertext(), _PEEK))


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
