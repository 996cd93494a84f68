"""Headings and captions, which are kept or dropped with what they name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE, BYLINE, CAPTION, PICTURE, TEASER
from ...model.blocks import Prose
from .passages import SENTENCE

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box, Passage

#: An image's caption, its credit and a label such as "1 of 3".
_MAX_CAPTION_PARTS = 4
_MAX_CAPTION_SIZE = 600


def keep_headings(choice: Choice) -> None:
    """Keep each heading, or the like, whose section starts with something that is kept."""
    for number in choice.kept_numbers():
        for before in reversed(range(number)):
            if choice.reason_against(before) in ("promotion", "control"):
                continue  # An advert may stand between the two.
            if not (choice.is_doubted(before) and _names(choice.passages[before], choice, number)):
                break
            choice.keep([before])
            number = before


def _names(label: Passage, choice: Choice, number: int) -> bool:
    """Tell whether a line is the title of the passage after it."""
    named = choice.passages[number]
    if label.box.roles & BOILERPLATE & ~named.box.roles:
        return False
    is_beside = label.box.widened().holds(number)
    if label.level:  # One that links elsewhere, in a box of its own, is a teaser.
        return not 0 < named.level <= label.level and (is_beside or not label.is_links)
    block = label.blocks[0]
    if label.box.name.tag in ("caption", "dt", "summary") or (
        isinstance(block, Prose) and block.is_term
    ):
        return True
    is_line = is_beside and label.size < 2 * SENTENCE and not (label.linked or named.level)
    return is_line and (
        label.text[-1] in ":：?？"
        or (named.is_quoted and label.blocks[0].path == named.blocks[0].path)
    )


def drop_empty_sections(choice: Choice) -> None:
    """Drop each heading with nothing kept under it, unless headings are the page's items."""
    passages = choice.passages
    next_kept = len(passages)
    section_ends = [len(passages)] * 7  # By level: the next heading of that level or a higher one.
    for number in reversed(range(len(passages))):
        passage = passages[number]
        if level := passage.level:
            end = section_ends[level]
            if end <= next_kept and choice.is_kept(number) and _heads_nothing(choice, number, end):
                choice.leave_out([number], "empty-section")
            section_ends[level:] = [number] * (7 - level)
        if choice.is_kept(number):
            next_kept = number


def _heads_nothing(choice: Choice, number: int, end: int) -> bool:
    """Tell a heading that has lost its text from a line in large type, or a record's name."""
    passage, kinds = choice.passages[number], choice.kinds
    if passage.linked or number == choice.outline.headline:
        return False
    if end > number + 1:
        return kinds.is_article or kinds.is_manual or passage.size < SENTENCE
    if end == len(choice.passages):
        return not kinds.is_manual
    # A button's panel is filled by a script. A heading over a picture heads that.
    is_button = next(passage.blocks[0].element.iter("button"), None) is not None
    return is_button and not choice.passages[end].follows_picture


def keep_captions(choice: Choice) -> None:
    """Keep the captions of the figures that stand in the content."""
    passages, kept, headline = choice.passages, choice.kept_numbers(), choice.outline.headline
    if not kept:
        return
    # A text may open with a picture, even above its headline, and may end with one.
    first = kept[0] if headline is None else min(headline, kept[0])
    start = max(passages[first].box.widened().start, first - _MAX_CAPTION_PARTS)
    end = passages[kept[-1]].box.widened().end
    longest = passages[max(kept, key=choice.outline.sizes.__getitem__)]
    foreign = (BOILERPLATE | TEASER) & ~longest.box.roles
    for number in filter(choice.is_doubted, range(start, end)):
        passage = passages[number]
        if _is_caption(passage) and not passage.box.roles & foreign:
            choice.keep([number])


def _is_caption(passage: Passage) -> bool:
    is_named = passage.box.roles & CAPTION
    if not (is_named or passage.follows_picture) or passage.size > _MAX_CAPTION_SIZE:
        return False
    if passage.is_links or is_named:
        return not passage.is_links
    # Without that name, it is all the text of a box that is named for its picture.
    box: Box | None = passage.box
    while box and box.end - box.start <= 2 and not (passage.level or box.roles & BYLINE):
        if box.name.tag == "figure" or (box.name.roles & PICTURE and 2 * passage.size > SENTENCE):
            return True
        box = box.parent
    return False
