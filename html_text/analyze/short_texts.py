"""Short texts: tidying them and comparing them."""

from __future__ import annotations

import re
from functools import lru_cache
from html import unescape
from typing import TYPE_CHECKING, TypeVar

from ..parse.characters import without_controls
from ..parse.tags import BLOCK_TAGS

if TYPE_CHECKING:
    from collections.abc import Iterable

T = TypeVar("T")

LINE_BREAK_TAGS = BLOCK_TAGS | {"br"}

#: References and nesting let one long text be the value of many properties.
MAX_TEXT_LENGTH = 5_000
_TAG = re.compile(r"</?(?:a|b|br|div|em|font|h[1-6]|i|li|p|span|strong|su[bp]|ul)\b[^<>]*>")
# Bounded, since Python refuses to convert a number with thousands of digits.
_ENTITY = re.compile(r"&#?\w{1,32};")
_ZERO_WIDTH = re.compile("[\xad\u200b\ufeff]")
_WORD = re.compile(r"[^\W_]+")
# Chinese and Japanese have no spaces, so their characters stand in for words.
_COMPARED = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def tidy(text: str) -> str:
    """Put text on one line, without control or zero-width characters."""
    text = " ".join(text.split())
    if text.isprintable():
        return text
    return " ".join(_ZERO_WIDTH.sub("", without_controls(text)).split())


def plain(text: str) -> str:
    """Tidy a declared value, in which templates often leave tags or a second escaping."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    if "</" in text or "<br" in text:
        text = _TAG.sub(lambda tag: " " if _tag_name(tag[0]) in LINE_BREAK_TAGS else "", text)
    return tidy(text)


def _tag_name(tag: str) -> str:
    return words(tag)[0]


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def fingerprint(text: str) -> str:
    """Return what texts share that differ only in case, spacing and punctuation."""
    return "".join(words(text))


def overlap(one: str, other: str) -> float:
    """Return the share of their words that two texts have in common, from 0 to 1."""
    ours, theirs = _compared(one), _compared(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


@lru_cache(maxsize=32)  # A page's few titles are compared with each of its headings.
def _compared(text: str) -> frozenset[str]:
    return frozenset(_COMPARED.findall(text.casefold()))


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """Drop empty texts, and those that repeat an earlier one in any case."""
    spellings: dict[str, str] = {}
    for text in filter(None, texts):
        spellings.setdefault(text.casefold(), text)
    return tuple(spellings.values())


def first(values: Iterable[T | None]) -> T | None:
    """Return the first value that is not empty, computing no later one."""
    return next(filter(None, values), None)
