"""Train the main-content model, or cross-validate it by site. README.rst has the details."""

from __future__ import annotations

import argparse
import gc
import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpus import read_corpus
from examples import examples_of
from fit_forest import fit_forest
from fit_lexicon import LexiconLearner
from pages import FOLDS, LabelledPage
from scoring import Output, figures
from threadpoolctl import threadpool_limits

from html_text.analyze.content import main_content
from html_text.analyze.content.lexicon import Lexicon
from html_text.analyze.content.model import Model
from html_text.hints.roles import parts
from html_text.hints.roles.vocabulary import ROLE_NAMES
from html_text.model.blocks import heading_level
from html_text.render.text import render_text

if TYPE_CHECKING:
    from html_text.parse.selectors import Favor

WEIGHTS = Path(__file__).parent.parent / "html_text/analyze/content/weights.json"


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
        examples = [example for example in self._examples if example.labelled.fold in lexicons]
        return {
            "roles": {name: bit for bit, name in ROLE_NAMES.items() if bit in vars(parts).values()},
            "lexicon": self._lexicon_without(held_out),
            **fit_forest(examples, lexicons, self._seed),
        }


def extract(labelled: LabelledPage, model: Model, favor: Favor = None) -> Output:
    blocks = main_content(labelled.page, labelled.declared, labelled.headline, favor, model).blocks
    opening = next((block for block in blocks if block.text), None)
    headline = opening.text if opening and heading_level(opening) == 1 else ""
    return Output(labelled, render_text(blocks), headline)


def cross_validate(pages: list[LabelledPage], trainer: Trainer) -> dict[str, list[Output]]:
    """Return each page's main content, from a model that has not seen its site."""
    models = [Model.from_weights(trainer.weights(frozenset({fold}))) for fold in FOLDS]
    return {
        favor or "html_text": [extract(page, models[page.fold], favor) for page in pages]
        for favor in (None, "precision", "recall")
    }


def run_peers(pages: list[LabelledPage]) -> dict[str, list[Output]]:
    import trafilatura
    from resiliparse.extract.html2text import extract_plain_text

    outputs: dict[str, list[Output]] = {"trafilatura": [], "resiliparse": []}
    for page in pages:
        html = page.sample.html
        text = trafilatura.extract(html, include_comments=False) or ""
        outputs["trafilatura"].append(Output(page, text, text.partition("\n")[0]))
        text = extract_plain_text(html, main_content=True, list_bullets=False, alt_texts=False)
        outputs["resiliparse"].append(Output(page, text, text.partition("\n")[0]))
    return outputs


def print_table(outputs: dict[str, list[Output]]) -> None:
    columns = [list(figures(each).items()) for each in outputs.values()]
    print(f"{'':40}", *(f"{name:>12}" for name in outputs))
    for row in zip(*columns, strict=True):
        name, _ = row[0]
        print(f"{name:40}", *(f"{figure:12.3f}" for _, figure in row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that has a folder for each set")
    parser.add_argument("--cross-validate", action="store_true", help="print figures, not train")
    parser.add_argument("--peers", action="store_true", help="with figures for other extractors")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if args.peers and not args.cross_validate:
        parser.error("--peers applies only with --cross-validate")

    gc.disable()  # All pages stay in memory, and looking through them for garbage takes long.
    pages = list(map(LabelledPage, read_corpus(args.corpus)))
    if not pages:
        parser.error(f"{args.corpus} has none of the sets that README.rst lists")
    trainer = Trainer(pages, args.seed)
    gc.freeze()
    gc.enable()
    if args.cross_validate:
        print_table(cross_validate(pages, trainer) | (run_peers(pages) if args.peers else {}))
    else:
        text = json.dumps(trainer.weights(), ensure_ascii=False, separators=(",", ":"))
        args.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with threadpool_limits(1):  # Sums taken in another order would give other weights.
        main()
