"""Hidden wrappers that hold what a page has to say, and that its scripts would show."""

from __future__ import annotations

import re
from math import inf
from typing import TYPE_CHECKING

from lxml import etree

from ..hints.names import name_of
from ..hints.roles.parts import CONSENT, OVERLAY
from ..model.blocks import Prose
from .walk import walk

if TYPE_CHECKING:
    from ..model.blocks import PageBlock
    from ..model.page import Page
    from .survey import Survey

_NOTICE = re.compile(r"script|browser|\bjs\b", re.I)
_WRAPPER_TAGS = frozenset(
    {"article", "center", "div", "form", "main", "noscript", "section", "span", "table"}
)
#: Less than a sentence is no page's substance, and less than a paragraph seldom is.
_SENTENCE, _PARAGRAPH = 40, 300


def hidden_substance(page: Page, survey: Survey) -> list[etree._Element]:
    """Return the hidden wrappers that hold most of what the page has to say, if any do."""
    wrappers = list(filter(_may_wrap_page, _hidden_in(page))) if page.removed else []
    if not wrappers:
        return []
    at_most = sum(
        len(etree.tostring(wrapper, method="text", encoding=str, with_tail=False))
        for wrapper in wrappers
    )
    shown = _prose_length(page.blocks, enough=at_most)
    if not _is_substance(at_most, shown):
        return []
    lengths = {}
    for wrapper in wrappers:
        inside = _look_inside(wrapper, survey)
        if len(still_hidden := _hidden_in(inside)) == 1 and not inside.blocks:
            inside = _look_inside(still_hidden[0], survey)  # One wrapper inside another.
        if not _is_notice(wrapper, " ".join(block.text for block in inside.blocks)):
            lengths[wrapper] = _prose_length(inside.blocks)
    if not _is_substance(sum(lengths.values()), shown):
        return []
    largest = max(lengths.values())
    return [wrapper for wrapper, length in lengths.items() if 5 * length >= largest]


def _hidden_in(page: Page) -> list[etree._Element]:
    return [element for element, reason in page.removed.items() if reason == "hidden"]


def _may_wrap_page(element: etree._Element) -> bool:
    if not (len(element) and (element.tag in _WRAPPER_TAGS or "-" in str(element.tag))):
        return False
    name = name_of(element)
    return not (name.roles & (CONSENT | OVERLAY) or "template" in name.words)


def _look_inside(wrapper: etree._Element, survey: Survey) -> Page:
    survey.visibility.revealed.add(wrapper)
    inside = walk([wrapper], survey)
    survey.visibility.revealed.discard(wrapper)
    return inside


def _prose_length(blocks: list[PageBlock], enough: float = inf) -> int:
    """Count the characters outside links, since menus are no page's substance."""
    length = 0
    for block in blocks:
        if length >= enough:
            break
        if isinstance(block, Prose):
            for run in block.runs:
                if run.link is None:
                    length += len(run.text)
        else:
            length += len(block.text)
    return length


def _is_notice(element: etree._Element, text: str) -> bool:
    """Tell whether a hidden element only asks the reader to turn scripts on."""
    return element.tag == "noscript" and len(text) < 2 * _PARAGRAPH and bool(_NOTICE.search(text))


def _is_substance(hidden: int, shown: int) -> bool:
    """Tell whether so many hidden characters are what a page with so many shown is about."""
    return hidden >= max(_SENTENCE, 4 * shown) or hidden >= max(_PARAGRAPH, 2 * shown)
