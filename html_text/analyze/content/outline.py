"""A page as the choice of content sees it: passages of text, and the boxes around them."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, CONSENT
from ...lazy import cached_property
from ...model.regions import regions_around
from ..short_texts import first, overlap
from .passages import BODY_WORDS, PARAGRAPH, Box, passages_of

if TYPE_CHECKING:
    from ...model.page import Page
    from ..declared import Declared
    from ..headline import Headline
    from .passages import Passage

#: Comments and a cookie notice are often longer than the text beside them.
_MAY_BE_LONG = COMMENTS | CONSENT
_MAX_WRAPPERS = 20
_MAX_TITLE = 300
#: How many characters a passage must share with the declared description to be taken for it.
_SAME_WORDING = 30
_SAME_HEADLINE = 0.6
_MIN_RECORDS = 3
#: A box with more passages than this, or more text, is a section and not a record.
_MAX_FIELDS, _MAX_RECORD_SIZE = 16, 400


class Outline:
    def __init__(self, page: Page, declared: Declared, headline: Headline) -> None:
        self.source = page
        self.passages = passages = passages_of(page.blocks)
        elements = [passage.blocks[0].element for passage in passages]
        #: Parents come before their children.
        self.boxes = boxes = regions_around(elements, page.roots, Box)
        self.page = boxes.pop(None)
        for passage, element in zip(passages, elements, strict=True):
            passage.box = boxes[element]
        self.sizes = [passage.size for passage in passages]
        #: Running totals: of all text, and of the text outside links.
        self.size_before = list(accumulate(self.sizes, initial=0))
        self.prose_before = list(accumulate([p.size - p.linked for p in passages], initial=0))
        #: What the page says of itself. A part of a page has no head.
        self.declared = declared if page.roots[:1] == [declared.root] else None
        #: The number of the passage that is the page's headline, and how sure that is.
        self.headline = self._find(headline)
        self.headline_support = headline.support
        #: The roles of the boxes that hold the headline, or most of the page.
        self.page_roles = 0
        #: The roles of all boxes.
        self.all_roles = 0
        self._finish_boxes()

    def size_of(self, box: Box) -> int:
        return self.size_before[box.end] - self.size_before[box.start]

    def size_of_set(self, records: list[Box]) -> int:
        return self.size_before[records[-1].end] - self.size_before[records[0].start]

    def prose_of(self, box: Box) -> int:
        return self.prose_before[box.end] - self.prose_before[box.start]

    @cached_property
    def title_and_address(self) -> str:
        if (declared := self.declared) is None:
            return ""
        names = (declared.title or "", first(declared.links("canonical")) or "")
        return " ".join(name[:_MAX_TITLE] for name in names).strip().lower()

    def is_described(self, passage: Passage) -> bool:
        """Tell whether a passage starts as the description that the page declares does."""
        texts = self.declared.meta("og:description", "description") if self.declared else ()
        start = passage.text[:_SAME_WORDING]
        return len(start) == _SAME_WORDING and any(text.startswith(start) for text in texts)

    @cached_property
    def record_sets(self) -> list[list[Box]]:
        """Each series of small boxes with like names, such as the cards in a catalogue."""
        series: dict[object, list[Box]] = {}
        for box in self.boxes.values():
            if 1 < box.end - box.start <= _MAX_FIELDS:
                # By the first word alone, since cards are often "card odd" and "card even".
                series.setdefault((box.parent, box.name.words[:2]), []).append(box)
        sets: list[list[Box]] = []
        for records in series.values():
            if len(records) >= _MIN_RECORDS and (not sets or sets[-1][-1].end <= records[0].start):
                if sum(map(self.size_of, records)) <= _MAX_RECORD_SIZE * len(records):
                    sets.append(records)
        return sets

    def _find(self, headline: Headline) -> int | None:
        """Find the headline's heading or, if that is hidden or in doubt, a line with its words."""
        heading = None if headline.element is None else self.boxes.get(headline.element)
        if heading and headline.support >= _SAME_HEADLINE:
            return heading.start
        title = headline.text or ""
        best, best_fit = heading.start if heading else None, _SAME_HEADLINE
        for number, passage in enumerate(self.passages[:best]):
            if 0 < passage.level < 3 or (passage.size < _MAX_TITLE and passage.text in title):
                is_title = passage.level > 0 or "title" in passage.box.name.words
                # A trail of breadcrumbs often ends with the same words.
                if is_title or (passage.text == title and not passage.blocks[0].path):
                    is_teaser = passage.is_links
                    fit = overlap(passage.text[:_MAX_TITLE], title) + (is_title - is_teaser) / 4
                    if fit > best_fit and passage.is_prose:
                        best, best_fit = number, fit
        return best

    def _is_beside_whole_text(self, box: Box) -> bool:
        """Tell whether a box stands outside one that holds the headline and a text of its own."""
        if self.headline is None or BODY_WORDS.intersection(box.name.words):
            return False
        text = self.passages[self.headline].box
        for _ in range(_MAX_WRAPPERS):
            if text.parent and not text.parent.holds(box.start):
                text = text.parent
        return self.prose_of(text) > 2 * PARAGRAPH and "header" not in text.name.key

    def _finish_boxes(self) -> None:
        """Hand roles down to inner boxes. The name of one that is the page itself says little."""
        prose_before = self.prose_before
        headline = -1 if self.headline is None else self.headline
        total = prose_before[-1] + 1
        for box in self.boxes.values():
            roles = box.name.roles
            self.all_roles |= roles
            prose = prose_before[box.end] - prose_before[box.start]
            if box.start <= headline < box.end:
                box.weight = 1 - prose / total
                self.page_roles |= roles
                roles = 0
            elif 2 * prose > total and prose > PARAGRAPH:
                if headline < 0 or total - prose < PARAGRAPH:
                    box.weight = 1 - prose / total
                if headline < 0:
                    self.page_roles |= roles
                if roles & ~_MAY_BE_LONG and not self._is_beside_whole_text(box):
                    roles &= _MAY_BE_LONG
            box.roles = roles | (box.parent or box).roles
