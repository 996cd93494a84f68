"""The second look at a page: each passage's first score, set among those of its surroundings.

A passage's *mass* is its size times its first chance of being content.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import exp
from operator import mul
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ...hints.roles.parts import MAIN, POST, RELATED, REVIEWS, TEASER
from ...model.blocks import Code, Prose
from .forest import Columns, FeatureTable
from .ruled_out import rule_out

if TYPE_CHECKING:
    from collections.abc import Hashable

    from ...model.blocks import PageBlock
    from ...model.reasons import Reason
    from .lexicon import Kinds, Lexicon
    from .outline import Outline
    from .passages import Box

_Key = TypeVar("_Key", bound="Hashable")

#: The score of what the markup has ruled out, and the one below which the trees are not asked.
_RULED_OUT, _HOPELESS = -9.0, -3.5
#: Markup with a lower score than this makes it pointless to read the text.
_PAST_HELP = -5.0
#: Training reads these and no others, and stores the list with the weights.
FEATURES = (
    "article", "documentation", "forum", "listing", "product", "service",
    "page mass", "page chance", "page score", "page in body", "page prose", "headline support",
    "section chance", "section prose", "section length", "mass before section",
    "mass after section", "in main", "mass shared with headline",
    "group mass", "group direct mass", "record set share", "record size",
    "template count", "template chance", "template mass",
    "score", "score above page", "text score", "size", "linked", "copies", "score before",
    "score after", "size from headline", "offset from body", "style", "item",
)  # fmt: skip


class Features(NamedTuple):
    kinds: Kinds
    ruled_out: dict[int, Reason]
    #: The numbers of the passages that the tables describe.
    doubtful: list[int]
    tables: list[FeatureTable]


def chance(score: float) -> float:
    """Turn log-odds into a probability."""
    return 1 / (1 + exp(-score)) if score > -30 else 0.0


def read_features(outline: Outline, lexicon: Lexicon) -> Features:
    kinds = lexicon.kinds(outline)
    ruled_out = rule_out(outline, kinds)
    first = _FirstScores(outline, lexicon, ruled_out)
    tables = [first.page(kinds), first.sections(), first.groups(), first.templates(), first.own()]
    return Features(kinds, ruled_out, first.doubtful, tables)


class _FirstScores:
    """The lexicon's scores for a page's passages. Each public method gives a table of features."""

    def __init__(self, outline: Outline, lexicon: Lexicon, ruled_out: dict[int, Reason]) -> None:
        self.outline = outline
        passages = outline.passages
        # The one past the end is the neighbour of the last passage, and of the first.
        self.scores = scores = [_RULED_OUT] * (len(passages) + 1)
        self.text_scores = text_scores = [0.0] * len(passages)
        self.masses = masses = [0.0] * len(passages)
        numbers = [number for number in range(len(passages)) if number not in ruled_out]
        lexicon.score_boxes(outline)
        for number in numbers:
            passage = passages[number]
            score = lexicon.markup_score(passage)
            if score > _PAST_HELP:
                text_scores[number] = lexicon.text_score(passage)
            scores[number] = score = score + text_scores[number]
            masses[number] = passage.size * chance(score)
        self.mass_before = list(accumulate(masses, initial=0.0))
        self.mass = self.mass_before[-1] + 1e-9
        self.mean_score = sum(map(mul, masses, scores)) / self.mass
        floor = _HOPELESS + min(self.mean_score, 0)
        self.doubtful = [number for number in numbers if scores[number] > floor] or numbers
        self.passages = [passages[number] for number in self.doubtful]
        #: A group is the smallest box that a passage shares with another.
        self.group_boxes, self.group_rows = _distinct([p.box.widened() for p in self.passages])
        #: The mass of the prose that is directly in each group.
        self.direct = direct = [0.0] * len(self.group_boxes)
        for number, passage, row in zip(self.doubtful, self.passages, self.group_rows, strict=True):
            direct[row] += masses[number] * (1 - passage.linked / passage.size)
        #: The group with the most of that.
        self.body = self.group_boxes[direct.index(max(direct))]

    def page(self, kinds: Kinds) -> FeatureTable:
        outline, mass = self.outline, self.mass
        values = kinds._asdict() | {
            "page mass": mass,
            "page chance": mass / outline.size_before[-1],
            "page score": self.mean_score,
            "page in body": max(self.direct) / mass,
            "page prose": outline.prose_before[-1] / outline.size_before[-1],
            "headline support": outline.headline_support,
        }
        return FeatureTable(
            {name: [value] for name, value in values.items()}, [0] * len(self.doubtful)
        )

    def sections(self) -> FeatureTable:
        """A section is the largest box around a passage that has at most half of the mass."""
        outline, mass, before = self.outline, self.mass, self.mass_before
        found: list[Box] = []
        rows = []
        end = 0
        for number, passage in zip(self.doubtful, self.passages, strict=True):
            if number >= end:
                box = passage.box
                while (outer := box.parent) and 2 * (
                    before[outer.end] - before[outer.start]
                ) <= mass:
                    box = outer
                found.append(box)
                # Loose text in a large box must not take in the boxes after it.
                end = box.end if 2 * self._mass_of(box) <= mass else number + 1
            rows.append(len(found) - 1)
        around_headline = _boxes_around(outline.passages[outline.headline or 0].box)
        main = next((b for b in _boxes_around(self.body) if b.name.roles & MAIN), None)
        shared = [self._smallest_with(box.start, around_headline) for box in found]
        columns: Columns = {
            "section chance": [self._mass_of(box) / outline.size_of(box) for box in found],
            "section prose": [outline.prose_of(box) / outline.size_of(box) for box in found],
            "section length": [box.end - box.start for box in found],
            "mass before section": [before[box.start] / mass for box in found],
            "mass after section": [1 - before[box.end] / mass for box in found],
            "in main": [2 * main.holds(box.start) - 1 if main else 0 for box in found],
            "mass shared with headline": [self._mass_of(box) / mass for box in shared],
        }
        return FeatureTable(columns, rows)

    def groups(self) -> FeatureTable:
        outline, boxes = self.outline, self.group_boxes
        shares, sizes = [0.0] * len(outline.passages), [0.0] * len(outline.passages)
        for records in outline.record_sets:
            start, end, size = records[0].start, records[-1].end, outline.size_of_set(records)
            shares[start:end] = [size / outline.size_before[-1]] * (end - start)
            sizes[start:end] = [size / len(records)] * (end - start)
        columns: Columns = {
            "group mass": [self._mass_of(box) / self.mass for box in boxes],
            "group direct mass": [mass / self.mass for mass in self.direct],
            "record set share": [shares[box.start] for box in boxes],
            "record size": [sizes[box.start] for box in boxes],
        }
        return FeatureTable(columns, self.group_rows)

    def templates(self) -> FeatureTable:
        """How the passages fare that have the same name, in a box with the same name."""
        templates, rows = _distinct([passage.template for passage in self.passages])
        counts, sizes, masses = [0] * len(templates), [0] * len(templates), [0.0] * len(templates)
        for number, passage, row in zip(self.doubtful, self.passages, rows, strict=True):
            counts[row] += 1
            sizes[row] += passage.size
            masses[row] += self.masses[number]
        columns: Columns = {
            "template count": counts,
            "template chance": [mass / size for mass, size in zip(masses, sizes, strict=True)],
            "template mass": [mass / self.mass for mass in masses],
        }
        return FeatureTable(columns, rows)

    def own(self) -> FeatureTable:
        passages, numbers, scores, mean = self.passages, self.doubtful, self.scores, self.mean_score
        texts = [passage.text for passage in passages]
        copies = Counter(texts)
        first = dict(zip(reversed(texts), reversed(numbers), strict=True))
        size = self.outline.size_before
        at_headline = size[self.outline.headline or 0]
        start, last = self.body.start, self.body.end - 1
        columns: Columns = {
            "score": [scores[n] for n in numbers],
            "score above page": [scores[n] - mean for n in numbers],
            "text score": [self.text_scores[n] for n in numbers],
            "size": [p.size / len(p.blocks) for p in passages],
            "linked": [p.linked / p.size for p in passages],
            "copies": [
                copies[t] if first[t] == n else -copies[t]
                for n, t in zip(numbers, texts, strict=True)
            ],
            "score before": [scores[n - 1] for n in numbers],
            "score after": [scores[n + 1] for n in numbers],
            "size from headline": [size[n] - at_headline for n in numbers],
            "offset from body": [
                n - start if n < start else n - last if n > last else 0 for n in numbers
            ],
            "style": [_style_of(p.blocks[0]) for p in passages],
            "item": [p.box.roles & (POST | RELATED | REVIEWS | TEASER) for p in passages],
        }
        return FeatureTable(columns, range(len(numbers)))

    def _mass_of(self, box: Box) -> float:
        return self.mass_before[box.end] - self.mass_before[box.start]

    @staticmethod
    def _smallest_with(number: int, nested: list[Box]) -> Box:
        return nested[bisect_left(nested, True, key=lambda box: box.start <= number < box.end)]


def _style_of(block: PageBlock) -> int:
    return block.runs[0].style if isinstance(block, Prose) else -1 - isinstance(block, Code)


def _boxes_around(box: Box) -> list[Box]:
    boxes = [box]
    while outer := boxes[-1].parent:
        boxes.append(outer)
    return boxes


def _distinct(keys: list[_Key]) -> tuple[list[_Key], list[int]]:
    """Return the distinct keys, and the place of each key among those."""
    places: dict[_Key, int] = {}
    rows = [places.setdefault(key, len(places)) for key in keys]
    return list(places), rows
