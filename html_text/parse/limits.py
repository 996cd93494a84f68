"""The limits on input, and the checks that refuse what is past them."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from lxml import etree

from .tokens import ATTRIBUTE

MAX_SIZE = 64 * 2**20
MAX_DEPTH = 10_000
#: These two bound the memory of a tree, and of all that is read from it. Comments count too.
MAX_ELEMENTS = 2_000_000
MAX_TOTAL_ATTRIBUTES = 2_000_000
#: The parser may add ``<html>``, ``<head>`` and ``<body>``, which do not count.
_IMPLIED_ELEMENTS = 3
#: libxml2 builds a tag's attributes in quadratic time.
MAX_ATTRIBUTES = 10_000
#: libxml2 compares an end tag that closes nothing with every open element.
MAX_STRAY_COMPARISONS = 200_000_000
#: Up to this depth, libxml2's own default limit, no input makes the parser slow.
SHALLOW = 255

#: Nesting is checked after each chunk of this size, in which it cannot reach `MAX_DEPTH`.
CHUNK_SIZE = 2**14
#: With the space between them, so many different names take three bytes each, and more.
_LEAST_CROWD = 3 * MAX_ATTRIBUTES
_SEARCHING_TAG = rb"<(?:/|(?=body))([a-z][^\s/>]*)"
_TAG_UP_TO_LIMIT = (
    rb"<(?=[a-zA-Z][^\t\n\f\r />]{0,100}+(?P<attributes>(?:%s){0,%d}+)(?P<excess>%s)?)"
    % (ATTRIBUTE, MAX_ATTRIBUTES, ATTRIBUTE)
)


class LimitExceeded(ValueError):
    """The input is past a limit, which the message names."""

    __module__ = "html_text"


def check_size(size: int, max_size: int = MAX_SIZE) -> None:
    if size > max_size:
        limit = f"{max_size // 2**20} MiB" if max_size % 2**20 == 0 else f"{max_size:,} bytes"
        raise LimitExceeded(f"the input is larger than the size limit of {limit} (max_size)")


def event_parser(target: Any) -> etree.HTMLParser[Any]:
    """Make a parser that calls `target`. Unlike one that builds a tree, it has no limits."""
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    return cast("etree.HTMLParser[Any]", parser)


def may_hold_too_much(markup: bytes) -> bool:
    """Tell whether markup could be past a limit on elements or attributes, or on a node's size."""
    # A smaller page can have too many attributes only as bare letters, which take little memory.
    return len(markup) > len("<p>") * MAX_ELEMENTS or may_hold_crowded_tag(markup)


def check_structure(markup: bytes) -> int:
    """Refuse markup whose shape is past a limit, or else return how deeply it nests.

    This is a whole extra parse, so callers keep it for markup that looks unusual.
    """
    survey = _Survey(markup)
    etree.parse(cast("io.BytesIO", survey), event_parser(survey))
    return survey.deepest


class _Survey:
    """A parser's target that counts and builds nothing, and the file that the parser reads.

    As the file, it can weigh each chunk's stray end tags before the parser gets the next.
    """

    def __init__(self, markup: bytes) -> None:
        self._file = io.BytesIO(markup)
        self._chunk = b""
        self._closed: list[str] = []
        self._depth = self._peak = self.deepest = 0
        self._elements = self._attributes = self._most_attributes = self._comparisons = 0

    def read(self, size: int) -> bytes:
        self._check_counts()
        self._chunk = self._file.read(CHUNK_SIZE)
        return self._chunk

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._elements += 1
        self._depth += 1
        if self._depth > self._peak:
            self._peak = self._depth
        if attributes:
            self._attributes += len(attributes)
            self._most_attributes = max(self._most_attributes, len(attributes))

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._closed.append(tag)

    def comment(self, text: str) -> None:
        self._elements += 1

    def close(self) -> None:
        self._check_counts()

    def _check_counts(self) -> None:
        if self._peak > SHALLOW:
            strays = Counter(re.findall(_SEARCHING_TAG, self._chunk.lower()))
            strays -= Counter(map(str.encode, self._closed))
            self._comparisons += strays.total() * self._peak
        self.deepest = max(self.deepest, self._peak)
        self._peak = self._depth
        self._closed.clear()
        if self.deepest > MAX_DEPTH + 2:  # The parser adds <html> and <body>.
            raise LimitExceeded(f"the nesting depth is past the limit of {MAX_DEPTH:,} levels")
        if self._elements > MAX_ELEMENTS + _IMPLIED_ELEMENTS:
            raise LimitExceeded(f"the page has more than the limit of {MAX_ELEMENTS:,} elements")
        if self._most_attributes > MAX_ATTRIBUTES:
            raise LimitExceeded(f"a tag has more than the limit of {MAX_ATTRIBUTES:,} attributes")
        if self._attributes > MAX_TOTAL_ATTRIBUTES:
            raise LimitExceeded(
                f"the page has more than the limit of {MAX_TOTAL_ATTRIBUTES:,} attributes"
            )
        if self._comparisons > MAX_STRAY_COMPARISONS:
            raise LimitExceeded(
                "the markup has too many stray end tags under deep nesting: the limit on "
                f"their number times their depth is {MAX_STRAY_COMPARISONS:,}"
            )


def may_hold_crowded_tag(markup: bytes) -> bool:
    """Tell, from a few samples, whether some tag could be past `MAX_ATTRIBUTES`.

    A false answer is certain. Such a tag is at least `_LEAST_CROWD` long, so it would
    cover a whole stride, and every ``>`` in that stride would be in a quoted value.
    """
    stride = _LEAST_CROWD // 2
    if len(markup) < 2 * stride:
        return False
    outside = 0  # The latest position known to be outside any tag.
    in_doubt = False
    for start in range(0, len(markup) + stride, stride):
        end = _sure_tag_end(markup, outside, start, start + stride)
        if end < 0 and start < len(markup):
            in_doubt = True
            continue
        if in_doubt and _has_room_for_crowd(markup[outside : max(start, end)]):
            return True
        outside, in_doubt = end, False
    return False


def _sure_tag_end(markup: bytes, outside: int, start: int, stop: int) -> int:
    """Find a ``>`` that cannot be in a quoted value, or return -1 after a few tries."""
    floor = max(outside, start - 8 * MAX_ATTRIBUTES)  # Bounds the look back.
    for _ in range(8):
        end = markup.find(b">", start, stop)
        if end < 0:
            break
        for quote in b"\"'":
            last = markup.rfind(quote, floor, end)
            if last < 0 and floor == outside:
                continue
            if last < 0 or markup[max(0, last - 8) : last].rstrip()[-1:] in (b"=", b""):
                break
        else:
            return end
        start = end + 1
    return -1


def _has_room_for_crowd(stretch: bytes) -> bool:
    """Read a tag from every ``<``, since we cannot tell which of them start one."""
    allowance = 4 * len(stretch)
    read_tag = re.compile(_TAG_UP_TO_LIMIT).match
    start = -1
    while (start := stretch.find(b"<", start + 1, max(0, len(stretch) - _LEAST_CROWD + 1))) >= 0:
        if tag := read_tag(stretch, start):
            allowance -= tag.end("attributes") - start
            if tag["excess"] or allowance < 0:
                return True
    return False
