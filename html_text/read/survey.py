"""What the walk needs to know about the whole page, most of it worked out on demand."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..hints.hidden import Visibility
from ..hints.targets import link_targets
from ..lazy import cached_property
from ..parse.ancestry import documents_of
from . import math
from .decorations import labels_and_buttons

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from lxml.etree import _Element

    from ..model.containers import Note
    from ..model.inline import Math
    from ..model.reasons import Reason


class TabPanel(NamedTuple):
    tab: _Element


class ShadowHost(NamedTuple):
    template: _Element


class Triggers(NamedTuple):
    """Tests by which the walk quickly tells the elements that need more than their tag's rule."""

    classes: frozenset[str]
    #: Values of the class attribute that are known to have none of those. The walk adds to it.
    plain_classes: set[str | None]
    #: The other attributes that may matter, each with a test of whether it does.
    attributes: frozenset[str]
    tests: Mapping[str, Callable[[_Element], object]]


#: What the walk does with an element besides following its tag: it leaves it out for a reason,
#: reads it as a footnote, puts a formula in its place, labels it, or reads its shadow tree.
Override: TypeAlias = "Reason | Note | Math | TabPanel | ShadowHost"

_SURVEYED_TAGS = (*math.TAGS, "pre", "script", "style", "template")
_LOADS_TEX = re.compile("mathjax|katex", re.I)


class Survey:
    def __init__(self, roots: list[_Element], unwanted: Mapping[_Element, Reason]) -> None:
        self._roots = roots
        self.overrides: dict[_Element, Override] = {}
        #: The element of each footnote that a mark leads to, by the footnote's label.
        self.notes: dict[str, _Element] = {}
        self.triggers: Triggers | None = None
        code_blocks, styles = [], []
        for root in roots:
            for element in root.iter(_SURVEYED_TAGS):
                if (tag := element.tag) == "pre":
                    code_blocks.append(element)
                elif tag == "style":
                    styles.append(element)
                elif tag == "template":
                    if element.get("shadowrootmode") and self._has_slots:
                        if (host := element.getparent()) is not None:
                            self.overrides[host] = ShadowHost(element)
                elif tag in math.TAGS or "math/" in element.get(b"type", ""):
                    for found, formula in math.recognise(element):
                        self.overrides[found] = formula or "formula"
        self.visibility = Visibility(roots, styles)
        if code_blocks:
            self.overrides.update(labels_and_buttons(code_blocks))
        self.overrides.update(unwanted)

    def leave_out(self, elements: Iterable[_Element], reason: Reason) -> None:
        """Have the walk leave out some elements when it comes to them."""
        self.overrides.update(dict.fromkeys(elements, reason))

    def reason_against(self, element: _Element) -> Reason | None:
        override = self.overrides.get(element)
        return override if isinstance(override, str) else None

    def split_raw_tex(self, text: str, *around: _Element) -> list[str | Math]:
        """Split text at the TeX that a script on the page would typeset."""
        parts = math.split_raw_tex(text)
        if len(parts) > 1 and (any(map(math.is_marked, around)) or self._loads_tex):
            return parts
        return [text]

    @cached_property
    def targets(self) -> dict[str, _Element]:
        return link_targets(self._roots)

    @cached_property
    def _loads_tex(self) -> bool:
        return any(
            _LOADS_TEX.search(element.get("src") or element.get("href") or element.text or "")
            for root in documents_of(self._roots)
            for element in root.iter("script", "link")
        )

    @cached_property
    def _has_slots(self) -> bool:
        return any(True for root in self._roots for _ in root.iter("slot"))
