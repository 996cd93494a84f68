"""Formulas: finding each one once, as TeX, among the copies that typesetters leave."""

from __future__ import annotations

import re
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from ..model.inline import Math
from ..parse.characters import one_line
from .mathml import to_tex

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

#: Publishers keep the prefix that MathML has in their XML.
TAGS = ("math", "m:math", "mml:math")
# Hold a formula's MathML together with its picture: KaTeX, MediaWiki and MathJax 2.
_WRAPPER_CLASS = re.compile(r"(?:^|\s)(?:katex(?:-display)?|mwe-math-element|MathJax\w*)(?:\s|$)")
_DISPLAY_CLASS = re.compile(
    r"(?:katex|math|image)[- ]display|_Display|(?<!inline)-block\b|(?:block|display)-math"
)
_MATHJAX_2_OUTPUT = re.compile(r"\bMathJax|\bmjx-chtml|\bMJXc-display")
_MARKED_CLASS = re.compile(r"(?:^|\s)(?:math|arithmatex|math-container|latex|tex)(?:\s|$)")
_IMAGE_CLASS = re.compile(r"(?:^|\s)(?:latex|tex|math|mwe-math-fallback-image-\w+)(?:\s|$)")
_MEDIAWIKI_STYLE = re.compile(r"\{\\(?:display|text)style (.*)\}")
# Some publishers' ``alttext`` is speech, a file's name, or a notice that there is none.
_NOT_TEX = re.compile(r"(?=.*[a-z]{3} [a-zA-Z])[^\\{}^_=]*|[^\\{}]*\.(?:gif|png|svg)|urn:.*")
_COMMENT = re.compile(r"(\\.)|%.*\n")
# Each body stops at the next opener, which keeps the search linear.
_RAW_TEX = re.compile(
    r"""\$\$(?P<dollars>[^$]++)\$\$
      | \\\[(?P<brackets>(?:[^\\]|\\[^][])++)\\\]
      | \\\((?P<parentheses>(?:[^\\]|\\[^()])++)\\\)
      | (?P<environment>\\begin\{(?P<name>(?:align|equation|gather|multline|eqnarray)\*?)\}
            (?:(?!\\begin\{(?P=name)\}).)*?\\end\{(?P=name)\})
      | (?<![\w$\\])\$(?P<dollar>[^\s$][^$]*+)(?<!\s)\$(?![\d$])""",
    re.X,
)


def recognise(element: _Element) -> Iterator[tuple[_Element, Math | None]]:
    """Yield what a ``<math>`` or ``<script>`` stands for, and None for each copy of it."""
    if element.tag in TAGS:
        yield _from_mathml(element)
    elif (kind := element.get("type", "")).startswith("math/tex"):
        before = element.itersiblings(preceding=True)
        if found := formula(element.text or "", "display" in kind):
            for output in takewhile(_is_mathjax_2_output, before):
                yield output, None
        yield element, found


def _from_mathml(element: _Element) -> tuple[_Element, Math | None]:
    outermost, display = element, element.get("display") == "block"
    for ancestor in islice(element.iterancestors(), 4):
        if ancestor.tag in TAGS:
            return element, None
        classes = ancestor.get("class", "")
        if ancestor.tag == "mjx-container" or _WRAPPER_CLASS.search(classes):
            outermost = ancestor
            display |= ancestor.get("display") == "true" or bool(_DISPLAY_CLASS.search(classes))
    for annotation in element.iterfind(f"*/{str(element.tag).removesuffix('math')}annotation"):
        if "tex" in annotation.get("encoding", "").lower() and annotation.text:
            return outermost, formula(annotation.text, display)
    tex = element.get("data-latex") or element.get("alttext") or ""
    if not tex or _NOT_TEX.fullmatch(tex):
        tex = to_tex(element) or tex
    return outermost, formula(tex, display)


def _is_mathjax_2_output(element: _Element) -> bool:
    touches_next = not (element.tail or "").strip()
    is_version_2 = element.tag in ("span", "div")
    return (
        touches_next and is_version_2 and bool(_MATHJAX_2_OUTPUT.search(element.get("class") or ""))
    )


def from_image(image: _Element, classes: str) -> Math | None:
    """Return the formula in an image's ``alt``, where MediaWiki, Sphinx and WordPress put it."""
    if not _IMAGE_CLASS.search(classes) or _NOT_TEX.fullmatch(alt := image.get("alt", "")):
        return None
    return delimited(alt) or formula(alt, is_display_class(classes))


def is_display_class(classes: str) -> bool:
    return bool(_DISPLAY_CLASS.search(classes))


def delimited(text: str) -> Math | None:
    """Return the formula that a text is, if TeX's delimiters are around all of it."""
    parts = [part for part in split_raw_tex(text.strip()) if part]
    return parts[0] if len(parts) == 1 and isinstance(parts[0], Math) else None


def formula(tex: str, display: bool) -> Math | None:
    """Put TeX on one line."""
    tex = _COMMENT.sub(lambda found: found[1] or " ", tex)
    tex = one_line(tex)
    if styled := _MEDIAWIKI_STYLE.fullmatch(tex):
        tex = styled[1].strip()
    return Math(tex, display) if tex else None


def is_marked(element: _Element) -> bool:
    """Tell whether an element's class says that it holds TeX."""
    return bool(_MARKED_CLASS.search(element.get("class", "")))


def split_raw_tex(text: str) -> list[str | Math]:
    """Split text at anything between TeX's delimiters."""
    parts: list[str | Math] = []
    position = 0
    for found in _RAW_TEX.finditer(text):
        kind = found.lastgroup or ""
        if math := formula(found[kind], display=kind not in ("dollar", "parentheses")):
            parts += (text[position : found.start()], math)
            position = found.end()
    return [*parts, text[position:]]
