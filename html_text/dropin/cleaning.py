"""Cleaning a tree in place: the default cleaning done quickly, and a program's own Cleaner."""

from __future__ import annotations

from collections import Counter
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from lxml import etree

from ..parse.elements import TreeBuilder, copy_as_html, storable, storable_attributes
from ..parse.tags import DROPPED_TAGS, FALLBACK_TAGS, UNWRAPPED_TAGS, fallback_text

if TYPE_CHECKING:
    from collections.abc import Mapping

    from lxml.html import HtmlElement
    from lxml_html_clean import Cleaner

_DROPPED: tuple[Any, ...] = (*DROPPED_TAGS, etree.Comment, etree.ProcessingInstruction)
#: lxml reads neighbouring text nodes in quadratic time. Past this many, we make a copy.
_MAX_UNMERGED = 2_000
_prefixed = etree.XPath("descendant::*[contains(name(), ':')]")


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
    """Do the default cleaning, in place unless there is very much to remove."""
    for node in root.iter("image", *FALLBACK_TAGS):
        if node.tag == "image":
            node.tag = "img"
        else:
            _blank_fallback_markup(node)
    if root.tag in DROPPED_TAGS:
        root.clear()
    if root.tag in DROPPED_TAGS | UNWRAPPED_TAGS:
        root.tag = "div"
    etree.strip_attributes(root, "style")
    if _is_crowded(list(root.iter(*_DROPPED, *UNWRAPPED_TAGS))):
        return copy_as_html(root, _PruningBuilder())
    etree.strip_elements(root, _DROPPED, with_tail=False)
    etree.strip_tags(root, UNWRAPPED_TAGS)
    return root


def _is_crowded(removed: list[HtmlElement]) -> bool:
    """Tell whether removing some nodes could leave too many text nodes side by side."""
    if len(removed) <= _MAX_UNMERGED:
        return False
    heirs: dict[object, object] = {}  # The element that each node's tail will be in.
    for node in removed:
        parent = node.getparent()
        heirs[node] = heirs.get(parent, parent)
    return max(Counter(heirs.values()).values()) > _MAX_UNMERGED


class _PruningBuilder(TreeBuilder):
    """Builds a tree without what cleaning removes, and with the texts around that merged."""

    def __init__(self) -> None:
        super().__init__()
        self._fates: list[Literal["kept", "unwrapped", "dropped"]] = ["kept"]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in DROPPED_TAGS or self._fates[-1] == "dropped":
            self._fates.append("dropped")
        elif tag in UNWRAPPED_TAGS:
            self._fates.append("unwrapped")
        else:
            self._fates.append("kept")
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if self._fates.pop() == "kept":
            super().end(tag)

    def data(self, text: str) -> None:
        if self._fates[-1] != "dropped":
            super().data(text)


def apply_cleaner(cleaner: Cleaner, root: HtmlElement) -> HtmlElement:
    """Run a program's own Cleaner, mending what would lose text or crash it."""
    killed = set(getattr(cleaner, "kill_tags", None) or ())
    for element in root.iter("applet", "frameset", *FALLBACK_TAGS):
        if element.tag in FALLBACK_TAGS:
            _blank_fallback_markup(element)
        elif element.tag not in killed and getattr(cleaner, "embedded", False):
            element.tag = "object"
    for element in _prefixed(root):
        if element.tag.endswith((":link", ":meta")) and element.tag not in killed:
            element.tag = "span"
    try:
        return cleaner.clean_html(root)
    except (KeyError, ValueError):  # lxml refuses to be given some names and text that it parses.
        _make_storable(root)
        return cleaner.clean_html(root)


def _make_storable(root: HtmlElement) -> None:
    for element in root.iter(etree.Element):
        attributes = dict(element.items())
        if (mended := storable_attributes(attributes)) != attributes:
            element.attrib.clear()
            element.attrib.update(mended)
    for node in root.iter():
        if node.tail and node.tail != (tail := storable(node.tail)):
            node.tail = tail
        if node.text and node.text != (text := storable(node.text)):
            node.text = text


def _blank_fallback_markup(element: HtmlElement) -> None:
    if element.text and (text := fallback_text(element.text)) != element.text:
        element.text = text
