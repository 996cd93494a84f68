"""Reading selected elements as what they are in their page: code, rows or numbered items."""

from __future__ import annotations

from itertools import groupby, islice
from typing import TYPE_CHECKING

from . import code, lists, tables

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder

_ROW_TAGS = frozenset({"tbody", "tfoot", "thead", "tr"})
_MAX_WRAPPERS = 8


def read_roots(builder: Builder) -> None:
    for group, members in groupby(builder.page.roots, _group_of):
        roots = list(members)
        close = None
        if roots[0].tag in _ROW_TAGS:
            table = roots[0] if group is None else group
            close = tables.open_table(builder, table, is_selection=True)
        elif group is not None:
            close = lists.open_selection(builder, group)
        for root in roots:
            _read_root(builder, root)
        if close:
            close(builder)


def _group_of(root: _Element) -> _Element | None:
    """Return the table of a row, or the list of an item."""
    parent = root.getparent()
    if root.tag in _ROW_TAGS:
        return parent.getparent() if parent is not None and parent.tag in _ROW_TAGS else parent
    return parent if root.tag == "li" else None


def _read_root(builder: Builder, root: _Element) -> None:
    builder.open_block(root)
    if root.tag in ("template", "title"):
        builder.read_inside(root)
    elif root not in builder.survey.overrides and _is_in_pre(root):
        code.read_code(builder, root)
    else:
        builder.read(root)
    builder.close_block()


def _is_in_pre(root: _Element) -> bool:
    return any(outer.tag == "pre" for outer in islice(root.iterancestors(), _MAX_WRAPPERS))
