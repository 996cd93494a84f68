"""Links and buttons that work the site, and are no part of what it says."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...model.blocks import Prose, runs_in
from ..short_texts import first

if TYPE_CHECKING:
    from ...model.inline import Run
    from .choice import Choice
    from .outline import Outline
    from .passages import Passage

_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/?#]*)")
#: The size of a button's label, and of a line such as "Next: Fares, Up: Booking".
_MAX_LABEL, _MAX_PAGER = 60, 250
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


def drop_controls(choice: Choice) -> None:
    """Drop lines that are nothing but buttons, and the links to the next and previous page."""
    for number in choice.kept_numbers():
        passage = choice.passages[number]
        block = passage.blocks[0]
        if passage.linked and passage.size < _MAX_PAGER and _is_pager(passage):
            choice.leave_out([number], "frame")
        elif passage.size < 2 * _MAX_LABEL and isinstance(block, Prose):
            # The title of a folded section is a button too.
            if not (
                block.level or block.is_term or "?" in passage.text[-3:] or passage.text[-1] == "？"
            ):
                if all(_is_pressed(run) for run in runs_in(passage.blocks) if run.text):
                    choice.leave_out([number], "control")


def _is_pager(passage: Passage) -> bool:
    if passage.level or (passage.blocks[-1].text[-1] == "." and not passage.is_links):
        return False
    links = (run.link for run in runs_in(passage.blocks) if run.link)
    return any(
        link.element.get(b"accesskey") in ("n", "p", "u") or link.rel in (("next",), ("prev",))
        for link in links
    )


def _is_pressed(run: Run) -> bool:
    if run.link and (run.link.href or "").startswith("javascript:"):
        return True
    element = run.element
    for _ in range(_MAX_WRAPPERS):
        if element.tag == "button" or element.get(b"role") == "button":
            names_panel = element.get(b"aria-controls") and not element.get(b"aria-haspopup")
            return not (names_panel or element.get(b"role") == "tab")
        if element.tag == "label" and element.get(b"for"):
            return True
        if element.tag in ("p", "li") or (parent := element.getparent()) is None:
            break
        element = parent
    return False
