"""Which blocks are a page's main content: a trained model chooses, and rules amend its choice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...model.page import Selection
from . import headings, structure
from .assemble import kept_blocks
from .choice import Choice
from .fragments import keep_fragment
from .frame import read_without_frame
from .model import Model, shipped_model
from .outline import Outline
from .products import keep_product
from .promotions import drop_promotions
from .repeats import drop_repeats
from .threads import keep_posts

if TYPE_CHECKING:
    from ...model.page import Page
    from ...parse.selectors import Favor
    from ..declared import Declared
    from ..headline import Headline

__all__ = ["main_content", "read_without_frame"]


def main_content(
    page: Page, declared: Declared, headline: Headline, favor: Favor, model: Model | None = None
) -> Selection:
    outline = Outline(page, declared, headline)
    if len(outline.passages) < 2:
        return Selection(page, page.blocks)
    choice = Choice(outline, (model or shipped_model()).estimate(outline), favor)
    drop_promotions(choice)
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
    if not choice.kept_numbers():
        return Selection(page, page.blocks)
    return Selection(page, kept_blocks(page.blocks, choice, posts), choice.left_out())
