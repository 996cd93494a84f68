"""Edits to markup that keep libxml2 from losing, gluing or leaking the drop-in's text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .limits import SHALLOW
from .tokens import PLAIN_ATTRIBUTES, UNKNOWN_VOID_TAGS, any_of, edit_tags, up_to_own_end

if TYPE_CHECKING:
    from lxml.etree import _ListErrorLog

#: libxml2 reports no more errors than this.
FULL_LOG = 100

_BR_END_TAG = rb"/[bB][rR](?=[\s/>])"
_CODE_AFTER_SLASH = b"|".join(
    b"%s%s/>%s" % (tag.encode(), PLAIN_ATTRIBUTES, up_to_own_end(tag))
    for tag in ("script", "style")
)
# At these, libxml2 2.11 stops and 2.9 starts a comment that may never end.
_OLD_TRAPS = rb"html%s/>|!---?>" % PLAIN_ATTRIBUTES
# Old versions drop a "<" that is the first text of a page.
_LEADING_LESS_THAN = rb"(?s)(?:\s++|<!--.*?-->|<[/?][^>]*+>)*+<(?![a-zA-Z/!?])"
_OPEN_VOID_TAG = rb"<%s%s>" % (any_of(UNKNOWN_VOID_TAGS), PLAIN_ATTRIBUTES)


def stray_end_tags(errors: _ListErrorLog) -> list[str]:
    """Return the names of the end tags for which libxml2 had no open element."""
    messages = (error.message.partition("Unexpected end tag : ") for error in errors)
    return [name for _, _, name in messages if name]


def has_code_after_slash(markup: bytes) -> bool:
    """Look for ``<script/>code</script>``, whose code libxml2 takes for text."""
    return bool(re.search(b"(?i)<(?=s)(?:%s)" % _CODE_AFTER_SLASH, markup))


def mend_after(markup: bytes, errors: _ListErrorLog) -> bytes:
    """Return better markup to parse, or `markup` itself, given the errors of parsing it.

    Each fault makes libxml2 report an end tag that it ignored, so few pages are searched.
    """
    strays = stray_end_tags(errors)
    untold = len(errors) >= FULL_LOG
    if untold or "br" in strays:
        replaced, count = re.subn(b"<" + _BR_END_TAG, b"<br", markup)
        if count > strays.count("br"):  # Some may be mere text, as in a script.
            markup = edit_tags(markup, b"<" + _BR_END_TAG, _mended)
        elif count:
            markup = replaced
    if untold or "script" in strays or "style" in strays:
        markup = edit_tags(markup, b"<(?=s)(?:%s)" % _CODE_AFTER_SLASH, _mended)
    return markup


def mend(markup: bytes) -> bytes:
    """Return better markup for any version of libxml2 to parse, or `markup` itself."""
    if sign := re.match(_LEADING_LESS_THAN, markup):
        markup = markup[: sign.end() - 1] + b"&lt;" + markup[sign.end() :]
    return edit_tags(
        markup, b"<(?:%s|%s|%s)" % (_BR_END_TAG, _CODE_AFTER_SLASH, _OLD_TRAPS), _mended
    )


def _mended(fault: bytes) -> bytes:
    if fault.startswith(b"</"):
        return b"<br"
    if fault.startswith(b"<!"):
        return b"<!---->"
    return re.sub(rb"^(<\w+%s)/>" % PLAIN_ATTRIBUTES, rb"\1>", fault)


def close_void_tags(markup: bytes) -> bytes:
    """Close ``<wbr>`` and its like, if there are so many that libxml2 could nest them deeply."""
    if len(re.findall(_OPEN_VOID_TAG, markup, re.I)) < SHALLOW:
        return markup
    return edit_tags(markup, _OPEN_VOID_TAG, lambda tag: tag[:-1] + b" />")
