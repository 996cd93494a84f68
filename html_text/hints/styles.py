"""What a ``style`` attribute says about text."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lxml.etree import _Element

# The style of a text is a sum of these. Plain integers, since enum.Flag is ten times slower.
BOLD, ITALIC, STRUCK, SUPERSCRIPT, SUBSCRIPT, CODE = (1 << bit for bit in range(6))

_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|font-style|font-weight|mso-list|text-decoration(?:-line)?"
    r"|text-indent|vertical-align|visibility|white-space)\s*:\s*([^;!]*)"
)
_BOLD_WEIGHTS = frozenset({"600", "700", "800", "900", "bold", "bolder"})
_PLAIN_WEIGHTS = frozenset({"100", "200", "300", "400", "500", "lighter", "normal"})
_POSITIONS = {"super": SUPERSCRIPT, "sub": SUBSCRIPT}
_BLOCK_DISPLAYS = frozenset({"block", "flex", "grid", "list-item", "table", "table-cell"})
_VISIBILITIES = {"visible": True, "hidden": False, "collapse": False}
_ALIGNMENT = re.compile(r"(?:^|text-align:\s*)(left|center|right)", re.I)
_LONGEST_REMEMBERED = 2_000


class Css(NamedTuple):
    #: What ``visibility`` says, if anything.
    is_visible: bool | None = None
    #: Hidden by ``display``, which nothing inside can undo.
    has_no_box: bool = False
    #: The styles that it turns on, and off.
    adds: int = 0
    removes: int = 0
    #: True if it makes a block, False if it makes an inline box.
    block: bool | None = None
    keeps_lines: bool | None = None
    #: The level, from 1, of a paragraph that Word shows as a list item, or 0 if it only hangs.
    list_level: int | None = None


NO_EFFECT = Css()


def text_alignment(element: _Element) -> str | None:
    found = _ALIGNMENT.search(element.get("align") or element.get("style", ""))
    return found[1].lower() if found else None


def read_css(style: str) -> Css:
    """Return `NO_EFFECT` itself for a style that is of no interest."""
    return _remembered(style) if len(style) <= _LONGEST_REMEMBERED else _read(style)


def _read(style: str) -> Css:
    values = {name: value.strip() for name, value in _DECLARATION.findall(style.lower())}
    if not values:
        return NO_EFFECT
    weight, slant = values.get("font-weight"), values.get("font-style")
    decoration = values.get("text-decoration", "") + values.get("text-decoration-line", "")
    display, white_space = values.get("display", ""), values.get("white-space")
    level = re.search(r"\blevel(\d)", values.get("mso-list", ""))
    hangs = values.get("text-indent", "").startswith("-")
    css = Css(
        is_visible=_VISIBILITIES.get(values.get("visibility", "")),
        has_no_box=display == "none",
        adds=BOLD * (weight in _BOLD_WEIGHTS)
        + ITALIC * (slant in ("italic", "oblique"))
        + STRUCK * ("line-through" in decoration)
        + _POSITIONS.get(values.get("vertical-align", ""), 0),
        removes=BOLD * (weight in _PLAIN_WEIGHTS) + ITALIC * (slant == "normal"),
        block=True if display in _BLOCK_DISPLAYS else False if "inline" in display else None,
        keeps_lines=white_space.startswith(("pre", "break-spaces")) if white_space else None,
        list_level=int(level[1]) if level else 0 if hangs else None,
    )
    return NO_EFFECT if css == NO_EFFECT else css


_remembered = lru_cache(maxsize=4096)(_read)
