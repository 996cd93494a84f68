"""Patterns for HTML's tokens, and editing tags where they are tags and not mere text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Collection

#: One attribute of a tag, as HTML's tokenizer reads it.
ATTRIBUTE = (rb"""[ /]*+[^ />][^ />=]*+(?:[ ]*+=[ ]*+(?:"[^"]*+"?|'[^']*+'?|[^ >]*+))?+""").replace(
    b" ", rb"\t\n\f\r\x20"
)
#: All that stands in a tag between its name and its closing ``>`` or ``/>``.
ATTRIBUTES = rb"(?=[\s/>])(?:%s)*+\s*+" % ATTRIBUTE
#: `ATTRIBUTES` for a search that may start anywhere. Stopping at ``<`` keeps it linear.
PLAIN_ATTRIBUTES = rb"""(?=[\s/>])(?:[^<>"'/]++|"[^<"]*+"|'[^<']*+'|/(?!>))*+"""
COMMENT = rb"<!--(?:-?>|.*?(?:--!?>|\Z))"

#: Up to the end tag of one of these, markup is text.
RAW_TEXT_TAGS = frozenset("iframe noembed noframes script style textarea title xmp".split())
#: Left open, one of these hides the rest of the page.
SWALLOWING_TAGS = RAW_TEXT_TAGS | frozenset(
    "audio canvas datalist dialog noscript object select template video".split()
)
TABLE_PART_TAGS = frozenset("caption colgroup tbody td tfoot th thead tr".split())
#: Void in the standard, but libxml2 puts what follows inside them.
UNKNOWN_VOID_TAGS = ("bgsound", "embed", "keygen", "source", "track", "wbr")
KNOWN_VOID_TAGS = frozenset("area base basefont br col frame hr img input link meta param".split())
#: If one of these is left open when its block ends, the standard opens a copy in the next.
FORMATTING_TAGS = frozenset("a b big code em font i nobr s small strike strong tt u".split())


def any_of(tags: Collection[str]) -> bytes:
    return starts_like(tags) + b"(?:%s)" % "|".join(sorted(tags)).encode()


def starts_like(tags: Collection[str]) -> bytes:
    """Return a look-ahead that rules out most other tags sooner than trying each name does."""
    starts = [f"{tag}>"[:2] for tag in tags]
    first, second = ("".join(sorted(set(letters))) for letters in zip(*starts, strict=True))
    return b"(?=[%s][%s])" % (first.encode(), second.replace(">", r">/\s").encode())


def raw_text(tag: str) -> bytes:
    """Return a pattern for the content of an element that holds raw text."""
    end = rb"</%s[\s/>]" % tag.encode()
    if tag != "script":
        return rb"[^<]*+(?:(?!%s)<[^<]*+)*+" % end
    # After "<!--", a script may hold another, with its end tag.
    inner = rb"<script[\s/>](?:(?!-->|%s).)*+(?:%s)?" % (end, end)
    escaped = rb"<!(?=--)(?:(?!-->|%s)(?:%s|[^<-]++|.))*+" % (end, inner)
    return rb"(?:[^<]++|%s|(?!%s)<)*+" % (escaped, end)


# One step through markup, over the places where a tag is only text.
_TOKEN = b"|".join(
    (
        COMMENT,
        *(
            rb"<%s%s(?:/>|%s)" % (tag.encode(), ATTRIBUTES, raw_text(tag))
            for tag in sorted(RAW_TEXT_TAGS)
        ),
        rb"<plaintext[\s>].*",
        rb"<[a-z][^\s/>]*+(?:%s)*+" % ATTRIBUTE,
        rb"<",
    )
)


def edit_tags(markup: bytes, tag: bytes, edit: Callable[[bytes], bytes]) -> bytes:
    """Edit each match of the pattern `tag` outside comments, raw text and attribute values.

    If there is none, the result is `markup` itself.
    """
    if not re.search(tag, markup, re.I | re.S):  # Ten times as quick as following the tokens.
        return markup
    pieces: list[bytes] = []
    done = 0
    for found in re.finditer(rb"(?is)(?:[^<]++|(?!%s)(?:%s))*+(%s)?" % (tag, _TOKEN, tag), markup):
        if found[1]:
            pieces += markup[done : found.start(1)], edit(found[1])
            done = found.end()
    return b"".join((*pieces, markup[done:])) if pieces else markup


def up_to_own_end(tag: str) -> bytes:
    """Return a pattern for all up to an end tag, unless a start tag of that name comes first."""
    name = tag.encode()
    return rb"[^<]*+(?:<(?!/?%s[\s/>])[^<]*+)*+</%s" % (name, name)
