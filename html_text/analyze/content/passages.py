"""Passages: the pieces of a page that are kept or dropped as one."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...model.blocks import DataTable, Prose, heading_level, runs_in
from ...model.containers import Item, Quote
from ...model.regions import Region

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.blocks import PageBlock

#: The size of a short sentence. Labels, prices and names are shorter.
SENTENCE = 40
PARAGRAPH = 150
#: A box with one of these in its name may be the content, whatever else the name says.
BODY_WORDS = frozenset({"article", "body", "content", "main", "text"})
_SIGN, _CODE = "[$€£¥￥₹₩₽₺円元]", "(?:USD|EUR|GBP|CHF|kr|zł|Kč)"
_PRICE = re.compile(rf"(?:{_SIGN}|\b{_CODE}) ?\d|\d ?(?:{_SIGN}|{_CODE}\b)")
_MAX_PRICE_SIZE = 80
_FULL_STOPS = tuple(".!?…。！？।")


@dataclass(slots=True, eq=False)
class Box(Region):
    """An element around passages. Its range is of passages, not of blocks."""

    #: Its own roles and those of the boxes around it.
    roles: int = 0
    #: How much its name tells the passages in it from the rest, from 0 to 1.
    weight: float = 1.0
    #: What the lexicon makes of its name and of those around it.
    score: float = 0.0

    @property
    def numbers(self) -> range:
        return range(self.start, self.end)


@dataclass(slots=True, eq=False)
class Passage:
    """A block with text, or a run of simple list items or of long paragraphs."""

    blocks: list[PageBlock]
    #: The text of the first block.
    text: str
    #: Its length, and that of its links, in characters. A CJK character counts as three.
    size: int
    linked: int
    level: int
    #: Whether it comes after an image or a rule, as a caption does.
    follows_picture: bool
    box: Box = field(init=False)

    @property
    def texts(self) -> list[str]:
        return [self.text] if len(self.blocks) == 1 else [block.text for block in self.blocks]

    @property
    def template(self) -> tuple[str, str]:
        """What passages share that one line of a site's template has made."""
        box = self.box
        return box.name.key, (box.parent or box).name.key

    @property
    def is_quoted(self) -> bool:
        path = self.blocks[0].path
        return bool(path) and isinstance(path[0], Quote)

    @property
    def is_links(self) -> bool:
        return 3 * self.linked > 2 * self.size

    @property
    def is_sentence(self) -> bool:
        """Whether it ends as a sentence does."""
        return self.blocks[-1].text.rstrip("\"'”’“»«)」").endswith(_FULL_STOPS)

    @property
    def is_price(self) -> bool:
        return self.size < _MAX_PRICE_SIZE and _PRICE.search(self.text) is not None

    @property
    def is_prose(self) -> bool:
        return isinstance(self.blocks[0], Prose)


def passages_of(blocks: Sequence[PageBlock]) -> list[Passage]:
    passages: list[Passage] = []
    open_series: object = None  # What a block must share with the latest passage to join it.
    follows_picture = False
    for number, block in enumerate(blocks):
        # Most blocks are one run of text.
        if isinstance(block, Prose) and len(block.runs) == 1:
            run, level = block.runs[0], block.level
            text = run.text
            linked = 0 if run.link is None else len(text)
        else:
            text, level, linked = block.text, heading_level(block), _linked_length(block)
        if not text:
            follows_picture = True
            continue
        size = len(text)
        if not text.isascii() and len(text.encode(errors="replace")) > 2 * size:
            size, linked = 3 * size, 3 * linked
        series = _list_series(blocks, number) if block.path else None
        if size > PARAGRAPH > 3 * linked and not (series or follows_picture):
            series = _paragraph_series(block)
        if series and series == open_series:
            passage = passages[-1]
            passage.blocks.append(block)
            passage.size += size
            passage.linked += linked
        else:
            passages.append(Passage([block], text, size, linked, level, follows_picture))
        open_series, follows_picture = series, False
    return passages


def is_running_text(block: PageBlock) -> bool:
    return not heading_level(block) and len(block.text) - _linked_length(block) >= SENTENCE


def _list_series(blocks: Sequence[PageBlock], number: int) -> object:
    """Return the outermost list around a block, if it is an item with nothing else in it."""
    path = blocks[number].path
    outermost = path[0]
    if not (isinstance(outermost, Item) and isinstance(path[-1], Item)):
        return None
    if number and blocks[number - 1].path == path:
        return None
    if number + 1 < len(blocks) and blocks[number + 1].path == path:
        return None
    return outermost.list


def _paragraph_series(block: PageBlock) -> object:
    """Return what neighbouring paragraphs of one text have in common."""
    element = block.element
    if element.tag == "p":
        return element.getparent(), element.get(b"class"), block.path
    return None


def _linked_length(block: PageBlock) -> int:
    if isinstance(block, Prose | DataTable):
        runs = block.runs if isinstance(block, Prose) else runs_in([block])
        return sum([len(run.text) for run in runs if run.link is not None])
    return 0
