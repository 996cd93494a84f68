"""Rules that keep the content's code, tables, lists, formulas, quotes and footnotes with it."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...hints.roles.parts import (
    ASIDE,
    BOILERPLATE,
    BYLINE,
    CAPTION,
    FOOTER,
    FOOTNOTES,
    NOTE,
    SHARING,
    TEASER,
)
from ...model.blocks import DataTable, Prose, runs_in
from ...model.containers import Item, Note
from ...model.inline import Math, NoteMark

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ...model.blocks import PageBlock
    from .choice import Choice
    from .outline import Box

_SET_APART = BOILERPLATE | BYLINE | CAPTION | TEASER
#: A plain paragraph beside kept ones needs only this share of the usual chance.
_BENEFIT_OF_DOUBT = 0.3
#: A link as long as this that ends in a full stop is a sentence, not a teaser's title.
_LINKED_SENTENCE = 100
#: More characters than this around a link are more than a label such as "Read also:".
_OWN_WORDS = 10


class _Gap(NamedTuple):
    """Dropped passages between two kept ones, or beyond the first or the last."""

    numbers: range
    #: The boxes in which the kept passages on either side run, and the roles that they lack.
    flows: list[Box]
    foreign: int

    @property
    def is_enclosed(self) -> bool:
        return len(self.flows) == 2 and self.flows[0] is self.flows[1]


def keep_flow(choice: Choice) -> None:
    """Keep what is a part of the running text, however little it looks like prose."""
    for gap in list(_gaps(choice)):
        choice.keep([number for number in gap.numbers if _belongs(choice, number, gap)])


def _gaps(choice: Choice) -> Iterator[_Gap]:
    passages = choice.passages
    for before, after in pairwise([-1, *choice.kept_numbers(), len(passages)]):
        ends = [passages[n].box for n in (before, after) if 0 <= n < len(passages)]
        if ends and after - before > 1:
            flows = [box.widened() for box in ends]
            # Before the first kept passage and after the last, the text ends where its box does.
            start = before + 1 if before >= 0 else flows[0].start
            end = after if after < len(passages) else flows[0].end
            yield _Gap(range(start, end), flows, _SET_APART & ~(ends[0].roles & ends[-1].roles))


def _belongs(choice: Choice, number: int, gap: _Gap) -> bool:
    passage = choice.passages[number]
    block, box = passage.blocks[0], passage.box
    is_inside = gap.flows[0].holds(number) or gap.flows[-1].holds(number)
    is_links = 2 * passage.linked > passage.size
    if is_inside and (box.roles & NOTE or passage.is_quoted):
        # A note is often an <aside>, a credit a <footer>, and an embedded post "social".
        return not box.roles & gap.foreign & ~(ASIDE if box.roles & NOTE else FOOTER | SHARING)
    if box.roles & gap.foreign:
        return False
    if isinstance(block, DataTable):
        return not is_links or (is_inside and block.header_rows > 0)
    if (
        not isinstance(block, Prose)
        or isinstance(block.runs[0].content, Math)
        or box.roles & FOOTNOTES
    ):
        return True
    if passage.level or not is_inside:
        return False
    return _links_belong(choice, number, gap) if is_links else _text_belongs(choice, number, gap)


def _links_belong(choice: Choice, number: int, gap: _Gap) -> bool:
    passage = choice.passages[number]
    if passage.box.widened() not in gap.flows:
        return False
    follows_text = number > 0 and choice.is_kept(number - 1)
    if passage.blocks[0].path:
        return follows_text and (
            gap.is_enclosed or choice.passages[number - 1].texts[-1][-1] in ":："
        )
    return passage.text[-1] in ".。" and (
        (follows_text and passage.size - passage.linked > _OWN_WORDS)
        or (gap.is_enclosed and passage.size > _LINKED_SENTENCE)
    )


def _text_belongs(choice: Choice, number: int, gap: _Gap) -> bool:
    passage = choice.passages[number]
    box, group = passage.box, passage.box.widened()
    is_direct = group in gap.flows
    if passage.blocks[0].path or group.name.tag in ("details", "dl"):
        return is_direct or group.parent in gap.flows
    if _opens_section(choice, number, gap):
        return True
    is_plausible = choice.chances[number] > _BENEFIT_OF_DOUBT * choice.threshold
    if is_direct and (box.name.tag == "p" or box is group):
        return gap.is_enclosed or is_plausible
    return gap.is_enclosed and is_plausible


def _opens_section(choice: Choice, number: int, gap: _Gap) -> bool:
    """Tell the first paragraph of a <section> of the text, or all that a kept heading has."""
    passage = choice.passages[number]
    if not gap.numbers.start or not choice.passages[number - 1].level or passage.linked:
        return False
    group = passage.box.widened()
    if choice.is_kept(number - 1) and group.end - group.start == 2:
        return True
    return group.name.tag == "section" and group.parent in gap.flows and passage.box.name.tag == "p"


def keep_lists_whole(choice: Choice) -> None:
    """Keep all of a list that is mostly kept. Lists of simple items are one passage anyway."""
    members: dict[object, list[int]] = defaultdict(list)
    for number, passage in enumerate(choice.passages):
        if path := passage.blocks[0].path:
            members[path[0].list if isinstance(path[0], Item) else path[0]].append(number)
    sizes = choice.outline.sizes
    for numbers in members.values():
        if sum(sizes[n] if choice.is_kept(n) else -sizes[n] for n in numbers) > 0:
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
            numbers = notes.pop(note, [])
            choice.restore(numbers)
            citing += numbers


def _cited(blocks: Iterable[PageBlock]) -> Iterator[Note]:
    return (run.content.note for run in runs_in(blocks) if isinstance(run.content, NoteMark))
