"""What CSS declarations say about text."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

# The style of a text is a sum of these. Plain integers, since enum.Flag is ten times slower.
BOLD, ITALIC, STRUCK, SUPERSCRIPT, SUBSCRIPT, CODE = (1 << bit for bit in range(6))

_OF_INTEREST = re.compile(
    r"display|font-(?:style|weight)|height\s*:\s*0|list|opacity|text-(?:decoration|indent)"
    r"|vertical-align|visibility|white-space|\\"
)
# With no strings, comments, escapes or blocks, each semicolon ends a declaration.
_is_plain = re.compile(r"(?:[\w\s:;.,#%!+-]++|/(?!\*)|\([\w\s:.,#%/+-]*+\))*+").fullmatch
_BOLD_WEIGHTS = frozenset({"600", "700", "800", "900", "bold", "bolder"})
_PLAIN_WEIGHTS = frozenset({"100", "200", "300", "400", "500", "lighter", "normal"})
_POSITIONS = {"super": SUPERSCRIPT, "sub": SUBSCRIPT}
_BLOCK_DISPLAYS = frozenset({"block", "flex", "grid", "list-item", "table", "table-cell"})
_VISIBILITIES = {"visible": True, "hidden": False, "collapse": False}
_ALIGNMENT = re.compile(r"(?:^|text-align:\s*)(left|center|right)", re.I)
_COUNTER = re.compile(r"(?:lower|upper)-(?:alpha|latin|roman)")
_is_zero = re.compile(r"0?\.?0+(?:[a-z]{2,3}|%)?").fullmatch
_is_keywords = re.compile(r"[a-z -]+").fullmatch
_LONGEST_REMEMBERED = 2_000


class Css(NamedTuple):
    display: str = ""
    #: What ``visibility`` says, if anything.
    is_visible: bool | None = None
    #: The styles that it turns on, and off.
    adds: int = 0
    removes: int = 0
    white_space: str = ""
    #: Cut to no height, or with no opacity and no sign of an animation.
    is_collapsed: bool = False
    is_clear: bool = False
    #: Whether it also has the tricks by which an e-mail hides its preview text.
    is_preview: bool = False
    #: The letters or numerals that a list counts in, such as "lower-alpha".
    counter: str = ""
    #: The level, from 1, of a paragraph that Word shows as a list item, or 0 if it only hangs.
    list_level: int | None = None

    @property
    def is_block(self) -> bool:
        return self.display in _BLOCK_DISPLAYS


NO_EFFECT = Css()


def text_alignment(element: _Element) -> str | None:
    found = _ALIGNMENT.search(element.get("align") or element.get("style", ""))
    return found[1].lower() if found else None


def inline_css(element: _Element) -> Css:
    style = element.get(b"style")
    return read_css(style) if style else NO_EFFECT


def read_css(declarations: str) -> Css:
    """Return `NO_EFFECT` itself for declarations that are of no interest."""
    is_short = len(declarations) <= _LONGEST_REMEMBERED
    return _remembered(declarations) if is_short else _read(declarations)


def _read(declarations: str) -> Css:
    declarations = declarations.lower()
    if not _OF_INTEREST.search(declarations):
        return NO_EFFECT
    parse = _split if _is_plain(declarations) else _parse
    # The last value wins, unless an earlier one is important.
    ranked = sorted(parse(declarations), key=lambda declaration: declaration.is_important)
    get = {name: value for name, value, _ in ranked if value}.get
    weight, slant = get("font-weight"), get("font-style")
    decoration = get("text-decoration", "") + get("text-decoration-line", "")
    is_cut = "hidden" in (get("overflow"), get("overflow-y"))
    is_collapsed = is_cut and bool(_is_zero(get("max-height", "")) or _is_zero(get("height", "")))
    is_animated = get("transform") or get("transition") or get("animation") or get("will-change")
    is_clear = bool(_is_zero(get("opacity", ""))) and not is_animated
    is_tiny = get("font-size") == "1px" or bool(_is_zero(get("font-size", "")))
    counter = _COUNTER.search(get("list-style-type") or get("list-style", ""))
    level = re.search(r"\blevel(\d)", get("mso-list", ""))
    css = Css(
        display=get("display", "") if _is_keywords(get("display", "")) else "",
        is_visible=_VISIBILITIES.get(get("visibility", "")),
        adds=BOLD * (weight in _BOLD_WEIGHTS)
        + ITALIC * (slant in ("italic", "oblique"))
        + STRUCK * ("line-through" in decoration)
        + _POSITIONS.get(get("vertical-align", ""), 0),
        removes=BOLD * (weight in _PLAIN_WEIGHTS) + ITALIC * (slant == "normal"),
        white_space=get("white-space", "") if _is_keywords(get("white-space", "")) else "",
        is_collapsed=is_collapsed,
        is_clear=is_clear,
        is_preview=(is_collapsed or is_clear) and (is_tiny or get("mso-hide") == "all"),
        counter=counter[0] if counter else "",
        list_level=int(level[1]) if level else 0 if get("text-indent", "")[:1] == "-" else None,
    )
    return NO_EFFECT if css == NO_EFFECT else css


_remembered = lru_cache(maxsize=4096)(_read)


class _Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


def _parse(declarations: str) -> Iterator[_Declaration]:
    import tinycss2

    for found in tinycss2.parse_blocks_contents(declarations):
        if found.type == "declaration":
            # No value that we read has a function or a block, and those may nest without end.
            words = [t for t in found.value if t.type != "comment"]
            value = "".join("()" if _nests(token.type) else token.serialize() for token in words)
            yield _Declaration(found.lower_name, value.strip(), found.important)


def _nests(token_type: str) -> bool:
    return token_type == "function" or token_type.endswith("block")


def _split(declarations: str) -> Iterator[_Declaration]:
    """Read plain declarations as `_parse` does, in a twentieth of its time."""
    for declaration in declarations.split(";"):
        name, _, value = declaration.partition(":")
        before, mark, after = value.rpartition("!")
        is_important = bool(mark) and after.strip() == "important"
        yield _Declaration(name.strip(), (before if is_important else value).strip(), is_important)
