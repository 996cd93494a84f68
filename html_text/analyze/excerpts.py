"""Reading small parts of a page, in a time that does not grow with the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..hints.hidden import Visibility
from ..read import Survey, walk_from
from .by_tag import by_tag
from .short_texts import MAX_TEXT_LENGTH, tidy

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import PageBlock

_MAX_ELEMENTS = 200


class Excerpts:
    def __init__(self, root: _Element) -> None:
        self.root = root
        # Surveying the whole page would take longer than reading a part of it.
        self._survey = Survey([], {})
        found = by_tag(root, "style", "time")
        self._survey.visibility = Visibility([root], found["style"])
        #: The page's ``<time>`` elements.
        self.times = found["time"]

    def blocks_of(self, element: _Element) -> list[PageBlock]:
        """Return the blocks of a small element, or the first ones of a large one."""
        if len(element):
            self._survey.overrides.update(Survey([element], {}).overrides)
        return walk_from(element, _MAX_ELEMENTS, element, self._survey).blocks

    def text_of(self, element: _Element) -> str:
        return tidy(" ".join([block.text for block in self.blocks_of(element)])[:MAX_TEXT_LENGTH])

    def blocks_from(self, start: _Element, count: int) -> list[PageBlock]:
        """Return the blocks of `count` elements, from `start` on and past its end."""
        return walk_from(start, count, self.root, self._survey).blocks

    def is_hidden(self, element: _Element) -> bool:
        return any(map(self._survey.visibility.hides, (element, *element.iterancestors())))
