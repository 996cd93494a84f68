"""The elements around a page's lines, and what two of them from one template have in common."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from string import digits
from typing import TYPE_CHECKING

from ...hints.roles.parts import ASIDE, COMMENTS, LANDMARK, RELATED, REVIEWS
from ...model.regions import Region, regions_around

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

_NUMBER = re.compile(r"\d[\da-f-]*")
_MAX_CLASSES = 6
_MAX_ATTRIBUTE = 200
_MAX_CLIMB = 16
#: A box with this share of the lines is no side column, whatever it is called.
_NEARLY_ALL = 0.85


@dataclass(slots=True, eq=False)
class SheetBox(Region):
    """An element that holds the lines from `start` up to `end`."""

    element: _Element | None = None
    depth: int = 0
    #: Its roles and those of the boxes around it.
    roles: int = 0

    def get(self, attribute: str) -> str:
        return "" if self.element is None else self.element.get(attribute, "")

    def outwards(self) -> Iterator[SheetBox]:
        """Yield this box and a bounded number of those around it."""
        box: SheetBox | None = self
        for _ in range(_MAX_CLIMB):
            if box is None:
                return
            yield box
            box = box.parent

    def roles_within(self, outer: SheetBox) -> int:
        """Return the roles of this box and of those between it and `outer`."""
        roles = 0
        for box in self.outwards():
            if box.depth <= outer.depth:
                break
            roles |= box.name.roles
        return roles


def boxes_around(
    elements: list[_Element], roots: list[_Element]
) -> dict[_Element | None, SheetBox]:
    """Make a box of each line's element and of those around it, outer ones first."""
    boxes = regions_around(elements, roots, SheetBox)
    most = _NEARLY_ALL * len(elements)
    for element, box in boxes.items():
        box.element = element
        if parent := box.parent:
            box.depth, box.roles = parent.depth + 1, parent.roles | box.name.roles
            if box.end - box.start > most:
                box.roles &= ~(ASIDE | LANDMARK | RELATED)
                if box.name.tag in ("html", "body"):  # As in "comments-open".
                    box.roles &= ~(COMMENTS | REVIEWS)
    return boxes


def traits(box: SheetBox) -> tuple[str, ...]:
    """Return what a box may share with the same box of another post."""
    element = box.element
    if element is None:
        return ()
    get = element.get
    return _traits(
        box.name.tag,
        get(b"class", "")[:_MAX_ATTRIBUTE],
        get(b"id", "")[:_MAX_ATTRIBUTE],
        get(b"itemprop") or get(b"slot") or get(b"data-testid") or get(b"data-role") or "",
    )


@lru_cache(maxsize=4_096)
def _traits(tag: str, classes: str, identifier: str, purpose: str) -> tuple[str, ...]:
    found = [f"{tag}.{name.rstrip(digits)}" for name in classes.split()[:_MAX_CLASSES]]
    if _NUMBER.search(identifier):
        found.append(f"{tag}#{_NUMBER.sub('', identifier)}")
    if purpose:
        found.append(f"@{purpose}")
    if tag == "article" or "-" in tag:
        found.append(tag)
    return tuple(dict.fromkeys(found))
