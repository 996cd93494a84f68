"""The second look at a page: each passage's first score, set among those of its surroundings.

A passage's *mass* is its size times its first chance of being content.
"""

from __future__ import annotations

from collections import Counter
from itertools import accumulate
from math import exp
from operator import mul
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...hints.roles.parts import ASIDE, CAPTION, COMMENTS, FOOTER, POST, RELATED, REVIEWS, TEASER
from ...model.blocks import Code, Prose
from .ruled_out import rule_out

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.reasons import Reason
    from .lexicon import Kinds, Lexicon
    from .outline import Box, Outline

Columns: TypeAlias = "dict[str, Sequence[float]]"

#: The score of what the markup has ruled out, and the one below which the trees are not asked.
_RULED_OUT, _HOPELESS = -9.0, -3.5
_WINDOW = 5
#: Training reads these and no others, and stores the list with the weights.
FEATURES = (
    "score", "score above page", "text score", "box score", "size", "linked", "copies", "style",
    "set apart", "item", "score before", "score after", "chance ahead", "mass before",
    "template count", "template chance", "group prose", "group mass", "headline size between",
    "headline common mass", "body offset", "body steps", "body common mass", "article",
    "documentation", "forum", "listing", "product", "service", "page mass", "page chance",
    "page score", "page in body", "headline support",
)  # fmt: skip


class Features(NamedTuple):
    kinds: Kinds
    ruled_out: dict[int, Reason]
    #: The numbers of the passages that have a row in the columns.
    doubtful: list[int]
    page: dict[str, float]
    columns: Columns


def chance(score: float) -> float:
    """Turn log-odds into a probability."""
    return 1 / (1 + exp(-score)) if score > -30 else 0.0


def read_features(outline: Outline, lexicon: Lexicon) -> Features:
    kinds = lexicon.kinds(outline)
    ruled_out = rule_out(outline, kinds)
    numbers = [number for number in range(len(outline.passages)) if number not in ruled_out]
    first = _FirstScores(outline, lexicon, numbers)
    columns = first.own() | first.neighbours() | first.templates() | first.groups()
    columns |= first.from_headline() | first.from_body()
    return Features(kinds, ruled_out, first.rows, kinds._asdict() | first.page(), columns)


class _FirstScores:
    """The first scores of a page's passages. Each method gives a family of features."""

    def __init__(self, outline: Outline, lexicon: Lexicon, numbers: list[int]) -> None:
        self.outline = outline
        passages = outline.passages
        self.box_scores = box_scores = lexicon.box_scores(outline)
        self.scores = scores = [_RULED_OUT] * len(passages)
        self.text_scores = [0.0] * len(passages)
        self.masses = [0.0] * len(passages)
        for number in numbers:
            passage = passages[number]
            text_score = self.text_scores[number] = lexicon.text_score(passage)
            scores[number] = box_scores[passage.box] + lexicon.shape_score(passage) + text_score
            self.masses[number] = passage.size * chance(scores[number])
        self.mass_before = list(accumulate(self.masses, initial=0.0))
        self.mass = self.mass_before[-1] + 1e-9
        self.mean_score = sum(map(mul, self.masses, scores)) / self.mass
        floor = _HOPELESS + min(self.mean_score, 0)
        self.rows = [number for number in numbers if scores[number] > floor]
        self.passages = [passages[number] for number in self.rows]
        #: The smallest box that each passage shares with another.
        self.group_of = [passage.box.widened() for passage in self.passages]
        #: The mass of the prose that is directly in each such box.
        self.direct = dict.fromkeys(self.group_of, 0.0)
        for number, passage, group in zip(self.rows, self.passages, self.group_of, strict=True):
            self.direct[group] += self.masses[number] * (1 - passage.linked / passage.size)

    def page(self) -> dict[str, float]:
        outline, mass = self.outline, self.mass
        return {
            "page mass": mass,
            "page chance": mass / outline.size_before[-1],
            "page score": self.mean_score,
            "page in body": max(self.direct.values(), default=0) / mass,
            "headline support": outline.headline_support,
        }

    def own(self) -> Columns:
        passages, rows, scores, mean = self.passages, self.rows, self.scores, self.mean_score
        texts = [passage.text for passage in passages]
        copies = Counter(texts)
        first = dict(zip(reversed(texts), reversed(rows), strict=True))
        firsts = [passage.blocks[0] for passage in passages]
        roles = [passage.box.roles for passage in passages]
        return {
            "score": [scores[n] for n in rows],
            "score above page": [scores[n] - mean for n in rows],
            "text score": [self.text_scores[n] for n in rows],
            "box score": [self.box_scores[p.box] for p in passages],
            "size": [p.size / len(p.blocks) for p in passages],
            "linked": [p.linked / p.size for p in passages],
            "copies": [
                copies[t] * (1 if first[t] == n else -1) for n, t in zip(rows, texts, strict=True)
            ],
            "style": [
                b.runs[0].style if isinstance(b, Prose) else -1 - isinstance(b, Code)
                for b in firsts
            ],
            "set apart": [each & (ASIDE | CAPTION | COMMENTS | FOOTER) for each in roles],
            "item": [each & (POST | RELATED | REVIEWS | TEASER) for each in roles],
        }

    def neighbours(self) -> Columns:
        rows = self.rows
        scores = [*self.scores, _RULED_OUT]
        mass = self.mass_before + self.mass_before[-1:] * _WINDOW
        size = self.outline.size_before + self.outline.size_before[-1:] * _WINDOW
        return {
            "score before": [scores[n - 1] for n in rows],
            "score after": [scores[n + 1] for n in rows],
            "chance ahead": [
                (mass[n + 1 + _WINDOW] - mass[n + 1]) / (size[n + 1 + _WINDOW] - size[n + 1] + 1)
                for n in rows
            ],
            "mass before": [mass[n] / self.mass for n in rows],
        }

    def templates(self) -> Columns:
        """How the passages fare that have the same name, in a box with the same name."""
        totals: dict[tuple[str, str], list[float]] = {}
        rows = []
        for number, passage in zip(self.rows, self.passages, strict=True):
            box = passage.box
            total = totals.setdefault((box.name.key, (box.parent or box).name.key), [0, 0, 0])
            total[0] += 1
            total[1] += passage.size
            total[2] += self.masses[number]
            rows.append(total)
        return {
            "template count": [count for count, _, _ in rows],
            "template chance": [mass / size for _, size, mass in rows],
        }

    def groups(self) -> Columns:
        size, prose = self.outline.size_before, self.outline.prose_before
        return {
            "group prose": [
                (prose[group.end] - prose[group.start]) / (size[group.end] - size[group.start])
                for group in self.group_of
            ],
            "group mass": [self.direct[group] / self.mass for group in self.group_of],
        }

    def from_headline(self) -> Columns:
        size, at = self.outline.size_before, self.outline.headline or 0
        return {
            "headline size between": [size[n] - size[at] for n in self.rows],
            "headline common mass": self._common_boxes(self.outline.passages[at].box)[1],
        }

    def from_body(self) -> Columns:
        """Where each passage lies from the box that directly holds the most mass."""
        body = max(self.direct, key=self.direct.__getitem__)
        start, last = body.start, body.end - 1
        steps, shares = self._common_boxes(body)
        return {
            "body offset": [
                n - start if n < start else n - last if n > last else 0 for n in self.rows
            ],
            "body steps": steps,
            "body common mass": shares,
        }

    def _common_boxes(self, anchor: Box) -> tuple[list[int], list[float]]:
        """Return how far up from `anchor` a box holds each passage, and that box's mass."""
        count = len(self.masses)
        steps, shares = [0] * count, [0.0] * count
        start = end = anchor.start
        box: Box | None = anchor
        step = 0
        while box:
            if box.end - box.start > end - start:
                share = (self.mass_before[box.end] - self.mass_before[box.start]) / self.mass
                for low, high in ((box.start, start), (end, box.end)):
                    steps[low:high] = [step] * (high - low)
                    shares[low:high] = [share] * (high - low)
                start, end, step = box.start, box.end, step + 1
            box = box.parent
        return [steps[n] for n in self.rows], [shares[n] for n in self.rows]
