"""Word's lists, which are paragraphs that start with their bullet or number as text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..model.blocks import Prose
from ..model.containers import Item, List
from ..model.page import Removal
from .lists import integer, within

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from ..model.containers import Path
    from .builder import Builder, Close

# Bullets in the Symbol and Wingdings fonts are letters such as o, v and Ø to us.
_MARKER = re.compile(
    r"(?:(?P<counter>\(?(?:(?P<number>\d{1,9})(?:\.\d+)*[.)]?|\w{1,5}[.)]))|[^\w\s]|[lnoquvØü])"
    r"(?: |$)"
)
_MARGIN = re.compile(r"margin-left:\s*(\d{0,3}\.?\d{1,3})(in|pt|cm)")
_MAX_ITEM_BLOCKS = 20
_LEVELS_PER_UNIT = {"in": 2, "pt": 1 / 36, "cm": 1 / 1.27}


def open_item(builder: Builder, element: _Element, level: int) -> Close:
    """Open a paragraph as a list item, if it is one. A `level` of 0 is not stated."""
    if not level:  # Word's "filtered" pages keep only the class and the indent.
        if "MsoList" not in element.get("class", ""):
            return None
        margin = _MARGIN.search(element.get("style", ""))
        level = max(round(float(margin[1]) * _LEVELS_PER_UNIT[margin[2]]), 1) if margin else 1
    builder.open_block(element)
    builder.break_before = "\n\n"
    start = len(builder.blocks)

    def close(builder: Builder) -> None:
        builder.close_block()
        blocks = builder.blocks
        builder.break_before = "\n\n"
        if len(blocks) == start or (marker := _take_marker(blocks[start])) is None:
            return
        builder.page.trimmed.append(Removal(marker[0].strip(), "marker", element))
        before = builder.path
        if start and blocks[start - 1].element is element.getprevious():
            before = blocks[start - 1].path
            blocks[start].gap = "\n" if before != builder.path else "\n\n"
        path = _path_of(marker, before, len(builder.path) + level - 1)
        builder.page.paths[element] = path
        for block in blocks[start : start + _MAX_ITEM_BLOCKS]:
            block.path = path

    return close


def _take_marker(block: PageBlock) -> re.Match[str] | None:
    if not (isinstance(block, Prose) and isinstance(text := block.runs[0].content, str)):
        return None
    marker = _MARKER.match(text)
    if marker and (rest := text[marker.end() :]):
        block.runs[0].content = block.runs[0].text = rest
    elif marker and len(block.runs) > 1:
        del block.runs[0]
    else:
        return None
    return marker


def _path_of(marker: re.Match[str], before: Path, depth: int) -> Path:
    """Return the path of an item that follows a block with the path `before`."""
    item = Item(List(ordered=bool(marker["counter"])), integer(marker["number"], 1))
    if depth < len(before) and isinstance(sibling := before[depth], Item):
        if sibling.list.ordered == item.list.ordered:
            item = Item(sibling.list, integer(marker["number"], sibling.number + 1))
    return within(before[:depth], item)
