"""A page as the search for posts reads it: a flat list of lines, and the boxes around them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from typing import TYPE_CHECKING

from ...lazy import cached_property
from ...model.blocks import Prose, heading_level
from .boxes import boxes_around
from .clues import add_clues
from .lines import SHORT, SheetLine, lines_of

if TYPE_CHECKING:
    from ...model.page import Page
    from .boxes import SheetBox

#: How much of a link's text counts as writing. Some messages are only a link.
_LINK_WEIGHT = 0.2
#: A line counts as this many characters at most, so that no one line outweighs a thread.
_MAX_WEIGHT = 600
#: A shorter line that ends no sentence is more often a label than a message.
_MAX_LABEL = 30
_MAX_COUNTER = 16
_NUMBER = "0123456789,"
#: A line of a profile, as in "Location: Oban".
_is_field = re.compile(r"[^\W\d][\w ]{1,20}:\s(?!https?:)").match


class Sheet:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = lines = lines_of(page.blocks)
        by_element = boxes_around([line.block.element for line in lines], page.roots)
        #: Outer boxes before inner ones, and otherwise in the page's order.
        self.boxes = list(by_element.values())
        #: The innermost box around each line.
        self.box_of = [by_element[line.block.element] for line in lines]
        add_clues(lines, self.box_of)

    @cached_property
    def copies(self) -> Counter[str]:
        """How many lines have each text. Counters such as "2 likes" and "3 likes" are the same."""
        copies = Counter([line.text for line in self.lines])
        shapes = {text: text.strip(_NUMBER) for text in copies if len(text) < _MAX_COUNTER}
        totals: Counter[str] = Counter()
        for text, shape in shapes.items():
            totals[shape] += copies[text]
        for text, shape in shapes.items():
            copies[text] = totals[shape] if shape else copies[text]
        return copies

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
        if line.text[-1:] not in ".!?。" and size < SHORT:
            if size < _MAX_LABEL * (1 + line.text.count("\n")) or _is_field(line.text):
                return (size - linked * (1 - _LINK_WEIGHT)) * _LINK_WEIGHT
        return min(size - linked * (1 - _LINK_WEIGHT), _MAX_WEIGHT)
