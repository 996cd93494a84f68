"""Dropping true copies: a second layout of the same text, and pull quotes."""

from __future__ import annotations

from collections import defaultdict
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING

from ...hints.roles.parts import ASIDE
from ...model.blocks import Code, runs_in
from ...model.containers import Quote
from .passages import PARAGRAPH, SENTENCE

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Passage

#: Each quote is searched for in all of the content, so their number must be bounded.
_MAX_QUOTES = 100
_QUOTATION_MARKS = "\"'“”„‘’«» .…"


def drop_repeats(choice: Choice) -> None:
    if not choice.kinds.is_manual:  # It says the same of many functions, and means to.
        _drop_quotes_of_content(choice)
        _drop_second_layouts(choice)


def _drop_second_layouts(choice: Choice) -> None:
    passages, numbers = choice.passages, choice.kept_numbers()
    texts = {number: passages[number].texts for number in numbers}
    long_texts = [text for each in texts.values() for text in each if 3 * len(text) >= SENTENCE]
    if len(set(long_texts)) == len(long_texts):
        return
    first: dict[str, int] = {}
    originals: dict[int, int] = {}
    # Runs of paragraphs come first, since a copy may be of a part of one.
    for number in sorted(numbers, key=lambda number: -len(texts[number])):
        # A list is only a copy of a whole list: a table of contents does not stand for headings.
        is_list = passages[number].blocks[0].path
        parts = ["\n".join(texts[number])] if is_list else texts[number]
        places = [first.setdefault(part, number) for part in parts]
        if number not in places:
            originals[number] = places[0]
    fields = _drop_copied_records(choice, originals)
    for is_copy, group in groupby(numbers, lambda n: n in originals and n not in fields):
        if is_copy and _is_second_layout(choice, stretch := list(group), originals):
            choice.leave_out(stretch, "duplicate")


def _drop_copied_records(choice: Choice, originals: dict[int, int]) -> set[int]:
    """Drop each record that repeats a whole other one, and return the fields that others share."""
    shared: set[int] = set()
    seen = set()
    for record in chain.from_iterable(choice.outline.record_sets):
        own = list(filter(choice.is_kept, record.numbers))
        blocks = [block for number in own for block in choice.passages[number].blocks]
        # Two wares may have one name and one price, but not one address.
        words = tuple((run.text, run.link and run.link.href) for run in runs_in(blocks))
        if words in seen and choice.kept_size(own) >= SENTENCE:
            choice.leave_out(own, "duplicate")
        elif not all(number in originals for number in own) or any(link for _, link in words):
            shared.update(n for n in own if not record.holds(originals.get(n, -1)))
        seen.add(words)
    return shared


def _is_second_layout(choice: Choice, stretch: list[int], originals: dict[int, int]) -> bool:
    """Tell a stretch of repeated passages from a refrain, or from fields that two entries share."""
    prose = [n for n in stretch if not isinstance(choice.passages[n].blocks[0], Code)]
    longest = max(prose, key=choice.outline.sizes.__getitem__, default=None)
    if longest is None or choice.outline.sizes[longest] < SENTENCE:
        return False
    copy, original = choice.passages[longest], choice.passages[originals[longest]]
    if copy.template != original.template or originals[stretch[-1]] == stretch[0] - 1:
        return True
    is_entry = (
        copy.box.widened().name.tag in ("dl", "dd", "li") or copy.box.parent is original.box.parent
    )
    return not is_entry and choice.kept_size(prose) > 2 * PARAGRAPH


def _drop_quotes_of_content(choice: Choice) -> None:
    """Drop pull quotes, with the line that credits them."""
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
