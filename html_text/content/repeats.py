"""Dropping what the content says twice: copies for other screen sizes, and pull quotes."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ..blocks.model import Prose, Quote
from .names import ASIDE

if TYPE_CHECKING:
    from .choice import Choice
    from .outline import Passage

#: Shorter texts repeat with good reason: prices, labels, "Yes".
_SENTENCE = 40
_PARAGRAPH = 200
#: Each quote is searched for in all of the content, so their number must be bounded.
_MAX_QUOTES = 50
_QUOTATION_MARKS = "\"'“”„‘’«» .…"


def drop_repeats(choice: Choice) -> None:
    _drop_copies(choice)
    _drop_quotes_of_content(choice)


def _drop_copies(choice: Choice) -> None:
    passages, headline = choice.passages, choice.outline.headline
    title = None if headline is None or not choice.kept[headline] else passages[headline].text
    # A reference manual describes the same parameter under many functions.
    is_manual = choice.kinds.documentation > -1
    first: dict[tuple[str, int], Passage] = {}
    for number in choice.kept_numbers():
        passage = passages[number]
        if passage.text == title:
            choice.kept[number] = number == headline
        elif passage.size >= _SENTENCE and isinstance(passage.blocks[0], Prose):
            original = first.setdefault((passage.text, passage.size), passage)
            if original is not passage and not is_manual:
                choice.kept[number] = False


def _drop_quotes_of_content(choice: Choice) -> None:
    quotes, rest = [], []
    for number in choice.kept_numbers():
        passage = choice.passages[number]
        if _is_quote(passage):
            quotes.append(number)
        else:
            rest.append(passage.text)
    content = "\n".join(rest) if quotes else ""
    for number in islice(quotes, _MAX_QUOTES):
        words = choice.passages[number].text.strip(_QUOTATION_MARKS)
        if len(words) >= _SENTENCE and words[1:] in content:  # Its first letter may be raised.
            choice.kept[number] = False


def _is_quote(passage: Passage) -> bool:
    block, box = passage.blocks[0], passage.box
    if not isinstance(block, Prose):
        return False
    is_set_off = box.roles & ASIDE or "quote" in box.name.key
    return bool(is_set_off or (block.path and isinstance(block.path[-1], Quote)))
