"""Boosted trees, evaluated all at once on big integers.

Each leaf of each tree is one bit. A feature's value rules out some leaves, and a binary search
finds the mask of those that remain. The masks of all features leave one leaf in each tree. The
leaves' values are small integers, so counting bits in a few more masks adds them up. The time
this takes grows with the number of features, and hardly at all with the number of trees.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate, repeat
from operator import add, and_, or_
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

#: A feature, a threshold, and three leaf numbers. A value up to the threshold leads to the leaves
#: from the first up to the second, and a greater one to those from the second up to the third.
Split: TypeAlias = tuple[str, float, int, int, int]
Columns: TypeAlias = "dict[str, Sequence[float]]"


class FeatureTable(NamedTuple):
    """Some features of some cases. Cases with the same values share a row, which saves time."""

    columns: Columns
    #: The row of each case.
    rows: Sequence[int]


class Forest:
    def __init__(
        self, splits: Sequence[Split], leaves: Sequence[int], step: float, base: float
    ) -> None:
        """A leaf is worth `step` times its number in `leaves`, and `base` is added to the sum."""
        self._step, self._base = step, base
        self._all = (1 << len(leaves)) - 1
        self._planes = [
            sum(1 << leaf for leaf, value in enumerate(leaves) if value >> bit & 1)
            for bit in range(max(leaves).bit_length())
        ]
        sides: dict[str, dict[float, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
        for feature, threshold, first, middle, end in splits:
            both = sides[feature][threshold]
            both[0] |= (1 << middle) - (1 << first)
            both[1] |= (1 << end) - (1 << middle)
        self._thresholds = {feature: sorted(found) for feature, found in sides.items()}
        self._masks = {
            feature: self._remaining([sides[feature][each] for each in thresholds])
            for feature, thresholds in self._thresholds.items()
        }

    def predict(self, tables: Iterable[FeatureTable]) -> list[float]:
        """Return the sum for each case, whose features are those of its row in each table."""
        # Chained maps, so that no step for a case or a feature runs in Python.
        remaining: Iterable[int] = repeat(self._all)
        for table in tables:
            of_rows: Iterable[int] = repeat(self._all, len(next(iter(table.columns.values()))))
            for feature, column in table.columns.items():
                if masks := self._masks.get(feature):
                    gaps = map(bisect_left, repeat(self._thresholds[feature]), column)
                    of_rows = map(and_, of_rows, map(masks.__getitem__, gaps))
            remaining = map(and_, remaining, map(list(of_rows).__getitem__, table.rows))
        leaves = list(remaining)
        sums = [0] * len(leaves)
        for plane in reversed(self._planes):
            counts = map(int.bit_count, map(and_, leaves, repeat(plane)))
            sums = list(map(add, map(add, sums, sums), counts))
        return [self._base + self._step * total for total in sums]

    def _remaining(self, sides: list[list[int]]) -> list[int]:
        """Return the leaves that remain for a value in each gap between a feature's thresholds."""
        too_low = accumulate([lower for lower, _ in sides], or_, initial=0)
        too_high = list(accumulate([upper for _, upper in reversed(sides)], or_, initial=0))
        return [self._all & ~(a | b) for a, b in zip(too_low, reversed(too_high), strict=True)]
