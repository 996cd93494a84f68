"""The first look at a page: linear models over the words in its markup and in its text."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import repeat
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from .head import words

if TYPE_CHECKING:
    from .names import Name
    from .outline import Box, Outline, Passage

#: How much of a passage is read. Its start tells most about it.
_OPENING = 100
#: The size of a button's or a field's label.
_LABEL = 30
_MAX_LABELS = 300
_SAME_SIGNS = {"。": ".", "।": ".", "！": "!", "？": "?", "：": ":", "」": "”"}


class Kinds(NamedTuple):
    """The log-odds that a page is of each kind."""

    article: float
    documentation: float
    forum: float
    listing: float
    product: float
    service: float


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Log-odds. A word's weight is divided by the root of the number of words that it is among."""

    #: For the words of boxes' names, and for the shapes of passages.
    markup: dict[str, float]
    text: dict[str, float]
    #: A weight for each of the `Kinds`.
    page: dict[str, list[float]]
    page_bias: list[float]

    def kinds(self, outline: Outline) -> Kinds:
        clues = page_words(outline)
        weights = filter(None, map(self.page.get, clues))
        scale = sqrt(len(clues))
        bias = (scale * each for each in self.page_bias)
        return Kinds(*(sum(column) / scale for column in zip(bias, *weights, strict=True)))

    def box_scores(self, outline: Outline) -> dict[Box | None, float]:
        """Return what the names of each box and of those around it add up to."""
        by_name: dict[Name, float] = {}
        scores: dict[Box | None, float] = {outline.page: 0.0}
        for box in outline.boxes.values():
            if (score := by_name.get(box.name)) is None:
                score = by_name[box.name] = self._name_score(box.name)
            scores[box] = scores[box.parent] + box.say * score
        return scores

    def shape_score(self, passage: Passage) -> float:
        return sum(map(self.markup.get, shape_words(passage), repeat(0.0)))

    def text_score(self, passage: Passage) -> float:
        opening = text_words(passage)
        return sum(map(self.text.get, opening, repeat(0.0))) / sqrt(len(opening) or 1)

    def _name_score(self, name: Name) -> float:
        weight, zero = self.markup.get, repeat(0.0)
        score = sum(map(weight, name.words, zero)) / sqrt(len(name.words))
        return score + sum(map(weight, name.role_words, zero)) if name.roles else score


def text_words(passage: Passage) -> list[str]:
    return passage.text[:_OPENING].lower().split()


def shape_words(passage: Passage) -> tuple[str, str, str]:
    """Return a word for a passage's size and links, one for its tag, and one for its last sign."""
    size, last = passage.size, passage.text[-1]
    return (
        f"#{(size // len(passage.blocks)).bit_length()}:{3 * passage.linked // size}",
        ("^" if passage.follows_picture else "=") + passage.box.name.tag,
        "$a" if last.isalpha() else "$" + _SAME_SIGNS.get(last, last),
    )


def page_words(outline: Outline) -> set[str]:
    """Return the words that tell what kind of page this is: names, labels, title and address."""
    head = outline.head
    labels = [passage.text for passage in outline.passages if passage.size < _LABEL]
    clues = set(" ".join(labels[:_MAX_LABELS]).upper().split())  # Names are in lower case.
    clues.update(*[name.words for name in {box.name for box in outline.boxes.values()}])
    clues.update(["/" + word for word in words(f"{head.address} {head.title}")], ["~" + head.type])
    return clues
