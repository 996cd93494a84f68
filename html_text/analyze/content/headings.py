"""Headings and captions, which are kept or dropped with what they name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE, BYLINE, CAPTION, PICTURE, TEASER

if TYPE_CHECKING:
    from .choice import Choice

#: An image's caption, its credit and a label such as "1 of 3".
_MAX_CAPTION_PARTS = 4
_MAX_CAPTION_SIZE = 600


def keep_headings(choice: Choice) -> None:
    """Keep each heading, or the like, whose section starts with something that is kept."""
    passages = choice.passages
    for number in reversed(choice.kept_numbers()):
        while number and not choice.is_kept(number - 1):
            label, following = passages[number - 1], passages[number]
            is_label = label.level or label.box.name.tag in ("caption", "dt", "summary")
            if not is_label or 0 < following.level <= label.level:
                break
            if label.is_links and label.level and not label.box.widened().holds(number):
                break  # It is a teaser.
            if label.box.roles & BOILERPLATE & ~following.box.roles or not choice.is_open(
                number - 1
            ):
                break
            number -= 1
            choice.keep([number])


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
    passage = choice.passages[number]
    if passage.linked or number == choice.outline.headline:
        return False
    if end > number + 1:  # Its text was dropped.
        return choice.kinds.is_article or choice.kinds.is_manual or passage.size < 40
    if end < len(choice.passages) and choice.passages[end].follows_picture:
        return False
    # A heading straight before another may be a line in large type, or one of two signatures.
    # A button's is the title of a panel that only a script would fill.
    return next(passage.blocks[0].element.iter("button"), None) is not None or (
        end == len(choice.passages) and not choice.kinds.is_manual
    )


def keep_captions(choice: Choice) -> None:
    """Keep the captions of the figures that stand in the content."""
    passages, kept = choice.passages, choice.kept_numbers()
    if not kept:
        return
    # A text may open with a picture, even above its headline, and may end with one.
    headline = choice.outline.headline
    start = kept[0] if headline is None else min(headline, kept[0])
    end = passages[kept[-1]].box.widened().end
    box = passages[start].box.widened()
    start = max(box.start, start - _MAX_CAPTION_PARTS) if box.parent else start
    kept_roles = 0
    for number in kept:
        kept_roles |= passages[number].box.roles if passages[number].size > 150 else 0
    foreign = (BOILERPLATE | TEASER) & ~kept_roles
    for number in range(start, end):
        passage = passages[number]
        if not choice.is_kept(number) and passage.size < _MAX_CAPTION_SIZE and not passage.is_links:
            if not passage.box.roles & foreign and _is_caption(choice, number):
                choice.keep([number])


def _is_caption(choice: Choice, number: int) -> bool:
    passage = choice.passages[number]
    if passage.box.roles & CAPTION:
        return True
    # Without that name, it is the only text in a box that it shares with an image.
    if not passage.follows_picture or passage.level:
        return False
    figure = passage.box
    for _ in range(3):
        if figure.end - figure.start > 2 or figure.roles & BYLINE:
            break
        if figure.name.tag == "figure" or (passage.size >= 20 and figure.name.roles & PICTURE):
            return True
        figure = figure.parent or figure
    return False
