"""A look at the start of an element's text, in a time that does not grow with its size."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from lxml import etree

if TYPE_CHECKING:
    from lxml.etree import _Element

_EVENTS_PER_PIECE = 6
_MAX_PARTS = 50


def peek(element: _Element, pieces: int = 12, separator: str = "") -> str:
    if not len(element):
        return (element.text or "").strip()
    texts: list[str] = []
    events = etree.iterwalk(element, events=("start", "end", "comment", "pi"))
    for event, node in islice(events, _EVENTS_PER_PIECE * pieces):
        if text := node.text if event == "start" else node is not element and node.tail:
            texts.append(text)
            if len(texts) == pieces:
                break
    return separator.join(texts).strip()


def is_wordless(drawing: _Element) -> bool:
    """Tell a small drawing with no text, as an icon is. Its parts need no reading."""
    for count, part in enumerate(drawing.iterdescendants()):
        if count == _MAX_PARTS or part.tag == "img":
            return False
        if ((text := part.text) and not text.isspace()) or (
            (text := part.tail) and not text.isspace()
        ):
            return False
    return not (drawing.text or "").strip()
