"""Rules that keep headings and captions with what they name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE
from ...model.blocks import Prose

if TYPE_CHECKING:
    from .choice import Choice


def keep_headings(choice: Choice) -> None:
    """Keep each heading, or the like, whose section starts with something that is kept."""
    passages = choice.passages
    for number in reversed(range(len(passages) - 1)):
        passage, following = passages[number], passages[number + 1]
        is_label = passage.level or passage.box.name.tag in ("caption", "dt", "summary")
        if choice.is_kept(number + 1) and is_label and not 0 < following.level <= passage.level:
            if not passage.box.roles & BOILERPLATE & ~following.box.roles:
                choice.keep([number])


def keep_captions(choice: Choice) -> None:
    """Keep the caption of a figure whose code or table is kept."""
    for number in choice.kept_numbers():
        passage = choice.passages[number]
        if not isinstance(passage.blocks[0], Prose):
            figure = passage.box.widened()
            if figure.name.tag == "figure" and figure.end - figure.start == 2:
                choice.keep(range(figure.start, figure.end))


def drop_empty_sections(choice: Choice) -> None:
    """Drop each heading over a section of which nothing is kept, unless headings are the items."""
    if choice.kinds.article < 0:
        return
    passages = choice.passages
    next_kept = len(passages)
    section_ends = [len(passages)] * 7  # By level: the next heading of that level or a higher one.
    for number in reversed(range(len(passages))):
        if level := passages[number].level:
            if number + 1 < section_ends[level] <= next_kept and not passages[number].linked:
                choice.leave_out(filter(choice.is_kept, [number]), "empty-section")
            section_ends[level:] = [number] * (7 - level)
        if choice.is_kept(number):
            next_kept = number


def keep_headline(choice: Choice) -> None:
    """Keep the page's title, once."""
    headline, kept = choice.outline.headline, choice.kept_numbers()
    if headline is None or not kept or kept[-1] <= headline:
        return
    choice.restore([headline])
    for number in kept:
        other = choice.passages[number]
        if number != headline and isinstance(other.blocks[0], Prose):
            if other.texts == choice.passages[headline].texts:
                choice.leave_out([number], "duplicate")
