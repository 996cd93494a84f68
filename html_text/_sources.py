"""The kinds of source that the functions take, sorted into markup and nodes."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from lxml import etree

from ._limits import MAX_SIZE, check_size
from ._parse import decode

if TYPE_CHECKING:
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
    if (selectors := as_selectors(source)) is not None:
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


def as_selectors(source: object) -> list[Selector] | None:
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
    if selectors := as_selectors(source):
        root = selectors[0].root
        address = root.getroottree().docinfo.URL if isinstance(root, etree._Element) else None
        return getattr(getattr(selectors[0], "response", None), "url", address)
    return getattr(source, "url", None)
