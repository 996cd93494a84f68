"""The walk over a tree, and what attributes and the survey do to the rules for its tags."""

from __future__ import annotations

from itertools import repeat
from sys import maxsize
from typing import TYPE_CHECKING, Any

from ..hints import media
from ..hints.hidden import HIDDEN_TAGS, is_hidden
from ..hints.styles import BOLD, CODE, NO_EFFECT, Css, read_css
from ..model.containers import Note
from ..model.inline import Embed
from ..model.page import Page
from ..parse.tags import BLOCK_TAGS, HEADING_TAGS
from . import rules, word_lists
from .builder import SKIP, Builder, Close
from .rules import RULES

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .survey import Survey

#: How many hidden wrappers, one inside another, something to show is looked for in.
MAX_REVEALS = 3
_PLAIN_RULES = RULES | dict.fromkeys(HIDDEN_TAGS)

#: The open elements, each with what to call when it ends.
_Stack = list[tuple["_Element", Close]]


def walk(roots: list[_Element], survey: Survey) -> Page:
    """Read some elements."""
    page = Page(roots)
    if roots:
        builder = Builder(page, survey)
        for root in roots:
            builder.open_block(root)
            _read_element(builder, root, MAX_REVEALS)
            builder.close_block()
    return page


def walk_from(start: _Element, count: int, root: _Element, survey: Survey) -> Page:
    """Read `count` elements of `root` from `start` on. One that is left out counts as one."""
    builder = Builder(Page([root]), survey)
    around: list[_Element] = []
    while start is not root and (parent := (around or [start])[-1].getparent()) is not None:
        around.append(parent)
        if parent is root:
            break
    # Of what is around the stretch, only the ends of lines matter.
    stack = [(e, builder.open_block(e) if e.tag in BLOCK_TAGS else None) for e in around[::-1]]
    _read(builder, start, stack, count, MAX_REVEALS)
    builder.flush()
    return builder.page


def _read_element(builder: Builder, element: _Element, reveals: int) -> None:
    _read(builder, element, [], maxsize, reveals)


def _read(builder: Builder, element: Any, stack: _Stack, count: int, reveals: int) -> None:
    """Read from an element to the end of the outermost one. This loop is where the time goes."""
    overrides, unknown = builder.survey.overrides, rules.unknown
    for _ in repeat(None, count):
        # lxml reads bytes faster than it does names that it has to encode.
        if (
            (rule := _PLAIN_RULES.get(element.tag, unknown)) is None
            or element.get(b"style")
            or element.get(b"hidden") is not None
            or element in overrides
        ):
            close = _open(builder, element, reveals)
        else:
            close = rule(builder, element)
        if close is SKIP:
            close = None
        else:
            if (text := element.text) and (builder.runs or not text.isspace()):
                builder.add_text(text, element)
            if len(element):
                stack.append((element, close))
                element = element[0]
                continue
        while True:
            if close is not None:
                close(builder)
            if not stack:
                return
            if (text := element.tail) and (builder.runs or not text.isspace()):
                builder.add_text(text, element, True)
            if (element := element.getnext()) is not None:
                break
            element, close = stack.pop()
    for _, close in reversed(stack):
        if close is not None:
            close(builder)


def _open(builder: Builder, element: _Element, reveals: int) -> Close:
    """Open an element that more than its tag may have a say about."""
    survey, tag = builder.survey, element.tag
    override = survey.overrides.get(element)
    if isinstance(override, str):
        return builder.leave_out(element, override)
    if survey.visibility.hides(element):
        return _pass_hidden(builder, element, reveals)
    if isinstance(override, Note):
        return builder.open_container(element, (override,))
    if override is not None:
        builder.add(override, override.tex, element)
        return builder.leave_out(element, "formula")
    rule = rules.block if tag == "noscript" else RULES.get(tag, rules.unknown)
    css = read_css(element.get(b"style", ""))
    return rule(builder, element) if css is NO_EFFECT else _open_styled(builder, element, rule, css)


def _pass_hidden(builder: Builder, hidden: _Element, reveals: int) -> Close:
    survey = builder.survey
    if hidden.tag == "noscript" and (image := media.image_in_noscript(hidden)) is not None:
        if not is_hidden(image):
            builder.add(Embed(image), "", image)
    for element in survey.visibility.visible_inside(hidden, survey.overrides) if reveals else ():
        builder.page.restored.add(element)
        builder.add_space()  # What is hidden around it still takes up room.
        _read_element(builder, element, reveals - 1)
        builder.add_space()
    return builder.leave_out(hidden, "hidden")


def _open_styled(builder: Builder, element: _Element, rule: rules.TagRule, css: Css) -> Close:
    """Open an element whose ``style`` attribute changes how its text reads."""
    tag, keeps_lines = element.tag, builder.keeps_lines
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
        builder.close_style()
        if close:
            close(builder)
        if made_block:
            builder.close_block()
        builder.keeps_lines = keeps_lines

    style = builder.style
    if not style & CODE:
        # Headings are bold anyway, and word processors say so again.
        redundant = BOLD if builder.owners[-1].tag in HEADING_TAGS else 0
        style = style & ~css.removes | css.adds & ~redundant
    builder.open_style(element, style)
    if close is SKIP:
        close_styled(builder)
        return SKIP
    if css.keeps_lines is not None:
        builder.keeps_lines = css.keeps_lines
    return close_styled
