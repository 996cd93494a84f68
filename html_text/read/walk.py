"""The walk over a tree, and what attributes and the page's overrides do to its tags' rules."""

from __future__ import annotations

from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Any

from ..hints.hidden import is_hidden
from ..parse.tags import BLOCK_TAGS, HEADING_TAGS
from . import media, rules, visibility, word_lists
from .builder import Builder, Close
from .css import NO_EFFECT, Css, read_css
from .model import BOLD, CODE, Block, Embed, Math, Note, Prose, Ready
from .rules import RULES, SKIP
from .visibility import HIDDEN_TAGS

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lxml.etree import _Element

    from .page import Page

#: How many hidden wrappers, one inside another, something to show is looked for in.
_MAX_REVEALS = 3
_PLAIN_RULES = RULES | dict.fromkeys(HIDDEN_TAGS)
_NO_OVERRIDE = Ready("", "")


def read_blocks(roots: Sequence[_Element], page: Page) -> list[Block]:
    """Return the blocks that a reader sees in some elements."""
    page.revealed.update(roots)
    for _ in range(_MAX_REVEALS):
        blocks, hidden = _Walk(page, roots).run()
        if not (substance := _hidden_substance(blocks, hidden, page)):
            return blocks
        page.revealed.update(substance)
    return _Walk(page, roots).run()[0]


def read_children(element: _Element, page: Page) -> list[Block]:
    """Return the blocks inside an element, as if it had no tag of its own."""
    return _Walk(page, [element], bare=True).run()[0]


def _hidden_substance(blocks: list[Block], hidden: list[_Element], page: Page) -> list[_Element]:
    """Return the hidden wrappers that hold most of what the page has to say, if any do."""
    if not hidden:
        return []
    wrappers, at_most = visibility.possible_substance(hidden)
    shown = _prose_length(blocks, enough=at_most)
    if not visibility.is_substance(at_most, shown):
        return []
    lengths = {}
    for wrapper in wrappers:
        inside, still_hidden = _Walk(page, [wrapper], bare=True).run()
        if len(still_hidden) == 1 and not inside:  # One wrapper inside another.
            inside = read_children(still_hidden[0], page)
        if not visibility.is_notice(wrapper, " ".join(block.text for block in inside)):
            lengths[wrapper] = _prose_length(inside)
    if not visibility.is_substance(sum(lengths.values()), shown):
        return []
    largest = max(lengths.values())
    return [wrapper for wrapper, length in lengths.items() if 5 * length >= largest]


def _prose_length(blocks: list[Block], enough: float = inf) -> int:
    """Count the characters outside links, since menus are no page's substance."""
    length = 0
    for block in blocks:
        if length >= enough:
            break
        if isinstance(block, Prose):
            for _, content, _, link in block.runs:
                if link is None and isinstance(content, str):
                    length += len(content)
        else:
            length += len(block.text)
    return length


class _Walk:
    def __init__(self, page: Page, roots: Sequence[_Element], *, bare: bool = False) -> None:
        self._page = page
        self._roots = roots
        self._bare = bare
        self._hidden: list[_Element] = []
        self._reveals = 0

    def run(self) -> tuple[list[Block], list[_Element]]:
        """Return the blocks, and the outermost elements that were passed over as hidden."""
        if not self._roots:
            return [], []
        builder = Builder(self._page, self._roots[0])
        for root in self._roots:
            builder.open_block(root)
            self._read_inside(builder, root, None if self._bare else self._open(builder, root))
            builder.close_block()
        return builder.blocks, self._hidden

    def _read_inside(self, builder: Builder, element: _Element, close: Close) -> None:
        if close is not SKIP:
            if text := element.text:
                builder.add_text(text)
            if len(element):
                self._read_siblings(builder, element[0])
            if close:
                close(builder)

    def _read_visible_inside(self, builder: Builder, hidden: _Element) -> None:
        self._reveals += 1
        for element in visibility.visible_inside(hidden, self._page):
            # What is hidden around it still takes up room.
            builder.add_space()
            self._read_inside(builder, element, self._open(builder, element))
            builder.add_space()
        self._reveals -= 1

    def _read_siblings(self, builder: Builder, element: Any) -> None:
        """Read an element and those after it. This loop is where the time goes."""
        overrides, unknown = self._page.overrides, rules.unknown
        stack: list[tuple[_Element, Close]] = []
        while True:
            # lxml reads bytes faster than it does names that it has to encode.
            if (
                (rule := _PLAIN_RULES.get(element.tag, unknown)) is None
                or element.get(b"style")
                or element.get(b"hidden") is not None
                or element in overrides
            ):
                close = self._open(builder, element)
            else:
                close = rule(builder, element)
            if close is SKIP:
                close = None
            else:
                if (text := element.text) and (builder.runs or not text.isspace()):
                    builder.add_text(text)
                if len(element):
                    stack.append((element, close))
                    element = element[0]
                    continue
            while True:
                if close is not None:
                    close(builder)
                if (text := element.tail) and (builder.runs or not text.isspace()):
                    builder.add_text(text)
                if (element := element.getnext()) is not None:
                    break
                if not stack:
                    return
                element, close = stack.pop()

    def _open(self, builder: Builder, element: _Element) -> Close:
        """Open an element that more than its tag may have a say about."""
        page, tag = self._page, element.tag
        override = page.overrides.get(element, _NO_OVERRIDE)
        if override is None:
            return SKIP
        css = read_css(style) if (style := element.get(b"style")) else NO_EFFECT
        if tag in HIDDEN_TAGS:
            hidden = element.get(b"open") is None
        else:
            hidden = css.hides or (element.get(b"hidden") is not None and is_hidden(element))
        if hidden and not visibility.is_shown_anyway(element, page):
            if tag == "noscript" and (image := media.image_in_noscript(element)) is not None:
                if not is_hidden(image):
                    builder.add(Embed(image))
            elif css.hides and not css.has_no_box and self._reveals < _MAX_REVEALS:
                self._read_visible_inside(builder, element)
            self._hidden.append(element)
            return SKIP
        if override is not _NO_OVERRIDE:
            if isinstance(override, Note):
                return builder.open_container(element, (override,))
            return _replace(builder, element, override)
        rule = rules.block if tag == "noscript" else RULES.get(tag, rules.unknown)
        if css is NO_EFFECT:
            return rule(builder, element)
        return _open_styled(builder, element, rule, css)


def _replace(builder: Builder, element: _Element, content: Math | Ready) -> Close:
    """Put a formula, or what a handler has made, in an element's place."""
    tag = element.tag
    if isinstance(content, Math) or not (tag in BLOCK_TAGS or "\n" in content.markdown):
        edges = "".join(islice(element.itertext(), 50)) if isinstance(content, Ready) else ""
        if edges[:1].isspace():
            builder.add_space()
        builder.add(content)
        if edges[-1:].isspace():
            builder.add_space()
        return SKIP
    close = (RULES[tag] if tag in ("td", "th") else rules.block)(builder, element)
    builder.runs.append(("", content, 0, None))
    if close:
        close(builder)
    return SKIP


def _open_styled(builder: Builder, element: _Element, rule: rules.TagRule, css: Css) -> Close:
    """Open an element whose ``style`` attribute changes how its text reads."""
    tag, style, keeps_lines = element.tag, builder.style, builder.keeps_lines
    if css.block is False and tag in ("div", "p"):
        rule = rules.control
    elif tag == "code" and css.keeps_lines and css.block:
        rule = rules.preformatted
    made_block = bool(css.block) and tag not in BLOCK_TAGS
    if made_block:
        builder.open_block(element)
    close = None
    if css.list_level is not None and tag == "p":
        close = word_lists.open_item(builder, element, css.list_level)
    close = close or rule(builder, element)

    def close_styled(builder: Builder) -> None:
        if close:
            close(builder)
        if made_block:
            builder.close_block()
        builder.style, builder.keeps_lines = style, keeps_lines

    if close is SKIP:
        close_styled(builder)
        return SKIP
    if not builder.style & CODE:
        # Headings are bold anyway, and word processors say so again.
        redundant = BOLD if builder.owners[-1].tag in HEADING_TAGS else 0
        builder.style = builder.style & ~css.removes | css.adds & ~redundant
    if css.keeps_lines is not None:
        builder.keeps_lines = css.keeps_lines
    return close_styled
