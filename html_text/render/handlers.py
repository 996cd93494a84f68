"""Running a program's handlers on the elements that their selectors match."""

from __future__ import annotations

from copy import copy
from itertools import chain
from typing import TYPE_CHECKING

from lxml import etree
from lxml.html import HtmlElement

from ..parse.selectors import matching
from ..parse.sources import as_html
from ..read import read_blocks, read_children
from ..read.code import read_source
from ..read.model import Block, Ready

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

    from lxml.etree import _Element

    from ..read.page import Page
    from .markdown import MarkdownWriter
    from .style import Handler


def handled_blocks(
    roots: list[_Element],
    page: Page,
    handlers: Mapping[str, Handler],
    writer: MarkdownWriter,
    blocks: list[Block],
    kept: list[Block],
) -> list[Block]:
    """Walk the page again, with what the handlers return in the place of their elements.

    Of the first walk's `blocks`, what is not in `kept` stays out.
    """
    keep = list if kept is blocks else _same_choice(blocks, kept)
    page = copy(page)
    page.overrides = dict(page.overrides)
    matches: dict[_Element, list[Handler]] = {}
    for selector, handler in handlers.items():
        for element in matching(selector, roots):
            matches.setdefault(element, []).append(handler)
    twins = _html_twins(roots) if matches else {}
    for element in _innermost_first(roots, page) if matches else ():
        if element not in matches:
            continue
        children = _children_markdown(element, page, writer, keep)
        for handler in matches[element]:
            markdown = handler(twins.get(element, element), children)
            if isinstance(markdown, str):
                page.overrides[element] = Ready(markdown.strip(), markdown.strip())
                break
            if markdown is not None:
                raise TypeError(f"a handler must return str or None, not {type(markdown).__name__}")
    return keep(read_blocks(roots, page))


def _html_twins(roots: list[_Element]) -> dict[_Element, _Element]:
    """Map plain elements to copies that have the methods of ``lxml.html``'s."""
    twins: dict[_Element, _Element] = {}
    for root in roots:
        if not isinstance(root, HtmlElement) and root not in twins:
            *_, top = root, *root.iterancestors()
            twins.update(zip(top.iter("*"), as_html(top).iter("*"), strict=False))
    return twins


def _same_choice(blocks: list[Block], kept: list[Block]) -> Callable[[list[Block]], list[Block]]:
    """Make a filter that carries the choice of main content over to another walk's blocks."""
    chosen = set(kept)
    left_out = {(block.element, block.text) for block in blocks if block not in chosen}
    left_out -= {(block.element, block.text) for block in kept}
    holds_content: dict[_Element, bool] = {}
    for verdict, group in ((True, kept), (False, blocks)):
        for block in group:
            element: _Element | None = block.element
            while element is not None and element not in holds_content:
                holds_content[element] = verdict
                element = element.getparent()

    def is_kept(block: Block) -> bool:
        around = chain((block.element,), block.element.iterancestors())
        verdict = next((holds_content[each] for each in around if each in holds_content), True)
        return verdict and (block.element, block.text) not in left_out

    return lambda again: list(filter(is_kept, again))


def _children_markdown(
    element: _Element,
    page: Page,
    writer: MarkdownWriter,
    keep: Callable[[list[Block]], list[Block]],
) -> str:
    if element.tag == "pre":
        return read_source(element, page)
    return writer.fragment(writer.parts(keep(read_children(element, page))))


def _innermost_first(roots: list[_Element], page: Page) -> Iterator[_Element]:
    """Yield the elements that are not dropped, in the order of their end tags."""
    for root in roots:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if page.is_dropped(element):
                if event == "start":
                    walk.skip_subtree()
            elif event == "end":
                yield element
