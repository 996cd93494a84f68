"""A page as the walk leaves it, and a choice among its blocks."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..lazy import cached_property
from .positions import Positions
from .regions import Region, regions_around

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .blocks import PageBlock
    from .containers import Path
    from .reasons import Reason


class Removal(NamedTuple):
    text: str
    reason: Reason
    element: _Element


@dataclass(eq=False)
class Page:
    """Only the walk writes to a page."""

    #: The elements that were read.
    roots: list[_Element]
    blocks: list[PageBlock] = field(default_factory=list)
    #: The elements whose text was left out, and those inside them that were read all the same.
    removed: dict[_Element, Reason] = field(default_factory=dict)
    restored: set[_Element] = field(default_factory=set)
    #: Words that were left out of an element whose other text was kept.
    trimmed: list[Removal] = field(default_factory=list)
    #: The path, and the style, inside each element that changes it.
    paths: dict[_Element, Path] = field(default_factory=dict)
    styles: dict[_Element, int] = field(default_factory=dict)

    @cached_property
    def regions(self) -> dict[_Element | None, Region]:
        """The region of each element that has blocks in it, and under None that of the page."""
        return regions_around([block.element for block in self.blocks], self.roots, Region)

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.roots)


@dataclass(frozen=True, eq=False)
class Selection:
    """What the outputs are written from: all of a page's blocks, or its main content."""

    page: Page
    #: The blocks to write. One may be a changed copy of the page's, or new, as a rule is.
    blocks: list[PageBlock]
    left_out: dict[PageBlock, Reason] = field(default_factory=dict)
