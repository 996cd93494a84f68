"""Pages as the learners need them: an outline, with a label and a weight for each passage."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from labels import labelled_shares

from html_text.analyze.content.outline import Outline
from html_text.model.page import Page

if TYPE_CHECKING:
    from corpus import Sample
    from lxml.etree import _Element

    from html_text.analyze.declared import Declared
    from html_text.analyze.headline import Headline
    from html_text.model.blocks import PageBlock

#: No passage weighs more than this share of a page.
_MAX_WEIGHT = 0.3
_SNIPPET_WEIGHT = 0.15
#: The article set is small, and its labels are the cleanest.
_DATASET_WEIGHTS = {"wcxb": 1.0, "articles": 2.0}
_DOUBTFUL_WEIGHT = 0.3
_SHORTENED_WEIGHT = 0.25
_SENTENCE = 60


@dataclass
class LabelledPage:
    sample: Sample
    fold: int
    roots: list[_Element]
    blocks: list[PageBlock]
    declared: Declared
    headline: Headline

    def outline(self, blocks: list[PageBlock]) -> Outline:
        return Outline(Page(self.roots, blocks), self.declared, self.headline)


@dataclass
class Example:
    page: LabelledPage
    outline: Outline
    labels: np.ndarray
    weights: np.ndarray
    is_shortened: bool = False


def examples_of(page: LabelledPage, seed: int) -> list[Example]:
    """Return a page's own example and, for an article, one of it cut short."""
    outline = page.outline(page.blocks)
    if not outline.passages:
        return []
    if page.sample.inside:
        return [_from_snippets(page, outline)]
    shares = labelled_shares([block.text for block in page.blocks], page.sample.content)
    share_of = dict(zip(page.blocks, shares, strict=True))
    if sum(share * len(b.text) for b, share in share_of.items()) <= 0.4 * len(page.sample.content):
        return []  # The labels are empty, or of text that only a script would show.
    examples = [_from_shares(page, outline, share_of)]
    if page.sample.kind == "article":
        blocks = _shortened(share_of, random.Random(f"{seed} {page.sample.url}"))
        examples.append(_from_shares(page, page.outline(blocks), share_of))
        examples[-1].weights *= _SHORTENED_WEIGHT
        examples[-1].is_shortened = True
    return examples


def _shortened(share_of: dict[PageBlock, float], rng: random.Random) -> list[PageBlock]:
    """Leave only the start of an article.

    Labelled articles are long. From them alone a model learns that the largest text on a page
    is its content, which is wrong for a short note beside long teasers.
    """
    allowance = rng.uniform(200, 1_500)
    blocks = []
    for block, share in share_of.items():
        if share < 0.5 or allowance > 0:
            blocks.append(block)
            allowance -= share * len(block.text)
    return blocks


def _from_shares(page: LabelledPage, outline: Outline, share_of: dict[PageBlock, float]) -> Example:
    """Weigh each passage by what a mistake on it would cost its page's F1."""
    labels = np.array(
        [
            np.average([share_of[b] for b in p.blocks], weights=[len(b.text) for b in p.blocks])
            if len(p.blocks) > 1
            else share_of[p.blocks[0]]
            for p in outline.passages
        ]
    )
    sizes = np.array(outline.sizes)
    weights = (sizes + 10) / max(labels @ sizes, 0.15 * sizes.sum(), 300)
    weights = np.minimum(weights * _DATASET_WEIGHTS[page.sample.dataset], _MAX_WEIGHT)
    if page.sample.dataset == "wcxb":
        weights[_left_out_of_series(outline, labels)] *= _DOUBTFUL_WEIGHT
    return Example(page, outline, labels, weights)


def _left_out_of_series(outline: Outline, labels: np.ndarray) -> list[int]:
    """Find unlabelled text in the content's own template: many labels stop before the page does."""
    boxes = [passage.box for passage in outline.passages]
    templates = [(box.name.key, (box.parent or box).name.key) for box in boxes]
    content: Counter[tuple[str, str]] = Counter()
    for template, label, size in zip(templates, labels, outline.sizes, strict=True):
        content[template] += label * size
    least = content.total() / 4
    return [
        number
        for number, template in enumerate(templates)
        if labels[number] < 0.5 and content[template] > least and outline.sizes[number] > _SENTENCE
    ]


def _from_snippets(page: LabelledPage, outline: Outline) -> Example:
    """Label the passages that hold a snippet and, more lightly, the prose between those inside."""
    passages, sizes = outline.passages, outline.sizes
    texts = [" ".join(" ".join(block.text for block in p.blocks).split()) for p in passages]

    def holding(snippet: str) -> list[int]:
        snippet = " ".join(snippet.split())
        return [number for number, text in enumerate(texts) if snippet in text]

    labels, weights = np.zeros(len(passages)), np.zeros(len(passages))
    places = filter(None, map(holding, page.sample.inside))
    inside = [max(found, key=sizes.__getitem__) for found in places]
    for number in range(min(inside, default=0), max(inside, default=0)):
        if sizes[number] > max(_SENTENCE, 2 * passages[number].linked):
            labels[number], weights[number] = 1, sizes[number]
    weights *= _DOUBTFUL_WEIGHT / max(weights.sum(), 1)
    for found in filter(None, map(holding, page.sample.outside)):
        labels[found], weights[found] = 0, _SNIPPET_WEIGHT / len(found)
    labels[inside], weights[inside] = 1, _SNIPPET_WEIGHT
    return Example(page, outline, labels, weights)


def thinned(weights: np.ndarray, rng: np.random.Generator, least: float = 0.01) -> np.ndarray:
    """Drop most of the light passages and make up for it in the rest, which saves time."""
    return np.where(weights >= least, weights, least * (rng.random(len(weights)) < weights / least))
