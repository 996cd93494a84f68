"""Joining blocks of Markdown, with the markers and indents of their lists, quotes and notes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from ..model.blocks import PageBlock, Prose, Rule
from ..model.containers import Item, List, Note, Quote
from ..model.inline import Verbatim

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from ..model.containers import Container, Path

#: A block with its Markdown, which is not empty.
Part: TypeAlias = tuple[PageBlock, str]

_NUMBERED_NOTES, _OTHER_NOTES = List(ordered=True), List(ordered=False)
_LINE = re.compile(r"\n(?=.)")
_BLANK_LINE = re.compile(r"\n(?=\n)")
# Without footnotes, a renderer would take "[^1]: Ibid." for a link's definition and hide it.
_LIKE_DEFINITION = re.compile(r"(?:<.*>|\S+)(?: +[\"'(].*)?$", re.M)


@dataclass(slots=True)
class _Level:
    """An open container."""

    container: Container
    #: What starts each of its lines but the first, the outer containers' part included.
    indent: str
    item: Item | None = None
    delimiter: str = ""
    loose: bool = False
    #: What starts the next item of a tight, unordered list.
    next_item: str = ""


def join(parts: Iterable[Part], bullet: str, cited: Collection[Note]) -> str:
    """Join blocks. A footnote that is not `cited` becomes a list item, or it would not show."""
    output: list[str] = []
    levels: list[_Level] = []
    previous: PageBlock | None = None
    for block, markdown in parts:
        path = block.path
        if not path:
            if isinstance(block, Rule) and output:  # At the start, that would be front matter.
                markdown = "---"
            output += ("\n\n", markdown)
            levels.clear()
            previous = block
            continue
        if len(path) == len(levels) and "\n" not in markdown and _moves_on(levels[-1], path[-1]):
            output += (levels[-1].next_item, markdown)
            previous = block
            continue
        shared = min(len(path), len(levels))
        while shared and levels[shared - 1].container is not path[shared - 1]:
            shared -= 1
        sibling = levels[shared] if shared < len(levels) else None
        del levels[shared:]
        start = indent = levels[-1].indent if levels else ""
        tight = False
        for container in path[shared:]:
            level, marker = _open(container, sibling, bullet, cited)
            if len(levels) == shared:
                tight = _is_tight(level, sibling, levels, previous)
            outer_indent = levels[-1].indent if levels else ""
            level.indent = outer_indent + level.indent
            level.next_item = f"\n{outer_indent}{marker}"
            levels.append(level)
            start += marker
            if len(levels) == 1 and (alert := alert_of(path[:1])):
                start += (
                    f"[!{alert.upper()}]\n> " if len(path) == 1 else f"[!{alert.upper()}]\n>\n> "
                )
            sibling = None
        if tight:
            output.append("\n")
        else:
            output.append(f"\n{indent.rstrip()}\n")
            if shared:
                levels[shared - 1].loose = True
        level = levels[-1]
        if shared < len(path) and (level.item is None or level.item.checked is not None):
            markdown = _first_in(level, block, markdown)
        if "\n" in markdown:
            markdown = _LINE.sub("\n" + level.indent, markdown)
            markdown = _BLANK_LINE.sub("\n" + level.indent.rstrip(), markdown)
        output.append(start + markdown)
        previous = block
    return "".join(output[1:])


def alert_of(path: Path) -> str:
    """Return the kind of the callout that a path is, if GitHub would show it as an alert."""
    return path[0].kind if len(path) == 1 and isinstance(path[0], Quote) else ""


def _moves_on(level: _Level, container: Container) -> bool:
    """Move a level to the next item of its tight, unordered list: most blocks of a menu."""
    item = level.item
    if item is None or item is container or not isinstance(container, Item):
        return False
    if container.list is not item.list or item.list.ordered:
        return False
    if level.loose or container.checked is not None:
        return False
    level.container = level.item = container
    return True


def _open(
    container: Container, sibling: _Level | None, bullet: str, cited: Collection[Note]
) -> tuple[_Level, str]:
    """Return a new level, with only its own indent, and its marker."""
    if isinstance(container, Item):
        item = container
    elif isinstance(container, Quote):
        return _Level(container, "> "), "> "
    elif container in cited:
        return _Level(container, "    "), f"[^{container.label}]: "
    elif container.label.isascii() and container.label.isdigit():
        item = Item(_NUMBERED_NOTES, int(container.label))
    else:
        item = Item(_OTHER_NOTES, 0)
    ordered = item.list.ordered
    delimiter = "." if ordered else bullet
    if sibling and (before := sibling.item):
        if before.list is item.list and (not ordered or before.number + 1 == item.number):
            delimiter = sibling.delimiter
        elif sibling.delimiter == delimiter:  # Only a change of marker starts a new list.
            delimiter = ")" if ordered else "*" if bullet == "-" else "-"
    marker = f"{item.number}{delimiter} " if ordered else delimiter + " "
    return _Level(container, " " * len(marker), item, delimiter), marker


def _is_tight(
    level: _Level, sibling: _Level | None, outer: list[_Level], previous: PageBlock | None
) -> bool:
    """Tell whether a new container can do without a blank line before it."""
    if level.item is None:
        return False
    if sibling:
        return sibling.delimiter == level.delimiter and not sibling.loose
    can_interrupt = not level.item.list.ordered or level.item.number == 1
    return can_interrupt and bool(outer and outer[-1].item) and _is_paragraph(previous)


def _is_paragraph(block: PageBlock | None) -> bool:
    return (
        isinstance(block, Prose)
        and not block.level
        and not isinstance(block.runs[0].content, Verbatim)
    )


def _first_in(level: _Level, block: PageBlock, markdown: str) -> str:
    """Adjust the first block of a task or a footnote."""
    if level.item is not None and _is_paragraph(block):
        return ("[x] " if level.item.checked else "[ ] ") + markdown
    if isinstance(level.container, Note) and (found := _LIKE_DEFINITION.match(markdown)):
        if _is_paragraph(block) and "\n" not in markdown:
            return found[0] + " &#32;"
        return "&#32; &#32;\n\n" + markdown
    return markdown
