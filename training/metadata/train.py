"""Fit the weights of the clues to a page's authors, and cross-validate them by site.

    python -m training.metadata.train CORPUS

benchmarks/metadata_accuracy.py says what CORPUS holds. Run this after any change to the clues or
to the reading of bylines. The model is a logistic regression over the choice among a page's
candidates and "no author".
"""

import argparse
import json
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from html_text.analyze.declared import Declared
from html_text.analyze.excerpts import Excerpts
from html_text.analyze.headline import find_headline
from html_text.analyze.metadata import authors
from html_text.analyze.metadata.author_clues import Candidate
from html_text.analyze.metadata.evidence import Sources
from html_text.parse.sources import read_trees

from .labelled import LabelledSample, comparable, read_labelled

WEIGHTS = Path(authors.__file__).with_name("author_weights.json")
FOLDS = 8
#: How hard a weight is pulled to 0: a clue's own, and one for a single kind of candidate.
PENALTY, KIND_PENALTY = 4, 6
#: Many pages that are labelled as having no author do name one, so such a label counts less.
ABSENCE_WEIGHT = 0.85
MIN_PAGES = 3


@dataclass
class Example:
    site: str
    wanted: list[str]
    #: The names that settle the matter without weights, or else the candidates.
    certain: tuple[str, ...]
    candidates: list[Candidate]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.site.encode()) // 3 % FOLDS

    def choices(self) -> list[tuple[list[str], bool]]:
        """Return the clues of each choice, and whether it is right."""
        choices = [(each.clues, comparable(each.names) == self.wanted) for each in self.candidates]
        if authors.may_have_none(self.candidates):
            is_near = any(
                set(comparable(each.names)) & set(self.wanted) for each in self.candidates
            )
            choices.append(([], not is_near))
        return choices

    def without_given_names(self) -> "Example":
        """Most of the world's given names are in no list, so the other clues must do alone."""
        return replace(
            self,
            candidates=[
                replace(each, clues=[clue for clue in each.clues if "given name" not in clue])
                for each in self.candidates
            ],
        )


def example_of(page: LabelledSample) -> Example:
    root = read_trees(page.sample.html)[0]
    declared, excerpts = Declared(root, page.sample.url), Excerpts(root)
    sources = Sources(declared, find_headline(declared, excerpts), excerpts)
    certain = authors.certain_authors(sources)
    candidates = [] if certain else authors.candidates(sources)
    return Example(page.sample.site, comparable(page.labels.author), certain, candidates)


def fit(examples: list[Example]) -> dict[str, float]:
    seen = Counter(
        clue for e in examples for clue in {c for each in e.candidates for c in each.clues}
    )
    clues = sorted(clue for clue, count in seen.items() if count >= MIN_PAGES)
    columns = {clue: column for column, clue in enumerate(clues)}
    pages = [each.choices() for e in examples for each in (e, e.without_given_names())]
    pages = [choices for choices in pages if any(is_right for _, is_right in choices)]
    rows = [[columns[c] for c in own if c in columns] for choices in pages for own, _ in choices]
    ends = np.cumsum([0, *map(len, rows)])
    table = csr_matrix(
        (np.ones(ends[-1]), [column for row in rows for column in row], ends),
        shape=(len(rows), len(clues)),
    )
    right = np.array([is_right for choices in pages for _, is_right in choices])
    page_of = np.repeat(range(len(pages)), list(map(len, pages)))
    counts = np.array([ABSENCE_WEIGHT if choices[-1] == ([], True) else 1 for choices in pages])
    penalties = np.array([KIND_PENALTY if ": " in clue else PENALTY for clue in clues])

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(table @ weights)
        of_all, of_right = np.bincount(page_of, odds), np.bincount(page_of, odds * right)
        errors = odds / of_all[page_of] - odds * right / of_right[page_of]
        loss = counts @ np.log(of_all / of_right) + penalties @ weights**2 / 2
        return loss, table.T @ (counts[page_of] * errors) + penalties * weights

    weights = minimize(loss_and_slope, np.zeros(len(clues)), jac=True, method="L-BFGS-B").x
    return {clue: round(float(weight), 2) for clue, weight in zip(clues, weights, strict=True)}


def cross_validate(examples: list[Example]) -> None:
    verdicts: dict[str, list[bool]] = {"authors right": [], "left empty": []}
    for fold in range(FOLDS):
        weights = fit([example for example in examples if example.fold != fold])
        for example in examples:
            if example.fold == fold:
                names = example.certain or authors.best_names(example.candidates, weights)
                measure = "authors right" if example.wanted else "left empty"
                verdicts[measure].append(comparable(names) == example.wanted)
    for measure, each in verdicts.items():
        print(f"{measure}, of {len(each)}: {mean(each):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    examples = [
        example_of(page)
        for page in read_labelled(arguments.corpus)
        if not page.is_held_out and (page.labels.author or page.absence_is_labelled)
    ]
    cross_validate(examples)
    arguments.output.write_text(json.dumps(fit(examples)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
