"""Fitting the lexicon: logistic regressions over the library's own words for a page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np
from examples import Example, thinned
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from html_text.analyze.content.lexicon import (
    TRAIT_FACTOR,
    Kinds,
    page_traits,
    page_words,
    shape_of,
    shape_words,
    text_words,
)

#: A word on fewer sites than this says more about those sites than about the web.
_MIN_SITES, _MIN_SITES_FOR_KINDS = 4, 8
_PASSAGE_C, _KIND_C = 2.5, 30
#: Smaller weights are left out of the file.
_MIN_WEIGHT, _MIN_KIND_WEIGHT = 0.02, 0.3
#: The manuals have thirty pages of each site.
_MANUAL_WEIGHT = 0.3

Row = Iterable[tuple[Any, float]]


class LexiconLearner:
    """Holds the words of all examples, and fits a lexicon to those of some folds."""

    def __init__(self, examples: list[Example], seed: int) -> None:
        self._seed = seed
        rng = np.random.default_rng(seed)
        self._passages, self._pages = _Table(), _Table()
        labels, weights, self._kinds, self._page_weights = [], [], [], []
        for example in examples:
            if example.is_shortened:
                continue
            kept = thinned(example.weights, rng, least=0.004)
            for number in np.flatnonzero(kept):
                self._passages.add(example, _passage_row(example, number))
            labels.append(example.labels[kept > 0])
            weights.append(kept[kept > 0])
            words = sorted(page_words(example.outline))
            row = [(word, 1 / sqrt(len(words))) for word in words]
            row += [(trait, TRAIT_FACTOR) for trait in page_traits(example.outline)]
            self._pages.add(example, row)
            self._page_weights.append(_MANUAL_WEIGHT if example.labelled.sample.container else 1)
            self._kinds.append(example.labelled.sample.kind.replace("collection", "listing"))
        self._labels, self._weights = np.concatenate(labels), np.concatenate(weights)

    def fit(self, without: Collection[int]) -> dict[str, Any]:
        """Return the arguments of a `Lexicon` that has seen no page of these folds."""
        return self._fit_passages(without) | self._fit_kinds(without)

    def _fit_passages(self, without: Collection[int]) -> dict[str, Any]:
        rows, matrix, words = self._passages.select(without, _MIN_SITES)
        learner = self._learner(_PASSAGE_C, fit_intercept=False)
        learner.fit(matrix, self._labels[rows] > 0.5, sample_weight=self._weights[rows])
        lexicon: dict[str, Any] = {"markup": {}, "text": {}}
        for (part, word), weight in zip(words, learner.coef_[0].tolist(), strict=True):
            if abs(weight) >= _MIN_WEIGHT:
                lexicon[part][word] = round(weight, 2)
        return lexicon

    def _fit_kinds(self, without: Collection[int]) -> dict[str, Any]:
        rows, matrix, words = self._pages.select(without, _MIN_SITES_FOR_KINDS)
        kinds = np.array(self._kinds)[rows]
        page_weights = np.array(self._page_weights)[rows]
        fits = [
            self._learner(_KIND_C).fit(matrix, kinds == kind, page_weights)
            for kind in Kinds._fields
        ]
        weights = np.vstack([fit.coef_ for fit in fits]).T.round(1).tolist()
        return {
            "page": {
                word: row
                for word, row in zip(words, weights, strict=True)
                if max(map(abs, row)) >= _MIN_KIND_WEIGHT
            },
            "page_bias": [round(float(fit.intercept_[0]), 2) for fit in fits],
        }

    def _learner(self, c: float, *, fit_intercept: bool = True) -> LogisticRegression:
        return LogisticRegression(
            C=c, solver="liblinear", tol=0.002, fit_intercept=fit_intercept, random_state=self._seed
        )


def _passage_row(example: Example, number: int) -> Row:
    """Yield the words whose weights `Lexicon` adds up for a passage, each with its factor."""
    passage = example.outline.passages[number]
    opening = text_words(passage)
    yield from ((("text", word), 1 / sqrt(len(opening))) for word in opening)
    yield from ((("markup", word), 1.0) for word in shape_words(shape_of(passage)))
    box = passage.box
    while box.parent:
        name = box.name
        yield from ((("markup", word), box.weight / sqrt(len(name.words))) for word in name.words)
        yield from ((("markup", word), box.weight) for word in name.role_words)
        box = box.parent


class _Table:
    """A sparse matrix with a column for each word."""

    def __init__(self) -> None:
        self._columns: dict[Any, int] = {}
        self._indices: list[int] = []
        self._values: list[float] = []
        self._ends = [0]
        self._folds: list[int] = []
        self._columns_of_site: dict[tuple[int, str], set[int]] = defaultdict(set)

    def add(self, example: Example, row: Row) -> None:
        for word, value in row:
            self._indices.append(self._columns.setdefault(word, len(self._columns)))
            self._values.append(value)
        page = example.labelled
        self._columns_of_site[page.fold, page.sample.site].update(self._indices[self._ends[-1] :])
        self._ends.append(len(self._indices))
        self._folds.append(page.fold)

    @cached_property
    def _matrix(self) -> sparse.csr_matrix:
        matrix = sparse.csr_matrix((self._values, self._indices, self._ends))
        matrix.sum_duplicates()
        return matrix

    def select(
        self, without: Collection[int], min_sites: int
    ) -> tuple[np.ndarray, sparse.csr_matrix, list[Any]]:
        """Return the rows of the other folds, their matrix, and the words common among them."""
        sites = np.zeros(len(self._columns), int)
        for (fold, _), columns in self._columns_of_site.items():
            if fold not in without:
                sites[list(columns)] += 1
        rows, common = ~np.isin(self._folds, list(without)), np.flatnonzero(sites >= min_sites)
        words = list(self._columns)
        return rows, self._matrix[rows][:, common], [words[column] for column in common]
