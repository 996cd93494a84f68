"""The place that a link to a post jumps to."""

from __future__ import annotations

from itertools import chain, islice
from typing import TYPE_CHECKING

from ...hints.targets import link_targets
from ...model.blocks import runs_in

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

    from ...model.page import Page
    from .search import FoundPost

#: How many elements at the top of a post, and around it, may carry its name.
_MAX_INSIDE = 30
_MAX_AROUND = 3


def post_anchors(page: Page, posts: list[FoundPost]) -> Iterator[str | None]:
    """Yield for each post the name that its own permalink leads to, or else the nearest one."""
    targets = link_targets(page.roots)
    names: dict[_Element, str] = {element: name for name, element in reversed(targets.items())}
    for post in posts:
        near = [names[element] for element in _near(page, post) if element in names]
        links = (run.link for run in runs_in(page.blocks[post.start : post.end][:_MAX_INSIDE]))
        linked = {link.href.partition("#")[2] for link in links if link and link.href}
        yield next(chain(filter(linked.__contains__, near), near), None) or None


def _near(page: Page, post: FoundPost) -> Iterator[_Element]:
    """Yield a post's element, the wrappers that open with it, marks before those, and its top."""
    element = post.element
    for _ in range(_MAX_AROUND):
        yield element
        before = element.getprevious()
        if before is not None and not (len(before) or (before.text or "").strip()):
            yield before
        parent = element.getparent()
        region = None if parent is None else page.regions.get(parent)
        if parent is None or region is None or region.start < post.start:
            break
        # The list of all posts opens with the first, but is not that post's.
        after = element.getnext()
        if region.end > post.end and after is not None and after.tag == element.tag:
            break
        element = parent
    yield from islice(post.element.iterdescendants("*"), _MAX_INSIDE)
