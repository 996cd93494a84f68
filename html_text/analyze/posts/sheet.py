"""A page as the search for posts reads it: a flat list of lines, and the boxes around them."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS
from ...model.blocks import Prose, heading_level
from ...model.regions import Region, regions_around
from .clues import add_clues
from .lines import SHORT, SheetLine, lines_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from ...model.page import Page

#: How much of a link's text counts as writing. Some messages are only a link.
_LINK_WEIGHT = 0.2
#: A line counts as this many characters at most, so that no one line outweighs a thread.
_MAX_WEIGHT = 600
#: A shorter line that ends no sentence is more often a label than a message.
_MAX_LABEL = 30
_MAX_CLIMB = 16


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


class Sheet:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = lines = lines_of(page.blocks)
        by_element = regions_around([line.block.element for line in lines], page.roots, SheetBox)
        for element, box in by_element.items():
            box.element = element
            if parent := box.parent:
                box.depth, box.roles = parent.depth + 1, parent.roles | box.name.roles
                if box.name.tag in ("html", "body"):  # As in "comments-open".
                    box.roles &= ~COMMENTS
        #: Outer boxes before inner ones, and otherwise in the page's order.
        self.boxes = list(by_element.values())
        #: The innermost box around each line.
        self.box_of = [by_element[line.block.element] for line in lines]
        add_clues(lines, self.box_of)

    @cached_property
    def copies(self) -> Counter[str]:
        """How many lines have each text."""
        return Counter([line.text for line in self.lines])

    @cached_property
    def weights(self) -> list[float]:
        """How much each line looks like something that a user wrote, in characters."""
        return list(map(self._weight, self.lines))

    def writing(self, start: int, end: int) -> float:
        """Return the weight of some lines."""
        return self._weight_before[end] - self._weight_before[start]

    def headline_above(self, number: int) -> int:
        """Return the number of the last top-level heading before a line, or else 0."""
        return next(
            (n for n in reversed(range(number)) if heading_level(self.lines[n].block) == 1), 0
        )

    def boxes_in(self, start: int, end: int) -> list[SheetBox]:
        """Return the boxes that start on some lines."""
        starts = self._starts
        return self.boxes[bisect_left(starts, start) : bisect_left(starts, end)]

    @cached_property
    def _weight_before(self) -> list[float]:
        return list(accumulate(self.weights, initial=0.0))

    @cached_property
    def _starts(self) -> list[int]:
        return [box.start for box in self.boxes]

    def _weight(self, line: SheetLine) -> float:
        size = len(line.text)
        if size < SHORT and (line.name or line.date):
            return 0
        if size < SHORT and (copies := self.copies[line.text]) > 1:
            return 0 if size < _MAX_LABEL else size / copies**2
        if not isinstance(line.block, Prose):
            return min(size, _MAX_WEIGHT)
        linked = sum([len(run.text) for run in line.block.runs if run.link])
        if size < _MAX_LABEL and not linked and line.text[-1:] not in ".!?。":
            return size * _LINK_WEIGHT
        return min(size - linked * (1 - _LINK_WEIGHT), _MAX_WEIGHT)
