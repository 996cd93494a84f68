"""Rules that keep the content's code, tables, lists, formulas, footnotes and headings with it."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

from ..blocks.model import Code, Item, Math, Note, NoteMark, Prose, Quote, Table
from .names import BOILERPLATE, BYLINE, CAPTION, FOOTNOTES, SHARING, TEASER

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..blocks.model import Block
    from .choice import Choice
    from .outline import Box, Passage

_SET_APART = BOILERPLATE | BYLINE | CAPTION | TEASER
#: A plain paragraph beside kept ones needs only this share of the usual chance.
_BENEFIT_OF_DOUBT = 0.3
#: A link as long as this that ends in a full stop is a sentence, not a teaser's title.
_LINKED_SENTENCE = 100


def keep_flow(choice: Choice) -> None:
    """Keep what is a part of the running text, however little it looks like prose."""
    passages = choice.passages
    for before, after in pairwise([-1, *choice.kept_numbers(), len(passages)]):
        if after - before == 1:
            continue
        ends = [passages[n].box for n in (before, after) if 0 <= n < len(passages)]
        flows = [box.widened() for box in ends]
        foreign = _SET_APART & ~(ends[0].roles & ends[-1].roles)
        is_enclosed = len(flows) == 2 and flows[0] is flows[1]
        # Before the first kept passage and after the last, the text ends where its box does.
        start = before + 1 if before >= 0 else flows[0].start
        end = after if after < len(passages) else flows[0].end
        choice.keep(
            [
                number
                for number in range(start, end)
                if (
                    not passages[number].box.roles & foreign
                    and _belongs(choice, number, flows, is_enclosed)
                )
                or (
                    _is_quoted(passages[number], foreign)
                    and any(flow.holds(number) for flow in flows)
                )
            ]
        )


def _is_quoted(passage: Passage, foreign: int) -> bool:
    """Tell a quotation, such as an embedded post, which its markup calls "social"."""
    path = passage.blocks[0].path
    return bool(path) and isinstance(path[0], Quote) and not passage.box.roles & foreign & ~SHARING


def _belongs(choice: Choice, number: int, flows: list[Box], is_enclosed: bool) -> bool:
    """Tell whether a passage goes with the kept ones on either side, which are in `flows`."""
    passage = choice.passages[number]
    block, is_links = passage.blocks[0], 2 * passage.linked > passage.size
    if not isinstance(block, Prose):
        return isinstance(block, Code) or not is_links
    if isinstance(block.runs[0][1], Math) or passage.box.roles & FOOTNOTES:
        return True
    if passage.level or passage.box.widened() not in flows:
        return False
    if block.path and isinstance(block.path[-1], Item):
        follows_content = number > 0 and choice.kept[number - 1]
        is_announced = follows_content and choice.passages[number - 1].texts[-1][-1] in ":："
        return not is_links or is_announced or (is_enclosed and follows_content)
    if is_links:
        return is_enclosed and passage.size > _LINKED_SENTENCE and passage.text[-1] in ".。"
    is_plausible = choice.chances[number] > _BENEFIT_OF_DOUBT * choice.threshold
    is_paragraph = passage.box.name.tag in ("p", "dd", "dt") or passage.box in flows
    return is_paragraph and (is_enclosed or is_plausible)


def keep_lists_whole(choice: Choice) -> None:
    """Keep all of a list that is mostly kept. Lists of simple items are one passage anyway."""
    members: dict[object, list[int]] = defaultdict(list)
    for number, passage in enumerate(choice.passages):
        if path := passage.blocks[0].path:
            members[path[0].list if isinstance(path[0], Item) else path[0]].append(number)
    sizes, kept = choice.outline.sizes, choice.kept
    for numbers in members.values():
        if sum(sizes[n] if kept[n] else -sizes[n] for n in numbers) > 0:
            roles = choice.passages[max(numbers, key=sizes.__getitem__)].box.roles
            boxes = ((n, choice.passages[n].box) for n in numbers)
            choice.keep(
                n
                for n, box in boxes
                if box.name.tag in ("li", "p", "blockquote") and not box.roles & _SET_APART & ~roles
            )


def keep_footnotes(choice: Choice) -> None:
    """Keep the footnotes that the content cites, wherever they are."""
    passages = choice.passages
    notes: dict[Note, list[int]] = defaultdict(list)
    for number, passage in enumerate(passages):
        path = passage.blocks[0].path
        if path and isinstance(path[0], Note):
            notes[path[0]].append(number)
    citing = choice.kept_numbers() if notes else []
    while citing:
        for note in _cited(passages[citing.pop()].blocks):
            for number in notes.pop(note, ()):
                choice.kept[number] = True
                citing.append(number)


def _cited(blocks: Iterable[Block]) -> Iterator[Note]:
    for block in blocks:
        if isinstance(block, Prose):
            yield from (run[1].note for run in block.runs if isinstance(run[1], NoteMark))
        elif isinstance(block, Table):
            yield from _cited(b for row in block.rows for cell in row for b in cell.blocks)


def keep_headings(choice: Choice) -> None:
    """Keep each heading whose section starts with something that is kept."""
    passages, kept = choice.passages, choice.kept
    for number in reversed(range(len(passages) - 1)):
        passage, following = passages[number], passages[number + 1]
        if passage.level and kept[number + 1] and not 0 < following.level <= passage.level:
            if not passage.box.roles & BOILERPLATE & ~following.box.roles:
                choice.keep([number])


def drop_empty_sections(choice: Choice) -> None:
    """Drop each heading over a section of which nothing is kept, unless headings are the items."""
    if choice.kinds.article < 0:
        return
    passages, kept = choice.passages, choice.kept
    next_kept = len(passages)
    section_ends = [len(passages)] * 7  # By level: the next heading of that level or a higher one.
    for number in reversed(range(len(passages))):
        if level := passages[number].level:
            if number + 1 < section_ends[level] <= next_kept and not passages[number].linked:
                kept[number] = False
            section_ends[level:] = [number] * (7 - level)
        if kept[number]:
            next_kept = number


def keep_headline(choice: Choice) -> None:
    """Keep the page's title, unless it is an article's and stands apart, as its metadata."""
    headline, kept = choice.outline.headline, choice.kept
    if headline is None or True not in kept[headline + 1 :]:
        return
    passage, first = choice.passages[headline], choice.passages[kept.index(True, headline + 1)]
    heads_text = kept[headline + 1] or passage.box.widened() is first.box.widened()
    kept[headline] = False
    if heads_text or choice.kinds.article < 0:
        choice.keep([headline])
