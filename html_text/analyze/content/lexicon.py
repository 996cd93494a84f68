"""The first look at a page: linear models over the words in its markup and in its text."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from math import sqrt
from operator import countOf
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...hints.styles import CODE
from ...lazy import cached_property
from ..short_texts import words as words_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from ...hints.names import Name
    from .outline import Outline
    from .passages import Passage

#: How much of a passage is read. Its start tells most about it.
_OPENING = 64
#: The size of a button's or a field's label.
_LABEL = 30
_MAX_LABELS = 100
#: The log-odds above which a page is taken for a manual's. To miss one costs more than to err.
_MANUAL = -2.0
_CLEAR_LEAD = 3
_SAME_SIGNS = {"。": ".", "।": ".", "！": "!", "？": "?", "：": ":", "」": "”"}
_ZEROS = repeat(0.0)
#: What the weight of a page's trait is multiplied by. A word's is much smaller.
TRAIT_FACTOR = 0.1
_TELLING_METAS = ("description", "og:image", "article:published_time", "twitter:site", "author")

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

    @property
    def is_article(self) -> bool:
        return self.article > max(self.listing, self.product, self.service, self.forum)

    @property
    def is_product(self) -> bool:
        return self.product > max(self.article, self.listing, self.service, self.forum)

    @property
    def is_manual(self) -> bool:
        return self.documentation > max(_MANUAL, self.forum, self.listing, self.product)

    @property
    def is_surely_manual(self) -> bool:
        """Otherwise it may be a tutorial on a blog, or a product's data sheet."""
        return self.is_manual and self.documentation > max(self.article, self.product + _CLEAR_LEAD)


_NO_KINDS = [0.0] * len(Kinds._fields)


@dataclass(eq=False)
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
        scores = self.page_bias
        for words, factor in ((clues, 1 / sqrt(len(clues))), (page_traits(outline), TRAIT_FACTOR)):
            columns = zip(_NO_KINDS, *filter(None, map(self.page.get, words)), strict=True)
            scores = [s + factor * sum(each) for s, each in zip(scores, columns, strict=True)]
        return Kinds(*scores)

    def score_boxes(self, outline: Outline) -> None:
        """Give each box what its name and those around it add up to."""
        name_score = self._name_score
        for box in outline.boxes.values():
            box.score = (box.parent or box).score + box.weight * name_score(box.name)

    def markup_score(self, passage: Passage) -> float:
        """Return what a passage's shape and, once they are scored, its boxes add up to."""
        return passage.box.score + self._shape_score(shape_of(passage))

    def text_score(self, passage: Passage) -> float:
        opening = text_words(passage)
        return sum(map(self.text.get, opening, _ZEROS)) / sqrt(len(opening) or 1)

    @cached_property
    def _name_score(self) -> Callable[[Name], float]:
        weight = self.markup.get

        @lru_cache(maxsize=16_384)
        def score(name: Name) -> float:
            of_words = sum(map(weight, name.words, _ZEROS)) / sqrt(len(name.words))
            return of_words + sum(map(weight, name.role_words, _ZEROS))

        return score

    @cached_property
    def _shape_score(self) -> Callable[[Shape], float]:
        @lru_cache(maxsize=4_096)
        def score(shape: Shape) -> float:
            return sum(map(self.markup.get, shape_words(shape), _ZEROS))

        return score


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
    clues.update(["/" + word for word in words_of(outline.title_and_address)])
    return clues or {""}


def page_traits(outline: Outline) -> list[str]:
    """Return coarse facts about a page, which hold on sites whose names are all new."""
    passages, total = outline.passages, outline.size_before[-1]
    counts = {
        "code": countOf(outline.source.styles.values(), CODE),
        "listings": sum([not passage.is_prose for passage in passages]),
        "pictures": sum([passage.follows_picture for passage in passages]),
        "boxes": 4 * len(outline.boxes) // len(passages),
        "links": 16 * (total - outline.prose_before[-1]) // total,
        "records": 16 * max(map(outline.size_of_set, outline.record_sets), default=0) // total,
        "prices": sum([p.size < _LABEL and p.is_price for p in passages[:_MAX_LABELS]]),
    }
    traits = [f"!{name} {count.bit_length()}" for name, count in counts.items()]
    if declared := outline.declared:
        stated = [name for name in _TELLING_METAS if any(declared.addresses(name))]
        traits += [f"!{name}" for name in stated]
        traits += [f"!type {declared.kind}", f"!declares {len(stated)}"]
    return traits
