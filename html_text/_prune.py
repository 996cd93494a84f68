"""Cleaning a tree in place: the default cleaning done quickly, and a program's own Cleaner."""

from __future__ import annotations

from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from lxml import etree

from ._clean import DROPPED_TAGS, FALLBACK_TAGS, UNWRAPPED_TAGS, fallback_text
from ._parse import storable, storable_attributes

if TYPE_CHECKING:
    from lxml.html import HtmlElement
    from lxml_html_clean import Cleaner

_DROPPED: tuple[Any, ...] = (*DROPPED_TAGS, etree.Comment, etree.ProcessingInstruction)
#: lxml reads neighbouring text nodes in quadratic time. Past this many, we merge them.
_MAX_UNMERGED = 2_000
_child_nodes = etree.XPath("node()", smart_strings=False)


def new_cleaner() -> Cleaner:
    """Make the Cleaner whose work the default cleaning does."""
    from lxml_html_clean import Cleaner

    return Cleaner(
        scripts=True,
        comments=True,
        style=True,
        links=True,
        meta=True,
        processing_instructions=True,
        embedded=True,
        frames=True,
        javascript=False,
        page_structure=False,
        forms=False,
        annoying_tags=False,
        remove_unknown_tags=False,
        safe_attrs_only=False,
    )


_untouched_cleaner = cache(new_cleaner)


def is_default(cleaner: Cleaner) -> bool:
    default = _untouched_cleaner()
    return type(cleaner) is type(default) and vars(cleaner) == vars(default)


def prune(root: HtmlElement) -> HtmlElement:
    """Do the default cleaning."""
    for node in root.iter("image", *FALLBACK_TAGS):
        if node.tag == "image":
            node.tag = "img"
        else:
            _blank_fallback_markup(node)
    removed = list(root.iter(*_DROPPED, *UNWRAPPED_TAGS))
    crowded = len(removed) > _MAX_UNMERGED
    parents = {node.getparent() for node in removed if node is not root} if crowded else ()
    if root.tag in DROPPED_TAGS:
        root.clear()
    if root.tag in DROPPED_TAGS | UNWRAPPED_TAGS:
        root.tag = "div"
    etree.strip_elements(root, _DROPPED, with_tail=False)
    etree.strip_tags(root, UNWRAPPED_TAGS)
    etree.strip_attributes(root, "style")
    for parent in parents:
        if parent is not None:
            _merge_texts(parent)
    return root


def apply_cleaner(cleaner: Cleaner, root: HtmlElement) -> HtmlElement:
    """Run a program's own Cleaner, first mending what would crash it or lose text."""
    killed = set(getattr(cleaner, "kill_tags", None) or ())
    for element in root.iter(etree.Element):
        tag = str(element.tag)
        if tag in FALLBACK_TAGS:
            _blank_fallback_markup(element)
        elif tag not in killed:
            if tag in ("applet", "frameset") and getattr(cleaner, "embedded", False):
                element.tag = "object"
            elif tag.endswith((":link", ":meta")):
                element.tag = "span"
        attributes = dict(element.items())
        if (mended := storable_attributes(attributes)) != attributes:
            element.attrib.clear()
            element.attrib.update(mended)
    for node in root.iter():
        if node.tail and node.tail != (tail := storable(node.tail)):
            node.tail = tail
        if node.text and node.text != (text := storable(node.text)):
            node.text = text
    return cleaner.clean_html(root)


def _blank_fallback_markup(element: HtmlElement) -> None:
    if element.text and (text := fallback_text(element.text)) != element.text:
        element.text = text


def _merge_texts(parent: HtmlElement) -> None:
    previous: Any = None
    for is_text, group in groupby(_child_nodes(parent), lambda node: isinstance(node, str)):
        nodes = list(group)
        if not is_text:
            previous = nodes[-1]
        elif len(nodes) > 1 and previous is None:
            parent.text = storable("".join(nodes))
        elif len(nodes) > 1:
            previous.tail = storable("".join(nodes))
