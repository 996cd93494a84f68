"""Elements as users get them, with the methods of ``lxml.html``."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING

from .ancestry import top_of
from .elements import new_parser, storable, storable_attributes

if TYPE_CHECKING:
    from lxml.etree import _Element
    from lxml.html import HtmlElement


class Twins:
    """Gives a caller's own ``lxml.html`` elements back, and for plain ones those of a copy.

    We parse to plain elements because they are quicker to walk.
    """

    def __init__(self) -> None:
        self._twins: dict[_Element, HtmlElement] = {}

    def of(self, element: _Element) -> HtmlElement:
        from lxml.html import HtmlElement

        if isinstance(element, HtmlElement):
            return element
        if element not in self._twins:
            top = top_of(element)
            self._twins.update(zip(top.iter("*"), _html_copy(top).iter("*"), strict=True))
        return self._twins[element]


def _html_copy(top: _Element) -> HtmlElement:
    # An element takes its class from the parser of the document that it is in.
    copy = new_parser().makeelement(str(top.tag), storable_attributes(dict(top.items())))
    copy.text = top.text and storable(top.text)
    copy.extend(deepcopy(top))
    return copy
