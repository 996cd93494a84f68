"""The walk over a tree."""

from __future__ import annotations

from itertools import repeat
from sys import maxsize
from typing import TYPE_CHECKING, Any

from ..model.page import Page
from ..parse.tags import BLOCK_TAGS
from .builder import SKIP, Builder, Stack
from .roots import read_roots
from .rules import not_rendered, unknown
from .special import PLAIN_RULES, open_special, triggers_for

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .survey import Survey


def walk(roots: list[_Element], survey: Survey) -> Page:
    """Read some elements."""
    page = Page(roots)
    if roots:
        read_roots(Builder(page, survey, _read))
    return page


def walk_from(start: _Element, count: int, root: _Element, survey: Survey) -> Page:
    """Read `count` elements of `root` from `start` on. One that is left out counts as one."""
    builder = Builder(Page([root]), survey, _read)
    around: list[_Element] = []
    while start is not root and (parent := (around or [start])[-1].getparent()) is not None:
        around.append(parent)
        if parent is root:
            break
    # Of what is around the stretch, only the ends of lines matter.
    stack = [(e, builder.open_block(e) if e.tag in BLOCK_TAGS else None) for e in around[::-1]]
    _read(builder, start, stack, count)
    builder.flush()
    return builder.page


def _read(builder: Builder, element: Any, stack: Stack, count: int = maxsize) -> None:
    """Read from an element to the end of the outermost one. This loop is where the time goes."""
    survey = builder.survey
    overrides = survey.overrides
    survey.triggers = survey.triggers or triggers_for(survey)
    classes, plain_classes, attributes, tests = survey.triggers
    for _ in repeat(None, count):
        rule = PLAIN_RULES.get(element.tag, unknown)
        if overrides and element in overrides:
            rule = open_special
        elif rule is not not_rendered and (names := element.keys()):
            # lxml reads bytes faster than it does names that it has to encode.
            if (value := element.get(b"class")) not in plain_classes:
                if classes.isdisjoint(value.split()):
                    plain_classes.add(value)
                else:
                    rule = open_special
            if not attributes.isdisjoint(names):
                for name in attributes.intersection(names):
                    if tests[name](element):
                        rule = open_special
        if (close := rule(builder, element)) is SKIP:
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
