"""The passages that are kept: first by their chances, and then as the rules amend that."""

from __future__ import annotations

from itertools import compress
from operator import mul
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...parse.selectors import Favor
    from .model import Estimate
    from .outline import Outline

#: To maximise F1, keep what has a chance above half of the F1 that can be expected.
_SHARE_OF_F1: dict[Favor, float] = {"precision": 0.85, None: 0.52, "recall": 0.2}
#: On other pages than articles, such as lists of goods, the model is less sure of the content.
_LENIENCE = 0.85
_ARTICLE = 0.5


class Choice:
    def __init__(self, outline: Outline, estimate: Estimate, favor: Favor) -> None:
        self.outline = outline
        self.passages = outline.passages
        self.kinds = estimate.kinds
        self.chances = chances = estimate.chances
        self.candidates = set(estimate.candidates)
        share = _SHARE_OF_F1[favor] * (1 if self.kinds.article > _ARTICLE else _LENIENCE)
        self.threshold = share * _expected_f1(chances, outline.sizes)
        least = min(self.threshold, max(chances))
        self.kept = [chance >= least for chance in chances]

    def keep(self, numbers: Iterable[int]) -> None:
        """Keep those of some passages that the markup does not rule out."""
        for number in self.candidates.intersection(numbers):
            self.kept[number] = True

    def kept_numbers(self) -> list[int]:
        return list(compress(range(len(self.kept)), self.kept))


def _expected_f1(chances: list[float], sizes: list[int]) -> float:
    """Return the best F1 that keeping the likeliest passages can be expected to give."""
    wanted = sum(map(mul, chances, sizes))
    best = hits = total = 0.0
    for chance, size in sorted(zip(chances, sizes, strict=True), reverse=True):
        if 2 * chance <= best:
            break
        hits += chance * size
        total += size
        best = 2 * hits / (total + wanted)
    return best
