"""The passages that are kept, and the reason against each of the others."""

from __future__ import annotations

from itertools import accumulate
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
_SHARE_OF_F1: dict[Favor, float] = {"precision": 0.85, None: 0.5, "recall": 0.2}
#: On other pages than articles, such as lists of goods, the model is less sure of the content.
_LENIENCE = 0.85


class Choice:
    """It starts as the model's. Rules amend it through `keep`, `restore` and `leave_out`."""

    def __init__(self, outline: Outline, estimate: Estimate, favor: Favor) -> None:
        self.outline = outline
        self.passages = outline.passages
        self.kinds = estimate.kinds
        self.chances = chances = estimate.chances
        share = _SHARE_OF_F1[favor] * (1 if self.kinds.is_article else _LENIENCE)
        #: The chance from which the model keeps a passage.
        self.threshold = min(share * _expected_f1(chances, outline.sizes), max(chances))
        self._left_out: dict[int, Reason] = {
            number: "model" for number, chance in enumerate(chances) if chance < self.threshold
        }
        self._left_out.update(estimate.ruled_out)

    def leave_out(self, numbers: Iterable[int], reason: Reason) -> None:
        """Every rule that drops a passage does so here. The first rule's reason stands."""
        for number in numbers:
            if self.is_open(number):
                self._left_out[number] = reason

    def keep(self, numbers: Iterable[int]) -> None:
        """Keep those of some passages that only the model is against."""
        for number in numbers:
            if self.is_doubted(number):
                del self._left_out[number]

    def restore(self, numbers: Iterable[int]) -> None:
        """Keep some passages, whatever is against them."""
        for number in numbers:
            self._left_out.pop(number, None)

    def is_kept(self, number: int) -> bool:
        return number not in self._left_out

    def is_open(self, number: int) -> bool:
        """Tell whether no rule is against a passage."""
        return self._left_out.get(number, "model") == "model"

    def is_doubted(self, number: int) -> bool:
        """Tell whether only the model is against a passage."""
        return self._left_out.get(number) == "model"

    def reason_against(self, number: int) -> Reason | None:
        return self._left_out.get(number)

    def kept_numbers(self) -> list[int]:
        return [number for number in range(len(self.passages)) if number not in self._left_out]

    def kept_size(self, numbers: Iterable[int]) -> int:
        sizes = self.outline.sizes
        return sum([sizes[number] for number in numbers if number not in self._left_out])

    def kept_before(self) -> list[int]:
        """Return the running total of the kept text."""
        sizes = [0 if n in self._left_out else size for n, size in enumerate(self.outline.sizes)]
        return list(accumulate(sizes, initial=0))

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
