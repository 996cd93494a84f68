"""The list of what was left out of a page, and why."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lxml import etree

from ..model.page import Removal
from ..model.positions import Positions
from ..parse.ancestry import ancestors_of
from ..parse.characters import one_line
from ..parse.tags import BLOCK_TAGS
from ..records import Dropped

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.page import Page, Selection
    from ..model.reasons import Reason
    from ..parse.twins import Twins

_SPACED_TAGS = BLOCK_TAGS | {"a", "br", "button", "text", "title"}


def dropped_records(
    selection: Selection, trees: list[etree._Element], twins: Twins
) -> list[Dropped]:
    """List the text of `trees` that is not in `selection`, in the order of the markup."""
    page = selection.page
    removals = [*_removals(trees, page), *page.trimmed]
    removals += (Removal(b.text, reason, b.element) for b, reason in selection.left_out.items())
    starts = (page.positions if page.roots == trees else Positions(trees)).starts
    removals.sort(key=lambda removal: starts[removal.element])
    return [
        Dropped(text, reason, _find_element=partial(twins.of, element))
        for text, reason, element in removals
        if text
    ]


def _removals(trees: list[etree._Element], page: Page) -> Iterator[Removal]:
    """Gather the text of each element that the walk passed over, or was not asked to read."""
    is_read = {*page.roots, *page.restored}
    around_roots = ancestors_of(page.roots)
    texts: dict[etree._Element, tuple[Reason, list[str]]] = {}
    for tree in trees:
        stack: list[list[str] | None] = [None]  # Where the text of each open element goes.
        walk = etree.iterwalk(tree, events=("start", "end", "comment", "pi"))
        for event, node in walk:
            if event == "end":
                stack.pop()
            target = stack[-1]
            if target is not None and node.tag in _SPACED_TAGS:
                target.append(" ")
            if event != "start":
                if target is not None:
                    target.append(node.tail or "")
                continue
            is_outside = node is tree or node.getparent() in around_roots
            if _holds_no_text(node):
                walk.skip_subtree()
                target = None
            elif reason := page.removed.get(node):
                target = texts.setdefault(node, (reason, []))[1]
            elif node in is_read:
                target = None
            elif is_outside:
                target = texts.setdefault(node, ("select", []))[1]
            stack.append(target)
            if target is not None:
                target.append(node.text or "")
    for element, (reason, parts) in texts.items():
        yield Removal(one_line("".join(parts)), reason, element)


def _holds_no_text(element: etree._Element) -> bool:
    """Tell a script, a style, a template, or the title in the page's head."""
    tag = str(element.tag).rpartition(":")[2]
    if tag == "title" and not len(element):  # Old parsers put the page inside an unclosed one.
        return (parent := element.getparent()) is not None and parent.tag == "head"
    return tag in ("script", "style") or (tag == "template" and not element.get("shadowrootmode"))
