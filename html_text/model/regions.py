"""The elements around a page's blocks, each with the range of blocks that it holds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, TypeVar

from ..hints.names import Name, name_of, read_name

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lxml.etree import _Element


@dataclass(slots=True, eq=False)
class Region:
    """An element that holds the blocks from `start` up to `end`."""

    parent: Self | None
    name: Name
    start: int
    end: int = 0

    def holds(self, number: int) -> bool:
        return self.start <= number < self.end

    def widened(self, count: int = 1) -> Self:
        """Return the smallest region from this one outwards that holds more than `count`."""
        region = self
        while region.end - region.start <= count and region.parent:
            region = region.parent
        return region


_R = TypeVar("_R", bound=Region)


def regions_around(
    elements: Sequence[_Element], roots: Sequence[_Element], kind: type[_R]
) -> dict[_Element | None, _R]:
    """Make a region of each element and each ancestor up to `roots`, parents before children."""
    whole = kind(None, read_name("page"), 0)
    regions: dict[_Element | None, _R] = {None: whole}
    is_root = set(roots).__contains__
    for number, innermost in enumerate(elements):
        new: list[_Element] = []
        element: _Element | None = innermost
        while (region := regions.get(element)) is None and element is not None:
            new.append(element)
            element = None if is_root(element) else element.getparent()
        region = region or whole
        for element in reversed(new):
            region = regions[element] = kind(region, name_of(element), number)
        region.end = number + 1
    for region in reversed(regions.values()):
        if (parent := region.parent) and parent.end < region.end:
            parent.end = region.end
    return regions
