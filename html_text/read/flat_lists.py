"""The lists of editors, whose items give their level, kind and state in their attributes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..hints.names import marked_roles
from ..hints.roles.constructs import FLAT_ITEM, FLAT_LIST, TASK_DONE, TASK_OPEN
from ..model.containers import Item
from . import lists

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close

ROLES = FLAT_ITEM | FLAT_LIST | TASK_DONE | TASK_OPEN
# Quill gives the level on an item, and Google Docs on its list.
_LEVEL = re.compile(r"\b(?:ql-indent|lst-kix_\w+)-(\d)\b")


def open_marked(builder: Builder, element: _Element, roles: int) -> Close:
    if element.tag in ("ol", "ul") and roles & ~FLAT_ITEM:
        return _open_continued(builder, element, roles)
    close = None
    if element.tag == "li":
        is_flat = roles & FLAT_ITEM and builder.lists
        close = _open_flat_item(builder, element) if is_flat else lists.open_item(builder, element)
    if roles & (TASK_DONE | TASK_OPEN):
        is_done = roles & TASK_DONE or "checked" in element.get("class", "").split()
        lists.check_item(builder, bool(is_done))
    return close


def _open_continued(builder: Builder, element: _Element, roles: int) -> Close:
    """Open a list that goes on from any of its kind just before it."""
    close = lists.open_list(builder, element)
    before, current = element.getprevious(), builder.lists[-1]
    if roles & (TASK_DONE | TASK_OPEN):
        current.checked = bool(roles & TASK_DONE)
    if before is not None and before.tag == element.tag and marked_roles(before) & ROLES:
        path = builder.page.paths.get(before[-1]) if len(before) else None
        if path and isinstance(item := path[-1], Item):
            current.list = item.list
    return close


def _open_flat_item(builder: Builder, item: _Element) -> Close:
    current = builder.lists[-1]
    outer = item if current.element is None else current.element
    if current.level is None:
        current.level = _level_of(outer)
    kind = item.get("data-list")
    ordered = kind == "ordered" if kind else current.list.ordered
    previous = item.getprevious()
    if previous is None and (earlier := outer.getprevious()) is not None and len(earlier):
        previous = earlier[-1] if earlier.tag in ("ol", "ul") else None
    before = current.outside if previous is None else builder.page.paths.get(previous, ())
    depth = len(current.outside) + (_level_of(item) or current.level)
    number = lists.integer(outer.get("start"), 0) if item.getprevious() is None else 0
    current.latest = lists.path_after(before or current.outside, depth, ordered, number or None)
    return builder.open_container(item, current.latest)


def _level_of(element: _Element) -> int:
    found = _LEVEL.search(element.get("class", ""))
    return int(found[1]) if found else 0
