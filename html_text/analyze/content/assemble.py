"""From the kept passages back to blocks: with their images and rules, and with gaps marked."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from ...hints.names import name_of
from ...hints.roles.parts import BOILERPLATE, BYLINE, CAPTION
from ...model.blocks import Prose

if TYPE_CHECKING:
    from ...model.blocks import PageBlock
    from .choice import Choice
    from .outline import Outline
    from .passages import Box

#: How far above an image a box with text is looked for.
_MAX_WRAPPERS = 12


def kept_blocks(choice: Choice, opening: list[int]) -> list[PageBlock]:
    """Return the blocks to write: those of the `opening` passages, then the rest in order."""
    passages = choice.passages
    number_of = {block: n for n, passage in enumerate(passages) for block in passage.blocks}
    kept = _opening_blocks(choice, opening)
    moved = {block for number in opening for block in passages[number].blocks}
    previous = -1  # The latest passage.
    is_set_off = False
    for block in choice.outline.source.blocks:
        if (number := number_of.get(block)) is None:
            is_kept = _illustrates(block, previous, choice)
        else:
            is_kept, previous = choice.is_kept(number) and block not in moved, number
        if is_kept:
            kept.append(replace(block, gap="\n\n") if is_set_off and block.gap != "\n\n" else block)
            is_set_off = False
        elif number is not None:
            is_set_off |= not (block in moved and kept[-1].origin is block.origin)
    return kept


def _opening_blocks(choice: Choice, opening: list[int]) -> list[PageBlock]:
    """Return the headline as a heading of the first level, and the standfirst."""
    blocks = [block for number in opening for block in choice.passages[number].blocks]
    if blocks and isinstance(headline := blocks[0], Prose):
        blocks[0] = replace(headline, level=1, path=(), is_term=False)
    return blocks


def _illustrates(block: PageBlock, previous: int, choice: Choice) -> bool:
    """Tell whether a block without text, such as an image, stands among kept passages."""
    # Not only the next passage, which may be a caption that was dropped.
    around = range(max(previous, 0), min(previous + 3, len(choice.passages)))
    if not (near := list(filter(choice.is_kept, around))):
        return False
    box, roles = _place_of(block, choice.outline)
    is_enclosed = len(near) > 1 and near[0] == previous
    for number in filter(box.holds, near):
        beside = choice.passages[number].box
        flow = beside.widened()
        if is_enclosed or (flow.start <= box.start and box.end <= flow.end):
            if not roles & (BOILERPLATE | BYLINE) & ~beside.roles:
                return True
    return False


def _place_of(block: PageBlock, outline: Outline) -> tuple[Box, int]:
    """Return the nearest box with text other than a caption, and the roles around the block."""
    roles = 0
    for element in islice(chain([block.element], block.element.iterancestors()), _MAX_WRAPPERS):
        if box := outline.boxes.get(element):
            break
        roles |= name_of(element).roles
    else:
        box = outline.page
    count = box.end - box.start
    is_figure = box.name.tag == "figure" or (
        count == 1 and outline.passages[box.start].box.roles & CAPTION
    )
    return box.widened(count) if is_figure else box, roles | box.roles
