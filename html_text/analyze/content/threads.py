"""Forum threads: finding their posts, and keeping the message in each."""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate, pairwise
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ...hints.roles.parts import BOILERPLATE, BYLINE, COMMENTS, POST
from .outline import SENTENCE
from .ruled_out import is_forum

if TYPE_CHECKING:
    from .choice import Choice
    from .outline import Box, Passage

_NOT_A_MESSAGE = (BOILERPLATE | BYLINE) & ~COMMENTS
_TEXT_TAGS = frozenset({"blockquote", "dl", "ol", "p", "pre", "ul"})
#: The chance at which a passage neither adds to a box's worth nor takes from it.
_BREAK_EVEN = 0.25
#: The share of the content that signed posts hold in a thread on a page that is not a forum's.
_MOSTLY_POSTS = 0.9


class Post(NamedTuple):
    #: The number of its first passage, which as a rule names its author.
    start: int
    message: Box


def keep_posts(choice: Choice) -> list[Post]:
    """If the page is a thread, keep all its messages, and return its posts."""
    if not (is_forum(choice.outline, choice.kinds) or _is_signed_posts(choice)):
        return []
    passages = choice.passages
    posts = _posts_around(_messages(choice))
    for start, message in posts:
        foreign = (BOILERPLATE | BYLINE) & ~message.roles
        choice.keep(
            number
            for number in range(message.start, message.end)
            if not passages[number].box.roles & foreign and not _is_button(passages[number])
        )
        if start < message.start and passages[start].size < 2 * SENTENCE:
            choice.keep([start])
    return posts


def _is_signed_posts(choice: Choice) -> bool:
    """Tell whether the content is nothing but sibling boxes called posts, each with its author."""
    signed: dict[Box | None, dict[Box, None]] = defaultdict(dict)
    post = None
    for box in choice.outline.boxes.values():
        if post and box.start < post.end:
            if box.name.roles & BYLINE:
                signed[post.parent][post] = None
        elif box.roles & box.name.roles & POST:
            post = box
    if not signed:
        return False
    sizes = [
        p.size if choice.is_kept(n) and not p.level else 0 for n, p in enumerate(choice.passages)
    ]
    total = sum(sizes)
    for posts in signed.values():
        held = list(filter(None, [sum(sizes[post.start : post.end]) for post in posts]))
        if len(held) > 1 and sum(held) >= _MOSTLY_POSTS * total:
            return True
    return False


def _messages(choice: Choice) -> list[Box]:
    """Return the series of like-named boxes that holds the most content and the least else."""
    series: dict[object, list[Box]] = defaultdict(list)
    for box in choice.outline.boxes.values():
        name = box.name
        if name.tag not in _TEXT_TAGS and (len(name.words) > 1 or name.roles & POST):
            # By the first word too, since posts are often "post odd" and "post even".
            for key in (name.key, name.words[:2]):
                alike = series[key]
                if not alike or alike[-1].end <= box.start:
                    alike.append(box)
    worths = (_worth(choice, number) for number in range(len(choice.passages)))
    worth_before = list(accumulate(worths, initial=0.0))

    def worth(boxes: list[Box]) -> float:
        each = [worth_before[box.end] - worth_before[box.start] for box in boxes]
        return sum(each) - max(each)  # One large box does not make a series.

    best = max(filter(_may_be_posts, series.values()), key=worth, default=[])
    return best if best and worth(best) > 0 else []


def _may_be_posts(boxes: list[Box]) -> bool:
    """Posts are called so, or have headers between them, which paragraphs do not."""
    if len(boxes) < 2:
        return False
    touching = sum(first.end == second.start for first, second in pairwise(boxes))
    return bool(boxes[0].name.roles & POST) or not touching


def _worth(choice: Choice, number: int) -> float:
    passage, chance = choice.passages[number], choice.chances[number]
    roles = passage.box.roles
    # The model has mostly seen replies as comments on articles.
    if roles & (POST | COMMENTS) and not roles & _NOT_A_MESSAGE and number not in choice.ruled_out:
        if passage.size - passage.linked > SENTENCE:
            chance = max(chance, 2 * _BREAK_EVEN)
    return passage.size * (chance - _BREAK_EVEN)


def _posts_around(messages: list[Box]) -> list[Post]:
    """A post is the largest box around a message that holds no other, but for replies to it."""
    posts = []
    for number, message in enumerate(messages):
        # The box of the first must not grow into that of the whole thread.
        low, high = (messages[number - 1].end, inf) if number else (0, messages[1].start)
        box = message
        while (outer := box.parent) and low <= outer.start and outer.end <= high:
            box = outer
        posts.append(Post(box.start, message))
    return posts


def _is_button(passage: Passage) -> bool:
    is_links = 3 * passage.linked > 2 * passage.size and passage.box.name.tag != "p"
    return is_links and passage.size < SENTENCE
