"""Which hidden elements are shown all the same."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from lxml import etree

from ..parse.tags import NOT_RENDERED
from .css import read_css

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page

#: Not shown unless a script opens them or scripts are off.
HIDDEN_TAGS = frozenset({"dialog", "noscript"})
_VISIBLE = re.compile(r"(?:^|;)\s*visibility\s*:\s*visible\b", re.I)
_REACT_STREAM_ID = re.compile(r"S:[0-9a-f]+")
# The panels of tabs and accordions, on pages that give them no roles.
_PANEL_CLASS = re.compile(
    r"(?<![a-z])(?:accordion|collapsible|faqs?|spoiler|tabs?)[-_]*(?:item[-_]*)?"
    r"(?:answer|body|content|pane)"
)
_OVERLAY = re.compile(r"dialog|modal|cookie|consent|popup|gdpr|template", re.I)
_NOTICE = re.compile(r"script|browser|\bjs\b", re.I)
_WRAPPER_TAGS = frozenset(
    {"article", "center", "div", "form", "main", "noscript", "section", "span", "table"}
)
#: Less than a sentence is no page's substance, and less than a paragraph seldom is.
_SENTENCE, _PARAGRAPH = 40, 300


def is_shown_anyway(element: etree._Element, page: Page) -> bool:
    """Tell whether a hidden element is one that a reader, or the page on loading, shows."""
    role = element.get(b"role")
    if element in page.revealed or element.tag in ("html", "body") or role == "tabpanel":
        return True
    if role == "region" and element.get("aria-labelledby"):  # An accordion's panel.
        return True
    if not (len(element) or element.text) or element.tag in ("svg", "script", "noscript"):
        return False
    if _PANEL_CLASS.search((element.get(b"class") or "").lower()):
        return True
    name = element.get(b"id")
    return bool(name and (_REACT_STREAM_ID.fullmatch(name) or name in page.controlled_ids))


def visible_inside(hidden: etree._Element, page: Page) -> Iterator[etree._Element]:
    """Yield the outermost elements that undo an ancestor's ``visibility:hidden``."""
    stack = [hidden]
    while stack:
        element = stack.pop()
        style = element.get(b"style", "")
        if element.tag in NOT_RENDERED or element.tag in HIDDEN_TAGS or element in page.overrides:
            continue
        if element.get(b"hidden") is None and not read_css(style).has_no_box:
            if element is not hidden and _VISIBLE.search(style):
                yield element
            else:
                stack.extend(element.iterchildren("*", reversed=True))


def possible_substance(hidden: list[etree._Element]) -> tuple[list[etree._Element], int]:
    """Return the hidden wrappers, and the most characters that they could show."""
    wrappers = [
        element
        for element in hidden
        if len(element)
        and (element.tag in _WRAPPER_TAGS or "-" in str(element.tag))
        and not _OVERLAY.search(" ".join(element.get(name, "") for name in ("role", "id", "class")))
    ]
    sizes = [len(etree.tostring(e, method="text", encoding=str, with_tail=False)) for e in wrappers]
    return wrappers, sum(sizes)


def is_notice(element: etree._Element, text: str) -> bool:
    """Tell whether a hidden element only asks the reader to turn scripts on."""
    return element.tag == "noscript" and len(text) < 2 * _PARAGRAPH and bool(_NOTICE.search(text))


def is_substance(hidden: int, shown: int) -> bool:
    """Tell whether so many hidden characters are what a page with so many shown is about."""
    return hidden >= max(_SENTENCE, 4 * shown) or hidden >= max(_PARAGRAPH, 2 * shown)
