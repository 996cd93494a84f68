"""The place that a link to a post jumps to."""

from __future__ import annotations

import re
from itertools import chain, islice
from sys import maxsize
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
_MAX_AROUND = 4
#: How many of a post's runs may be its permalink.
_MAX_RUNS = 60
_CONTROL_TAGS = frozenset({"button", "form", "img", "input", "script", "svg"})
_last_word = re.compile(r"[^#/]{0,100}$").search
_has_digit = re.compile(r"\d").search


def post_anchors(page: Page, posts: list[FoundPost]) -> Iterator[str | None]:
    """Yield for each post the name that its permalink gives, or else its nearest with a number."""
    targets = link_targets(page.roots)
    names = {element: name for name, element in reversed(targets.items()) if name}
    for post, room in zip(posts, _rooms(posts), strict=True):
        around = [names[each] for each in _around(page, post, room) if each in names]
        top = islice(post.element.iterdescendants("*"), _MAX_INSIDE)
        inside = [names[each] for each in top if each in names and each.tag not in _CONTROL_TAGS]
        numbered = list(filter(_has_digit, around + inside))
        runs = islice(runs_in(page.blocks[post.start : post.end]), _MAX_RUNS)
        endings = (_last_word(run.link.href[-100:]) for run in runs if run.link and run.link.href)
        linked = {ending[0] for ending in endings if ending}
        yield next(chain((name for name in numbered if name in linked), numbered, around), None)


def _rooms(posts: list[FoundPost]) -> list[range]:
    """Return for each post the blocks from the one before it to the next that is no reply to it."""
    ends = [post.start for post in posts[1:]] + [maxsize]
    for number in reversed(range(len(posts))):
        if (parent := posts[number].reply_to) is not None:
            ends[parent] = max(ends[parent], ends[number])
    starts = [0] + [post.end for post in posts[:-1]]
    return [range(start, end) for start, end in zip(starts, ends, strict=False)]


def _around(page: Page, post: FoundPost, room: range) -> Iterator[_Element]:
    """Yield a post's element, the wrappers that are its alone, and an empty mark before each."""
    for element in islice(chain([post.element], post.element.iterancestors()), _MAX_AROUND):
        region = page.regions.get(element)
        if element is not post.element:
            if not (region and room.start <= region.start and region.end <= room.stop):
                return
            if region.start < post.start - _MAX_AROUND:
                return
        yield element
        before = element.getprevious()
        if before is not None and before.tag in ("a", "span"):
            if not (len(before) or (before.text or "").strip()):
                yield before
