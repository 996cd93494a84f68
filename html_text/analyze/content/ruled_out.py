"""What the markup leaves in no doubt: the passages that are boilerplate, whatever they say."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...hints.roles.parts import COMMENTS, CONSENT, FOOTER, FOOTNOTES, LANDMARK, THREAD

if TYPE_CHECKING:
    from .lexicon import Kinds
    from .outline import Outline, Passage

#: A page that has less prose than this outside its boilerplate has misnamed its content.
_MIN_PROSE = 60
#: The log-odds above which a page is a forum's, if it says that it is and if it does not.
_NAMED_FORUM, _FORUM = -4.5, -1.5
_FORUM_WORD = re.compile(r"\b(?:forums?|foro|threads?|viewtopic)\b|论坛|論壇|掲示板|форум")


def is_forum(outline: Outline, kinds: Kinds) -> bool:
    if not _NAMED_FORUM < kinds.forum < _FORUM:
        return kinds.forum >= _FORUM
    head = outline.head
    return bool(outline.page_roles & THREAD or _FORUM_WORD.search(f"{head.title} {head.address}"))


def candidates(outline: Outline, kinds: Kinds) -> list[int]:
    """Return the numbers of the passages that may be content."""
    passages = outline.passages
    certain = CONSENT | FOOTER | LANDMARK
    # In a forum the comments are the content, and some manuals call their entries comments.
    is_commented = not is_forum(outline, kinds) and kinds.documentation < 0
    for roles in (certain | COMMENTS * is_commented, certain):
        left = [n for n, passage in enumerate(passages) if not _is_ruled_out(passage, roles)]
        prose = (passages[n].size - passages[n].linked for n in left if not passages[n].level)
        if any(size >= _MIN_PROSE for size in prose):
            return left
    return left or list(range(len(passages)))


def _is_ruled_out(passage: Passage, roles: int) -> bool:
    if (found := passage.box.roles & roles) != FOOTER:
        return bool(found)
    # A footer may hold the notes, or the credit of a quote.
    return not (passage.box.roles & FOOTNOTES or passage.is_quoted)
