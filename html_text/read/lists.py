"""Lists and quotes: the containers that Markdown indents."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..model.containers import Item, List, Quote
from .builder import OpenList

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.containers import Container, Path
    from .builder import Builder, Close

#: markdown-it drops what is nested more deeply. A list counts twice, as it does there.
_MAX_NESTING = 18
_MAX_NUMBER = 999_999_999
_INTEGER = re.compile(r"\s*\+?(\d{1,9})")


def integer(value: str | None, default: int) -> int:
    found = _INTEGER.match(value) if value else None
    return int(found[1]) if found else default


def open_list(builder: Builder, element: _Element) -> Close:
    outside = builder.path
    if builder.lists and builder.lists[-1].element is element.getparent():
        outside = builder.lists[-1].latest  # It belongs to the item before it.
        builder.page.paths[element] = outside
    builder.lists.append(_new_list(element, outside))
    builder.open_block(element)
    return _close_list


def _close_list(builder: Builder) -> None:
    builder.close_block()
    builder.lists.pop()


def open_item(builder: Builder, element: _Element) -> Close:
    if not builder.lists:
        # Items without a list, or selected out of theirs. This one is never closed.
        builder.lists.append(_new_list(element.getparent(), builder.path))
    current = builder.lists[-1]
    number = current.number
    if current.list.ordered:
        number = integer(element.get(b"value"), number)
        current.number = min(max(number + current.step, 0), _MAX_NUMBER)
    current.latest = within(current.outside, Item(current.list, number))
    return builder.open_container(element, current.latest)


def open_quote(builder: Builder, element: _Element) -> Close:
    return builder.open_container(element, within(builder.path, Quote()))


def check_item(builder: Builder, checkbox: _Element) -> None:
    """Make a task of the list item that starts with `checkbox`."""
    if builder.path and isinstance(item := builder.path[-1], Item) and not builder.runs:
        if not (builder.blocks and item in builder.blocks[-1].path):
            item.checked = checkbox.get("checked") is not None


def _new_list(element: _Element | None, outside: Path) -> OpenList:
    if element is None or element.tag != "ol":
        return OpenList(List(False), element, outside, outside)
    descending = element.get("reversed") is not None
    start = integer(element.get("start"), len(element.findall("li")) if descending else 1)
    return OpenList(List(ordered=True), element, outside, outside, start, -1 if descending else 1)


def within(path: Path, container: Container) -> Path:
    """Add a container to a path or, past the limit, put it in place of the innermost."""
    inner = path + (container,)  # noqa: RUF005 (twice as fast as unpacking)
    if 2 * len(inner) > _MAX_NESTING:
        while len(inner) + sum(isinstance(part, Item) for part in inner) > _MAX_NESTING:
            inner = (*inner[:-2], container)
    return inner
