"""The parts of a page that metadata is read from, for a page that is already a tree."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

#: How many headings of each level may be the headline.
MAX_HEADINGS = 12
#: How many elements before the headline may hold its byline.
LOOK_BACK = 24


class Page(Protocol):
    """All that the readers ask of a page, so that the rest of it need not be parsed."""

    @property
    def head(self) -> _Element:
        """A tree with the page's ``meta``, ``link``, ``base``, ``title`` and JSON-LD."""

    def headings(self, tag: str) -> Iterator[_Element]:
        """Yield the first `MAX_HEADINGS` of one level, perhaps each in a tree of its own."""

    def around(self, heading: _Element | None, reach: int) -> tuple[_Element, _Element]:
        """Return a root, and in it a heading or else the body.

        The tree holds at least the `LOOK_BACK` elements before that, and `reach` after.
        """

    def tree_with(self, itemprop: str) -> _Element | None:
        """Return the whole tree, unless it is sure to lack a microdata property."""


class TreePage:
    def __init__(self, root: _Element) -> None:
        self.head = root

    def headings(self, tag: str) -> Iterator[_Element]:
        return islice(self.head.iter(tag), MAX_HEADINGS)

    def around(self, heading: _Element | None, reach: int) -> tuple[_Element, _Element]:
        return self.head, body_of(self.head) if heading is None else heading

    def tree_with(self, itemprop: str) -> _Element | None:
        return self.head


def body_of(root: _Element) -> _Element:
    return next(root.iterchildren("body"), root)
