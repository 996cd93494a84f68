"""Edits to markup that make libxml2 read it as a browser does.

Each fault makes libxml2 report an end tag that it ignored. So we parse first, and search only
the few pages that have such a report.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .limits import ATTRIBUTE
from .tags import HEADING_TAGS

if TYPE_CHECKING:
    from lxml.etree import _ListErrorLog

#: libxml2 reports no more errors than this.
_FULL_LOG = 100
_WRAPPER_TAGS = HEADING_TAGS | {"a", "b", "i", "s", "u"}

_RAW_TEXT_TAGS = b"script style textarea title xmp iframe noembed noframes plaintext".split()
# One step through markup, over the places where a tag is only text: comments, raw text
# and attribute values.
_TOKEN = b"|".join(
    (
        rb"<!--(?:-?>|.*?(?:--!?>|\Z))",
        *(
            rb"<%s(?=[\s/>])(?:%s)*+(?:\s*/>|.*?(?:</%s|\Z))" % (tag, ATTRIBUTE, tag)
            for tag in _RAW_TEXT_TAGS
        ),
        rb"<[a-z][^\s/>]*+(?:%s)*+" % ATTRIBUTE,
        rb"<",
    )
)

_BR_END_TAG = rb"</[bB][rR](?=[\s/>])"
_WRAPPER_OF_BLOCK = (
    rb"<(?:[biusBIUS]|[hH][1-6])(?:\s[^<>]*+)?+>(?=\s*+<[pP][\s>])"
    rb"|<[aA]\s[^<>]*+>(?=\s*+<(?i:table)[\s>])"
)


def mend(markup: bytes, errors: _ListErrorLog | None, *, wrappers: bool = False) -> bytes:
    """Return better markup to parse, or `markup` itself. `errors` are from a parse of it, if any.

    ``</br>`` becomes ``<br>``: ignoring it glues words. With `wrappers`, ``<b><p>`` and the like
    are kept together, where libxml2 would end the first tag at the second.
    """
    ignored = [error.message.rpartition(" ")[2] for error in errors or ()]
    untold = errors is None or len(ignored) >= _FULL_LOG
    if untold or "br" in ignored:
        replaced, count = re.subn(_BR_END_TAG, b"<br", markup)
        if count > ignored.count("br"):  # Some may be mere text, as in a script.
            parts = _split(markup, _BR_END_TAG)
            replaced = b"".join(before + (tag and b"<br") for before, tag in parts)
        markup = replaced if count else markup
    suspect = wrappers and (untold or not _WRAPPER_TAGS.isdisjoint(ignored))
    if suspect and re.search(_WRAPPER_OF_BLOCK, markup):
        parts = _split(markup, _WRAPPER_OF_BLOCK)
        markup = b"".join(before + (tag and tag + b"<font>") for before, tag in parts)
    return markup


def _split(markup: bytes, tag: bytes) -> list[tuple[bytes, bytes]]:
    """Return each real occurrence of `tag` with what comes before it, and then the rest."""
    return re.findall(rb"(?is)((?:[^<]++|(?!%s)(?:%s))*+)(%s|\Z)" % (tag, _TOKEN, tag), markup)
