"""Markers around styled text: Markdown's where every renderer reads them, or else HTML's."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from unicodedata import category, ucd_3_2_0

from ..hints.styles import BOLD, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT

EMPHASIS = BOLD | ITALIC | STRUCK
MARKED = EMPHASIS | SUPERSCRIPT | SUBSCRIPT

MARKERS = {BOLD: "**", ITALIC: "*", STRUCK: "~~"}
_TAGS = {STRUCK: "del", BOLD: "strong", ITALIC: "em", SUPERSCRIPT: "sup", SUBSCRIPT: "sub"}
_SPACE, _PUNCTUATION, _LETTER = "s", "p", "l"


class Marking(NamedTuple):
    style: int
    #: The pieces that it covers.
    pieces: range
    #: Where its two markers are among the tokens.
    opener: int
    closer: int
    nested: bool


def mark_up(pieces: Sequence[tuple[str, str, int]]) -> tuple[str, list[Marking]]:
    """Join (gap, Markdown, style) pieces. Also return the spans that had to be HTML."""
    tokens, spans = _nest(pieces)
    markers = {}
    for span in spans:
        if span.style in MARKERS:
            markers[span.opener] = markers[span.closer] = span
            tokens[span.opener] = tokens[span.closer] = MARKERS[span.style]
    as_html = [span for span in spans if span.style not in MARKERS]
    settled = False
    while not settled:  # A change to one span's markers changes its neighbours' surroundings.
        settled = True
        for span in spans:
            if span.opener in markers and not _is_safe(span, tokens, markers):
                del markers[span.opener], markers[span.closer]
                tokens[span.opener], tokens[span.closer] = _tags(span.style)
                as_html.append(span)
                settled = False
    return "".join(tokens), as_html


def _tags(style: int) -> tuple[str, str]:
    return f"<{_TAGS[style]}>", f"</{_TAGS[style]}>"


def _nest(pieces: Sequence[tuple[str, str, int]]) -> tuple[list[str], list[Marking]]:
    """Return tokens with HTML tags, the style that lasts longest outermost, and their spans."""
    tokens = [""]
    spans = []
    stack: list[tuple[int, int, int, bool]] = []
    current = 0
    for index, (gap, markdown, style) in enumerate((*pieces, ("", "", 0))):
        while current & ~style:
            closing, first, opener, nested = stack.pop()
            spans.append(Marking(closing, range(first, index), opener, len(tokens), nested))
            tokens.append(_tags(closing)[1])
            current ^= closing
        if gap:
            tokens.append(gap)
        if new := style & ~current:
            opening = [each for each in _TAGS if new & each]
            if len(opening) > 1:
                opening.sort(key=lambda each: -_reach(pieces, index, each))
            for each in opening:
                stack.append((each, index, len(tokens), bool(current & (BOLD | ITALIC))))
                tokens.append(_tags(each)[0])
                current |= each
        tokens.append(markdown)
    return tokens, spans


def _reach(pieces: Sequence[tuple[str, str, int]], index: int, style: int) -> int:
    """Return how far a style goes on, looking only a little way ahead."""
    end = min(index + 32, len(pieces))
    return next((i for i in range(index, end) if not pieces[i][2] & style), end)


def _is_safe(span: Marking, tokens: list[str], markers: dict[int, Marking]) -> bool:
    """Tell whether both of a span's markers flank its text, however a renderer reads symbols."""
    for position, inward in ((span.opener, 1), (span.closer, -1)):
        outside, touches_outside = _beside(position, -inward, tokens, markers)
        inside, touches_inside = _beside(position, inward, tokens, markers)
        neighbour = markers.get(position - inward)
        if (
            touches_outside
            and neighbour
            and (neighbour.opener == position - inward) != (inward > 0)
        ):
            return False  # One span's closer would run into the next one's opener.
        # Among other asterisks, a marker must not be able to both open and close.
        one_way = span.nested or touches_outside or touches_inside
        for before, after in product(outside, inside):
            if before == _SPACE or (before == _PUNCTUATION and after == _LETTER):
                continue
            if one_way or (before == _LETTER and after != _LETTER):
                return False
    return True


def _beside(
    position: int, step: int, tokens: list[str], markers: dict[int, Marking]
) -> tuple[str, bool]:
    """Return what may be seen next to a marker, and whether a like marker comes between."""
    character = tokens[position][0]
    kinds, touches = "", False
    position += step
    while position in markers:
        if tokens[position][0] == character:
            touches = True
        elif character == "*":  # cmark-gfm looks past tildes, and markdown-it does not.
            kinds = _PUNCTUATION
        else:
            return _PUNCTUATION, touches
        position += step
    token = tokens[position]
    return kinds + (_kinds(token[0 if step > 0 else -1]) if token else _SPACE), touches


@lru_cache(maxsize=4096)
def _kinds(character: str) -> str:
    if character.isspace():
        return _SPACE
    if character.isascii():
        return _LETTER if character.isalnum() else _PUNCTUATION
    group = category(character)
    if group[0] == "S" or (group[0] == "P" and not _is_long_known(character)):
        return _LETTER + _PUNCTUATION
    return _PUNCTUATION if group[0] == "P" else _LETTER


def _is_long_known(punctuation: str) -> bool:
    """Renderers differ over the punctuation that newer versions of Unicode added."""
    return ucd_3_2_0.category(punctuation)[0] == "P"
