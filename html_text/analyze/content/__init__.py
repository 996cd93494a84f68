"""Which blocks are a page's main content: a trained model chooses, and rules amend its choice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import headings, structure
from .adverts import drop_inserts
from .assemble import kept_blocks
from .choice import Choice
from .fragments import keep_fragment
from .frame import read_without_chrome
from .model import Model, shipped_model
from .outline import Outline
from .products import keep_product
from .repeats import drop_repeats
from .threads import keep_posts

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lxml.etree import _Element

    from ...parse.selectors import Favor
    from ...read.model import Block

__all__ = ["main_blocks", "read_without_chrome"]


def main_blocks(
    blocks: list[Block], roots: Sequence[_Element], favor: Favor, model: Model | None = None
) -> list[Block]:
    """Return the main content among the blocks that were read from `roots`."""
    outline = Outline(blocks, roots)
    if len(outline.passages) < 2:
        return blocks
    choice = Choice(outline, (model or shipped_model()).estimate(outline), favor)
    drop_inserts(choice)
    posts = keep_posts(choice)
    keep_product(choice)
    keep_fragment(choice)
    structure.keep_flow(choice)
    structure.keep_lists_whole(choice)
    structure.keep_footnotes(choice)
    drop_repeats(choice, posts)
    headings.keep_headings(choice)
    headings.keep_captions(choice)
    headings.drop_empty_sections(choice)
    headings.keep_headline(choice)
    return kept_blocks(blocks, choice, posts) if any(choice.kept) else blocks
