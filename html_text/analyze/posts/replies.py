"""Which post each one answers, where a page nests or indents its replies."""

from __future__ import annotations

import re
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS
from ...hints.roles.posts import REPLIES

if TYPE_CHECKING:
    from .boxes import SheetBox
    from .series import Draft

_LEVEL_ATTRIBUTES = ("depth", "data-depth", "data-level", "aria-level", "indent")
_LEVEL_CLASS = re.compile(r"(?a)(?:depth|level|indent)[-_]?(\d{1,4})\b")
_MARGIN = re.compile(r"(?a)(?:margin|padding)-left: *(\d{1,4})")
#: How many of the elements at the top of a post may state its level.
_MAX_ELEMENTS = 6
#: How many lines, such as a vote count, may stand above a post in the box of its replies.
_MAX_LEAD = 2
#: This many posts, each inside the one before, come from an unclosed tag.
_UNCLOSED = 6


def parents(drafts: list[Draft]) -> dict[Draft, Draft]:
    """Return the draft that each one replies to."""
    levels = [_stated_level(draft.box) for draft in drafts]
    is_stated = len(set(levels) - {None}) > 1
    depths = [draft.box.depth for draft in drafts]
    if not is_stated and len(drafts) >= _UNCLOSED:
        if all(one.box.holds(other.start) for one, other in pairwise(drafts)):
            if not drafts[-1].box.roles & (REPLIES | COMMENTS):
                return {}
    found: dict[Draft, Draft] = {}
    above: list[int] = []
    for number, draft in enumerate(drafts):
        while above:
            last, level = above[-1], levels[number]
            if is_stated:
                if level is not None and (outer := levels[last]) is not None and outer < level:
                    break
            elif depths[last] < depths[number] and _is_nested(draft.box, drafts[last].box):
                break
            above.pop()
        if above:
            found[draft] = drafts[above[-1]]
        above.append(number)
    return found


def _stated_level(box: SheetBox) -> int | None:
    if box.element is None:
        return None
    for element in islice(box.element.iter("*"), _MAX_ELEMENTS):
        for attribute in _LEVEL_ATTRIBUTES:
            if (value := element.get(attribute, "")[:4]).isdecimal():
                return int(value)
    if found := _LEVEL_CLASS.search(box.get("class")) or _MARGIN.search(box.get("style")):
        return int(found[1])
    return None


def _is_nested(reply: SheetBox, post: SheetBox) -> bool:
    """Tell whether a box is in a post's, in one like that again, or in one for replies."""
    if post.holds(reply.start):
        return True
    between = []
    for around in reply.outwards():
        if around.holds(post.start):
            break
        between.append(around.name)
    else:
        return False
    if post.start - around.start <= _MAX_LEAD:
        if any(name.words[:2] == around.name.words[:2] for name in between[1:]):
            return True
    is_alike = reply.name.words[:2] == post.name.words[:2]
    return is_alike and any(name.roles & REPLIES for name in between)
