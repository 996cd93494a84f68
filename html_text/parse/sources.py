"""The kinds of source that the functions take, sorted into markup and nodes."""

from __future__ import annotations

import sys
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard, cast

from lxml import etree

from .elements import copy_as_html, later_roots, new_parser, storable
from .limits import MAX_SIZE
from .responses import Response, address_of, markup_of
from .tree import parse_for_reading

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lxml.html import HtmlElement
    from parsel import Selector, SelectorList

__all__ = ["Node", "Response", "Source", "as_html", "read_trees", "unpack", "url_of"]

Source: TypeAlias = (
    "str | bytes | etree._Element | etree._ElementTree[Any]"
    " | Selector | SelectorList[Any] | Sequence[Selector | etree._Element] | Response | None"
)
#: An element, or plain text that a selector such as ``::text`` gave.
Node: TypeAlias = etree._Element | str

_EXPECTED = (
    "expected HTML as str or bytes, an lxml element or tree, a parsel Selector, a list of "
    "elements or selectors, an HTTP response or None"
)


def unpack(source: Source, max_size: int = MAX_SIZE) -> str | bytes | list[Node]:
    """Return the markup of a source or, if it is already parsed, its nodes."""
    if isinstance(source, (str, bytes)):
        return source
    if isinstance(source, etree._Element):
        return [source]
    if source is None:
        return []
    if isinstance(source, etree._ElementTree):
        root = source.getroot()
        return [] if root is None else [root]
    if isinstance(source, bytearray | memoryview):
        return bytes(source)
    if _is_selector(source):
        return [_selected(source)]
    if isinstance(source, list | tuple):
        return [_listed(item) for item in source]
    if (markup := markup_of(source, max_size)) is not None:
        return markup
    raise TypeError(f"{_EXPECTED}, not {type(source).__name__}")


def read_trees(source: Source) -> list[etree._Element]:
    """Return one or more elements to read, with HTML's tag names. They must not be changed."""
    content = source if isinstance(source, str) else unpack(source)
    if not isinstance(content, list):
        return [parse_for_reading(content)]
    trees = [node if _is_html(node) else as_html(node) for node in content]
    return cast("list[etree._Element]", trees) or [parse_for_reading("")]


def _is_html(node: Node) -> bool:
    if isinstance(node, str) or not isinstance(node.tag, str) or later_roots(node):
        return False
    return "{" not in node.tag and isinstance(node.getroottree().parser, etree.HTMLParser)


def as_html(node: Node) -> HtmlElement:
    """Return a copy of a node as ``lxml.html`` would have parsed it."""
    from lxml.html import HtmlElement

    if isinstance(node, str):
        copy = new_parser().makeelement("span")
        copy.text = storable(node)
    elif isinstance(node, HtmlElement) and _is_html(node):
        copy = deepcopy(node)
        copy.tail = None
    else:
        copy = copy_as_html(node)
    return copy


def _is_selector(source: object) -> TypeGuard[Selector]:
    parsel = sys.modules.get("parsel")  # Whoever holds a selector has imported it.
    return parsel is not None and isinstance(source, parsel.Selector)


def _listed(item: object) -> Node:
    if isinstance(item, etree._Element):
        return item
    if _is_selector(item):
        return _selected(item)
    if isinstance(item, etree._ElementUnicodeResult):  # From an XPath such as //text().
        return str(item)
    raise TypeError(f"{_EXPECTED}, not a list that holds {type(item).__name__}")


def _selected(selector: Selector) -> Node:
    root = selector.root
    if isinstance(root, etree._Element):
        return root if isinstance(root.tag, str) else root.text or ""
    return "" if root is None else str(selector.get())


def url_of(source: Source) -> str | None:
    """Return the address that a response, or a selector made from one, came from."""
    if isinstance(source, str | bytes):
        return None
    first = source[0] if isinstance(source, list | tuple) and source else source
    if not _is_selector(first):
        return address_of(first)
    if address := address_of(getattr(first, "response", None)):
        return address
    if not isinstance(first.root, etree._Element):
        return None
    address = first.root.getroottree().docinfo.URL
    if address and hasattr(first, "response"):
        from .urls import BaseApplied, base_url

        # Scrapy has given the tree the address that <base> leads to, in place of the page's.
        if base_url(first.root, address) != address:
            return BaseApplied(address)
    return address
