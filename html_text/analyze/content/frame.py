"""The site's frame around a page: its masthead, menus and footer.

They hold a third of a page's elements, and can be told without reading them, so they are not read.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from lxml import etree

from ...hints.names import name_of
from ...hints.roles.parts import MENU
from ...parse.ancestry import ancestors_of
from ...read import read_page
from .passages import is_running_text

if TYPE_CHECKING:
    from collections.abc import Mapping

    from lxml.etree import _Element

    from ...model.page import Page
    from ...model.reasons import Reason
    from ..headline import Headline

#: The page's own part. No frame is in one of these, or holds one.
_OWN_TAGS = frozenset({"article", "h1", "main"})
_TAGS = (*_OWN_TAGS, "footer", "header", "nav", "select", "ul")
_is_mostly_links = etree.XPath("string-length(normalize-space()) < 60 * count(.//a)")


def read_without_frame(
    roots: list[_Element], unwanted: Mapping[_Element, Reason], headline: Headline
) -> Page:
    """Read a page without its frame, unless an unclosed tag has put all of its prose in that."""
    frame: dict[_Element, Reason] = {
        part: "frame" for root in roots for part in _find_frame(root, headline)
    }
    page = read_page(roots, {**frame, **unwanted})
    if frame and not any(map(is_running_text, page.blocks)):
        return read_page(roots, unwanted)
    return page


def _find_frame(root: _Element, headline: Headline) -> list[_Element]:
    found = [(element, element.tag) for element in root.iterdescendants(*_TAGS)]
    own = [element for element, tag in found if tag in _OWN_TAGS]
    own += [] if headline.element is None else [headline.element]
    passed = ancestors_of(own).difference(own)
    headers = [element for element, tag in found if tag == "header"]
    footers = [element for element, tag in found if tag == "footer"]
    ends = headers[:1] + footers[-1:]  # The others belong to posts and quotes.
    frame = [element for element, tag in found if tag == "select"]
    for element, tag in found:
        if element in passed or (tag in ("footer", "header") and element not in ends):
            continue
        inner = list(element.iterdescendants(*_TAGS))
        if tag == "ul":
            is_menu = bool(name_of(element).roles & MENU) and element.get(b"role") != "tablist"
        else:
            is_menu = tag == "nav" or (bool(inner) and element in ends)
        # A name alone is not enough. What has much text outside its links is read.
        if is_menu and _is_mostly_links(element):
            frame.append(element)
        if tag not in ("footer", "header", "nav") or frame[-1:] == [element]:
            passed.update(inner)
    return frame
