"""Declarative shadow trees, whose slots show the children of their host."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from .open_elements import Slotted

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close


def read_host(builder: Builder, host: _Element, template: _Element) -> None:
    """Read a host's shadow tree, and after it any children that no slot has taken."""
    waiting: dict[str, list[Slotted]] = defaultdict(list)
    parts = [Slotted(host, host.text or "")]
    for child in host:
        if child is not template and isinstance(child.tag, str):
            parts.append(Slotted(child))
        parts.append(Slotted(child, child.tail or "", is_tail=True))
    for part in parts:
        waiting[part.node.get("slot", "") if part.text is None else ""].append(part)
    builder.slots.append(waiting)
    builder.read_inside(template)
    builder.slots.pop()
    unclaimed = {part for group in waiting.values() for part in group}
    _read_parts(builder, [part for part in parts if part in unclaimed])


def open_slot(builder: Builder, slot: _Element) -> Close:
    if not (builder.slots and builder.may_nest):
        return None
    parts = builder.slots[-1].pop(slot.get("name", ""), [])
    if not any(part.text is None or part.text.strip() for part in parts):
        return None
    inner = builder.slots.pop()  # A slot among the host's children is the outer tree's.
    _read_parts(builder, parts)
    builder.slots.append(inner)
    return builder.leave_out(slot, "not-rendered")


def _read_parts(builder: Builder, parts: list[Slotted]) -> None:
    for node, text, is_tail in parts:
        if text is None:
            builder.read(node)
        elif text:
            builder.add_text(text, node, is_tail)
