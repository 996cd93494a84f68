"""Fitting the trees with LightGBM, and writing them down for the library's `Forest`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import lightgbm
import numpy as np
from examples import Example, thinned

from html_text.analyze.content.features import FEATURES, read_features
from html_text.analyze.content.forest import Split
from html_text.analyze.content.lexicon import Lexicon

_TREES = 120
_PARAMETERS = {
    "objective": "cross_entropy",
    "num_leaves": 16,
    "learning_rate": 0.1,
    "feature_fraction_bynode": 0.2,
    "min_sum_hessian_in_leaf": 1,
    "lambda_l2": 3,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
#: Leaves' values are rounded to this many steps.
_STEPS = 63


def fit_forest(
    examples: list[Example], lexicons: Mapping[int, Lexicon], seed: int
) -> dict[str, Any]:
    """Return the names of the features, and the arguments of a `Forest`.

    `lexicons` has one for each fold that has not seen it, so that the trees learn how far to
    trust a lexicon on a site that is new to it.
    """
    tables, labels, weights = [], [], []
    rng = np.random.default_rng(seed)
    for example in examples:
        features = read_features(example.outline, lexicons[example.labelled.fold])
        columns = {
            name: np.array(column, float)[table.rows]
            for table in features.tables
            for name, column in table.columns.items()
        }
        assert tuple(columns) == FEATURES
        kept = thinned(example.weights[features.doubtful], rng)
        tables.append(np.column_stack(list(columns.values()))[kept > 0])
        labels.append(example.labels[features.doubtful][kept > 0])
        weights.append(kept[kept > 0])
    data = lightgbm.Dataset(np.vstack(tables), np.hstack(labels), weight=np.hstack(weights))
    booster = lightgbm.train(_PARAMETERS | {"seed": seed}, data, _TREES)
    return {"features": FEATURES, "forest": export(booster, FEATURES)}


def export(booster: lightgbm.Booster, names: tuple[str, ...]) -> dict[str, Any]:
    splits: list[Split] = []
    values: list[float] = []
    base = 0.0

    def add(node: dict[str, Any]) -> None:
        if "leaf_value" in node:
            values.append(node["leaf_value"])
            return
        first = len(values)
        add(node["left_child"])
        middle = len(values)
        add(node["right_child"])
        threshold = float(f"{node['threshold']:.6g}")
        splits.append((names[node["split_feature"]], threshold, first, middle, len(values)))

    for tree in booster.dump_model()["tree_info"]:
        start = len(values)
        add(tree["tree_structure"])
        least = min(values[start:])
        values[start:] = [value - least for value in values[start:]]
        base += least
    step = round(max(values) / _STEPS, 6) or 1.0  # On a tiny corpus, no tree may have a split.
    leaves = [round(value / step) for value in values]
    return {"splits": splits, "leaves": leaves, "step": step, "base": round(base, 4)}
