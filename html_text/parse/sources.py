"""The kinds of source that the functions take, sorted into markup and nodes."""

from __future__ import annotations

import sys
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

from lxml import etree

from .limits import MAX_SIZE, check_size
from .tree import copy_as_html, decode, later_roots, new_parser, parse_for_reading, storable

if TYPE_CHECKING:
    from lxml.html import HtmlElement
    from parsel import Selector, SelectorList


class Response(Protocol):
    """The part of a Scrapy response that is needed."""

    @property
    def url(self) -> str: ...

    @property
    def body(self) -> bytes: ...


Source: TypeAlias = (
    "str | bytes | etree._Element | etree._ElementTree[Any]"
    " | Selector | SelectorList[Any] | Response | None"
)
#: An element, or plain text that a selector such as ``::text`` gave.
Node: TypeAlias = etree._Element | str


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
    if (selectors := _as_selectors(source)) is not None:
        return [_selected(selector) for selector in selectors]
    if hasattr(source, "url") and isinstance(body := getattr(source, "body", None), bytes):
        check_size(len(body), max_size)
        if isinstance(text := getattr(source, "text", None), str):
            return text
        encoding = getattr(source, "encoding", None)
        return decode(body, encoding and f"text/html; charset={encoding}", max_size)
    raise TypeError(
        "expected HTML as str or bytes, an lxml element or tree, a parsel Selector or "
        f"SelectorList, a Scrapy response or None, not {type(source).__name__}"
    )


def read_trees(source: Source) -> list[etree._Element]:
    """Return one or more elements to read, with HTML's tag names. They must not be changed."""
    content = unpack(source)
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


def _as_selectors(source: object) -> list[Selector] | None:
    parsel = sys.modules.get("parsel")  # Whoever holds a selector has imported it.
    if parsel is not None:
        if isinstance(source, parsel.Selector):
            return [source]
        if isinstance(source, parsel.SelectorList):
            return list(source)
    return None


def _selected(selector: Selector) -> Node:
    root = selector.root
    if isinstance(root, etree._Element):
        return root if isinstance(root.tag, str) else root.text or ""
    return "" if root is None else str(selector.get())


def url_of(source: Source) -> str | None:
    """Return the address that a response, or a selector made from one, came from."""
    if selectors := _as_selectors(source):
        root = selectors[0].root
        address = root.getroottree().docinfo.URL if isinstance(root, etree._Element) else None
        return getattr(getattr(selectors[0], "response", None), "url", address)
    return getattr(source, "url", None)
