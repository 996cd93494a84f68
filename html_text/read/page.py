"""What the walk needs to know about the whole page, most of it worked out on demand."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from lxml import etree

from . import code, math
from .model import Math, Note, Ready

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

#: What the walk does with an element instead of following its tag. None leaves it out, a
#: footnote is read as one, and anything else stands in its place.
Override: TypeAlias = Math | Note | Ready | None

_aria_controls = etree.XPath("descendant::*/@aria-controls", smart_strings=False)
_LOADS_TEX = re.compile("mathjax|katex", re.I)


class Page:
    def __init__(self, roots: Iterable[etree._Element], dropped: Iterable[etree._Element]) -> None:
        self._roots = list(roots)
        self.overrides: dict[etree._Element, Override] = {}
        #: Hidden elements that are shown all the same.
        self.revealed: set[etree._Element] = set()
        self.note_labels: set[str] = set()
        code_blocks = []
        for element in self._find("math", "pre", "script"):
            if element.tag == "pre":
                code_blocks.append(element)
            elif element.tag == "math" or "math/" in element.get(b"type", ""):
                self.overrides.update(math.recognise(element))
        if code_blocks:
            self.drop(code.labels_and_buttons(code_blocks))
        self.drop(dropped)

    def drop(self, elements: Iterable[etree._Element]) -> None:
        self.overrides.update(dict.fromkeys(elements))

    def is_dropped(self, element: etree._Element) -> bool:
        return element in self.overrides and self.overrides[element] is None

    def split_raw_tex(self, text: str, *around: etree._Element) -> list[str | Math]:
        """Split text at the TeX that a script on the page would typeset."""
        parts = math.split_raw_tex(text)
        if len(parts) > 1 and (any(map(math.is_marked, around)) or self._loads_tex):
            return parts
        return [text]

    @cached_property
    def targets(self) -> dict[str, etree._Element]:
        """The element that each fragment of an address leads to."""
        found: dict[str, etree._Element] = {}
        for root in self._documents:
            for name in root.xpath("descendant::*/@id") + root.xpath("descendant::a/@name"):
                found.setdefault(str(name), name.getparent())
        return found

    @cached_property
    def controlled_ids(self) -> set[str]:
        """The ids of the elements that a button or a tab opens."""
        ids = [value for root in self._documents for value in _aria_controls(root)]
        return set(" ".join(ids).split())

    @cached_property
    def _loads_tex(self) -> bool:
        return any(
            _LOADS_TEX.search(element.get("src") or element.get("href") or element.text or "")
            for root in self._documents
            for element in root.iter("script", "link")
        )

    @cached_property
    def _documents(self) -> list[etree._Element]:
        return list(dict.fromkeys(root.getroottree().getroot() for root in self._roots))

    def _find(self, *tags: str) -> Iterator[etree._Element]:
        for root in self._roots:
            yield from root.iter(*tags)
