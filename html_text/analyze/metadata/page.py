"""The parts of a page that metadata is read from, for a page that is already a tree."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

#: How many elements with one tag are looked at.
MAX_LANDMARKS = 8
#: How many elements before the headline may hold its byline.
LOOK_BACK = 24


class Page(Protocol):
    """All that the readers ask of a page, so that the rest of it need not be parsed."""

    @property
    def head(self) -> _Element:
        """A tree with the page's ``meta``, ``link``, ``base``, ``title`` and JSON-LD."""

    def landmarks(self, tag: str) -> Iterator[_Element]:
        """Yield the first `MAX_LANDMARKS` with a tag, perhaps each in a tree of its own."""

    def around(self, landmark: _Element | None, reach: int) -> tuple[_Element, _Element]:
        """Return a root, and in it a landmark or else the body.

        The tree holds at least the `LOOK_BACK` elements before that, and `reach` after.
        """

    def tree_with(self, itemprop: str) -> _Element | None:
        """Return the whole tree, unless it is sure to lack a microdata property."""


class TreePage:
    def __init__(self, root: _Element) -> None:
        self.head = root

    def landmarks(self, tag: str) -> Iterator[_Element]:
        return islice(self.head.iter(tag), MAX_LANDMARKS)

    def around(self, landmark: _Element | None, reach: int) -> tuple[_Element, _Element]:
        return self.head, body_of(self.head) if landmark is None else landmark

    def tree_with(self, itemprop: str) -> _Element | None:
        return self.head


def body_of(root: _Element) -> _Element:
    return next(root.iterchildren("body"), root)
