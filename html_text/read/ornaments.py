"""What is in the markup for the eye or for the ear alone: icons, twins and implied signs."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close
    from .survey import Survey

_is_icon_name = re.compile(r"[a-z\d_]{2,40}").fullmatch
_TWIN_TAGS = frozenset({"b", "div", "em", "i", "p", "span", "strong"})
_PIECES, _MAX_TWIN = 40, 500


def open_icon(builder: Builder, element: _Element, roles: int) -> Close:
    is_name = not len(element) and bool(_is_icon_name(peek(element)))
    table = builder.tables[-1] if builder.tables else None
    if is_name and table and table.in_cell:
        # A tick or a cross that is all that a cell holds is the cell's value.
        is_first = not builder.runs and len(builder.blocks) == table.cell_start
        is_name = not (is_first and peek(table.rows[-1][-1].element) == peek(element))
    return builder.leave_out(element, "icon") if is_name else None


def open_classifier(builder: Builder, element: _Element, roles: int) -> Close:
    if builder.runs and builder.owners[-1].tag == "dt":
        if not (builder.gap or builder.runs[-1].text.endswith(":")):
            builder.add(":", ":", element)
        builder.add_space()
    return None


def may_be_twin(element: _Element) -> bool:
    if element.tag not in _TWIN_TAGS or not (len(element) or element.text):
        return False
    return element.get(b"aria-hidden") == "true"


def repeats_neighbour(element: _Element, survey: Survey) -> bool:
    """Tell whether what a screen reader skips has a twin beside it, which is read."""
    before, after = element.getprevious(), element.getnext()
    touching = [
        before if before is not None and not (before.tail or "").strip() else None,
        after if after is not None and not (element.tail or "").strip() else None,
    ]
    for twin in touching:
        if twin is not None and twin.tag in _TWIN_TAGS and twin.get(b"aria-hidden") != "true":
            if (
                len(letters := _letters(element)) > 1
                and _letters(twin) == letters
                and _is_whole(element, letters)
            ):
                if not (survey.reason_against(twin) or survey.visibility.hides(twin)):
                    return True
    return False


def _letters(element: _Element) -> str:
    return "".join(filter(str.isalnum, peek(element, _PIECES)[:_MAX_TWIN]))


def _is_whole(element: _Element, letters: str) -> bool:
    """Tell whether the look at an element's text took in all of it."""
    return sum(map(str.isalnum, peek(element, 2 * _PIECES)[: 2 * _MAX_TWIN])) == len(letters)
