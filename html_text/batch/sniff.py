"""What an input is, by its name, its stated type or its first bytes."""

from __future__ import annotations

import os
import re
from enum import Enum, auto

from ..parse.formats import media_type

GZIP_SIGNATURE = b"\x1f\x8b"
#: How much of a file is looked at.
HEAD_SIZE = 2**12
_LONGEST_HEADERS = 2**16


class Kind(Enum):
    PAGE = auto()
    URL = auto()
    FOLDER = auto()
    WARC = auto()
    JSONL = auto()
    #: Something in a folder that is no page.
    OTHER = auto()


HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_MESSAGE_SUFFIXES = (".mhtml", ".mht", ".eml")
_KIND_BY_SUFFIX = {
    **dict.fromkeys((*HTML_SUFFIXES, *_MESSAGE_SUFFIXES, ".webarchive"), Kind.PAGE),
    **dict.fromkeys((".warc", ".arc"), Kind.WARC),
    **dict.fromkeys((".jsonl", ".ndjson"), Kind.JSONL),
}
#: Files that may well start with a tag, and yet are no pages.
_SOURCE_SUFFIXES = frozenset(
    ".txt .md .markdown .mdx .rst .css .js .mjs .jsx .tsx .vue .svelte .json .jsonl .xml".split()
)
_ARCHIVE_SIGNATURES = (b"WARC/", b"filedesc://")

# These are compiled on first use, which most runs never come to.
#: A line that opens an object, before any tag. A comment may come first.
_JSON_START = rb'(?:[^<]*\n)?[ \t]*\[?\{\s*"'
_PROLOG = rb"(?is)(?:\s|<\?xml[^>]*>|<!--.*?-->)*+"
_DOCTYPE = rb"<!doctype\s+html"
#: The MIME Sniffing standard's tags and others that pages start with, or a long comment.
_FIRST_TAG = (
    rb"<(?:html|head|body|meta|link|base|title|script|style|iframe|frameset|h[1-6]|div|span|font"
    rb"|center|table|form|pre|[uo]l|header|nav|main|article|section|img|a|b|br|p)[\s/>]|<!--"
)
_HEADER_LINE = rb"(?:[!-9;=?-~]+:|[ \t]|From )[^\r\n]*+(?:\r\n?+|\n)"
_MESSAGE_START = rb"(?i)(?:%s)*?(?:MIME-Version:|Content-Type:\s*[a-z]+/)" % _HEADER_LINE
#: The MIME Sniffing standard's "binary data bytes".
_BINARY_BYTES = bytes({*range(0x20)} - {*b"\t\n\f\r\x1b"})
_UTF8_MARK = b"\xef\xbb\xbf"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def without_gz(name: str) -> str:
    return name[: -len(".gz")] if name.lower().endswith(".gz") else name


def suffix_of(name: str) -> str:
    return os.path.splitext(without_gz(name))[1].lower()


def kind_by_name(name: str) -> Kind | None:
    return _KIND_BY_SUFFIX.get(suffix_of(name))


def kind_by_content(head: bytes) -> Kind | None:
    """Return None if more of the input could still change the answer."""
    if head.startswith(_ARCHIVE_SIGNATURES):
        return Kind.WARC
    if re.match(_JSON_START, _as_ascii(head)):
        return Kind.JSONL
    return Kind.PAGE if b"<" in head else None


def is_html_type(content_type: str | None) -> bool:
    return media_type(content_type) in ("text/html", "application/xhtml+xml")


def is_page(name: str, head: bytes) -> bool:
    """Tell whether a file in a folder is a page, though its name does not say so."""
    if suffix_of(name) in _SOURCE_SUFFIXES:  # A wiki's page may be named "Node.js".
        return bool(re.match(_PROLOG + _DOCTYPE, _as_ascii(head)))
    return starts_as_html(head)


def starts_as_html(data: bytes) -> bool:
    return bool(re.match(b"%s(?:%s|%s)" % (_PROLOG, _DOCTYPE, _FIRST_TAG), _as_ascii(data)))


def is_message(name: str, data: bytes) -> bool:
    """Tell an e-mail or an MHTML file, which under any name start with headers that name MIME."""
    data = data[:_LONGEST_HEADERS].removeprefix(_UTF8_MARK).lstrip()
    if not data[:1].isalpha():
        return False
    return suffix_of(name) in _MESSAGE_SUFFIXES or bool(re.match(_MESSAGE_START, data))


def is_binary(data: bytes) -> bool:
    sample = data[:1024]
    if sample.startswith(_UTF16_MARKS):
        sample = sample.decode("utf-16", "ignore").encode()
    controls = len(sample) - len(sample.translate(None, _BINARY_BYTES))
    # Real pages have a stray control character or two, and random bytes have one in ten.
    return controls > 4 + len(sample) // 32


def _as_ascii(data: bytes) -> bytes:
    """Without its zero bytes and its mark, ASCII in UTF-16 is as it is in UTF-8."""
    return data[:HEAD_SIZE].replace(b"\0", b"").lstrip(_UTF8_MARK + b"\xfe\xff")
