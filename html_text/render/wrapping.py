"""Text in a fixed-width font: how many columns it takes, and where its lines may break."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

#: Chinese and Japanese have no spaces, and may break before any of these.
_IDEOGRAPHS = "\u3041-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_NEVER_FIRST = "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u3099-\u309e"
_OPENING = "（「『【〈《〔［"
_INSIDE_UNSPACED = re.compile(
    f"(?<=[{_IDEOGRAPHS}ー、。，！？：；）」』】》])(?=[{_IDEOGRAPHS}{_OPENING}])(?![{_NEVER_FIRST}])"
)
_WORDS = re.compile("( *)([^ ]+)")


def display_width(line: str) -> int:
    if line.isascii():
        return len(line)
    width = _measure()(line)
    return len(line) if width < 0 else width


@cache
def _measure() -> "Callable[[str], int]":
    from wcwidth import wcswidth  # Its tables take a while to load.

    return wcswidth


def wrap(text: str, width: int) -> str:
    """Break lines at spaces, and between ideographs. A longer word has a line to itself."""
    if "\n" in text:
        return "\n".join([wrap(line, width) for line in text.split("\n")])
    if len(text) * (1 if text.isascii() else 2) <= width:
        return text
    lines: list[str] = []
    line, used = "", 0
    is_ascii = text.isascii()
    for space, word in map(re.Match.groups, _WORDS.finditer(text)):
        is_whole = is_ascii or word.isascii() or "://" in word
        for piece in (word,) if is_whole else _INSIDE_UNSPACED.split(word):
            size = len(piece) if is_ascii else display_width(piece)
            if used + len(space) + size <= width:
                line += space + piece
                used += len(space) + size
            else:
                lines.append(line)
                line, used = piece, size
            space = ""
    return "\n".join(filter(None, [*lines, line]))
