"""A page as the choice of content sees it: passages of text, and the boxes around them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING

from ...model.blocks import DataTable, Prose, heading_level
from ...model.containers import Item, Quote
from ...model.regions import Region, regions_around

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.blocks import PageBlock
    from ...model.page import Page
    from ..declared import Declared
    from ..headline import Headline

#: A box with this share of the page's prose is the page, whatever it calls itself.
_WHOLE_PAGE = 0.9
#: The size of a short sentence. Labels, prices and names are shorter.
SENTENCE = 40
_PARAGRAPH = 150
_MAX_TITLE = 300


@dataclass(slots=True, eq=False)
class Box(Region):
    """A region whose range is of passages."""

    #: Its own roles and those of the boxes around it.
    roles: int = 0
    #: How much its name tells the passages in it from the rest, from 0 to 1.
    weight: float = 1.0


@dataclass(slots=True, eq=False)
class Passage:
    """What is kept or dropped as one: a block with text, or a run of list items or paragraphs."""

    blocks: list[PageBlock]
    #: The text of the first block, and of each.
    text: str
    texts: list[str]
    #: Its length, and that of its links, in characters. A CJK character counts as three.
    size: int
    linked: int
    level: int
    #: Whether it comes after an image or a rule, as a caption does.
    follows_picture: bool
    box: Box = field(init=False)

    @property
    def is_quoted(self) -> bool:
        path = self.blocks[0].path
        return bool(path) and isinstance(path[0], Quote)


class Outline:
    def __init__(self, page: Page, declared: Declared, headline: Headline) -> None:
        self.passages = _passages(page.blocks)
        elements = [passage.blocks[0].element for passage in self.passages]
        #: Parents come before their children.
        self.boxes = regions_around(elements, page.roots, Box)
        self.page = self.boxes.pop(None)
        for passage, element in zip(self.passages, elements, strict=True):
            passage.box = self.boxes[element]
        self.sizes = [passage.size for passage in self.passages]
        #: Running totals: of all text, and of the text outside links.
        self.size_before = list(accumulate(self.sizes, initial=0))
        self.prose_before = list(accumulate([p.size - p.linked for p in self.passages], initial=0))
        #: What the page calls itself. A part of a page has no title, address or type.
        self.title = self.address = self.declared_kind = ""
        if page.roots[:1] == [declared.root]:
            self.title = next(declared.meta("og:title"), declared.title or "")[:_MAX_TITLE].lower()
            self.address = next(declared.links("canonical"), "")[:_MAX_TITLE].lower()
            self.declared_kind = declared.kind
        #: The number of the passage that is the page's headline, and how sure that is.
        heading = self.boxes.get(headline.element)
        self.headline = heading.start if heading else None
        self.headline_support = headline.support
        #: The roles of the boxes that hold the headline, or nearly all of the page.
        self.page_roles = 0
        self._finish_boxes()

    def _finish_boxes(self) -> None:
        prose_before, headline = self.prose_before, self.headline
        total = prose_before[-1] + 1
        for box in self.boxes.values():
            box.roles = box.parent.roles if box.parent else 0
            if headline is None or box.start <= headline < box.end:
                share = (prose_before[box.end] - prose_before[box.start]) / total
                box.weight = 1 - share
                if headline is not None or share > _WHOLE_PAGE:
                    self.page_roles |= box.name.roles
                    continue
            box.roles |= box.name.roles


def _passages(blocks: Sequence[PageBlock]) -> list[Passage]:
    passages: list[Passage] = []
    open_series: object = None  # What a block must share with the latest passage to join it.
    follows_picture = False
    for block, series in zip(blocks, _simple_lists(blocks), strict=True):
        if not (text := block.text):
            follows_picture = True
            continue
        size, linked = len(text), _linked_length(block)
        if not text.isascii() and len(text.encode(errors="replace")) > 2 * size:
            size, linked = 3 * size, 3 * linked  # A CJK character says as much as three.
        if size > _PARAGRAPH > 3 * linked and not (series or follows_picture):
            series = _paragraph_series(block)
        if series and series == open_series:
            passage = passages[-1]
            passage.blocks.append(block)
            passage.texts.append(text)
            passage.size += size
            passage.linked += linked
        else:
            level = heading_level(block)
            passages.append(Passage([block], text, [text], size, linked, level, follows_picture))
        open_series, follows_picture = series, False
    return passages


def is_running_text(block: PageBlock) -> bool:
    return not heading_level(block) and len(block.text) - _linked_length(block) >= SENTENCE


def _simple_lists(blocks: Sequence[PageBlock]) -> list[object]:
    """Return for each block the outermost list, if it is an item with nothing else in it."""
    items = [block.path[-1] if block.path else None for block in blocks]
    return [
        block.path[0].list
        if isinstance(item, Item)
        and before is not item is not after
        and isinstance(block.path[0], Item)
        else None
        for block, before, item, after in zip(
            blocks, [None, *items], items, [*items[1:], None], strict=False
        )
    ]


def _paragraph_series(block: PageBlock) -> object:
    """Return what neighbouring paragraphs of one text have in common."""
    element = block.element
    if element.tag == "p":
        return element.getparent(), element.get(b"class"), block.path
    return None


def _linked_length(block: PageBlock) -> int:
    if isinstance(block, Prose):
        length = 0
        for run in block.runs:
            if run.link is not None:
                length += len(run.text)
        return length
    if isinstance(block, DataTable):
        cells = (cell for row in block.rows for cell in row)
        return sum(_linked_length(inner) for cell in cells for inner in cell.blocks)
    return 0
