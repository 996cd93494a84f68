"""The links that sites add to headings: permalinks, and links to an editor."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element


_PERMALINK_CLASS = re.compile(r"headerlink|permalink|hash-link|anchor")
_PERMALINK_TEXT = re.compile(r"(?:perma(?:nent )?|direct )?link\b.*|anchor|section titled .*", re.I)
_PERMALINK_SIGNS = frozenset({"¶", "§", "#", "🔗"})


def is_permalink(link: _Element, text: str, heading: _Element | None) -> bool:
    """Tell whether a link with a fragment is the sign by which a section links to itself."""
    if heading is None and text not in _PERMALINK_SIGNS:
        return False
    classed = bool(_PERMALINK_CLASS.search(link.get("class", "").lower()))
    if heading is None:
        return classed
    if not any(map(str.isalnum, text)):
        return 0 < len(text) <= 2 or classed
    beside_title = (heading.text or "").strip() or (link.tail or "").strip()
    return classed and bool(beside_title and _PERMALINK_TEXT.fullmatch(text))


def links_to_itself(href: str, link: _Element, heading: _Element) -> bool:
    """Tell whether a link around a heading's words leads only to that heading or the contents."""
    if href[0] != "#":
        return False
    parent = heading.getparent()
    ids = (heading.get("id"), link.get("id"), None if parent is None else parent.get("id"))
    return href[1:] in ids or "toc-backref" in link.get("class", "")
