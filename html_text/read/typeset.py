"""Formulas that KaTeX or MathJax have drawn without their source, read back as MathML."""

from __future__ import annotations

import re
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, TypeAlias
from unicodedata import normalize

from lxml import etree

from ..parse.characters import without_controls
from .mathml import to_tex
from .tex_symbols import LARGE_OPERATORS

if TYPE_CHECKING:
    from collections.abc import Callable

#: What each element has become: nothing, or MathML.
_Parts: TypeAlias = list[etree._Element]

_WRAPPER_CLASS = re.compile(r"(?:^|\s)(?:katex(?:-display|-html)?|MathJax\w*|mjx-chtml)(?:\s|$)")
_GLYPH = re.compile(r"(?:.*\bmjx-c)?([\dA-F]{2,5})\b.*")
_TOKENS = frozenset({"mi", "mn", "mo", "ms", "mtext"})
_LAYOUTS = frozenset(
    "mfrac mover mroot msqrt msub msubsup msup mtable mtd mtr munder munderover".split()
)
#: A tall or wide sign is drawn in pieces, of which the first tells which it is.
_ASSEMBLED = dict(zip("⎛⎞⎡⎤⎧⎫⏞⏟", "()[]{}⏞⏟", strict=True))
_BRACE_ENDS = {"\ue150": "⏞", "\ue152": "⏟"}
_KATEX_FONTS = {"mathbb": "double-struck", "mathbf": "bold", "mathcal": "script"}
#: No formula has more elements, so a larger element is not read as one.
_MAX_ELEMENTS = 5_000


def is_typeset(element: etree._Element) -> bool:
    return element.tag == "mjx-container" or bool(_WRAPPER_CLASS.search(element.get(b"class", "")))


def tex_of_typeset(element: etree._Element) -> str:
    """Return the TeX of a drawn formula, or nothing if it is drawn in some other way."""
    inside = [node.get(b"class", "") for node in islice(element.iter("*"), 3)]
    if element.tag == "mjx-container":
        for node in element.xpath("mjx-math | svg/g/g"):
            if tex := node.get("data-latex"):
                return str(tex)
        return _rebuilt(element, _from_mathjax)
    return _rebuilt(element, _from_katex) if "katex-html" in inside else ""


def _rebuilt(root: etree._Element, convert: Callable[[etree._Element, _Parts], _Parts]) -> str:
    elements: list[etree._Element] = []
    for element in root.iter("*"):
        # Its own wrappers come first, so one after them is that of another formula.
        if len(elements) == _MAX_ELEMENTS or (len(elements) > 2 and is_typeset(element)):
            return ""
        elements.append(element)
    done: dict[etree._Element, _Parts] = {}
    for element in reversed(elements):  # Children come before their parents.
        parts = [part for child in element for part in done.pop(child, ())]
        done[element] = convert(element, parts)
    return to_tex(_node("math", done[root]))


def _node(tag: str, parts: _Parts, text: str = "", **attributes: str) -> etree._Element:
    node = etree.Element(tag, attributes)
    node.text = "".join(filter(str.isprintable, without_controls(text).replace("\xa0", " ")))
    node.extend(parts)
    return node


def _from_mathjax(element: etree._Element, parts: _Parts) -> _Parts:
    """MathJax keeps the names of MathML's elements, but has their parts in the order of drawing."""
    is_svg = not str(element.tag).startswith("mjx-")
    name = element.get("data-mml-node", "") if is_svg else str(element.tag)[4:]
    code = element.get("data-c") if is_svg else element.get("class")
    if element.tag in ("mjx-c", "mjx-utext", "path", "text", "use") or name.startswith("stretchy"):
        glyph = _GLYPH.fullmatch(code or "")
        text = element.text or (chr(int(glyph[1], 16)) if glyph else "")
        # Italics are how any variable is drawn, and say nothing.
        is_italic = "\U0001d434" <= text <= "\U0001d467" or "\U0001d6e2" <= text <= "\U0001d71b"
        text = normalize("NFKC", text) if is_italic or text == "ℎ" else text
        return [_node("mi", [], _BRACE_ENDS.get(text, text))] if text else []
    if name in _TOKENS:
        text = "".join(part.text or "" for part in parts)
        return [_node(name, [], _ASSEMBLED.get(text[:1], text))]
    if name.lower() in ("mrow", "mstyle", "texatom", "mpadded"):
        return [_node("mrow", parts)]
    if name == "menclose":
        is_struck = element.xpath("line | mjx-ustrike | mjx-dstrike | mjx-hstrike")
        return [_node(name, parts, notation="updiagonalstrike" if is_struck else "box")]
    if name == "mfrac" and not element.xpath("rect | */mjx-dbox/*/mjx-line"):
        return [_node(name, parts, linethickness="0")]
    if name not in _LAYOUTS:
        return [] if name == "mphantom" else parts
    if name == "msqrt":  # Less its radical sign.
        parts = [part for part in parts if part.text != "√"]
    elif name == "mroot":
        parts = [part for part in parts if part.text != "√"][:: 1 if is_svg else -1]
    elif name == "msubsup" and len(parts) == 3:
        parts = [parts[0], parts[2], parts[1]]
    elif not is_svg and name in ("mover", "munderover"):
        if len(parts) == 2 and parts[1].tag == "munder":
            parts = [parts[0], *parts[1]]
        parts = parts[1:] + parts[:1]
    return [_node(name, parts)]


def _from_katex(element: etree._Element, parts: _Parts) -> _Parts:
    """KaTeX stacks the parts of a formula in a "vlist", from the bottom up."""
    classes = set(element.get("class", "").replace("katex-", "").split())
    if text := (element.text or "").strip("\u200b"):
        is_name = text.isalpha() and "mathnormal" not in classes  # Not a row of variables.
        token = _node("mi" if is_name else "mn", [], text)
        for font in classes & _KATEX_FONTS.keys():
            token.set("mathvariant", _KATEX_FONTS[font])
        parts = [token, *parts]
    parent = element.getparent()
    if parent is not None and parent.get("class") == "vlist":
        return [_node("mrow", _with_scripts(parts))] if parts else []
    if "msupsub" in classes:
        return _katex_scripts(element, parts)
    if "mfrac" in classes and len(parts) == 2:
        has_line = element.xpath("*/*/*/*/*[contains(@class, 'frac-line')]")
        return [_node("mfrac", parts[::-1], linethickness="1" if has_line else "0")]
    if "mop" in classes and parts and all(part.tag == "mi" for part in parts):
        return [_node("mo", [], "".join(part.text or "" for part in parts))]
    if "vlist" in classes and element.xpath("*/*[contains(@class, 'fbox')]"):
        return [_node("menclose", parts, notation="box")]
    if "vlist" in classes and element.xpath("*/*/svg/line"):
        return [_node("menclose", parts, notation="updiagonalstrike")]
    if "munder" in classes and len(parts) == 2:
        return [_node("munder", parts[::-1])]
    if "mover" in classes and len(parts) == 2:
        return [_node("mover", parts)]
    if "sqrt" in classes:
        return [_node("mroot", parts[::-1]) if len(parts) == 2 else _node("msqrt", parts)]
    if "op-limits" in classes:
        return _katex_limits(parts)
    if "accent" in classes and len(parts) == 2:
        return [_node("mover", parts)]
    if classes & {"overline", "underline"} or ("accent" in classes and len(parts) == 1):
        sign = _drawn_accent(element) if "accent" in classes else "¯"
        tag = "munder" if "underline" in classes else "mover"
        return [_node(tag, [_node("mrow", parts), _node("mo", [], sign)])]
    if any(name.startswith("col-align-") for name in classes):
        return [_node("column", parts)]
    if "mtable" in classes:
        rows = zip_longest(*map(list, parts), fillvalue=None)
        cells = [[_node("mtd", [] if cell is None else [cell]) for cell in row] for row in rows]
        return [_node("mtable", [_node("mtr", row) for row in cells])]
    if "text" in classes:
        return [_node("mtext", [], "".join(text for part in parts for text in part.itertext()))]
    return _with_scripts(parts)


def _drawn_accent(accent: etree._Element) -> str:
    """Tell a wide accent by its drawing: an arrow keeps its shape, and a hat has a flat top."""
    if not (paths := accent.xpath("*/*/*/*/*/svg[@preserveaspectratio='none']/path/@d")):
        return "→"
    return "^" if " 0h" in paths[0][:10] else "~"


def _katex_scripts(element: etree._Element, parts: _Parts) -> _Parts:
    """Return scripts that wait for their base, which is the element before."""
    if len(parts) == 2:
        return [_node("scripts", parts)]
    # Only a list that reaches below the line has a second row.
    is_low = "vlist-t2" in element[0].get("class", "") if len(element) else False
    empty = _node("mrow", [])
    return [_node("scripts", [*parts, empty] if is_low else [empty, *parts])]


def _with_scripts(parts: _Parts) -> _Parts:
    if not parts or parts[-1].tag != "scripts":
        return parts
    return [_node("msubsup", [_node("mrow", parts[:-1]), *parts[-1]])]


def _katex_limits(parts: _Parts) -> _Parts:
    if len(parts) == 3:
        return [_node("munderover", [parts[1], parts[0], parts[2]])]
    if len(parts) != 2:
        return parts
    is_above = "".join(parts[0].itertext()) in LARGE_OPERATORS
    return [_node("mover", parts) if is_above else _node("munder", parts[::-1])]
