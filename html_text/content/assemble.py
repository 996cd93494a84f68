"""From the kept passages back to blocks: with their images and rules, and with gaps marked."""

from __future__ import annotations

from itertools import chain, islice
from typing import TYPE_CHECKING

from ..blocks.model import Item, Rule, heading_level
from .names import BOILERPLATE, BYLINE, CAPTION, name_of

if TYPE_CHECKING:
    from collections.abc import Collection

    from ..blocks.model import Block
    from .choice import Choice

#: How far above an image a box with text is looked for.
_MAX_WRAPPERS = 12


def kept_blocks(blocks: list[Block], choice: Choice, post_starts: Collection[int]) -> list[Block]:
    number_of = {block: n for n, passage in enumerate(choice.passages) for block in passage.blocks}
    starts = set(post_starts)
    kept: list[Block] = []
    previous = -1  # The latest passage.
    after_drop = in_new_post = False
    for block in blocks:
        if (number := number_of.get(block)) is None:
            is_kept = _illustrates(block, previous, choice)
        else:
            in_new_post |= number != previous and number in starts
            is_kept, previous = choice.kept[number], number
        if not is_kept:
            after_drop |= number is not None
            continue
        if in_new_post and kept and _needs_rule(kept[-1], block):
            kept.append(Rule(block.element, (), "\n\n"))
        if in_new_post or after_drop:
            block.gap = "\n\n"
        after_drop = in_new_post = False
        kept.append(block)
    return kept


def _needs_rule(before: Block, first: Block) -> bool:
    """Tell whether Markdown would run two posts together."""
    is_item = (
        bool(first.path and before.path)
        and isinstance(first.path[0], Item)
        and isinstance(before.path[0], Item)
        and first.path[0].list is before.path[0].list
    )
    return not (
        is_item or isinstance(before, Rule) or isinstance(first, Rule) or heading_level(before)
    )


def _illustrates(block: Block, previous: int, choice: Choice) -> bool:
    """Tell whether a block without text, such as an image, stands among kept passages."""
    passages, kept = choice.passages, choice.kept
    # Not only the next passage, which may be a caption that was dropped.
    near = [n for n in range(max(previous, 0), min(previous + 3, len(kept))) if kept[n]]
    if not near:
        return False
    roles = 0
    for element in islice(chain([block.element], block.element.iterancestors()), _MAX_WRAPPERS):
        if box := choice.outline.boxes.get(element):
            break
        roles |= name_of(element).roles
    else:
        box = choice.outline.page
    roles |= box.roles
    if box.name.tag == "figure" or (
        box.end - box.start == 1 and passages[box.start].box.roles & CAPTION
    ):
        box = box.widened(box.end - box.start)
    return any(
        box.start <= number < box.end
        and not roles & (BOILERPLATE | BYLINE) & ~passages[number].box.roles
        and (
            (
                passages[number].box.widened().start <= box.start
                and box.end <= passages[number].box.widened().end
            )
            or (len(near) > 1 and near[0] == previous)
        )
        for number in near
    )
