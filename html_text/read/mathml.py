"""Presentation MathML to TeX, for formulas that come without their source."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element

_TEMPLATES = {
    ("mfrac", 2): r"\frac{{{}}}{{{}}}",
    ("mroot", 2): r"\sqrt[{1}]{{{0}}}",
    ("msub", 2): "{}_{{{}}}",
    ("msup", 2): "{}^{{{}}}",
    ("msubsup", 3): "{}_{{{}}}^{{{}}}",
    ("munder", 2): r"\underset{{{1}}}{{{0}}}",
    ("mover", 2): r"\overset{{{1}}}{{{0}}}",
    ("munderover", 3): "{}_{{{}}}^{{{}}}",
}
# What goes before, between and after any number of children.
_FRAMES = {
    "msqrt": (r"\sqrt{", "", "}"),
    "mfenced": ("(", ", ", ")"),
    "mtable": (r"\begin{matrix}", r" \\ ", r"\end{matrix}"),
    "mtr": ("", " & ", ""),
}
_SILENT = frozenset({"annotation", "annotation-xml", "mphantom", "script", "style"})
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\backslash "}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # Invisible operators.
)


def to_tex(math: _Element) -> str:
    done: dict[_Element, str] = {}
    for element in reversed(list(math.iter("*"))):  # Children come before their parents.
        parts = []
        for child in element:
            if child in done:
                parts.append(done.pop(child))
            if tail := _literal(child.tail):
                parts.append(tail)
        done[element] = _combine(str(element.tag), _literal(element.text), parts)
    return done[math]


def _combine(tag: str, text: str, parts: list[str]) -> str:
    if tag in _SILENT:
        return ""
    if template := _TEMPLATES.get((tag, len(parts))):
        return text + template.format(*parts)
    if tag == "mtext" and text:
        text = rf"\text{{{text}}}"
    before, between, after = _FRAMES.get(tag, ("", "", ""))
    return before + text + between.join(parts) + after


def _literal(text: str | None) -> str:
    return (text or "").strip().translate(_ESCAPES)
