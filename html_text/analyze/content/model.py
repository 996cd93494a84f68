"""The trained model: each passage's chance of being content."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from .features import chance, read_features
from .forest import Forest
from .lexicon import Kinds, Lexicon

if TYPE_CHECKING:
    from .outline import Outline


class Estimate(NamedTuple):
    kinds: Kinds
    #: The numbers of the passages that the markup does not rule out.
    candidates: list[int]
    #: For every passage.
    chances: list[float]


@dataclass(frozen=True, slots=True)
class Model:
    lexicon: Lexicon
    forest: Forest

    @classmethod
    def from_weights(cls, weights: dict[str, Any]) -> Model:
        return cls(Lexicon(**weights["lexicon"]), Forest(**weights["forest"]))

    def estimate(self, outline: Outline) -> Estimate:
        features = read_features(outline, self.lexicon)
        chances = [0.0] * len(outline.passages)
        scores = self.forest.predict(features.page, features.columns)
        for number, score in zip(features.doubtful, scores, strict=True):
            chances[number] = chance(score)
        return Estimate(features.kinds, features.candidates, chances)


@cache
def shipped_model() -> Model:
    weights = files(__package__).joinpath("weights.json").read_bytes()
    return Model.from_weights(json.loads(weights))
