"""The elements around others."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from lxml.etree import _Element


def top_of(element: _Element) -> _Element:
    """Return the outermost ancestor, which for a detached element is not its document's root."""
    *_, top = element, *element.iterancestors()
    return top


def documents_of(elements: Iterable[_Element]) -> list[_Element]:
    return list(dict.fromkeys(element.getroottree().getroot() for element in elements))


def ancestors_of(elements: Iterable[_Element]) -> set[_Element]:
    """Return all ancestors of some elements, visiting each one once."""
    around = set()
    for element in elements:
        for ancestor in element.iterancestors():
            if ancestor in around:
                break
            around.add(ancestor)
    return around
