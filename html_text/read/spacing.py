"""Whether two boxes with no whitespace between them are one word or two.

Style sheets often set links and spans apart, and we see no style sheets. So we go by the
characters on each side.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..hints.names import platform_roles
from ..hints.roles.constructs import TOKEN
from ..hints.styles import inline_css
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


def keep_apart(before: Run, after: str, box: _Element, between_links: bool) -> bool:
    """Tell whether a space belongs between `before` and the text `after`, which is in `box`."""
    if isinstance(before.content, Embed):
        return True
    if isinstance(before.content, Math) or not (text := before.text):
        return False
    last, first = text[-1], after[0]
    if _is_unspaced(last) or _is_unspaced(first):
        return between_links and not _in_prose(box)
    if between_links:
        return first.isalnum() or not _in_prose(box)
    if platform_roles(box.get(b"class", "")) & TOKEN or (_is_prefix(text) and not _in_prose(box)):
        return False
    if last.isalnum() and first.isalnum() and len(text) > 1 < len(after) and is_flex_item(box):
        return True
    if box.get("lang") or ("font" in box.get("style", "") and not box.get("class")):
        return False  # A word processor's run of text, which may start anywhere.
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
    if first.isupper() or first.isdigit():
        return True
    return box.get("class") is not None and not _in_prose(box)


def touches_in_markdown(link: _Element, text: str) -> bool:
    """Tell whether a link runs on from its neighbour, as ``[a](x)[b](y)`` does in a paragraph."""
    parent = link.getparent()
    plain = link.get("class") is None and parent is not None and parent.tag == "p"
    return plain and text[0].islower()


def stands_alone(box: _Element) -> bool:
    """Tell whether a box is laid out by a style sheet, and not set in a sentence."""
    return is_flex_item(box) or (box.get(b"class") is not None and not _in_prose(box))


def is_flex_item(box: _Element) -> bool:
    parent = box.getparent()
    if parent is None:
        return False
    layouts = [inline_css(parent).display, *parent.get(b"class", "").split()]
    return not _ITEM_LAYOUTS.isdisjoint(layouts)


def _in_prose(box: _Element) -> bool:
    parent = box.getparent()
    if parent is None:
        return False
    bare_text = (parent.text or "") + (box.tail or "")
    return parent.tag == "p" or parent.tag in HEADING_TAGS or bool(bare_text.strip())
