"""Lists and quotes: the containers that Markdown indents."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from ..hints.styles import inline_css
from ..model.blocks import Prose
from ..model.containers import Item, List, Quote
from ..model.inline import Run
from .open_elements import OpenList

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.containers import Container, Path
    from .builder import Builder, Close

#: markdown-it drops what is nested more deeply. A list counts twice, as it does there.
_MAX_NESTING = 18
_MAX_NUMBER = 999_999_999
_COUNTERS = {name: name for name in "aAiI"}
_COUNTERS |= {"lower-alpha": "a", "lower-latin": "a", "lower-roman": "i"}
_COUNTERS |= {"upper-alpha": "A", "upper-latin": "A", "upper-roman": "I"}
_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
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


def open_selection(builder: Builder, element: _Element) -> Close:
    """Open a list of which only some items will be read, each with its number in the whole."""
    current = _new_list(element, builder.path)
    current.numbers = {item: _next_number(current, item) for item in element.iterchildren("li")}
    builder.lists.append(current)
    builder.open_block(element)
    return _close_list


def _close_list(builder: Builder) -> None:
    builder.close_block()
    builder.lists.pop()


def open_item(builder: Builder, element: _Element) -> Close:
    if not builder.lists:
        # Items without a list. This one is never closed.
        builder.lists.append(_new_list(element.getparent(), builder.path))
    current = builder.lists[-1]
    item = Item(current.list, 1, current.checked)
    if current.list.ordered or current.counter:
        numbers = current.numbers
        item.number = numbers.get(element, 1) if numbers else _next_number(current, element)
    current.latest = within(current.outside, item)
    close = builder.open_container(element, current.latest)
    if current.counter:
        item.label = f"{counted(item.number, current.counter)}."
        return partial(_close_labelled, item, element, len(builder.blocks))
    return close


def _close_labelled(item: Item, element: _Element, start: int, builder: Builder) -> None:
    """Put an item's label before its first line, or on a line of its own before code or a list."""
    path = builder.path
    builder.close_container()
    if start < len(builder.blocks):
        first = builder.blocks[start]
        label = Run("", item.label, item.label, 0, None, element)
        if isinstance(first, Prose) and first.path is path:
            first.runs[0].gap = " "
            first.runs.insert(0, label)
        else:
            builder.blocks.insert(start, Prose(element, path, first.gap, [label]))


def _next_number(current: OpenList, item: _Element) -> int:
    number = integer(item.get(b"value"), current.number)
    current.number = min(max(number + current.step, 0), _MAX_NUMBER)
    return number


def counted(number: int, counter: str) -> str:
    """Write a number in letters or in Roman numerals, or as it is if they cannot."""
    label, rest = "", number
    if counter in "aA":
        while rest:
            rest, letter = divmod(rest - 1, 26)
            label = chr(ord("a") + letter) + label
    elif number < 4_000:
        for numeral, value in _NUMERALS.items():
            times, rest = divmod(rest, value)
            label += numeral * times
    return (label.upper() if counter.isupper() else label) or str(number)


def path_after(before: Path, depth: int, ordered: bool, number: int | None) -> Path:
    """Return the path of an item at some depth that follows a block with the path `before`."""
    item = Item(List(ordered), 1 if number is None else number)
    if depth < len(before) and isinstance(sibling := before[depth], Item):
        if sibling.list.ordered == ordered:
            item = Item(sibling.list, sibling.number + 1 if number is None else number)
    return within(before[:depth], item)


def open_quote(builder: Builder, element: _Element) -> Close:
    return builder.open_container(element, within(builder.path, Quote()))


def check_item(builder: Builder, is_done: bool) -> None:
    """Make a task of the list item that has just started."""
    if builder.path and isinstance(item := builder.path[-1], Item) and not builder.runs:
        if not (builder.blocks and item in builder.blocks[-1].path):
            item.checked = is_done


def _new_list(element: _Element | None, outside: Path) -> OpenList:
    if element is None or element.tag != "ol":
        return OpenList(List(False), element, outside, outside)
    descending = element.get("reversed") is not None
    start = integer(element.get("start"), len(element.findall("li")) if descending else 1)
    counter = _COUNTERS.get(inline_css(element).counter or element.get("type", ""), "")
    # Markdown counts only in numbers, so other labels are text in an unordered list.
    whole = List(ordered=not counter)
    return OpenList(whole, element, outside, outside, start, -1 if descending else 1, counter)


def within(path: Path, container: Container) -> Path:
    """Add a container to a path or, past the limit, put it in place of the innermost."""
    inner = path + (container,)  # noqa: RUF005 (twice as fast as unpacking)
    if 2 * len(inner) > _MAX_NESTING:
        while len(inner) + sum(isinstance(part, Item) for part in inner) > _MAX_NESTING:
            inner = (*inner[:-2], container)
    return inner
