"""Presentation MathML to TeX, for formulas that come without their source."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TYPE_CHECKING

from . import tex_symbols as symbols

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from lxml.etree import _Element

_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_LENGTH = re.compile(r"\s*(\d{1,6}(?:\.\d*)?|\.\d+)\s*([a-z%]*)\s*")
_OPENING, _CLOSING = frozenset("([{⟨⌊⌈"), frozenset(")]}⟩⌋⌉")
_PRIMES = {"'": "'", "′": "'", "″": "''", "‴": "'''", "′′": "''"}
_APPLY_FUNCTION = "\u2061"


@dataclass(slots=True)
class _Term:
    """The TeX of an element, and what its parent needs to know of it."""

    tex: str
    #: Whether a script after it belongs to all of it.
    is_unit: bool = True
    #: The text of a single symbol, name or number.
    sign: str = ""
    takes_limits: bool = False
    #: What it becomes between fences: the rows of a table, or a binomial.
    rows: str = ""
    binomial: str = ""
    starts_prescripts: bool = False


_NOTHING = _Term("")


def to_tex(math: _Element) -> str:
    done: dict[_Element, _Term] = {}
    for element in reversed(list(math.iter("*"))):  # Children come before their parents.
        tag = str(element.tag).rpartition(":")[2]
        if tag in ("mi", "mn", "mo", "mtext", "ms") and not len(element):
            term = _token(element, tag)
        else:
            terms = _loose_text(element.text)
            for child in element:
                if child in done:
                    terms.append(done.pop(child))
                terms += _loose_text(child.tail)
            count, rule = _RULES.get(tag, _ANY_ROW)
            term = rule(element, terms) if count in (None, len(terms)) else _row(terms)
        if (font := symbols.FONTS.get(element.get(b"mathvariant", ""))) and term.tex:
            term = _Term(f"{font}{{{term.tex}}}") if tag != "mtext" else term
        done[element] = term
    return done[math].tex


def _loose_text(text: str | None) -> list[_Term]:
    return [_symbol(text.strip())] if text and not text.isspace() else []


def _symbol(sign: str) -> _Term:
    if operator := symbols.LARGE_OPERATORS.get(sign):
        return _Term(operator, sign=sign, takes_limits=True)
    return _Term(sign.translate(symbols.IN_MATH), sign=sign)


def _token(element: _Element, tag: str) -> _Term:
    text = element.text or ""
    sign = text.strip()
    if tag == "ms":
        text = element.get("lquote", '"') + text + element.get("rquote", '"')
    if tag in ("mtext", "ms"):
        if not text.strip():
            return _Term("\\ " if text else "")
        return _Term(rf"\text{{{text.translate(symbols.IN_TEXT)}}}", sign=sign)
    if not (sign.isascii() and sign.replace(" ", "").isalpha()) or tag == "mn":
        return _symbol(sign)
    if (name := sign.replace(" ", "")) in symbols.FUNCTIONS:
        return _Term("\\" + name, sign=sign, takes_limits=True)
    variant = element.get(b"mathvariant")
    if variant not in (None, "normal") or (len(sign) == 1 and not variant):
        return _Term(sign, len(sign) == 1, sign)
    after = element.getnext()
    is_applied = after is not None and after.text == _APPLY_FUNCTION
    command = r"\operatorname" if len(sign) > 1 and (is_applied or tag == "mo") else r"\mathrm"
    return _Term(command + "{" + sign.replace(" ", "\\ ") + "}", sign=sign)


def _join(pieces: Iterable[str]) -> str:
    joined = [""]
    for piece in filter(None, pieces):
        if piece[0].isalpha() and _ENDS_IN_COMMAND.search(joined[-1][-20:]):
            joined.append(" ")
        joined.append(piece)
    return "".join(joined)


def _row(terms: list[_Term]) -> _Term:
    row: list[_Term] = []
    for term in terms:
        if len(row) > 1 and term.sign and (fenced := _between(row[-2].sign + term.sign, row[-1])):
            row[-2:] = [fenced]
        elif term.tex:
            row.append(term)
    if len(row) > 1 and row[-2].sign == "{" and (cases := _between("{", row[-1])):
        row[-2:] = [cases]
    if len(row) < 2:
        return row[0] if row else _NOTHING
    return _Term(_join([term.tex for term in row]), _is_bracketed(row))


def _between(fences: str, term: _Term) -> _Term | None:
    """Return the one construct that TeX has for a term with its fences, if any."""
    if term.binomial and fences == "()":
        return _Term(term.binomial)
    if term.rows and (name := symbols.MATRICES.get(fences)):
        return _Term(_environment(name, term.rows))
    return None


def _is_bracketed(row: list[_Term]) -> bool:
    depth = 0
    for term in row[:-1]:
        depth += (term.sign in _OPENING) - (term.sign in _CLOSING)
        if depth < 1:
            return False
    return row[-1].sign in _CLOSING


def _fenced(element: _Element, terms: list[_Term]) -> _Term:
    listed = "".join(element.get("separators", ",").split())
    separators = chain([""], listed, repeat(listed[-1:]))  # The last one goes on.
    row = [_symbol(element.get("open", "(").strip())]
    for separator, term in zip(separators, terms, strict=False):
        row += (_symbol(separator), term)
    return _row([*row, _symbol(element.get("close", ")").strip())])


def _fraction(element: _Element, terms: list[_Term]) -> _Term:
    above, below = (term.tex for term in terms)
    thickness = _LENGTH.fullmatch(element.get("linethickness", ""))
    if thickness and not float(thickness[1]):
        return _Term(rf"{{{above} \atop {below}}}", binomial=rf"\binom{{{above}}}{{{below}}}")
    return _Term(rf"\frac{{{above}}}{{{below}}}")


def _root(element: _Element, terms: list[_Term]) -> _Term:
    base, index = (term.tex for term in terms)
    return _Term(rf"\sqrt[{{{index}}}]{{{base}}}" if "]" in index else rf"\sqrt[{index}]{{{base}}}")


def _scripts(below: _Term, above: _Term) -> str:
    raised = _PRIMES.get(above.sign) or (above.tex and f"^{{{above.tex}}}")
    return (below.tex and f"_{{{below.tex}}}") + raised


def _scripted(base: _Term, below: _Term = _NOTHING, above: _Term = _NOTHING) -> _Term:
    return _Term(_grouped(base) + _scripts(below, above), is_unit=False)


def _grouped(base: _Term) -> str:
    return base.tex if base.is_unit and base.tex else f"{{{base.tex}}}"


def _stacked(base: _Term, below: _Term = _NOTHING, above: _Term = _NOTHING) -> _Term:
    if base.takes_limits and above.sign not in symbols.ACCENTS_OVER:
        return _scripted(base, below, above)
    for script, accents, command in (
        (below, symbols.ACCENTS_UNDER, r"\underset"),
        (above, symbols.ACCENTS_OVER, r"\overset"),
    ):
        if accent := accents.get(script.sign):
            accent = accent if len(base.sign) == 1 else symbols.WIDE_ACCENTS.get(accent, accent)
            base = _Term(f"{accent}{{{base.tex}}}", takes_limits=accent.endswith("brace"))
        elif script.tex:
            base = _Term(f"{command}{{{script.tex}}}{{{base.tex}}}")
    return base


def _multiscripts(element: _Element, terms: list[_Term]) -> _Term:
    base, *scripts = terms or [_NOTHING]
    split = next((n for n, term in enumerate(scripts) if term.starts_prescripts), len(scripts))

    def pairs(terms: list[_Term]) -> str:
        return "{}".join(map(_scripts, terms[::2], [*terms[1::2], _NOTHING]))

    before = pairs(scripts[split + 1 :])
    return _Term((before and "{}" + before) + _grouped(base) + pairs(scripts[:split]), False)


def _enclosed(element: _Element, terms: list[_Term]) -> _Term:
    notations = set(element.get("notation", "longdiv").split()) & symbols.ENCLOSURES.keys()
    term = _row(terms)
    for frame in sorted({symbols.ENCLOSURES[notation] for notation in notations}):
        term = _Term(frame % term.tex)
    return term


def _table(element: _Element, terms: list[_Term]) -> _Term:
    rows = r" \\ ".join([term.tex for term in terms])
    lines = element.get("columnlines", "").split()[:20]
    if set(lines) - {"none"}:  # As in an augmented matrix.
        width = max(map(len, element), default=0)
        rules = chain(lines, repeat(lines[-1]))
        columns = "".join("c" if next(rules) == "none" else "c|" for _ in range(width - 1))
        return _Term(_environment("array", f"{{{columns}c}}{rows}"))
    is_aligned = element.get("columnalign", "").split()[:2] == ["right", "left"]
    return _Term(_environment("aligned" if is_aligned else "matrix", rows), rows=rows)


def _environment(name: str, rows: str) -> str:
    return rf"\begin{{{name}}}{rows}\end{{{name}}}"


def _cells(terms: list[_Term]) -> _Term:
    return _Term(" & ".join([term.tex for term in terms]))


def _space(element: _Element, terms: list[_Term]) -> _Term:
    width = _LENGTH.fullmatch(element.get("width", ""))
    ems = float(width[1]) if width and width[2] == "em" else 0
    # Narrower spaces are those that TeX puts around operators by itself.
    space = r"\quad" if ems >= 1 else "\\ " if ems > 0.3 else ""
    return _row([_Term(r" \\ " if element.get("linebreak") == "newline" else space), *terms])


#: For each tag, how many children it needs (None for any number), and what to make of them.
_RULES: dict[str, tuple[int | None, Callable[[_Element, list[_Term]], _Term]]] = {
    "mfrac": (2, _fraction),
    "mroot": (2, _root),
    "msqrt": (None, lambda _, terms: _Term(rf"\sqrt{{{_row(terms).tex}}}")),
    "msub": (2, lambda _, terms: _scripted(*terms)),
    "msup": (2, lambda _, terms: _scripted(terms[0], above=terms[1])),
    "msubsup": (3, lambda _, terms: _scripted(*terms)),
    "munder": (2, lambda _, terms: _stacked(*terms)),
    "mover": (2, lambda _, terms: _stacked(terms[0], above=terms[1])),
    "munderover": (3, lambda _, terms: _stacked(*terms)),
    "mmultiscripts": (None, _multiscripts),
    "mprescripts": (0, lambda *_: _Term("", starts_prescripts=True)),
    "menclose": (None, _enclosed),
    "mfenced": (None, _fenced),
    "mtable": (None, _table),
    "mtr": (None, lambda _, terms: _cells(terms)),
    "mlabeledtr": (None, lambda _, terms: _cells(terms[1:] + terms[:1])),
    "mspace": (None, _space),
    "maction": (None, lambda _, terms: _row(terms[:1])),
    **dict.fromkeys(
        ("annotation", "annotation-xml", "mphantom", "script", "style"), (None, lambda *_: _NOTHING)
    ),
}
_ANY_ROW = (None, lambda _, terms: _row(terms))
