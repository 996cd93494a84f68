"""Whether two boxes with no whitespace between them are one word or two.

Linked style sheets often set links and spans apart, and we do not see those. So we go by the
characters on each side.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from ..hints.names import platform_roles
from ..hints.roles.constructs import TOKEN
from ..hints.styles import CODE, inline_css
from ..model.inline import Embed, Math
from ..parse.tags import HEADING_TAGS

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.inline import Run

#: Scripts that are written without spaces: Thai, Lao, Khmer, Myanmar, Chinese and Japanese.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_is_unspaced = re.compile(f"[{UNSPACED}\U00020000-\U0003ffff]").match
_starts_price = re.compile(r"[$€£¥₹]\s?\d|[#@(]\w").match
# A name that goes on after its dot or colons, as a module's does.
_is_prefix = re.compile(r"[a-z_][\w.]*\.|[\w:]*::").fullmatch
_ITEM_LAYOUTS = frozenset({"d-flex", "flex", "grid", "inline-flex", "inline-grid"})
_CLOSING = frozenset(":;,!?)]%”»")


class _Parent(NamedTuple):
    #: Whether it lays its children out as items, and whether it is a sentence or starts with one.
    is_flex: bool = False
    is_prose: bool = False
    tag: object = None


class Spacing:
    def __init__(self) -> None:
        self._parents: dict[_Element | None, _Parent] = {None: _Parent()}

    def keeps_styles_apart(self, before: Run, style: int, box: _Element) -> bool:
        """Text is styled in the midst of words too, so only a layout speaks for a space there."""
        if before.style & style & CODE and box.tag != "code":
            return False
        return self.is_flex_item(box) or bool(box.get(b"class") and not self._in_prose(box))

    def keeps_apart(self, before: Run, after: str, box: _Element, between_links: bool) -> bool:
        """Tell whether a space belongs between `before` and the text `after`, which is in `box`."""
        if isinstance(before.content, Embed):
            return True
        if isinstance(before.content, Math) or not (text := before.text):
            return False
        last, first = text[-1], after[0]
        if _is_unspaced(last) or _is_unspaced(first):
            return between_links and not self._in_prose(box)
        if between_links:
            return first.isalnum() or not self._in_prose(box)
        classes = box.get(b"class")
        if classes and platform_roles(classes) & TOKEN:
            return False
        if last in ".:" and _is_prefix(text) and not self._in_prose(box):
            return False
        are_words = last.isalnum() and first.isalnum() and min(len(text), len(after)) > 1
        if box.tag == "code" or (are_words and self.is_flex_item(box)):
            return True
        if box.get("lang") or ("font" in box.get("style", "") and not classes):
            return False  # A word processor's run of text, which may start anywhere.
        verdict = _look_apart(text, after)
        return classes is not None and not self._in_prose(box) if verdict is None else verdict

    def touches_in_markdown(self, link: _Element, text: str) -> bool:
        """Tell whether a link runs on from its neighbour, as in a paragraph's ``[a](x)[b](y)``."""
        return text[0].islower() and link.get("class") is None and self._parent(link).tag == "p"

    def is_flex_item(self, box: _Element) -> bool:
        return self._parent(box).is_flex

    def _in_prose(self, box: _Element) -> bool:
        return self._parent(box).is_prose or bool((box.tail or "").strip())

    def _parent(self, box: _Element) -> _Parent:
        parent = box.getparent()
        if parent is not None and parent not in self._parents:
            tag, layouts = parent.tag, parent.get(b"class", "").split()
            self._parents[parent] = _Parent(
                is_flex=not _ITEM_LAYOUTS.isdisjoint([inline_css(parent).display, *layouts]),
                is_prose=tag == "p" or tag in HEADING_TAGS or bool((parent.text or "").strip()),
                tag=tag,
            )
        return self._parents[parent]


def _look_apart(text: str, after: str) -> bool | None:
    """Tell by their characters whether two texts are two words, or return None if in doubt."""
    last, first = text[-1], after[0]
    if not first.isalnum():
        return bool(_starts_price(after)) and (last.isalnum() or last in _CLOSING)
    if last.isdigit():
        return first.isupper() or (len(after) > 2 and after[:3].isalpha())
    if not last.isalpha():
        if first.isdigit() and text[-2:-1].isdigit():
            return last not in ".,:/-"
        return last in _CLOSING or (last == "." and first.isupper())
    if len(text) == 1 or (len(after) == 1 and first.isalpha()):
        return False  # A drop cap, or letters that are styled one by one.
    return True if first.isupper() or first.isdigit() else None
