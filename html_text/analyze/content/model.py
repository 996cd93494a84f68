"""The trained model: each passage's chance of being content."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from ...hints.roles.vocabulary import ROLE_NAMES
from .features import FEATURES, chance, read_features
from .forest import Forest
from .lexicon import Kinds, Lexicon

if TYPE_CHECKING:
    from ...model.reasons import Reason
    from .outline import Outline


class Estimate(NamedTuple):
    kinds: Kinds
    ruled_out: dict[int, Reason]
    #: For every passage.
    chances: list[float]


@dataclass(frozen=True, slots=True)
class Model:
    lexicon: Lexicon
    forest: Forest

    @classmethod
    def from_weights(cls, weights: dict[str, Any]) -> Model:
        """Refuse weights that were trained with other features or roles than the code has."""
        misfits = set(FEATURES).symmetric_difference(weights["features"])
        misfits.update(
            name for name, bit in weights["roles"].items() if ROLE_NAMES.get(bit) != name
        )
        if misfits:
            raise ValueError(
                f"The main-content weights do not fit the code's features or roles: "
                f"{', '.join(sorted(misfits))}. Train them again, as training/README.rst says."
            )
        return cls(Lexicon(**weights["lexicon"]), Forest(**weights["forest"]))

    def estimate(self, outline: Outline) -> Estimate:
        features = read_features(outline, self.lexicon)
        chances = [0.0] * len(outline.passages)
        scores = self.forest.predict(features.tables)
        for number, score in zip(features.doubtful, scores, strict=True):
            chances[number] = chance(score)
        return Estimate(features.kinds, features.ruled_out, chances)


@cache
def shipped_model() -> Model:
    weights = files(__package__).joinpath("weights.json").read_bytes()
    return Model.from_weights(json.loads(weights))
