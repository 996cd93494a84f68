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
from .ruled_out import rule_out

if TYPE_CHECKING:
    from ...model.reasons import Reason
    from .outline import Outline

#: The trees need a kilobyte for each passage, so they are not asked about a longer page.
_MAX_PASSAGES = 10_000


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
        if len(outline.passages) > _MAX_PASSAGES:
            return self._first_estimate(outline)
        features = read_features(outline, self.lexicon)
        chances = [0.0] * len(outline.passages)
        scores = self.forest.predict(features.tables)
        for number, score in zip(features.doubtful, scores, strict=True):
            chances[number] = chance(score)
        return Estimate(features.kinds, features.ruled_out, chances)

    def _first_estimate(self, outline: Outline) -> Estimate:
        """Ask the lexicon alone."""
        lexicon = self.lexicon
        kinds = lexicon.kinds(outline)
        ruled_out = rule_out(outline, kinds)
        lexicon.score_boxes(outline)
        chances = [
            0.0 if number in ruled_out else chance(lexicon.markup_score(p) + lexicon.text_score(p))
            for number, p in enumerate(outline.passages)
        ]
        return Estimate(kinds, ruled_out, chances)


@cache
def shipped_model() -> Model:
    weights = files(__package__).joinpath("weights.json").read_bytes()
    return Model.from_weights(json.loads(weights))
