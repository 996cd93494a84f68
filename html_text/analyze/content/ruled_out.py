"""What the markup leaves in no doubt: the passages that are boilerplate, whatever they say."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, CONSENT, FOOTER, FOOTNOTES, LANDMARK, OVERLAY, THREAD

if TYPE_CHECKING:
    from ...model.reasons import Reason
    from .lexicon import Kinds
    from .outline import Outline
    from .passages import Passage

#: A page that has less prose than this outside its boilerplate has misnamed its content.
_MIN_PROSE = 60
#: The log-odds above which a page is a forum's, if it says that it is and if it does not.
_NAMED_FORUM, _FORUM = -3.5, -1.5
_FORUM_WORD = re.compile(r"\b(?:forums?|foro|threads?|viewtopic)\b|论坛|論壇|掲示板|форум")


def is_forum(outline: Outline, kinds: Kinds) -> bool:
    if not _NAMED_FORUM < kinds.forum < _FORUM:
        return kinds.forum >= _FORUM
    return bool(outline.page_roles & THREAD or _FORUM_WORD.search(outline.title_and_address))


def rule_out(outline: Outline, kinds: Kinds) -> dict[int, Reason]:
    """Return the numbers of the passages that the model is not asked about, with the reasons."""
    passages = outline.passages
    certain = CONSENT | FOOTER | LANDMARK | OVERLAY
    # In a forum the comments are the content, and some manuals call their entries comments.
    is_commented = not (is_forum(outline, kinds) or kinds.is_surely_manual)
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
