"""The passages that are kept: first by their chances, and then as the rules amend that."""

from __future__ import annotations

from operator import mul
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...model.blocks import PageBlock
    from ...model.reasons import Reason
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
        self.ruled_out = estimate.ruled_out
        share = _SHARE_OF_F1[favor] * (1 if self.kinds.article > _ARTICLE else _LENIENCE)
        self.threshold = share * _expected_f1(chances, outline.sizes)
        least = min(self.threshold, max(chances))
        self._left_out: dict[int, Reason] = {
            number: "model" for number, chance in enumerate(chances) if chance < least
        }
        self._left_out.update(self.ruled_out)

    def leave_out(self, numbers: Iterable[int], reason: Reason) -> None:
        """Every rule that drops a passage does so here."""
        self._left_out.update(dict.fromkeys(numbers, reason))

    def keep(self, numbers: Iterable[int]) -> None:
        """Keep those of some passages that the markup does not rule out."""
        self.restore([number for number in numbers if number not in self.ruled_out])

    def restore(self, numbers: Iterable[int]) -> None:
        """Keep some passages, whatever their markup says."""
        for number in numbers:
            self._left_out.pop(number, None)

    def is_kept(self, number: int) -> bool:
        return number not in self._left_out

    def kept_numbers(self) -> list[int]:
        return [number for number in range(len(self.passages)) if number not in self._left_out]

    def left_out(self) -> dict[PageBlock, Reason]:
        return {
            block: reason
            for number, reason in sorted(self._left_out.items())
            for block in self.passages[number].blocks
        }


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
