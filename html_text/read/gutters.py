"""The line numbers that highlighters put beside code."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise, starmap
from typing import TYPE_CHECKING

from ..parse.tags import HEADING_TAGS

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.inline import Run

_GUTTER_CLASS = re.compile(
    r"gutter|line[-_]?(?:no|num|index)|(?:blob|ln)-num|-nums\b|numbering|^numbers$|select-none|unselectable"
    r"|ltx_tag_listingline|\b(?:lnt?|gl|lnr)\b",
    re.I,
)
_UNSELECTABLE = re.compile(r"user-select\s*:\s*none")
_NUMBERS = re.compile(r"[\d\s.:|]*")
_NUMBER = re.compile(r"\d{1,9}")
_ONE_NUMBER = re.compile(r" *(\d{1,6})[.:]?[ \xa0|]*")
_SET_APART = re.compile(r"padding|margin|width|text-(?:align|right)|\b(?:w|[mp]r)-\d")
_NUMBER_TOKEN = re.compile(r"\b(?:m[if]?|dv|number|numeric|literal)\b")
_CODE_CELL = re.compile(r"code|\blines?\b|source", re.I)
_PROSE_TAGS = HEADING_TAGS | {"p", "img", "blockquote"}
#: How deep a gutter's numbers can be in it, and how many elements we look at in a cell.
_DEPTH, _PEEK = 6, 12


def marks_gutter(name: str, value: str) -> bool:
    """Tell whether an attribute is one that gutters have."""
    if name == "class":
        return _is_gutter_class(value[:300])
    return bool(_UNSELECTABLE.search(value)) if name == "style" else name == "data-line-number"


@lru_cache(maxsize=1_024)
def _is_gutter_class(classes: str) -> bool:
    return bool(_GUTTER_CLASS.search(classes))


def gutter_numbers(element: _Element) -> list[int] | None:
    """Return the numbers in an element that is marked as a gutter and holds nothing else."""
    return _rising_numbers(element) if _is_marked(element) else None


def _is_marked(element: _Element) -> bool:
    return any(starmap(marks_gutter, element.items()))


def _rising_numbers(element: _Element) -> list[int] | None:
    level = [element]
    for _ in range(_DEPTH):
        if not _NUMBERS.fullmatch("".join([node.text or "" for node in level])):
            return None
        if not (
            level := [child for node in level if len(node) for child in node.iterchildren("*")]
        ):
            text = " ".join(element.itertext())
            numbers = list(map(int, _NUMBER.findall(text)))
            # A diff has two numbers on a line.
            rises = len(numbers) <= 2 or all(a < b for a, b in pairwise(numbers))
            return numbers if rises and _NUMBERS.fullmatch(text) else None
    return None


def counts_lines(numbers: list[int] | None) -> bool:
    """Tell whether numbers are what only a column of line numbers would hold."""
    if not numbers:
        return False
    return numbers == [1] or (len(numbers) > 1 and all(a + 1 == b for a, b in pairwise(numbers)))


@dataclass(slots=True)
class Listing:
    """The parts of a table of numbered code that are not the code."""

    gutters: list[_Element]
    titles: list[_Element]


def listing_in(table: _Element) -> Listing | None:
    """Return the gutters and titles of a table, if it holds numbered code and nothing else."""
    listing = Listing([], [])
    for part in table.iterchildren("caption", "tbody", "thead", "tfoot", "tr"):
        if part.tag == "caption":
            listing.titles.append(part)
            continue
        for row in (part,) if part.tag == "tr" else part.iterchildren("tr"):
            cells = list(islice(row.iterchildren("td", "th"), 3))
            if len(cells) == 2 and _is_numbered_code(*cells):
                listing.gutters.append(cells[0])
            elif len(cells) == 1 and cells[0].tag == "th" and not listing.gutters:
                listing.titles.append(cells[0])
            else:
                return None
    return listing if listing.gutters else None


def _is_numbered_code(gutter: _Element, code: _Element) -> bool:
    is_marked = _is_marked(gutter)
    if not (is_marked or (len(gutter) and "pre" in _first_tags(gutter))):
        return False
    tags = _first_tags(code)
    is_code = tags & {"pre", "code"} or _CODE_CELL.search(code.get(b"class", ""))
    if not (is_code or gutter.get(b"data-line-number")):
        return False
    if tags & _PROSE_TAGS or (numbers := _rising_numbers(gutter)) is None:
        return False
    if is_marked:
        return True
    # With no class to say so, the cell must be the only one of its kind, and count up.
    row = gutter.getparent()
    is_only = row is not None and row.getnext() is None and row.getprevious() is None
    return is_only and "pre" in tags and counts_lines(numbers)


def _first_tags(cell: _Element) -> set[object]:
    return {node.tag for node in islice(cell.iter(), _PEEK)}


def unnamed_numbers(runs: list[Run], source: str) -> list[_Element]:
    """Return the elements that number each line of a block, though nothing names them so."""
    first = runs[0].node
    if runs[0].is_tail or not (start := _ONE_NUMBER.fullmatch(runs[0].text)):
        return []
    classes = first.get("class", "")
    if first.tag not in ("span", "div", "td", "a") or _NUMBER_TOKEN.search(classes):
        return []
    line_count = source.count("\n") + 1
    found: list[_Element] = []
    touches_word = False
    starts_line = True
    for run, after in zip(runs, [*runs[1:], None], strict=True):
        node = run.node
        if (starts_line or run.gap) and not run.is_tail and node.tag == first.tag and not len(node):
            number = _ONE_NUMBER.fullmatch(run.text)
            if number and int(number[1]) == int(start[1]) + len(found):
                found.append(node)
                if after is not None and not after.gap:
                    touches_word |= run.text[-1].isdigit() and after.text[0].isalpha()
        starts_line = run.text[-1] == "\n"
    if len(runs) > 1 and runs[1].gap:  # Each is the first box in its own row.
        is_apart = len(found) > 1 and all(
            node.getprevious() is None and node.getnext() is not None for node in found
        )
        return found if is_apart and len(found) < line_count <= 2 * len(found) else []
    if len(found) != line_count or len(found) == len(runs):
        return []
    is_apart = bool(_SET_APART.search(f"{classes} {first.get('style')}"))
    return found if (is_apart or touches_word if len(found) > 1 else is_apart) else []
