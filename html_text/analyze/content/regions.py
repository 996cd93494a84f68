"""The regions that hold the content. All in them is kept, unless there is evidence against it."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from ...hints.roles.parts import (
    ASIDE,
    BOILERPLATE,
    BYLINE,
    CAPTION,
    FOOTER,
    FOOTNOTES,
    NOTE,
    SHARING,
    STORY,
    TEASER,
)
from ...model.blocks import DataTable, Prose
from ...model.inline import Math
from ...parse.tags import HEADING_TAGS
from .links import leads_within_site, titles_references
from .passages import SENTENCE

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box, Passage

#: In a region, the model keeps this many times as much text as it doubts.
_KEPT_FOR_DOUBTED = 3
_SET_APART = BOILERPLATE | BYLINE | CAPTION | TEASER
#: What a writer's own text is made of, as opposed to the boxes of a site's templates.
_WRITERS_TAGS = HEADING_TAGS | frozenset(
    "blockquote caption dd details dl dt figure li ol p pre section summary table ul".split()
)
#: The shares of the usual chance that text in a region needs: in the midst of the kept text or
#: at its edge, and in a box of its own.
_AT_EDGE, _BOXED = 0.5, 0.4
#: A link as long as this that ends in a full stop is a sentence, not a teaser's title.
_LINKED_SENTENCE = 100
#: More characters than this around a link are more than a label such as "Read also:".
_OWN_WORDS = 10
#: A note or a quote in more boxes than this is a part of some other matter.
_MAX_WRAPPERS = 6
#: Text in more boxes of its own than this is no part of the text around them.
_MAX_DEPTH = 30
#: An aside with more passages than this is no margin note.
_MAX_NOTES = 3
#: How many passages back a kept one of the same template is looked for.
_NEAR = 10
#: A template gives its sections more words than this for names.
_FEW_WORDS = 3


def keep_regions(choice: Choice) -> None:
    kept_before = choice.kept_before()
    for region in _regions(choice, kept_before):
        for number in region.numbers:
            if choice.is_doubted(number) and _belongs(choice, number, region, kept_before):
                choice.keep([number])


def _regions(choice: Choice, kept_before: list[int]) -> list[Box]:
    """Return the outermost boxes of whose prose the model keeps much more than it doubts."""
    outline = choice.outline
    doubted = [0] * len(choice.passages)
    for number in filter(choice.is_doubted, range(len(doubted))):
        passage = choice.passages[number]
        # It doubts tables, code and quotes for their looks, which says nothing of their place.
        doubted[number] = passage.size if passage.is_prose and not passage.is_quoted else 0
    doubted_before = list(accumulate(doubted, initial=0))
    regions, end = [], 0
    for box in outline.boxes.values():
        if box.start >= end and (kept := kept_before[box.end] - kept_before[box.start]):
            if kept >= _KEPT_FOR_DOUBTED * (doubted_before[box.end] - doubted_before[box.start]):
                regions.append(box)
                end = box.end
    return regions


def _belongs(choice: Choice, number: int, region: Box, kept_before: list[int]) -> bool:
    passage = choice.passages[number]
    # The flow is the nearest box with kept text, and the wrappers are those on the way to it.
    flow = passage.box
    wrappers: list[Box] = []
    while kept_before[flow.end] == kept_before[flow.start] and flow.parent:
        if len(wrappers) == _MAX_DEPTH:
            return False
        wrappers.append(flow)
        flow = flow.parent
    is_after_text = kept_before[flow.start] < kept_before[number]
    is_enclosed = kept_before[region.start] < kept_before[number] < kept_before[region.end]
    foreign = passage.box.roles & ~flow.roles & _SET_APART
    if passage.box.roles & (NOTE | FOOTNOTES) or _is_margin_note(choice, number):
        foreign &= ~ASIDE
    if passage.is_quoted:  # Its credit is often a <footer>, and an embedded post "social".
        foreign &= ~(FOOTER | SHARING | BYLINE)
    if foreign:
        return False
    odds = choice.chances[number] / choice.threshold
    is_written = all(_is_writers(box) for box in wrappers)
    if passage.level:  # Other headings are kept later, for what they stand over.
        return is_enclosed and (is_written or odds > _BOXED) and not passage.linked
    is_in_text = is_enclosed or (is_after_text and choice.kinds.is_article)
    block = passage.blocks[0]
    if isinstance(block, DataTable):
        return (is_in_text or odds > _BOXED) and (block.header_rows > 0 or not passage.is_links)
    if not isinstance(block, Prose) or isinstance(block.runs[0].content, Math):
        return True
    if passage.box.roles & (NOTE | FOOTNOTES | ASIDE) & ~flow.roles or passage.is_quoted:
        if is_in_text and len(wrappers) <= _MAX_WRAPPERS and not passage.is_links:
            return True
    if 2 * passage.linked > passage.size:
        return is_written and is_after_text and _links_belong(choice, number, is_enclosed)
    is_listed = block.path or any(box.name.tag in ("details", "dl") for box in wrappers)
    if is_listed and is_in_text and sum(not _is_writers(box) for box in wrappers) < 2:
        return True
    if is_written:
        return is_enclosed or odds > _AT_EDGE or (is_in_text and _is_closing(choice, number, flow))
    return is_enclosed and odds > _BOXED


def _is_closing(choice: Choice, number: int, flow: Box) -> bool:
    """Tell the paragraph of a short last section, which is marked up as the kept ones are."""
    passage, title = choice.passages[number], choice.passages[number - 1]
    if not (title.level and passage.is_sentence and choice.is_open(number - 1)) or title.linked:
        return False
    kept = filter(choice.is_kept, range(number - 1, max(flow.start, number - _NEAR) - 1, -1))
    return any(choice.passages[other].template == passage.template for other in kept)


def _is_writers(box: Box) -> bool:
    name = box.name
    return name.tag in _WRITERS_TAGS and (name.tag != "section" or len(name.words) <= _FEW_WORDS)


def _is_margin_note(choice: Choice, number: int) -> bool:
    """Tell text in an aside of its own that stands beside a few paragraphs, as a gloss does."""
    box = choice.passages[number].box
    if not box.roles & ASIDE:
        return False
    while box.parent and box.parent.roles & ASIDE and len(box.numbers) <= _MAX_NOTES:
        box = box.parent
    notes = choice.passages[box.start : min(box.end, box.start + _MAX_NOTES + 1)]
    if len(notes) > _MAX_NOTES or any(note.level or note.is_links for note in notes):
        return False
    # The row that it shares with those is a small part of the text, as a sidebar's is not.
    row = box.widened(len(notes))
    text = row.widened(len(row.numbers))
    is_small = 4 * choice.outline.size_of(row) < 3 * choice.outline.size_of(text)
    return is_small and not row.name.roles & STORY


def _links_belong(choice: Choice, number: int, is_enclosed: bool) -> bool:
    """Tell a list of sources, or a sentence that is mostly a link, from a teaser."""
    passage, before = choice.passages[number], choice.passages[number - 1]
    if passage.blocks[0].path:
        is_announced = choice.is_kept(number - 1) and before.blocks[-1].text[-1] in ":："
        return (
            is_announced
            or (is_enclosed and choice.is_kept(number - 1))
            or _cites(choice, passage, before)
        )
    return passage.blocks[-1].text[-1] in ".。" and (
        (choice.is_kept(number - 1) and passage.size - passage.linked > _OWN_WORDS)
        or (is_enclosed and passage.size > _LINKED_SENTENCE)
    )


def _cites(choice: Choice, links: Passage, title: Passage) -> bool:
    """Tell a titled list of sources: it leads to other sites, where teasers lead to this one."""
    is_titled = (title.level or title.size < SENTENCE) and not title.linked
    return bool(is_titled) and (
        titles_references(title) or not leads_within_site(links, choice.outline)
    )
