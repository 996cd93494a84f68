"""CSS selectors."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from lxml import etree

if TYPE_CHECKING:
    from collections.abc import Iterable

#: Whether the choice of main content should keep less, or more.
Favor: TypeAlias = Literal["precision", "recall"] | None


@lru_cache(maxsize=256)
def to_xpath(selector: str) -> str:
    """Translate a selector, or say what is wrong with it."""
    from cssselect import HTMLTranslator, SelectorError

    try:
        expression = HTMLTranslator().css_to_xpath(selector)
        etree.Element("html").xpath(expression)
    except (SelectorError, etree.XPathError) as error:
        raise ValueError(f"bad CSS selector {selector!r}: {error}") from None
    return str(expression)


def matching(selector: str, roots: Iterable[etree._Element]) -> list[etree._Element]:
    """Return the elements that match under each root in turn, the root included."""
    if not isinstance(selector, str):
        raise TypeError(f"a CSS selector must be a str, not {type(selector).__name__}")
    to_xpath(selector)
    from .matcher import Matcher

    matcher = Matcher(selector)
    return [element for root in roots for element in matcher.under(root)]


def outermost(
    elements: list[etree._Element], but_not_in: list[etree._Element]
) -> list[etree._Element]:
    """Leave out the elements that are inside others, or inside one of `but_not_in`."""
    chosen = {*elements, *but_not_in}
    covered: dict[etree._Element, bool] = {}  # Whether an ancestor is chosen, or is in one that is.
    result = []
    for element in dict.fromkeys(elements):
        trail = []
        parent = element.getparent()
        while parent is not None and parent not in chosen and parent not in covered:
            trail.append(parent)
            parent = parent.getparent()
        inside = parent is not None and covered.get(parent, True)
        covered.update(dict.fromkeys(trail, inside))
        if not inside:
            result.append(element)
    return result
