"""Pages as the learners need them: an outline, with a label and a weight for each passage."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from html_text.analyze.content.outline import Outline
from html_text.model.page import Page

if TYPE_CHECKING:
    from pages import LabelledPage

    from html_text.model.blocks import PageBlock

#: No passage weighs more than this share of a page.
_MAX_WEIGHT = 0.3
_SNIPPET_WEIGHT = 0.15
#: The sets of articles are small, and their labels are the cleanest. Manuals have few sites.
_DATASET_WEIGHTS = {"wcxb": 1.0, "articles": 2.0, "news": 2.0, "forums": 1.0, "manuals": 0.3}
_DOUBTFUL_WEIGHT = 0.3
_SHORTENED_WEIGHT = 0.25
_SENTENCE = 60


@dataclass
class Example:
    labelled: LabelledPage
    outline: Outline
    labels: np.ndarray
    weights: np.ndarray
    is_shortened: bool = False


def examples_of(labelled: LabelledPage, seed: int) -> list[Example]:
    """Return a page's own example and, for an article, one of it cut short."""
    sample = labelled.sample
    outline = Outline(labelled.page, labelled.declared, labelled.headline)
    if not outline.passages:
        return []
    if sample.inside:
        return [_from_snippets(labelled, outline)]
    found = sum(share * len(block.text) for block, share in labelled.shares.items() if share)
    if found <= 0.4 * len(sample.content):
        return []  # The labels are empty, or of text that only a script would show.
    examples = [_from_shares(labelled, outline)]
    if sample.kind == "article":
        blocks = _shortened(labelled.shares, random.Random(f"{seed} {sample.url}"))
        page = Page(labelled.page.roots, blocks)
        examples.append(_from_shares(labelled, Outline(page, labelled.declared, labelled.headline)))
        examples[-1].weights *= _SHORTENED_WEIGHT
        examples[-1].is_shortened = True
    return examples


def _shortened(shares: dict[PageBlock, float | None], rng: random.Random) -> list[PageBlock]:
    """Leave only the start of an article.

    Labelled articles are long. From them alone a model learns that the largest text on a page
    is its content, which is wrong for a short note beside long teasers.
    """
    allowance = rng.uniform(200, 1_500)
    blocks = []
    for block, share in shares.items():
        share = share or 0
        if share < 0.5 or allowance > 0:
            blocks.append(block)
            allowance -= share * len(block.text)
    return blocks


def _from_shares(labelled: LabelledPage, outline: Outline) -> Example:
    """Weigh each passage by what a mistake on it would cost its page's F1."""
    shares, dataset = labelled.shares, labelled.sample.dataset
    labels = np.array(
        [
            sum((shares[b] or 0) * len(b.text) for b in p.blocks)
            / sum(len(b.text) for b in p.blocks)
            for p in outline.passages
        ]
    ).clip(0, 1)
    sizes = np.array(outline.sizes)
    weights = (sizes + 10) / max(labels @ sizes, 0.15 * sizes.sum(), 300)
    weights = np.minimum(weights * _DATASET_WEIGHTS[dataset], _MAX_WEIGHT)
    weights[[shares[passage.blocks[0]] is None for passage in outline.passages]] = 0
    if dataset == "wcxb":
        weights[_left_out_of_series(outline, labels)] *= _DOUBTFUL_WEIGHT
    return Example(labelled, outline, labels, weights)


def _left_out_of_series(outline: Outline, labels: np.ndarray) -> list[int]:
    """Find unlabelled text in the content's own template: many labels stop before the page does."""
    templates = [passage.template for passage in outline.passages]
    content: Counter[tuple[str, str]] = Counter()
    for template, label, size in zip(templates, labels, outline.sizes, strict=True):
        content[template] += label * size
    least = content.total() / 4
    return [
        number
        for number, template in enumerate(templates)
        if labels[number] < 0.5 and content[template] > least and outline.sizes[number] > _SENTENCE
    ]


def _from_snippets(labelled: LabelledPage, outline: Outline) -> Example:
    """Label the passages that hold a snippet and, more lightly, the prose between those inside."""
    passages, sizes = outline.passages, outline.sizes
    texts = [" ".join(" ".join(block.text for block in p.blocks).split()) for p in passages]

    def holding(snippet: str) -> list[int]:
        snippet = " ".join(snippet.split())
        return [number for number, text in enumerate(texts) if snippet in text]

    labels, weights = np.zeros(len(passages)), np.zeros(len(passages))
    places = filter(None, map(holding, labelled.sample.inside))
    inside = [max(found, key=sizes.__getitem__) for found in places]
    for number in range(min(inside, default=0), max(inside, default=0)):
        if sizes[number] > max(_SENTENCE, 2 * passages[number].linked):
            labels[number], weights[number] = 1, sizes[number]
    weights *= _DOUBTFUL_WEIGHT / max(weights.sum(), 1)
    for found in filter(None, map(holding, labelled.sample.outside)):
        labels[found], weights[found] = 0, _SNIPPET_WEIGHT / len(found)
    labels[inside], weights[inside] = 1, _SNIPPET_WEIGHT
    return Example(labelled, outline, labels, weights)


def thinned(weights: np.ndarray, rng: np.random.Generator, least: float = 0.01) -> np.ndarray:
    """Drop most of the light passages and make up for it in the rest, which saves time."""
    return np.where(weights >= least, weights, least * (rng.random(len(weights)) < weights / least))
