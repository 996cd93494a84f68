"""Dropping what the content says twice: copies for other screen sizes, and quotes of itself."""

from __future__ import annotations

from collections import defaultdict
from itertools import islice
from typing import TYPE_CHECKING

from ...hints.roles.parts import ASIDE
from ...model.blocks import Code
from ...model.containers import Quote
from .outline import SENTENCE

if TYPE_CHECKING:
    from .choice import Choice
    from .outline import Passage
    from .threads import Post

#: Each quote is searched for in all of the content, so their number must be bounded.
_MAX_QUOTES = 100
_QUOTATION_MARKS = "\"'“”„‘’«» .…"
#: The log-odds above which a page is a manual, which says the same of many functions.
_MANUAL = -1


def drop_repeats(choice: Choice, posts: list[Post]) -> None:
    _drop_quotes_of_content(choice)
    if choice.kinds.documentation < _MANUAL:
        said = {number for _, box in posts for number in range(box.start, box.end)}
        _drop_copies(choice, [number for number in choice.kept_numbers() if number not in said])


def _drop_copies(choice: Choice, numbers: list[int]) -> None:
    passages = choice.passages
    first: dict[str, int] = {}
    # Runs of paragraphs come first, since a copy may be of a part of one.
    for number in sorted(numbers, key=lambda number: -len(passages[number].texts)):
        passage = passages[number]
        if passage.size < SENTENCE or isinstance(passage.blocks[0], Code):
            continue
        # A list is only a copy of a whole list: a table of contents does not stand for headings.
        texts = ["\n".join(passage.texts)] if passage.blocks[0].path else passage.texts
        originals = [first.setdefault(text, number) for text in texts]
        if number not in originals:
            box, other = passage.box, passages[originals[0]].box
            # A writer's own refrain is in the same box, with other text in between.
            is_meant = box.parent is other.parent and box.name is other.name
            if not is_meant or number == originals[0] + 1:
                choice.leave_out([number], "duplicate")


def _drop_quotes_of_content(choice: Choice) -> None:
    """Drop pull quotes, and a reply's quote of an earlier post with the line that credits it."""
    passages = choice.passages
    quotes: dict[object, list[int]] = defaultdict(list)
    rest = []
    for number in choice.kept_numbers():
        if quote := _quote_around(passages[number]):
            quotes[quote].append(number)
        else:
            rest += passages[number].texts
    content = "\n".join(rest) if quotes else ""
    for numbers in islice(quotes.values(), _MAX_QUOTES):
        repeated = [n for n in numbers[:_MAX_QUOTES] if _is_in(passages[n], content)]
        others = [n for n in numbers if n not in repeated]
        is_only_credit = repeated and sum(passages[n].size for n in others) < 2 * SENTENCE
        choice.leave_out(numbers if is_only_credit else repeated, "duplicate")


def _quote_around(passage: Passage) -> object:
    block, box = passage.blocks[0], passage.box
    if isinstance(block, Code):
        return None
    if block.path and isinstance(block.path[-1], Quote):
        return block.path[-1]
    return box if box.roles & ASIDE or "quote" in box.name.key else None


def _is_in(passage: Passage, content: str) -> bool:
    # The first letter of a quote may be raised.
    quoted = (text.strip(_QUOTATION_MARKS)[1:] for text in passage.texts[:_MAX_QUOTES])
    return passage.size >= SENTENCE and all(map(content.__contains__, quoted))
