"""The limits on input, and the checks that refuse what is past them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from lxml import etree

MAX_SIZE = 64 * 2**20
MAX_DEPTH = 10_000
#: libxml2 builds a tag's attributes in quadratic time.
MAX_ATTRIBUTES = 10_000
#: libxml2 compares an end tag that closes nothing with every open element.
MAX_STRAY_COMPARISONS = 200_000_000
#: Up to this depth, libxml2's own default limit, no input makes the parser slow.
SHALLOW = 255

_CHUNK_SIZE = 2**14
_SEARCHING_TAG = re.compile(rb"<(?:/|(?=body))([a-z][^\s/>]*)")
#: One attribute of a tag, as HTML's tokenizer reads it.
ATTRIBUTE = (rb"""[ /]*+[^ />][^ />=]*+(?:[ ]*+=[ ]*+(?:"[^"]*+"?|'[^']*+'?|[^ >]*+))?+""").replace(
    b" ", rb"\t\n\f\r\x20"
)
_TAG_UP_TO_LIMIT = re.compile(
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


def check_structure(markup: bytes) -> int:
    """Refuse markup whose shape is past a limit, or else return how deeply it nests.

    This is a whole extra parse, so callers keep it for markup that looks unusual.
    """
    survey = _Survey()
    parser = event_parser(survey)
    deepest = comparisons = 0
    for start in range(0, len(markup), _CHUNK_SIZE):
        chunk = markup[start : start + _CHUNK_SIZE]
        survey.peak = survey.depth
        survey.closed.clear()
        parser.feed(chunk)
        deepest = max(deepest, survey.peak)
        if survey.peak > SHALLOW:
            strays = Counter(_SEARCHING_TAG.findall(chunk.lower()))
            strays -= Counter(map(str.encode, survey.closed))
            comparisons += strays.total() * survey.peak
        if comparisons > MAX_STRAY_COMPARISONS:
            raise LimitExceeded(
                "the markup has too many stray end tags under deep nesting: the limit on "
                f"their number times their depth is {MAX_STRAY_COMPARISONS:,}"
            )
    parser.close()
    return max(deepest, survey.peak)


class _Survey:
    """A parser target that follows the nesting and builds nothing."""

    def __init__(self) -> None:
        self.depth = self.peak = 0
        self.closed: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(attributes) > MAX_ATTRIBUTES:
            raise LimitExceeded(f"a tag has more than the limit of {MAX_ATTRIBUTES:,} attributes")
        self.depth += 1
        if self.depth > self.peak:
            self.peak = self.depth
            if self.depth > MAX_DEPTH + 2:  # The parser adds <html> and <body>.
                raise LimitExceeded(f"the nesting depth is past the limit of {MAX_DEPTH:,} levels")

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.closed.append(tag)

    def close(self) -> None:
        pass


def may_hold_crowded_tag(markup: bytes) -> bool:
    """Tell, from a few samples, whether some tag could be past `MAX_ATTRIBUTES`.

    A false answer is certain. Each attribute takes two bytes or more, so such a tag would
    cover a whole stride, and every ``>`` in that stride would be in a quoted value.
    """
    stride = MAX_ATTRIBUTES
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
    for tag in _TAG_UP_TO_LIMIT.finditer(stretch):
        allowance -= tag.end("attributes") - tag.start()
        if tag["excess"] or allowance < 0:
            return True
    return False
