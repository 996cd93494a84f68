"""Telling a thread, whose replies are content, from an article, whose comments are not."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ...hints.roles.parts import POST
from ...hints.roles.posts import DISCUSSION, MESSAGE
from ...model.blocks import Rule
from ...model.page import Selection
from .assemble import kept_blocks
from .named_boxes import drop_named_boxes
from .passages import SENTENCE
from .records import has_linked_title
from .ruled_out import is_forum

if TYPE_CHECKING:
    from ...model.blocks import PageBlock
    from ..posts import FoundPost
    from .choice import Choice

#: The log-odds of a forum below which posts are looked for only if the markup names some.
_UNLIKELY = -3.0
#: The share of the model's choice that a thread's posts hold at least, in a forum and elsewhere.
_HELD_IN_FORUM, _HELD = 0.4, 0.75
#: In a forum, this many posts are the content, whatever the model makes of them.
_MANY_POSTS = 5
#: One box with this share of the text is an article among teasers, not a post among posts.
_NEARLY_ALL = 0.9


def thread_content(choice: Choice) -> Selection | None:
    """If the page is a thread, return its headline, any text above its posts, and the posts."""
    outline = choice.outline
    is_named = bool(outline.all_roles & DISCUSSION)
    in_forum = is_named or is_forum(outline, choice.kinds)
    if not (in_forum or choice.kinds.forum > _UNLIKELY or _is_mostly_posts(choice)):
        return None
    from ..posts import find_posts  # Few pages need it.

    posts = find_posts(outline.source)
    if not posts or (posts[0].is_comment and not in_forum):
        return None
    blocks = {block for post in posts for block in outline.source.blocks[post.start : post.end]}
    inside = [n for n, passage in enumerate(choice.passages) if passage.blocks[0] in blocks]
    least = (_HELD_IN_FORUM if in_forum else _HELD) * choice.kept_size(outline.page.numbers)
    is_sure = is_named or (in_forum and len(posts) >= _MANY_POSTS and not posts[0].is_comment)
    if not inside or (choice.kept_size(inside) < least and not is_sure):
        return None
    return _write(choice, posts, blocks, _lead(choice, inside[0]))


def _lead(choice: Choice, first_post: int) -> list[PageBlock]:
    """Return the headline and the text under it, such as a question that was not signed."""
    passages, headline = choice.passages, choice.outline.headline
    drop_named_boxes(choice)
    above = range(first_post if headline is None else headline, first_post)
    text = {n for n in above if passages[n].size >= 2 * SENTENCE or not passages[n].is_prose}
    choice.leave_out([n for n in range(len(passages)) if n not in text], "frame")
    opening = [] if headline is None else [headline]
    choice.restore(opening)
    return [block for block in kept_blocks(choice, opening) if block.text]


def _write(
    choice: Choice, posts: list[FoundPost], in_posts: set[PageBlock], lead: list[PageBlock]
) -> Selection:
    from ..posts import thread_selection

    thread = thread_selection(choice.outline.source, posts)
    # The headline may be a part of the first post.
    written = {block.origin for block in lead}
    rest = [each for each in thread.blocks if isinstance(each, Rule) or each.origin not in written]
    left_out = {block: why for block, why in choice.left_out().items() if block not in in_posts}
    left_out |= {b: why for b, why in thread.left_out.items() if b.origin not in written}
    return Selection(thread.page, lead + rest if lead else rest[1:], left_out)


def _is_mostly_posts(choice: Choice) -> bool:
    """Tell whether like boxes that are called posts hold most of what the model keeps."""
    if choice.kinds.is_surely_manual or choice.kinds.is_product:
        return False
    series = defaultdict(list)
    for box in choice.outline.boxes.values():
        if box.name.roles & (POST | MESSAGE):
            series[box.name.words[:2]].append(box)
    before = choice.kept_before()
    for boxes in series.values():
        if (
            len(boxes) > 1
            and boxes[0].end <= boxes[1].start
            and not has_linked_title(choice, boxes[1])
        ):
            sizes = [before[box.end] - before[box.start] for box in boxes]
            is_most = 2 * sum(sizes) > before[-1]
            if is_most and max(sizes) < _NEARLY_ALL * sum(sizes):
                return True
    return False
