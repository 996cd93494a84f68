"""TeX's names for what MathML writes as characters and attributes."""

FUNCTIONS = frozenset(
    """arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf
    limsup ln log max min Pr sec sin sinh sup tan tanh""".split()
)
#: Their scripts are limits. Other symbols stay as they are, since typesetters know them.
LARGE_OPERATORS = {
    "∑": r"\sum",
    "∏": r"\prod",
    "∐": r"\coprod",
    "∫": r"\int",
    "∬": r"\iint",
    "∭": r"\iiint",
    "∮": r"\oint",
    "⋃": r"\bigcup",
    "⋂": r"\bigcap",
    "⋁": r"\bigvee",
    "⋀": r"\bigwedge",
    "⨁": r"\bigoplus",
    "⨂": r"\bigotimes",
}


def _by_sign(commands: dict[str, str]) -> dict[str, str]:
    return {sign: command for command, signs in commands.items() for sign in signs}


_LINES = "¯‾―—–_-−ˉ\u0304\u0305\u0332"
ACCENTS_OVER = _by_sign(
    {
        r"\hat": "^ˆ\u0302",
        r"\tilde": "~˜∼\u0303",
        r"\vec": "→\u20d7",
        r"\dot": "˙.\u0307",
        r"\ddot": "¨\u0308",
        r"\dddot": "\u20db",
        r"\check": "ˇ\u030c",
        r"\breve": "˘\u0306",
        r"\acute": "´ˊ\u0301",
        r"\grave": "`ˋ\u0300",
        r"\mathring": "˚\u030a",
        r"\overline": _LINES,
        r"\overleftarrow": "←\u20d6",
        r"\overleftrightarrow": "↔\u20e1",
        r"\overbrace": "⏞︷",
    }
)
ACCENTS_UNDER = _by_sign({r"\underline": _LINES, r"\underbrace": "⏟︸"})
#: The form of an accent that stretches over several symbols.
WIDE_ACCENTS = {r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\vec": r"\overrightarrow"}

#: For each ``notation`` of ``<menclose>``, what goes around its content.
ENCLOSURES = {
    "top": r"\overline{%s}",
    "bottom": r"\underline{%s}",
    "left": r"\left|%s\right.",
    "right": r"\left.%s\right|",
    "box": r"\boxed{%s}",
    "roundedbox": r"\boxed{%s}",
    "circle": r"\boxed{%s}",
    "radical": r"\sqrt{%s}",
    "longdiv": r"\overline{)%s}",
    "actuarial": r"\overline{%s|}",
    "madruwb": r"\underline{%s|}",
    "phasorangle": r"\angle{%s}",
    "updiagonalstrike": r"\cancel{%s}",
    "updiagonalarrow": r"\cancel{%s}",
    "horizontalstrike": r"\cancel{%s}",
    "verticalstrike": r"\cancel{%s}",
    "downdiagonalstrike": r"\bcancel{%s}",
}
#: For each ``mathvariant``, its font.
FONTS = {
    "bold": r"\mathbf",
    "bold-italic": r"\boldsymbol",
    "double-struck": r"\mathbb",
    "script": r"\mathcal",
    "bold-script": r"\mathcal",
    "fraktur": r"\mathfrak",
    "bold-fraktur": r"\mathfrak",
    "sans-serif": r"\mathsf",
    "bold-sans-serif": r"\mathsf",
    "sans-serif-italic": r"\mathsf",
    "sans-serif-bold-italic": r"\mathsf",
    "monospace": r"\mathtt",
}
#: For the fences around a table, its environment.
MATRICES = {
    "()": "pmatrix",
    "[]": "bmatrix",
    "{}": "Bmatrix",
    "||": "vmatrix",
    "∣∣": "vmatrix",
    "‖‖": "Vmatrix",
    "∥∥": "Vmatrix",
    "{": "cases",
}

_RESERVED = {char: "\\" + char for char in "#$%&_{}"}
_INVISIBLE = dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", "")
IN_MATH = str.maketrans(
    _RESERVED | _INVISIBLE | {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim ", "−": "-"}
)
IN_TEXT = str.maketrans(
    _RESERVED | _INVISIBLE | {"\\": r"\textbackslash ", "^": r"\^{}", "~": r"\~{}"}
)
