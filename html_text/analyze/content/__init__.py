"""Which blocks are a page's main content.

A trained model finds the regions that hold the content. All in them is kept, unless there is
evidence against it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...model.page import Selection
from .assemble import kept_blocks
from .choice import Choice
from .fragments import keep_fragment
from .frame import read_without_frame
from .headings import drop_empty_sections, keep_captions, keep_headings
from .links import drop_controls
from .manuals import keep_manual
from .model import Model, shipped_model
from .named_boxes import drop_named_boxes
from .notes import keep_footnotes
from .opening import keep_opening
from .outline import Outline
from .products import keep_product
from .records import keep_records_whole
from .regions import keep_regions
from .repeats import drop_repeats
from .threads import thread_content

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
    return select(Choice(outline, (model or shipped_model()).estimate(outline), favor))


def select(choice: Choice) -> Selection:
    """Amend the model's choice by the rules."""
    page = choice.outline.source
    if thread := thread_content(choice):
        return thread
    if not choice.kinds.is_surely_manual:
        drop_named_boxes(choice)
        keep_regions(choice)
        keep_records_whole(choice)
        keep_product(choice)
    if choice.kinds.is_manual:
        keep_manual(choice)
    keep_fragment(choice)
    keep_footnotes(choice)
    keep_captions(choice)
    drop_controls(choice)
    opening = keep_opening(choice)
    keep_headings(choice)
    drop_repeats(choice)
    drop_empty_sections(choice)
    if not choice.kept_numbers():
        return Selection(page, page.blocks)
    return Selection(page, kept_blocks(choice, opening), choice.left_out())
