"""Which blocks are a page's main content: a trained model chooses, and rules amend its choice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...model.page import Selection
from . import headings, structure
from .adverts import drop_inserts
from .assemble import kept_blocks
from .choice import Choice
from .fragments import keep_fragment
from .frame import read_without_frame
from .model import Model, shipped_model
from .outline import Outline
from .products import keep_product
from .repeats import drop_repeats
from .threads import keep_posts

if TYPE_CHECKING:
    from ...model.blocks import PageBlock
    from ...model.page import Page
    from ...model.reasons import Reason
    from ...parse.selectors import Favor

__all__ = ["main_content", "read_without_frame"]


def main_content(page: Page, favor: Favor, model: Model | None = None) -> Selection:
    outline = Outline(page.blocks, page.roots)
    if len(outline.passages) < 2:
        return Selection(page, page.blocks)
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
    if not any(choice.kept):
        return Selection(page, page.blocks)
    left_out: dict[PageBlock, Reason] = {
        block: "model"
        for passage, is_kept in zip(choice.passages, choice.kept, strict=True)
        if not is_kept
        for block in passage.blocks
    }
    return Selection(page, kept_blocks(page.blocks, choice, posts), left_out)
