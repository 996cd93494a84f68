"""Ways to compare texts, whatever their spacing and punctuation."""

import re
import unicodedata
from collections import Counter
from typing import Any

words = re.compile(r"\w+").findall
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
#: Like `words`, but scripts that have no spaces are counted by the character.
tokens = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+").findall


def squash(text: str) -> str:
    """Leave only letters and digits, with raised digits as plain ones."""
    return unicodedata.normalize("NFKC", "".join(words(text.casefold())))


def bag(text: str) -> Counter[str]:
    return Counter(tokens(text.lower()))


def f1(found: Counter[Any], wanted: Counter[Any]) -> float:
    total = found.total() + wanted.total()
    return 2 * (found & wanted).total() / total if total else 1.0
