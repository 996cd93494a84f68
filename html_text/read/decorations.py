"""What highlighters put in and around a code block: gutters of line numbers, and copy buttons."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from .languages import language_of
from .peek import peek

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from ..model.reasons import Reason

_GUTTER_CLASS = re.compile(
    r"gutter|line-?no|line[-_]?num|blob-num|ln-numbers|\b(?:lnt?|gl)\b", re.I
)
_NUMBERS = re.compile(r"[\d\s.:|]*")
_BUTTON_CLASS = re.compile(r"copy(?![a-z])|copy(?:btn|button|code)|clipboard|toolbar", re.I)
_BUTTON_TEXT = re.compile(r"\s*(?:cop(?:y|ied)(?: code| to clipboard)?!?\s*)+", re.I)
_LINE_CLASS = re.compile(r"(?:^|\s)(?:\w+-)?line(?:\s|$)")
_WIDGET_TAGS = frozenset({"a", "button", "div", "figcaption", "header", "span"})
#: How far from a code block we look: levels up, siblings to each side, and elements in each.
_LEVELS, _SIBLINGS, _ELEMENTS = 4, 3, 12
_PEEK = 200


def labels_and_buttons(blocks: list[_Element]) -> Iterator[tuple[_Element, Reason]]:
    """Yield what stands beside some code blocks only to decorate them."""
    languages: set[str] | None = None
    for widget in _widgets_around(blocks):
        if reason := decoration(widget):
            yield widget, reason
        elif not len(widget) and (label := (widget.text or "").strip().lower()).isalnum():
            if languages is None:
                languages = {language_of(block).lower() for block in blocks}
            if label in languages and widget.tag != "a":
                yield widget, "marker"


def decoration(element: _Element) -> Reason | None:
    return "line-numbers" if _is_gutter(element) else "control" if _is_button(element) else None


def listing_rows(table: _Element) -> list[tuple[_Element, _Element]]:
    """Return each gutter with its code, if a table holds numbered code and nothing else."""
    rows = [*table.iterfind("tr"), *table.iterfind("tbody/tr")]
    if not rows or not all(len(row) == 2 for row in rows):
        return []
    if not (all(_is_gutter(row[0]) for row in rows) or _counts_lines(rows)):
        return []
    pairs = [(row[0], next(row[1].iter("pre"), row[1])) for row in rows]
    return pairs if _size(table) == sum(_size(a) + _size(b) for a, b in pairs) else []


def _counts_lines(rows: list[_Element]) -> bool:
    """Tell whether the first cell of a lone row counts up, beside code, with no class to say so."""
    if len(rows) > 1 or not all(_holds(cell, "pre") for cell in rows[0]):
        return False
    numbers = _peek(rows[0][0]).split()
    first = int(numbers[0]) if numbers and numbers[0].isdecimal() and len(numbers[0]) < 7 else 0
    counted = list(map(str, range(first, first + len(numbers))))
    return numbers == counted and (first == 1 or len(numbers) > 1)


def _size(element: _Element) -> int:
    return sum(len("".join(text.split())) for text in element.itertext())


def _widgets_around(code_blocks: list[_Element]) -> Iterator[_Element]:
    """Return the small elements close beside some code blocks."""
    frames = {
        frame
        for block in code_blocks
        for frame in (block, *islice(block.iterancestors(), _LEVELS - 1))
    }
    beside = {
        sibling
        for frame in frames
        for preceding in (True, False)
        for sibling in islice(frame.itersiblings(preceding=preceding), _SIBLINGS)
    }
    return chain.from_iterable(map(_widgets, beside - frames))


def _widgets(outermost: _Element) -> list[_Element]:
    found: list[_Element] = []
    waiting = [outermost]
    while waiting and len(found) < _ELEMENTS:
        element = waiting.pop()
        if element.tag in _WIDGET_TAGS or "-" in str(element.tag):
            found.append(element)
            waiting += element[:_ELEMENTS]
    return found


@lru_cache(maxsize=256)
def may_decorate(classes: str) -> bool:
    """Tell whether classes could be a gutter's or a button's. A page's code has few kinds."""
    return bool(_GUTTER_CLASS.search(classes) or _BUTTON_CLASS.search(classes))


def _is_gutter(element: _Element) -> bool:
    """Tell whether an element holds only line numbers."""
    marked = (
        _GUTTER_CLASS.search(element.get("class") or "")
        or element.get("data-line-number")
        or "user-select:none" in (element.get("style") or "").replace(" ", "")
    )
    return bool(marked) and _NUMBERS.fullmatch(_peek(element)) is not None and not _is_line(element)


def _is_button(element: _Element) -> bool:
    """Tell whether an element in or beside a code block is its copy button."""
    if element.tag in ("button", "a") and _BUTTON_TEXT.fullmatch(_peek(element)):
        return True
    named = _BUTTON_CLASS.search(f"{element.tag!s} {element.get('class')}")
    if not named or _holds(element, "pre", "code"):
        return False
    # Prose is often called "copy" too, so the words or the tag must be a button's.
    is_pressed = element.tag in ("a", "button") or "-" in str(element.tag)
    if not (
        is_pressed or element.get("role") == "button" or _BUTTON_TEXT.fullmatch(_peek(element))
    ):
        return False
    return len(_peek(element).split()) <= 4 and not _is_line(element)


def is_line_class(classes: str) -> bool:
    return "line" in classes and bool(_LINE_CLASS.search(classes))


def _is_line(element: _Element) -> bool:
    return element.tag in ("code", "pre") or is_line_class(element.get("class") or "")


def _holds(element: _Element, *tags: str) -> bool:
    return any(node.tag in tags for node in islice(element.iter(), _PEEK))


def _peek(element: _Element) -> str:
    return peek(element, _PEEK, " ")
