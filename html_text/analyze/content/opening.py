"""How the content opens: with the headline, and then the standfirst."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, BYLINE, CAPTION, MENU, SHARING, SIGN_UP, STANDFIRST
from .passages import PARAGRAPH, SENTENCE

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Passage

#: How many passages from the headline its standfirst and its bylines are looked for in.
_REACH = 20
#: With more of the content than this before it, a heading that no title repeats opens nothing.
_MAX_BEFORE = 0.5
_NO_STANDFIRST = ADVERT | CAPTION | MENU | SHARING | SIGN_UP


def keep_opening(choice: Choice) -> list[int]:
    """Keep the headline and the standfirst, and return those that the content is to open with."""
    headline, kept = choice.outline.headline, choice.kept_numbers()
    if headline is None or not kept:
        return []
    choice.restore([headline])
    is_late = choice.kept_size(range(headline)) > _MAX_BEFORE * choice.kept_size(kept)
    if is_late and not choice.outline.headline_support:
        return []
    _drop_copies(choice, headline)
    menus = [n for n in kept if n < headline and choice.passages[n].is_links and not is_late]
    choice.leave_out(menus, "frame")
    if choice.kinds.is_manual or not choice.kinds.is_article:
        return [headline]
    if not is_late and choice.outline.headline_support:
        _drop_above(choice, headline)
    standfirst = _standfirst(choice, headline)
    opening = [headline] if standfirst is None else [headline, standfirst]
    choice.restore(opening)
    _drop_bylines(choice, opening)
    # Only pictures are moved below the standfirst. Other text before it keeps its place.
    between = filter(choice.is_kept, range(headline + 1, opening[-1]))
    return opening if all(choice.passages[n].box.roles & CAPTION for n in between) else [headline]


def _drop_copies(choice: Choice, headline: int) -> None:
    """Drop the headline's copies for print or for small screens, but no section of its name."""
    title = choice.passages[headline]
    for number, passage in enumerate(choice.passages):
        if passage.text == title.text and passage is not title and passage.is_prose:
            is_own_text = number > headline and (choice.kinds.is_manual or passage.level > 1)
            if len(passage.blocks) == 1 and (number == headline + 1 or not is_own_text):
                choice.leave_out([number], "duplicate")


def _drop_above(choice: Choice, headline: int) -> None:
    """Drop what stands before the box that holds an article's headline and most of its text."""
    kept_before = choice.kept_before()
    box = choice.passages[headline].box
    while box.parent and 2 * (kept_before[box.end] - kept_before[headline]) < kept_before[-1]:
        box = box.parent
    above = filter(choice.is_kept, range(box.start))
    choice.leave_out([n for n in above if not choice.passages[n].box.roles & CAPTION], "frame")


def _standfirst(choice: Choice, headline: int) -> int | None:
    """Find the summary that stands between the headline and the text."""
    outline, passages = choice.outline, choice.passages
    header = passages[headline].box.widened()
    likeliest = None
    for number in range(headline + 1, min(headline + _REACH, len(passages))):
        passage = passages[number]
        roles = passage.box.roles
        is_text = passage.is_prose and 2 * passage.size >= SENTENCE and not passage.is_links
        if not passage.is_prose and choice.is_kept(number):
            break
        if not is_text or roles & _NO_STANDFIRST or not choice.is_open(number):
            continue
        is_named = roles & STANDFIRST and not roles & BYLINE
        if is_named or outline.is_described(passage):
            return number
        if choice.is_kept(number) and passage.size >= PARAGRAPH:
            break
        if likeliest is None and not (roles & BYLINE or passage.linked):
            is_long = passage.size >= (SENTENCE if passage.level else 2 * SENTENCE)
            is_placed = number == headline + 1 or (header.holds(number) and passage.is_sentence)
            likeliest = number if is_long and is_placed else None
    return likeliest


def _drop_bylines(choice: Choice, opening: list[int]) -> None:
    """Drop the authors, dates and labels from just above the headline down to the text."""
    passages, headline = choice.passages, opening[0]
    for number in range(max(headline - _REACH, 0), min(headline + _REACH, len(passages))):
        passage = passages[number]
        if number in opening or not choice.is_kept(number) or passage.box.roles & CAPTION:
            continue
        if number > opening[-1] and passage.size >= PARAGRAPH:
            return
        if passage.is_prose and passage.size < PARAGRAPH and not passage.is_price:
            if passage.box.roles & BYLINE or (number < opening[-1] and _is_label(passage)):
                choice.leave_out([number], "byline")


def _is_label(passage: Passage) -> bool:
    """Tell a name, a date or a rubric from a short line of the writer's own."""
    if passage.size >= 2 * SENTENCE or passage.level or passage.is_quoted or passage.is_sentence:
        return False
    return passage.text[-1] not in ":：" and len(passage.blocks) == 1
