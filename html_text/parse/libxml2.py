"""libxml2's tree of some markup, whole on every version: the way around its own limits."""

from __future__ import annotations

import threading
from typing import Any, NamedTuple, Protocol

from lxml import etree

from .elements import TreeBuilder, join_roots, later_roots, new_parser
from .limits import SHALLOW, check_structure, event_parser, may_hold_too_much
from .mend import close_void_tags, mend, mend_after

#: Before 2.14, as in lxml's wheels for Windows, the tokenizer is not the standard's. The parser
#: may also stop with no fatal error, and when it is fed in chunks it stops at ``</html>``.
IS_OLD = etree.LIBXML_VERSION < (2, 14)
#: libxml2 builds no deeper tree, even with ``huge_tree``.
_NATIVE_DEPTH = 2_040
_thread = threading.local()


class ParserMaker(Protocol):
    def __call__(self, *, huge_tree: bool = False) -> etree.HTMLParser[Any]: ...


class Parsed(NamedTuple):
    root: etree._Element
    errors: etree._ListErrorLog


def parse(markup: bytes) -> etree._Element:
    """Return the drop-in's tree: that of ``lxml.html``, with the mending that saves text."""
    if IS_OLD:
        return build(mend(markup), new_parser).root
    root, errors = build(markup, new_parser)
    if errors and (mended := mend_after(markup, errors)) is not markup:
        del root
        return build(mended, new_parser).root
    return root


def build(markup: bytes, make_parser: ParserMaker) -> Parsed:
    """Parse all of the markup, or refuse it."""
    if not may_hold_too_much(markup):
        parser = this_threads(make_parser)
        root = etree.fromstring(markup, parser)
        errors = parser.error_log
        if not (errors and _hit_a_limit(root, errors)):
            return Parsed(_whole(root), errors)
    markup = close_void_tags(markup)
    if check_structure(markup) <= _NATIVE_DEPTH:
        parser = make_parser(huge_tree=True)
        return Parsed(_whole(etree.fromstring(markup, parser)), parser.error_log)
    builder = TreeBuilder(comments=make_parser is new_parser)
    parser = event_parser(builder)
    etree.fromstring(markup, parser)
    return Parsed(join_roots(builder.roots[0], builder.roots[1:]), parser.error_log)


def _hit_a_limit(root: etree._Element | None, errors: etree._ListErrorLog) -> bool:
    if errors.filter_from_fatals():
        return True
    if not IS_OLD or root is None:
        return False
    # A full log takes no fatal error, so look whether the tree ends as deep as it may go.
    last = [root, *later_roots(root)][-1]
    for _ in range(SHALLOW - 5):
        if not len(last):
            return False
        last = last[-1]
    return True


def this_threads(make_parser: ParserMaker) -> etree.HTMLParser[Any]:
    """Keep a parser for each thread: making one takes as long as a snippet does."""
    kept: dict[Any, etree.HTMLParser[Any]] = _thread.__dict__
    if make_parser not in kept:
        kept[make_parser] = make_parser()
    return kept[make_parser]


def _whole(root: etree._Element | None) -> etree._Element:
    if root is None:
        return new_parser().makeelement("html")
    return root if root.getnext() is None else join_roots(root, later_roots(root))
