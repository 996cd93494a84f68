"""Links and buttons that work the site, and are no part of what it says."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal

from ...hints.names import name_of
from ...hints.roles.parts import CONTROL
from ...model.blocks import Prose, runs_in
from ..short_texts import first

if TYPE_CHECKING:
    from ...model.inline import Run
    from .choice import Choice
    from .outline import Outline
    from .passages import Passage

_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/?#]*)")
#: The size of a row of buttons, and of a line such as "Next: Fares, Up: Booking".
_MAX_LABELS, _MAX_PAGER = 120, 250
_STEPS = frozenset({"next", "prev", "previous"})
_BUTTON_WORDS = frozenset({"btn", "button", "cta", "more", "readmore"})
#: How far above its text a button is looked for.
_MAX_WRAPPERS = 4
_REFERENCES = re.compile(
    r"""(?ix) (?: see\ also | sources? | references | further\ reading
    | related\ (?:information|topics|concepts|tasks|reference)
    | siehe\ auch | quellen? | voir\ aussi | fuentes? | véase\ también | fonti | vedi\ anche
    | см\.\ также | источники | 関連項目 | 参考资料 | 参见 ) \W* $"""
)


def titles_references(passage: Passage) -> bool:
    """Tell a title such as "See also", whose links are the writer's and not the site's."""
    return _REFERENCES.match(passage.text) is not None


def leads_within_site(passage: Passage, outline: Outline) -> bool:
    """Tell whether a passage's first link leads to another page of this site."""
    href = first(run.link.href for run in runs_in(passage.blocks) if run.link) or "#"
    if (host := _HOST.match(href)) is None:
        return not href.startswith(("#", "mailto:", "tel:"))
    own = _HOST.match((outline.declared and outline.declared.url) or "")
    return own is not None and own[1] == host[1]


def is_styled_as_button(passage: Passage) -> bool:
    link = first(run.link for run in runs_in(passage.blocks))
    names = [passage.box.name, *([name_of(link.element)] if link else [])]
    return any(_BUTTON_WORDS.intersection(name.words) for name in names)


def drop_controls(choice: Choice) -> None:
    """Drop lines that are nothing but buttons, and the links to the next and previous page."""
    for number in choice.kept_numbers():
        passage = choice.passages[number]
        if passage.size > _MAX_PAGER or passage.level:
            continue
        if passage.linked and _is_pager(passage):
            choice.leave_out([number], "frame")
        elif passage.size < _MAX_LABELS and _is_buttons(passage):
            choice.leave_out([number], "control")


def _is_pager(passage: Passage) -> bool:
    for run in runs_in(passage.blocks):
        if link := run.link:
            is_step = link.element.get(b"accesskey") in ("n", "p") or _STEPS.intersection(link.rel)
            if is_step:
                return passage.is_links or not passage.is_sentence
    return False


def _is_buttons(passage: Passage) -> bool:
    block = passage.blocks[0]
    # The title of a folded section is a button too, and often a question.
    if not isinstance(block, Prose) or block.is_term or "?" in passage.text or "？" in passage.text:
        return False
    tags = set()
    for run in runs_in(passage.blocks):
        if run.text:
            tags.add(_control_around(run))
            if None in tags:
                return False
    # A label alone may be an item to tick off, as in a list of ingredients.
    return "button" in tags or bool(passage.box.roles & CONTROL)


def _control_around(run: Run) -> Literal["button", "label"] | None:
    if run.link and (run.link.href or "").startswith("javascript:"):
        return "button"
    element = run.element
    for _ in range(_MAX_WRAPPERS):
        tag = element.tag
        if tag == "button" or element.get(b"role") == "button":
            names_panel = element.get(b"aria-controls") and not element.get(b"aria-haspopup")
            return None if names_panel or element.get(b"role") == "tab" else "button"
        if tag == "label":
            return "label"
        if tag in ("p", "li") or (parent := element.getparent()) is None:
            break
        element = parent
    return None
