"""Finding the elements of several tags in one pass, since each pass reads the whole tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lxml.etree import _Element


def by_tag(root: _Element, *tags: str) -> dict[str, list[_Element]]:
    found: dict[Any, list[_Element]] = {tag: [] for tag in tags}
    for element in root.iter(tags):
        found[element.tag].append(element)
    return found
