"""The tree that the readers get: libxml2's where that reads as the standard's, or else lexbor's.

libxml2 builds an lxml tree in a third of the time that lexbor and a copy take, so it goes first.
"""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from typing import TYPE_CHECKING

from . import libxml2
from .departures import departs, may_round_trip
from .elements import reading_parser
from .limits import LimitExceeded
from .mend import mend
from .tokens import TABLE_PART_TAGS, any_of

if TYPE_CHECKING:
    from lxml import etree

_TABLE_PART = rb"%s[\s>]" % any_of(TABLE_PART_TAGS)
_STARTS_INSIDE_TABLE = re.compile(rb"(?is)(?:\s++|<!--.*?-->|<\?[^>]*+>)*+<" + _TABLE_PART)
_LAST_TABLE_PART = re.compile(rb"(?is).*<(?P<is_end>/?)(?=%s)[^<>]*+>" % _TABLE_PART)


def standard_tree(markup: bytes) -> etree._Element:
    markup = _within_table(markup.removeprefix(BOM_UTF8))
    shortcut = False
    if not libxml2.IS_OLD:
        try:
            parsed = libxml2.build(markup, reading_parser)
        except LimitExceeded:  # By ignoring end tags, it may nest what the standard does not.
            if (root := _lexbor_tree(markup, shortcut)) is None:
                raise
            return root
        if not departs(parsed, markup):
            return parsed.root
        shortcut = may_round_trip(parsed)
        del parsed  # A large page has no room for three trees.
    if (root := _lexbor_tree(markup, shortcut)) is None:
        return libxml2.build(mend(markup), reading_parser).root
    return root


def _within_table(markup: bytes) -> bytes:
    """Put a table around bare rows or cells, whose tags the standard would drop."""
    if not _STARTS_INSIDE_TABLE.match(markup):
        return markup
    last = _LAST_TABLE_PART.match(markup)
    end = last.end() if last and last["is_end"] else len(markup)
    return b"<table>%s</table>%s" % (markup[:end], markup[end:])


def _lexbor_tree(markup: bytes, shortcut: bool) -> etree._Element | None:
    from .lexbor import lexbor_tree

    return lexbor_tree(markup, shortcut=shortcut)
