import random

import pytest

from html_text.analyze.content.forest import FeatureTable, Forest

FEATURES = ["size", "links", "depth"]


def grow(rng, depth, splits, leaves):
    """Write down a random tree as `Forest` takes it, and return a function that walks it."""
    if depth == 0 or rng.random() < 0.2:
        leaves.append(value := rng.randrange(1, 64))
        return lambda row: value
    feature, threshold, first = rng.choice(FEATURES), rng.randrange(6), len(leaves)
    low = grow(rng, depth - 1, splits, leaves)
    middle = len(leaves)
    high = grow(rng, depth - 1, splits, leaves)
    splits.append((feature, threshold, first, middle, len(leaves)))
    return lambda row: (low if row[feature] <= threshold else high)(row)


@pytest.mark.parametrize("seed", range(10))
def test_bit_masks_give_the_sum_that_walking_each_tree_does(seed):
    rng, splits, leaves = random.Random(seed), [], []
    trees = [grow(rng, 4, splits, leaves) for _ in range(12)]
    shared = {"depth": rng.randrange(6)}
    rows = [shared | {"size": size / 2, "links": rng.randrange(6)} for size in range(-1, 13)]
    columns = {feature: [row[feature] for row in rows] for feature in ("size", "links")}
    tables = [
        FeatureTable({"depth": [9, shared["depth"]]}, [1] * len(rows)),
        FeatureTable(columns, range(len(rows))),
    ]
    predicted = Forest(splits, leaves, step=0.5, base=-3).predict(tables)
    assert predicted == [-3 + 0.5 * sum(tree(row) for tree in trees) for row in rows]
