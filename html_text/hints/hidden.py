"""What is hidden, and which hidden elements are shown all the same."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING

from ..parse.ancestry import documents_of
from ..parse.tags import NOT_RENDERED
from .styles import read_css

if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from lxml.etree import _Element

#: Not shown unless a script opens them or scripts are off.
HIDDEN_TAGS = frozenset({"dialog", "noscript"})
_REACT_STREAM_ID = re.compile(r"S:[0-9a-f]+")
# The panels of tabs and accordions, on pages that give them no roles.
_PANEL_CLASS = re.compile(
    r"(?<![a-z])(?:accordion|collapsible|faqs?|spoiler|tabs?)[-_]*(?:item[-_]*)?"
    r"(?:answer|body|content|pane)"
)


def is_hidden(element: _Element) -> bool:
    """Tell whether an element's own tag or attributes hide it."""
    return _has_no_box(element) or read_css(element.get(b"style", "")).is_visible is False


def _has_no_box(element: _Element) -> bool:
    """Tell whether an element is hidden in a way that nothing inside it can undo."""
    if element.tag in HIDDEN_TAGS:
        return element.get(b"open") is None
    hidden = element.get(b"hidden")
    if hidden is not None and hidden.lower() != "until-found":
        return True
    return read_css(element.get(b"style", "")).has_no_box


class Visibility:
    """What a reader of one page can see, or can open."""

    def __init__(self, roots: list[_Element]) -> None:
        self._roots = roots
        #: Elements to show whatever their markup says.
        self.revealed = set(roots)

    def hides(self, element: _Element) -> bool:
        return is_hidden(element) and not self._is_shown_anyway(element)

    def visible_inside(self, hidden: _Element, but: Container[_Element]) -> Iterator[_Element]:
        """Yield the outermost elements that undo an ancestor's ``visibility:hidden``."""
        stack = [hidden]
        while stack:
            element = stack.pop()
            if element.tag in NOT_RENDERED or element in but or _has_no_box(element):
                continue
            if read_css(element.get(b"style", "")).is_visible:
                yield element
            else:
                stack.extend(element.iterchildren("*", reversed=True))

    def _is_shown_anyway(self, element: _Element) -> bool:
        """Tell whether a hidden element is one that a reader, or the page on loading, shows."""
        role = element.get(b"role")
        if element in self.revealed or element.tag in ("html", "body") or role == "tabpanel":
            return True
        if role == "region" and element.get("aria-labelledby"):  # An accordion's panel.
            return True
        if not (len(element) or element.text) or element.tag in ("svg", "script", "noscript"):
            return False
        if _PANEL_CLASS.search((element.get(b"class") or "").lower()):
            return True
        name = element.get(b"id")
        return bool(name and (_REACT_STREAM_ID.fullmatch(name) or name in self._controlled_ids))

    @cached_property
    def _controlled_ids(self) -> set[str]:
        """The ids of the elements that a button or a tab opens."""
        roots = documents_of(self._roots)
        ids = [value for root in roots for value in root.xpath("descendant::*/@aria-controls")]
        return set(" ".join(ids).split())
