"""Making lxml elements: our parsers, copies of other trees, and what lxml refuses to store."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, TypeVar, cast

from lxml import etree

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from lxml.html import HtmlElement

_E = TypeVar("_E", bound=etree._Element)


def new_parser(*, huge_tree: bool = False) -> etree.HTMLParser[HtmlElement]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=huge_tree)
    parser.set_element_class_lookup(_html_classes())
    return cast("etree.HTMLParser[HtmlElement]", parser)


def reading_parser(*, huge_tree: bool = False) -> etree.HTMLParser[etree._Element]:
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
    return [] if element.getnext() is None else list(element.itersiblings("html"))


def join_roots(root: _E, others: Sequence[etree._Element]) -> _E:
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


def storable_tag(tag: str) -> str:
    return _NOT_IN_NAME.sub("_", tag)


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
        tag = storable_tag(tag)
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
    return join_roots(roots[0], roots[1:])


def _local_name(name: str) -> str:
    return (name.rpartition("}")[2] or name).lower()


def entity_text(node: etree._Element) -> str:
    """Return what an entity that an XML parser left unresolved stands for in HTML."""
    if not isinstance(node, etree._Entity):
        return ""
    from html import unescape

    return unescape(node.text)
