"""Each data set's own measure, and how many code blocks survive."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from statistics import mean
from typing import TYPE_CHECKING

from labels import words

from html_text.model.blocks import Code

if TYPE_CHECKING:
    from examples import LabelledPage

Outputs = list[tuple["LabelledPage", str]]


def figures(pages: list[LabelledPage], texts: list[str]) -> dict[str, float]:
    """Score the text that an extractor gave for each page."""
    by_dataset: dict[str, Outputs] = defaultdict(list)
    by_kind: dict[str, Outputs] = defaultdict(list)
    for page, text in zip(pages, texts, strict=True):
        by_dataset[page.sample.dataset].append((page, text))
        if page.sample.dataset == "wcxb":
            by_kind[page.sample.kind].append((page, text))
    return {
        f"WCXB ({len(by_dataset['wcxb'])})": _word_f1(by_dataset["wcxb"]),
        **{f"  {kind} ({len(each)})": _word_f1(each) for kind, each in sorted(by_kind.items())},
        f"Articles ({len(by_dataset['articles'])})": _shingle_f1(by_dataset["articles"]),
        f"Multilingual ({len(by_dataset['multilingual'])})": _snippet_f1(
            by_dataset["multilingual"]
        ),
        **_word_precision_and_recall(by_dataset["wcxb"]),
        **_intact_code(by_kind["documentation"]),
    }


def _word_counts(outputs: Outputs) -> list[tuple[Counter[Hashable], Counter[Hashable]]]:
    return [
        (Counter(words(text.lower())), Counter(words(page.sample.content.lower())))
        for page, text in outputs
    ]


def _word_f1(outputs: Outputs) -> float:
    return mean(
        2 * (found & wanted).total() / (found.total() + wanted.total()) if found or wanted else 1
        for found, wanted in _word_counts(outputs)
    )


def _word_precision_and_recall(outputs: Outputs) -> dict[str, float]:
    precision, recall = _precision_and_recall(_word_counts(outputs))
    return {"WCXB precision": precision, "WCXB recall": recall}


def _shingle_f1(outputs: Outputs) -> float:
    pairs = [(_shingles(text), _shingles(page.sample.content)) for page, text in outputs]
    precision, recall = _precision_and_recall(pairs)
    return 2 * precision * recall / (precision + recall)


def _shingles(text: str) -> Counter[Hashable]:
    found = words(text)
    return Counter(tuple(found[i : i + 4]) for i in range(max(bool(found), len(found) - 3)))


def _precision_and_recall(
    pairs: list[tuple[Counter[Hashable], Counter[Hashable]]],
) -> tuple[float, float]:
    return (
        mean((found & wanted).total() / found.total() for found, wanted in pairs if found),
        mean((found & wanted).total() / wanted.total() for found, wanted in pairs if wanted),
    )


def _snippet_f1(outputs: Outputs) -> float:
    hits = errors = 0
    for page, text in outputs:
        line = " ".join(text.split())
        kept = [" ".join(snippet.split()) in line for snippet in page.sample.inside]
        hits += sum(kept)
        errors += kept.count(False)
        errors += sum(" ".join(snippet.split()) in line for snippet in page.sample.outside)
    return 2 * hits / (2 * hits + errors)


def _intact_code(outputs: Outputs) -> dict[str, float]:
    """Of the code blocks in the labelled content, find the share that come out line for line."""
    intact = []
    for page, text in outputs:
        content, lines = "".join(page.sample.content.split()), _lines(text)
        sources = [block.source for block in page.blocks if isinstance(block, Code)]
        intact += [_lines(code) in lines for code in sources if "".join(code.split()) in content]
    return {f"Code blocks intact ({len(intact)})": sum(intact) / len(intact)}


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.splitlines())))
