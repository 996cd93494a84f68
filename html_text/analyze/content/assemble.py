"""From the kept passages back to blocks: with their images and rules, and with gaps marked."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from ...hints.names import name_of
from ...hints.roles.parts import BOILERPLATE, BYLINE, CAPTION
from ...model.blocks import Rule, heading_level
from ...model.containers import Item

if TYPE_CHECKING:
    from ...model.blocks import PageBlock
    from .choice import Choice
    from .outline import Box, Outline
    from .threads import Post

#: How far above an image a box with text is looked for.
_MAX_WRAPPERS = 12


def kept_blocks(blocks: list[PageBlock], choice: Choice, posts: list[Post]) -> list[PageBlock]:
    number_of = {block: n for n, passage in enumerate(choice.passages) for block in passage.blocks}
    starts = {post.start for post in posts}
    kept: list[PageBlock] = []
    previous = -1  # The latest passage.
    after_drop = in_new_post = False
    for block in blocks:
        if (number := number_of.get(block)) is None:
            is_kept = _illustrates(block, previous, choice)
        else:
            in_new_post |= number != previous and number in starts
            is_kept, previous = choice.is_kept(number), number
        if not is_kept:
            after_drop |= number is not None
            continue
        if in_new_post and kept and _needs_rule(kept[-1], block):
            kept.append(Rule(block.element, (), "\n\n"))
        is_set_off = (in_new_post or after_drop) and block.gap != "\n\n"
        kept.append(replace(block, gap="\n\n") if is_set_off else block)
        after_drop = in_new_post = False
    return kept


def _needs_rule(before: PageBlock, first: PageBlock) -> bool:
    """Tell whether Markdown would run two posts together."""
    if isinstance(before, Rule) or isinstance(first, Rule) or heading_level(before):
        return False
    match before.path[:1] + first.path[:1]:
        case Item(one), Item(other):
            return one is not other
    return True


def _illustrates(block: PageBlock, previous: int, choice: Choice) -> bool:
    """Tell whether a block without text, such as an image, stands among kept passages."""
    # Not only the next passage, which may be a caption that was dropped.
    near = list(
        filter(choice.is_kept, range(max(previous, 0), min(previous + 3, len(choice.passages))))
    )
    if not near:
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
