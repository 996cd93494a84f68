"""Each data set's own measure, and measures of what word F1 cannot see."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import mean
from typing import TYPE_CHECKING

from texts import bag, f1, squash, words

from html_text.model.blocks import Code

if TYPE_CHECKING:
    from collections.abc import Iterator

    from pages import LabelledPage

Figures = dict[str, float]


@dataclass
class Output:
    """What an extractor gave for a page."""

    labelled: LabelledPage
    text: str
    #: The heading of the first level that its Markdown opens with, if it does.
    headline: str = ""

    @cached_property
    def body(self) -> str:
        """The text without the lines that count neither way."""
        lines = self.text.split("\n")
        return "\n".join(line for line in lines if not self.labelled.is_optional(line))

    @cached_property
    def word_counts(self) -> Counts:
        texts = (self.body, self.labelled.sample.content)
        return Counts(*(Counter(words(text.lower())) for text in texts))


@dataclass
class Counts:
    found: Counter[object]
    wanted: Counter[object]

    @cached_property
    def shared(self) -> int:
        return (self.found & self.wanted).total()


def figures(outputs: list[Output]) -> Figures:
    by_dataset = defaultdict(list)
    for output in outputs:
        by_dataset[output.labelled.sample.dataset].append(output)
    return {
        name: figure
        for dataset, members in by_dataset.items()
        for name, figure in _MEASURES[dataset](members).items()
    }


def word_f1(output: Output) -> float:
    return f1(output.word_counts.found, output.word_counts.wanted)


def lost_from_manual(output: Output) -> list[str]:
    found, needed = squash(output.text), Counter(output.labelled.manual_texts["content"])
    return [text for text, times in needed.items() if found.count(text) < times]


def frame_in_manual(output: Output) -> list[str]:
    return list(filter(squash(output.text).__contains__, output.labelled.manual_texts["frame"]))


def _wcxb(outputs: list[Output]) -> Figures:
    by_kind = defaultdict(list)
    for output in outputs:
        by_kind[output.labelled.sample.kind].append(word_f1(output))
    counts = [output.word_counts for output in outputs]
    return _means(
        {
            "WCXB word F1": [score for scores in by_kind.values() for score in scores],
            **{f"  {kind}": scores for kind, scores in sorted(by_kind.items())},
            "  precision": _precisions(counts),
            "  recall": _recalls(counts),
            "  code blocks intact": [each for output in outputs for each in _intact_code(output)],
        }
    )


def _articles(outputs: list[Output]) -> Figures:
    counts = [Counts(_shingles(o.body), _shingles(o.labelled.sample.content)) for o in outputs]
    precision, recall = mean(_precisions(counts)), mean(_recalls(counts))
    return {f"Articles shingle F1 ({len(outputs)})": 2 * precision * recall / (precision + recall)}


def _multilingual(outputs: list[Output]) -> Figures:
    hits = errors = 0
    for output in outputs:
        sample = output.labelled.sample
        text, body = " ".join(output.text.split()), " ".join(output.body.split())
        kept = [" ".join(snippet.split()) in text for snippet in sample.inside]
        hits += sum(kept)
        errors += kept.count(False) + sum(" ".join(s.split()) in body for s in sample.outside)
    return {f"Multilingual snippet F1 ({len(outputs)})": 2 * hits / (2 * hits + errors)}


def _news(outputs: list[Output]) -> Figures:
    scores: dict[str, list[float]] = defaultdict(list)
    for output in outputs:
        sample = output.labelled.sample
        scores["News word F1"].append(f1(bag(output.body), bag(sample.content)))
        scores["  loses no paragraph"].append(all(_kept(sample.paragraphs, output)))
        headings = [bag(each.xpath("string()")) for each in output.labelled.root.iter("h1")]
        if headlines := [each for each in headings if f1(each, bag(sample.headline)) > 0.6]:
            opens = any(f1(bag(output.headline), each) > 0.7 for each in headlines)
            scores["  opens with its headline"].append(opens)
        scores["  standfirsts kept"] += _kept(sample.standfirsts, output)
        scores["  captions kept"] += _kept(sample.captions, output)
    return _means(scores)


def _forums(outputs: list[Output]) -> Figures:
    counts = [Counts(bag(o.text), bag(o.labelled.sample.content)) for o in outputs]
    return _means({"Share of a thread's words kept": _recalls(counts)})


def _manuals(outputs: list[Output]) -> Figures:
    return _means(
        {
            "Manual pages that lose nothing": [not lost_from_manual(o) for o in outputs],
            "  that keep no frame": [not frame_in_manual(o) for o in outputs],
        }
    )


def _means(scores: dict[str, list[float]]) -> Figures:
    return {f"{name} ({len(each)})": mean(each) for name, each in scores.items() if each}


def _precisions(counts: list[Counts]) -> list[float]:
    return [each.shared / each.found.total() for each in counts if each.found]


def _recalls(counts: list[Counts]) -> list[float]:
    return [each.shared / each.wanted.total() for each in counts if each.wanted]


def _shingles(text: str) -> Counter[object]:
    found = words(text)
    return Counter(tuple(found[i : i + 4]) for i in range(max(bool(found), len(found) - 3)))


def _kept(lines: list[str], output: Output) -> list[bool]:
    """Tell for each labelled line that the page shows whether the output has it."""
    text = squash(output.text)
    return [line in text for line in map(squash, lines) if line in output.labelled.shown]


def _intact_code(output: Output) -> Iterator[bool]:
    """Tell for each code block in a manual's labelled content if it comes out line for line."""
    if output.labelled.sample.kind == "documentation":
        content, lines = "".join(output.labelled.sample.content.split()), _lines(output.text)
        for block in output.labelled.page.blocks:
            if isinstance(block, Code) and "".join(block.source.split()) in content:
                yield _lines(block.source) in lines


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


_MEASURES = {
    "wcxb": _wcxb,
    "articles": _articles,
    "multilingual": _multilingual,
    "news": _news,
    "forums": _forums,
    "manuals": _manuals,
}
