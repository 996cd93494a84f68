"""Superscripts and subscripts in plain characters."""

import re

from ..hints.styles import SUBSCRIPT, SUPERSCRIPT

SIGNS = {SUPERSCRIPT: "^", SUBSCRIPT: "_"}
_CHARACTERS = {
    SUPERSCRIPT: dict(zip("0123456789+-−–=()n, ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ, ", strict=True)),
    SUBSCRIPT: dict(zip("0123456789+-−–=(), ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎, ", strict=True)),
}
_is_exponent = re.compile(r"[-−–+(]?(?:\d[\w./+−-]*|[b-df-np-zA-Z](?:[-−+/]\w+)*)\)?").fullmatch
#: A number, a closing bracket or a lone letter, as in x or "2 m".
_ends_in_base = re.compile(r"(?:\d|\)|(?<![^\W\d])[^\W\d])$").search


def shifted(text: str, position: int) -> str | None:
    """Return text in raised or lowered characters, if Unicode has them all."""
    characters = _CHARACTERS[position]
    return "".join(map(characters.__getitem__, text)) if characters.keys() >= set(text) else None


def script_text(text: str, style: int, before: str) -> str:
    """Return the plain text of a script that touches `before`, such that 10⁶ is not 106.

    What reads rightly on one level stays as it is: H2O, 1st and a citation's [1].
    """
    if not style & SUPERSCRIPT:
        return (shifted(text, SUBSCRIPT) or text) if before[-1:].isdecimal() else text
    if raised := shifted(text, SUPERSCRIPT):
        return raised
    if _is_exponent(text) and _ends_in_base(before[-2:]):
        return f"^{text}" if text.isalnum() else f"^({text})"
    return text
