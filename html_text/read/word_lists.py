"""Word's lists, which are paragraphs that start with their bullet or number as text."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ..model.blocks import Prose
from ..model.containers import Item
from ..model.page import Removal
from .lists import path_after

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from .builder import Builder, Close

# Bullets in the Symbol and Wingdings fonts are letters such as o, v and Ø to us.
_MARKER = re.compile(
    r"""(?x) (?: (?P<number>\d{1,9}) [.)]?
               | (?P<label> \(?\d{1,9}(?:\.\d{1,9})*[.)]? | \(?\w{1,5}[.)] )
               | [^\w\s] | [lnoquvØü] ) (?:\ |$)"""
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
        if not marker["label"]:
            builder.page.trimmed.append(Removal(marker[0].strip(), "marker", element))
        before = builder.path
        if start and blocks[start - 1].element is element.getprevious():
            before = blocks[start - 1].path
            blocks[start].gap = "\n" if before != builder.path else "\n\n"
        number = int(marker["number"]) if marker["number"] else None
        path = path_after(before, len(builder.path) + level - 1, number is not None, number)
        if isinstance(item := path[-1], Item):
            item.label = marker["label"] or ""
        builder.page.paths[element] = path
        for block in blocks[start : start + _MAX_ITEM_BLOCKS]:
            block.path = path

    return close


def _take_marker(block: PageBlock) -> re.Match[str] | None:
    """Remove the bullet or the number that a block starts with. A label such as "3.2" stays."""
    if not (isinstance(block, Prose) and isinstance(text := block.runs[0].content, str)):
        return None
    marker, first = _MARKER.match(text), block.runs[0]
    rest = text[marker.end() :] if marker else ""
    if marker is None or not (rest or len(block.runs) > 1):
        return None
    kept = [first.as_text(marker["label"])] if marker["label"] else []
    block.runs[:1] = [*kept, replace(first, content=rest, text=rest)] if rest else kept
    block.runs[len(kept)].gap = " "
    return marker
