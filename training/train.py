"""Train the main-content model, or cross-validate it by site. README.rst has the details."""

from __future__ import annotations

import argparse
import gc
import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import corpus
from examples import LabelledPage, examples_of
from fit_forest import fit_forest
from fit_lexicon import LexiconLearner
from scoring import figures
from threadpoolctl import threadpool_limits

from html_text.analyze.content import main_content, read_without_frame
from html_text.analyze.content.lexicon import Lexicon
from html_text.analyze.content.model import Model
from html_text.analyze.declared import Declared
from html_text.analyze.excerpts import Excerpts
from html_text.analyze.headline import find_headline
from html_text.hints.roles import parts
from html_text.hints.roles.vocabulary import ROLE_NAMES
from html_text.model.page import Page
from html_text.parse.sources import read_trees
from html_text.render.text import render_text

WEIGHTS = Path(__file__).parent.parent / "html_text/analyze/content/weights.json"
FOLDS = range(5)


class Trainer:
    def __init__(self, pages: list[LabelledPage], seed: int) -> None:
        self._seed = seed
        self._examples = [example for page in pages for example in examples_of(page, seed)]
        self._lexicon_without = cache(LexiconLearner(self._examples, seed).fit)

    def weights(self, held_out: frozenset[int] = frozenset()) -> dict[str, Any]:
        """Return the weights of a model of which no part has seen the folds that are held out."""
        lexicons = {
            fold: Lexicon(**self._lexicon_without(held_out | {fold}))
            for fold in FOLDS
            if fold not in held_out
        }
        examples = [example for example in self._examples if example.page.fold in lexicons]
        return {
            "lexicon": self._lexicon_without(held_out),
            "roles": {name: bit for bit, name in ROLE_NAMES.items() if bit in vars(parts).values()},
            **fit_forest(examples, lexicons, self._seed),
        }


def read_page(sample: corpus.Sample) -> LabelledPage:
    roots = read_trees(sample.html)
    fold = zlib.crc32(sample.site.encode()) % len(FOLDS)
    declared = Declared(roots[0], None)
    headline = find_headline(declared, Excerpts(roots[0]))
    blocks = read_without_frame(roots, {}).blocks
    return LabelledPage(sample, fold, roots, blocks, declared, headline)


def cross_validate(pages: list[LabelledPage], trainer: Trainer) -> dict[str, list[str]]:
    """Return each page's main text, from a model that has not seen its site."""
    models = [Model.from_weights(trainer.weights(frozenset({fold}))) for fold in FOLDS]
    return {
        favor or "html_text": [
            render_text(
                main_content(
                    Page(page.roots, page.blocks),
                    page.declared,
                    page.headline,
                    favor,
                    models[page.fold],
                ).blocks
            )
            for page in pages
        ]
        for favor in (None, "precision", "recall")
    }


def run_peers(pages: list[LabelledPage]) -> dict[str, list[str]]:
    import trafilatura
    from resiliparse.extract.html2text import extract_plain_text

    texts: dict[str, list[str]] = {"trafilatura": [], "resiliparse": []}
    for page in pages:
        html = page.sample.html
        texts["trafilatura"].append(trafilatura.extract(html, include_comments=False) or "")
        texts["resiliparse"].append(
            extract_plain_text(html, main_content=True, list_bullets=False, alt_texts=False)
        )
    return texts


def print_table(pages: list[LabelledPage], texts: dict[str, list[str]]) -> None:
    columns = [figures(pages, each) for each in texts.values()]
    print(f"{'':28}", *(f"{name:>12}" for name in texts))
    for row in columns[0]:
        print(f"{row:28}", *(f"{column[row]:12.3f}" for column in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wcxb", type=Path, help="the folder with ground-truth/ and html/")
    parser.add_argument("articles", type=Path, help="the folder with ground-truth.json and html/")
    parser.add_argument("multilingual", type=Path, help="the folder with evaldata.json and eval/")
    parser.add_argument("--cross-validate", action="store_true", help="print figures, not train")
    parser.add_argument("--peers", action="store_true", help="with figures for other extractors")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if args.peers and not args.cross_validate:
        parser.error("--peers applies only with --cross-validate")

    gc.disable()  # All pages stay in memory, and looking through them for garbage takes long.
    samples = [
        *corpus.read_wcxb(args.wcxb),
        *corpus.read_articles(args.articles),
        *corpus.read_multilingual(args.multilingual),
    ]
    pages = list(map(read_page, samples))
    trainer = Trainer(pages, args.seed)
    if args.cross_validate:
        print_table(
            pages, cross_validate(pages, trainer) | (run_peers(pages) if args.peers else {})
        )
    else:
        text = json.dumps(trainer.weights(), ensure_ascii=False, separators=(",", ":"))
        args.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with threadpool_limits(1):  # Sums taken in another order would give other weights.
        main()
