"""What the markup says against a passage, whatever the passage reads like."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from ...hints.roles.parts import (
    ADVERT,
    COMMENTS,
    CONSENT,
    FOOTER,
    FOOTNOTES,
    LANDMARK,
    MENU,
    OVERLAY,
    RELATED,
    SHARING,
    SIGN_UP,
    SMALL_PRINT,
    THREAD,
)

if TYPE_CHECKING:
    from ...model.reasons import Reason
    from .choice import Choice
    from .lexicon import Kinds
    from .outline import Outline
    from .passages import Passage

#: A page that has less prose than this outside its boilerplate has misnamed its content.
_MIN_PROSE = 60
#: The log-odds above which a page is a forum's, if it says that it is and if it does not.
_NAMED_FORUM, _FORUM = -3.5, -1.5
_FORUM_WORD = re.compile(r"\b(?:forums?|foro|threads?|viewtopic)\b|论坛|論壇|掲示板|форум")
_REASONS: dict[int, Reason] = {
    ADVERT | SHARING | SIGN_UP: "promotion",
    RELATED: "teaser",
    MENU | OVERLAY | SMALL_PRINT: "frame",
}
_NAMED = sum(_REASONS)
#: What has a larger share of the content than this is the content, whatever it is called.
_MAX_SHARE = 0.25


def is_forum(outline: Outline, kinds: Kinds) -> bool:
    if not _NAMED_FORUM < kinds.forum < _FORUM:
        return kinds.forum >= _FORUM
    return bool(outline.page_roles & THREAD or _FORUM_WORD.search(outline.title_and_address))


def rule_out(outline: Outline, kinds: Kinds) -> dict[int, Reason]:
    """Return the numbers of the passages that the model is not asked about, with the reasons."""
    passages = outline.passages
    certain = CONSENT | FOOTER | LANDMARK | OVERLAY
    # In a forum the comments are the content, and some manuals call their entries comments.
    is_commented = not (is_forum(outline, kinds) or kinds.is_manual)
    for roles in (certain | COMMENTS * is_commented, certain):
        out: dict[int, Reason] = {
            number: "comments" if passage.box.roles & roles & COMMENTS else "frame"
            for number, passage in enumerate(passages)
            if passage.box.roles & roles and not _is_own_footer(passage, roles)
        }
        prose = (p.size - p.linked for n, p in enumerate(passages) if not (p.level or n in out))
        if any(size >= _MIN_PROSE for size in prose):
            return out
    return out if len(out) < len(passages) else {}


def _is_own_footer(passage: Passage, roles: int) -> bool:
    """A footer may hold the notes, or the credit of a quote."""
    own = passage.box.roles
    return own & roles == FOOTER and bool(own & FOOTNOTES or passage.is_quoted)


def drop_named_boxes(choice: Choice) -> None:
    """Drop adverts, share bars and the like: small boxes of prose that are named as such."""
    passages = choice.passages
    by_roles = defaultdict(list)
    for number, passage in enumerate(passages):
        if (roles := passage.box.roles & _NAMED) and choice.is_open(number):
            by_roles[roles].append(number)
    most = _MAX_SHARE * choice.kept_size(range(len(passages)))
    for roles, numbers in by_roles.items():
        if choice.kept_size(numbers) < (2 * most if roles & SMALL_PRINT else most):
            reason = next(reason for some, reason in _REASONS.items() if roles & some)
            # A post that is embedded as a quote is often called "social".
            own = [n for n in numbers if not (roles == SHARING and passages[n].is_quoted)]
            choice.leave_out([n for n in own if passages[n].is_prose], reason)
