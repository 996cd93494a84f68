"""A look at the start of an element's text, in a time that does not grow with its size."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element


def peek(element: _Element, pieces: int = 12, separator: str = "") -> str:
    if not len(element):
        return (element.text or "").strip()
    return separator.join(islice(element.itertext(), pieces)).strip()
