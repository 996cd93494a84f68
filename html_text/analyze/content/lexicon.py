"""The first look at a page: linear models over the words in its markup and in its text."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..short_texts import words

if TYPE_CHECKING:
    from ...hints.names import Name
    from .outline import Box, Outline, Passage

#: How much of a passage is read. Its start tells most about it.
_OPENING = 64
#: The size of a button's or a field's label.
_LABEL = 30
_MAX_LABELS = 100
_SAME_SIGNS = {"。": ".", "।": ".", "！": "!", "？": "?", "：": ":", "」": "”"}
_ZEROS = repeat(0.0)

#: A passage's size and links in coarse steps, what is before it, its tag, and its last sign.
Shape: TypeAlias = tuple[int, int, bool, str, str]


class Kinds(NamedTuple):
    """The log-odds that a page is of each kind."""

    article: float
    documentation: float
    forum: float
    listing: float
    product: float
    service: float


@dataclass(frozen=True, slots=True, eq=False)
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
        scores: dict[Box | None, float] = {outline.page: 0.0}
        for box in outline.boxes.values():
            scores[box] = scores[box.parent] + box.weight * _name_score(self, box.name)
        return scores

    def shape_score(self, passage: Passage) -> float:
        return _shape_score(self, shape_of(passage))

    def text_score(self, passage: Passage) -> float:
        opening = text_words(passage)
        return sum(map(self.text.get, opening, _ZEROS)) / sqrt(len(opening) or 1)


@lru_cache(maxsize=16_384)
def _name_score(lexicon: Lexicon, name: Name) -> float:
    weight = lexicon.markup.get
    score = sum(map(weight, name.words, _ZEROS)) / sqrt(len(name.words))
    return score + sum(map(weight, name.role_words, _ZEROS))


@lru_cache(maxsize=4_096)
def _shape_score(lexicon: Lexicon, shape: Shape) -> float:
    return sum(map(lexicon.markup.get, shape_words(shape), _ZEROS))


def text_words(passage: Passage) -> list[str]:
    return passage.text[:_OPENING].lower().split()


def shape_of(passage: Passage) -> Shape:
    size, last = passage.size, passage.text[-1]
    return (
        (size // len(passage.blocks)).bit_length(),
        3 * passage.linked // size,
        passage.follows_picture,
        passage.box.name.tag,
        "a" if last.isalpha() else last,
    )


def shape_words(shape: Shape) -> tuple[str, str, str]:
    size, linked, follows_picture, tag, last = shape
    return f"#{size}:{linked}", "=^"[follows_picture] + tag, "$" + _SAME_SIGNS.get(last, last)


def page_words(outline: Outline) -> set[str]:
    """Return the words that tell what kind of page this is: names, labels, title and address."""
    labels = [passage.text for passage in outline.passages if passage.size < _LABEL]
    clues = set(" ".join(labels[:_MAX_LABELS]).upper().split())  # Names are in lower case.
    clues.update(*[name.words for name in {box.name for box in outline.boxes.values()}])
    clues.update(["/" + word for word in words(f"{outline.address} {outline.title}")])
    clues.add("~" + outline.declared_kind)
    return clues
