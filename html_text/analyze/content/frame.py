"""The site's frame around a page: its masthead, menus, dialogs and footer.

They hold two fifths of a page's elements, and can be told without reading them, so they are not
read. A name is never enough for that: a box is also mostly links, or small beside the page's own.
"""

from __future__ import annotations

from itertools import islice, pairwise
from typing import TYPE_CHECKING

from lxml import etree

from ...hints.names import name_of
from ...hints.roles.parts import (
    COMMENTS,
    CONSENT,
    FOOTER,
    FOOTNOTES,
    LANDMARK,
    MAIN,
    MENU,
    OVERLAY,
    POST,
)
from ...parse.ancestry import ancestors_of
from ...read import read_page
from .passages import BODY_WORDS, is_running_text

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from lxml.etree import _Element

    from ...model.page import Page
    from ...model.reasons import Reason
    from ..headline import Headline

#: The page's own part. No frame is in one of these, or holds one.
_OWN_TAGS = frozenset({"article", "h1", "main"})
_TAGS = (*_OWN_TAGS, "footer", "header", "nav", "select", "ul")
#: What may be content though it stands outside ``<main>``.
_MAY_BE_OUTSIDE = FOOTNOTES | COMMENTS | POST
#: A ``<main>`` with less text than this may hold only the page's title.
_MIN_MAIN = 1_500
_MAX_DEPTH = 40
#: The characters of a box for each of its links, in a long menu and in a short one.
_PER_LINK, _PER_LINK_IF_SHORT, _SHORT = 30, 60, 1_500
_may_hold_notes = etree.XPath("boolean(.//@id[starts-with(., 'fn') or contains(., 'note')])")
_count_links = etree.XPath("count(.//a[@href])")
_length = etree.XPath("string-length(normalize-space())")


def read_without_frame(
    roots: list[_Element], unwanted: Mapping[_Element, Reason], headline: Headline
) -> Page:
    """Read a page without its frame, unless an unclosed tag has put all of its prose in that."""
    parts = [part for root in roots for part in _by_tag(root, headline)]
    if headline.element is not None:
        parts += _beside(headline.element, roots, set(parts))
    frame: dict[_Element, Reason] = dict.fromkeys(parts, "frame")
    page = read_page(roots, {**frame, **unwanted})
    if frame and not any(map(is_running_text, page.blocks)):
        return read_page(roots, unwanted)
    return page


def _by_tag(root: _Element, headline: Headline) -> list[_Element]:
    """Find the menus, the first header and the last footer."""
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
        elif tag == "nav":
            is_menu = element.get(b"role") != "tablist"
        else:
            is_menu = element in ends and bool(inner) and not name_of(element).roles & FOOTNOTES
        if is_frame := is_menu and _is_mostly_links(element):
            frame.append(element)
        if is_frame or tag not in ("footer", "header"):
            passed.update(inner)
    return frame


def _beside(headline: _Element, roots: list[_Element], found: set[_Element]) -> Iterator[_Element]:
    """Go up from the headline, and yield the frame among the boxes that are passed."""
    chain = [headline, *islice(headline.iterancestors(), _MAX_DEPTH)]
    if chain[-1] not in roots:
        return  # The caller has chosen a part of the page.
    main_length, is_in_own = 0.0, any(box.tag == "article" for box in chain)
    for inner, outer in pairwise(chain[:-1]):
        if not main_length and name_of(inner).roles & MAIN:
            main_length = _length(inner)
        is_in_own &= inner.tag != "article"
        # What stands right beside the headline is its text, however it is named.
        for box in () if is_in_own or inner is headline else outer:
            if len(box) and box is not inner and box not in found and _is_frame(box, main_length):
                yield box


def _is_mostly_links(box: _Element) -> bool:
    length: float = _length(box)
    links: float = _count_links(box)
    return length < links * (_PER_LINK_IF_SHORT if length < _SHORT else _PER_LINK)


def _is_frame(box: _Element, main_length: float) -> bool:
    name = name_of(box)
    roles = name.roles
    if box.tag in ("p", "table", "pre"):
        return False
    if roles & _MAY_BE_OUTSIDE or box.get(b"role") == "tablist":
        return False
    if main_length > _MIN_MAIN and 2 * _length(box) < main_length:
        return not _may_hold_notes(box)
    # A manual names its sections for their subjects.
    if "section" in name.words or BODY_WORDS.intersection(name.words):
        return False
    if roles & (CONSENT | OVERLAY) and next(box.iter("button"), None) is not None:
        return next(box.iter("pre", "article", "main"), None) is None
    return bool(roles & (FOOTER | LANDMARK | MENU) and _is_mostly_links(box))
