"""Formulas that have no MathML of their own, but TeX in an attribute or as their text."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from ..model.inline import Math
from ..parse.tags import BLOCK_TAGS
from .math import TAGS, delimited, formula, is_display_class
from .peek import peek
from .typeset import is_typeset, tex_of_typeset

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close

_TEX_ATTRIBUTE = re.compile(
    r"data-(?:[a-z]+-)?(?:math|(?:la|ka)?tex|formula|equation|expr(?:ession)?)(?:-source)?"
)
_MATH_CLASS = re.compile(r"math|(?<![a-z])(?:la|ka)?tex(?!t)|formula|equation", re.I)
_TEX_SYNTAX = re.compile(r"\\[a-zA-Z]|\^|_[{\d]")
_WORD = re.compile(r"[^\W\d]{4}")
_SWITCHES = frozenset({"", "block", "display", "false", "inline", "true"})
#: How many levels of wrappers a typeset formula can be in.
_LEVELS = 6
#: A formula that a site draws with its own markup has fewer elements than this.
_SMALL = 60


def open_marked(builder: Builder, element: _Element, roles: int) -> Close:
    """Put a formula in the place of an element, if that holds the formula and nothing else."""
    if element.tag in ("a", "body", "button", "html", "input", "li", "option", "td", "th"):
        return None
    if found := _from_attribute(element) or _from_text(element) or _from_typeset(element):
        builder.add(found, found.tex, element)
        return builder.leave_out(element, "formula")
    return None


def _from_attribute(element: _Element) -> Math | None:
    tex = next((value for name, value in element.items() if _TEX_ATTRIBUTE.fullmatch(name)), "")
    classes = element.get(b"class", "")
    if tex.strip() in _SWITCHES:
        tex = element.get("data-value", "") if "ql-formula" in classes else ""
    if not tex:
        return None
    shown = _only_content(element)
    if _MATH_CLASS.search(classes) and _TEX_SYNTAX.search(tex) and _has_no_words(element):
        shown = element if shown is None else shown  # It is drawn in some way of the site's own.
    elif shown is None:
        return None
    elif shown.tag not in TAGS and not is_typeset(shown):
        text = "" if shown.tag == "svg" else peek(shown)
        if text and (delimited(text) or formula(text, False) or Math("")).tex != tex.strip():
            return None
        if not (_TEX_SYNTAX.search(tex) or _MATH_CLASS.search(classes)):
            return None
    found = delimited(tex) or formula(tex, False)
    return found and Math(found.tex, found.display or _is_display(element, shown))


def _has_no_words(element: _Element) -> bool:
    inside = list(islice(element.iter(), _SMALL))
    return len(inside) < _SMALL and not _WORD.search(peek(element, 2 * _SMALL, " "))


def _only_content(element: _Element) -> _Element | None:
    """Return the one thing that some wrappers hold: a typeset formula, a picture or a text."""
    for _ in range(_LEVELS):
        if not len(element) or element.tag in (*TAGS, "img", "svg") or is_typeset(element):
            return element
        children = list(islice(element.iterchildren("*"), 8))
        if (element.text or "").strip(" \n\ufeff") or len(children) == 8:
            return None
        if any((child.tail or "").strip(" \n\ufeff") for child in children):
            return None
        shown = [child for child in children if not _is_spare(child)]
        if len(shown) != 1:
            return None
        element = shown[0]
    return None


def _is_spare(element: _Element) -> bool:
    """Tell an empty box, or a copy of the source such as MathJax 2 keeps."""
    if element.tag == "script" or element.get(b"class") in ("MathJax_Preview", "math-holder"):
        return True
    return element.tag != "img" and not (len(element) or peek(element))


def _from_text(element: _Element) -> Math | None:
    """Read the TeX that Pandoc, GitHub or GitLab leave for a script, delimiters or none."""
    if len(element) or not (text := (element.text or "").strip()):
        return None
    classes = element.get(b"class", "")
    if found := delimited(text):
        return found
    is_bare = {"math"} < set(classes.split()) <= {"math", "inline", "display"}
    # Without a typesetter, Pandoc gives these classes to plain text.
    if (is_bare and _TEX_SYNTAX.search(text)) or element.get("data-math-style") is not None:
        if "$" not in text and "\\(" not in text:
            return formula(text, _is_display(element, element))
    return None


def _from_typeset(element: _Element) -> Math | None:
    if is_typeset(element) and (tex := tex_of_typeset(element)):
        return formula(tex, _is_display(element, element))
    return None


def _is_display(element: _Element, shown: _Element) -> bool:
    for node in (element, shown):
        if is_display_class(node.get(b"class", "")) or node.get("display") in ("block", "true"):
            return True
    return element.tag in BLOCK_TAGS or element.get("data-math-style") == "display"
