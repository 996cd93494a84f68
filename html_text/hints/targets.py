"""The places in a page that a link can jump to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..parse.ancestry import documents_of

if TYPE_CHECKING:
    from collections.abc import Iterable

    from lxml.etree import _Element


def link_targets(roots: Iterable[_Element]) -> dict[str, _Element]:
    """Map each fragment of an address to the element that it leads to."""
    found: dict[str, _Element] = {}
    for root in documents_of(roots):
        for name in root.xpath("descendant::*/@id") + root.xpath("descendant::a/@name"):
            found.setdefault(str(name), name.getparent())
    return found
