"""Edits to markup that make libxml2 read it as a browser does."""

import re

from ._limits import ATTRIBUTE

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
_has_br_end_tag = re.compile(_BR_END_TAG).search
_has_wrapper_of_block = re.compile(_WRAPPER_OF_BLOCK).search


def mend_line_breaks(markup: bytes) -> bytes:
    """Turn ``</br>`` into ``<br>``. libxml2 ignores it, which glues words."""
    if not _has_br_end_tag(markup):
        return markup
    return b"".join(before + (tag and b"<br") for before, tag in _split(markup, _BR_END_TAG))


def mend_wrappers(markup: bytes) -> bytes:
    """Keep ``<b><p>`` and the like together. libxml2 ends the first tag at the second."""
    if not _has_wrapper_of_block(markup):
        return markup
    parts = _split(markup, _WRAPPER_OF_BLOCK)
    return b"".join(before + (tag and tag + b"<font>") for before, tag in parts)


def _split(markup: bytes, tag: bytes) -> list[tuple[bytes, bytes]]:
    """Return each real occurrence of `tag` with what comes before it, and then the rest."""
    return re.findall(rb"(?is)((?:[^<]++|(?!%s)(?:%s))*+)(%s|\Z)" % (tag, _TOKEN, tag), markup)
