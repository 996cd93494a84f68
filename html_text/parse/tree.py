"""Markup to a tree: decoding, and the choice between libxml2's tree and the standard's."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, cast

from . import libxml2
from .elements import new_parser
from .formats import as_markup, check_format
from .limits import MAX_SIZE, check_size

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml import etree
    from lxml.html import HtmlElement

__all__ = ["decode", "new_parser", "parse", "parse_for_reading", "prepare", "without_surrogates"]


def decode(markup: str | bytes, content_type: str | None = None, max_size: int = MAX_SIZE) -> str:
    """Return markup as text, decoding bytes as a browser does."""
    check_size(len(markup), max_size)
    if isinstance(markup, str):
        return markup
    check_format(markup)
    from w3lib.encoding import html_to_unicode

    return as_markup(html_to_unicode(content_type, markup)[1], content_type)


def prepare(markup: str | bytes, max_size: int = MAX_SIZE) -> bytes:
    """Return the UTF-8 to give the parser, which is never empty."""
    if isinstance(markup, str) and len(markup) <= max_size:
        text = markup
    else:
        text = decode(markup, max_size=max_size)
    try:
        encoded = text.encode().strip()  # A str may take four times as long to copy.
    except UnicodeEncodeError:
        encoded = without_surrogates(text).encode().strip()
    if encoded and not (32 < encoded[0] < 128 and 32 < encoded[-1] < 128):
        encoded = encoded.decode().strip().encode()  # Only str knows all the kinds of space.
    if len(encoded) > max_size and isinstance(markup, str):
        check_size(len(encoded), max_size)
    return encoded.replace(b"\0", b"") or b"<html></html>"


def without_surrogates(text: str) -> str:
    """Join surrogate pairs, and put U+FFFD for the lone ones."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parse(markup: str | bytes, max_size: int = MAX_SIZE) -> HtmlElement:
    """Parse a whole document as ``lxml.html`` does, but losing none of it."""
    return cast("HtmlElement", libxml2.parse(prepare(markup, max_size)))


def parse_for_reading(markup: str | bytes) -> etree._Element:
    """Parse a whole document, less its comments, into a tree that reads as a browser's does."""
    return _load_standard_tree()(prepare(markup))


@cache
def _load_standard_tree() -> Callable[[bytes], etree._Element]:
    """The drop-in has no use for it, and an import statement in each call would slow snippets."""
    from .standard import standard_tree

    return standard_tree
