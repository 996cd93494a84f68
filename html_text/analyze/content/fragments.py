"""Short texts with no page around them, which have no boilerplate to lose."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Passage

_SHORT = 3_000


def keep_fragment(choice: Choice) -> None:
    """Of a short fragment, keep all that is not marked as boilerplate and is no menu.

    A short page with a title gets the same if nothing at all in it is.
    """
    outline, passages = choice.outline, choice.passages
    if outline.size_before[-1] > _SHORT:
        return
    plain = [number for number, passage in enumerate(passages) if _is_plain(passage)]
    is_bare = len(plain) == len(passages) and "frame" not in outline.source.removed.values()
    if is_bare or not (outline.declared and outline.declared.title):
        choice.keep(plain)


def _is_plain(passage: Passage) -> bool:
    is_menu = passage.is_links and not (passage.level or passage.box.name.tag == "p")
    return not (passage.box.roles & BOILERPLATE or is_menu)
