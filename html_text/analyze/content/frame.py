"""The site's frame around a page: its masthead, menus and footer.

They hold a third of a page's elements, and can be told without reading them, so they are not read.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from lxml import etree

from ...read import read_blocks
from ...read.page import Page
from .names import MENU, name_of
from .outline import is_running_text

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lxml.etree import _Element

    from ...read.model import Block

#: The page's own part. No frame is in one of these, or holds one.
_OWN_TAGS = frozenset({"article", "h1", "main"})
_TAGS = (*_OWN_TAGS, "footer", "header", "nav", "select", "ul")
_is_mostly_links = etree.XPath("string-length(normalize-space()) < 50 * count(.//a)")


def read_without_chrome(
    roots: Sequence[_Element], dropped: list[_Element]
) -> tuple[Page, list[Block]]:
    """Read a page without its frame, unless an unclosed tag has put all of its prose in that."""
    chrome = [element for root in roots for element in _find_chrome(root)]
    page = Page(roots, dropped + chrome)
    blocks = read_blocks(roots, page)
    if chrome and not any(map(is_running_text, blocks)):
        page = Page(roots, dropped)
        blocks = read_blocks(roots, page)
    return page, blocks


def _find_chrome(root: _Element) -> list[_Element]:
    found = [(element, element.tag) for element in root.iterdescendants(*_TAGS)]
    passed = _around([element for element, tag in found if tag in _OWN_TAGS])
    headers = [element for element, tag in found if tag == "header"]
    footers = [element for element, tag in found if tag == "footer"]
    ends = headers[:1] + footers[-1:]  # The others belong to posts and quotes.
    chrome = [element for element, tag in found if tag == "select"]
    for element, tag in found:
        if element in passed or (tag in ("footer", "header") and element not in ends):
            continue
        inner = list(element.iterdescendants(*_TAGS))
        passed.update(inner)
        if tag == "ul":
            if name_of(element).roles & MENU and _is_mostly_links(element):
                chrome.append(element)
        elif tag == "nav" or (inner and element in ends):
            chrome.append(element)
    return chrome


def _around(own: list[_Element]) -> set[_Element]:
    """Return the ancestors of some elements, but for those elements themselves."""
    around = set()
    for element in own:
        for ancestor in element.iterancestors():
            if ancestor in around:
                break
            around.add(ancestor)
    return around.difference(own)
