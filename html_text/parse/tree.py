"""Markup to a tree: decoding, recovery, and the way around libxml2's own limits."""

from __future__ import annotations

import re
import threading
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lxml import etree

from .limits import (
    MAX_SIZE,
    check_size,
    check_structure,
    event_parser,
    may_hold_crowded_tag,
)
from .mend import mend

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from lxml.html import HtmlElement

#: libxml2 builds no deeper tree, even with ``huge_tree``.
_NATIVE_DEPTH = 2_040
_E = TypeVar("_E", bound=etree._Element)
_P = TypeVar("_P")
_thread = threading.local()


def decode(markup: str | bytes, content_type: str | None = None, max_size: int = MAX_SIZE) -> str:
    """Return markup as text, decoding bytes as a browser does."""
    check_size(len(markup), max_size)
    if isinstance(markup, str):
        return markup
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(content_type, markup)[1]


def prepare(markup: str | bytes, max_size: int = MAX_SIZE) -> bytes:
    """Return the UTF-8 to give the parser, which is never empty."""
    if isinstance(markup, str) and len(markup) <= max_size:
        text = markup
    else:
        text = decode(markup, max_size=max_size)
    try:
        encoded = text.strip().encode()
    except UnicodeEncodeError:
        encoded = without_surrogates(text).strip().encode()
    if len(encoded) > max_size and isinstance(markup, str):
        check_size(len(encoded), max_size)
    return encoded.replace(b"\0", b"") or b"<html></html>"


def without_surrogates(text: str) -> str:
    """Join surrogate pairs, and put U+FFFD for the lone ones."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parse(markup: str | bytes, max_size: int = MAX_SIZE) -> HtmlElement:
    """Parse a whole document as ``lxml.html`` does, but losing none of it."""
    return cast("HtmlElement", _build(prepare(markup, max_size), for_reading=False))


def parse_for_reading(markup: str | bytes) -> etree._Element:
    """Parse a whole document, less its comments, keeping nearer to a browser's tree."""
    return _build(prepare(markup), for_reading=True)


def _build(encoded: bytes, *, for_reading: bool) -> etree._Element:
    make_parser = _reading_parser if for_reading else new_parser
    if not may_hold_crowded_tag(encoded):
        parser = _this_threads(make_parser)
        root = etree.fromstring(encoded, parser)
        errors = parser.error_log
        if errors and (mended := mend(encoded, errors, wrappers=for_reading)) is not encoded:
            root = etree.fromstring(mended, parser)
            errors = parser.error_log
        if not (errors and errors.filter_from_fatals()):  # Those mean that libxml2 hit a limit.
            return _whole(root)
    encoded = mend(encoded, None, wrappers=for_reading)
    if check_structure(encoded) <= _NATIVE_DEPTH:
        return _whole(etree.fromstring(encoded, make_parser(huge_tree=True)))
    builder = TreeBuilder(comments=not for_reading)
    etree.fromstring(encoded, event_parser(builder))
    return _join(builder.roots[0], builder.roots[1:])


def _this_threads(make_parser: Callable[[], _P]) -> _P:
    """Keep a parser for each thread: making one takes as long as a snippet does."""
    kept: dict[Any, _P] = _thread.__dict__
    if make_parser not in kept:
        kept[make_parser] = make_parser()
    return kept[make_parser]


def new_parser(*, huge_tree: bool = False) -> etree.HTMLParser[HtmlElement]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=huge_tree)
    parser.set_element_class_lookup(_html_classes())
    return cast("etree.HTMLParser[HtmlElement]", parser)


def _reading_parser(*, huge_tree: bool = False) -> etree.HTMLParser[etree._Element]:
    """Make a parser of plain elements, which are quicker to walk than ``lxml.html``'s."""
    return etree.HTMLParser(
        encoding="utf-8", remove_comments=True, collect_ids=False, huge_tree=huge_tree
    )


@cache
def _html_classes() -> etree.ElementClassLookup:
    """Choose the classes that ``lxml.html`` does, without its Python call for each element."""
    from lxml import html

    default = etree.ElementDefaultClassLookup(element=html.HtmlElement, comment=html.HtmlComment)
    lookup = etree.ElementNamespaceClassLookup(default)
    lookup.get_namespace(None).update(
        {
            "form": html.FormElement,
            "input": html.InputElement,
            "label": html.LabelElement,
            "select": html.SelectElement,
            "textarea": html.TextareaElement,
        }
    )
    return lookup


def later_roots(element: etree._Element) -> list[etree._Element]:
    """Return what follows ``</html>``, which libxml2 puts in roots beside the first."""
    if element.tag != "html" or element.getparent() is not None:
        return []
    return list(element.itersiblings("html"))


def _whole(root: etree._Element | None) -> etree._Element:
    if root is None:
        return new_parser().makeelement("html")
    return _join(root, later_roots(root))


def _join(root: _E, others: Sequence[etree._Element]) -> _E:
    """Move later roots into the body of the first, as a browser does."""
    body = root.find("body") if others else None
    for other in cast("list[_E]", others):
        if body is None and (body := other.find("body")) is not None and not other.text:
            root.extend(other)
            continue
        if body is None or body.getparent() is not root:
            body = etree.SubElement(root, "body")
        for wrapper in (other, *other.iterchildren("body")):
            wrapper.tag = "span"  # Keeps texts apart as the old tag did, and asks for no new line.
        body.append(other)
    return root


_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_NAME = re.compile("[\0- &<>/\"'{}\ufffe\uffff]")


def storable(text: str) -> str:
    """Remove what lxml parses but refuses to be given, leaving a space for whitespace."""
    return _NOT_XML.sub(lambda found: " " if found[0].isspace() else "", text)


def storable_attributes(attributes: Mapping[str, str]) -> dict[str, str]:
    return {
        name: storable(value) for name, value in attributes.items() if not _NOT_IN_NAME.search(name)
    }


class TreeBuilder:
    """A parser target that builds HTML trees of any depth, whatever their names and text."""

    def __init__(self, *, comments: bool = True) -> None:
        self.roots: list[HtmlElement] = []
        self._comments = comments
        self._parser = new_parser()
        self._builder = etree.TreeBuilder(parser=self._parser)
        self._open: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag = _NOT_IN_NAME.sub("_", tag)
        element = self._builder.start(tag, storable_attributes(attributes))  # type: ignore[func-returns-value]
        if not self._open:
            self.roots.append(cast("HtmlElement", element))
        self._open.append(tag)

    def end(self, tag: str) -> None:
        self._builder.end(self._open.pop())
        if not self._open:
            self._builder = etree.TreeBuilder(parser=self._parser)

    def data(self, text: str) -> None:
        if self._open:
            self._builder.data(storable(text))

    def comment(self, text: str) -> None:
        if self._comments and self._open:
            self._builder.comment(re.sub("-(?=-|$)", "- ", storable(text)))

    def close(self) -> None:
        pass


def copy_as_html(source: etree._Element, builder: TreeBuilder | None = None) -> HtmlElement:
    """Copy any element, less its tail and comments, as HTML: lower case and no namespaces."""
    builder = builder or TreeBuilder()
    for root in (source, *later_roots(source)):
        stack = [iter((root,))]
        opened: list[etree._Element] = []
        while stack:
            element = next(stack[-1], None)
            if element is None:
                stack.pop()
                if not opened:
                    break
                element = opened.pop()
                builder.end("")
            elif isinstance(element.tag, str):
                names = map(_local_name, element.keys())
                builder.start(
                    _local_name(element.tag), dict(zip(names, element.values(), strict=True))
                )
                builder.data(element.text or "")
                opened.append(element)
                stack.append(iter(element))
                continue
            else:
                builder.data(entity_text(element))
            builder.data(element.tail or "")
    roots = builder.roots or [new_parser().makeelement("html")]
    return _join(roots[0], roots[1:])


def _local_name(name: str) -> str:
    return (name.rpartition("}")[2] or name).lower()


def entity_text(node: etree._Element) -> str:
    """Return what an entity that an XML parser left unresolved stands for in HTML."""
    if not isinstance(node, etree._Entity):
        return ""
    from html import unescape

    return unescape(node.text)
