"""The interface of html-text 0.7.1: all the text of a page, hidden or not."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from lxml import etree

from .dropin.cleaning import apply_cleaner, is_default, new_cleaner, prune
from .dropin.layout import Marks, lay_out, marks_for, tree_events
from .dropin.streaming import markup_events
from .parse.limits import MAX_SIZE
from .parse.sources import Node, Source, as_html, unpack
from .parse.tree import new_parser, parse, prepare

if TYPE_CHECKING:
    from collections.abc import Iterable

    from lxml.html import HtmlElement
    from lxml_html_clean import Cleaner
    from parsel import Selector, SelectorList

    cleaner: Cleaner

__all__ = [
    "DOUBLE_NEWLINE_TAGS",
    "NEWLINE_TAGS",
    "cleaned_selector",
    "cleaner",
    "etree_to_text",
    "extract_text",
    "parse_html",
    "selector_to_text",
]

NEWLINE_TAGS = frozenset(
    """article aside br dd details div dt fieldset figcaption footer form header hr legend li
    main nav table tr""".split()
)
DOUBLE_NEWLINE_TAGS = frozenset("blockquote dl figure h1 h2 h3 h4 h5 h6 ol p pre title ul".split())

_USUAL_MARKS = marks_for(NEWLINE_TAGS, DOUBLE_NEWLINE_TAGS, True)
_package_names, _module_names = vars(sys.modules[__package__]), globals()


def extract_text(
    html: Source,
    guess_punct_space: bool = True,
    guess_layout: bool = True,
    newline_tags: Iterable[str] = NEWLINE_TAGS,
    double_newline_tags: Iterable[str] = DOUBLE_NEWLINE_TAGS,
) -> str:
    """Return all the text of `html`, without scripts, styles and comments.

    >>> extract_text("<h1>Hello</h1><p>big <b>world</b>!</p>")
    'Hello\\n\\nbig world!'

    :param guess_punct_space: Put no space before closing punctuation or after ``(``.
    :param guess_layout: Break lines at the two sets of tags; otherwise give one line.
    :param newline_tags: Tags that start and end a line.
    :param double_newline_tags: Tags that are set off by a blank line.
    """
    # On a small element, each of these two calls would take a tenth of the time.
    has_cleaner = "cleaner" in _package_names or "cleaner" in _module_names
    changed = _changed_cleaner() if has_cleaner else None
    is_usual = newline_tags is NEWLINE_TAGS and double_newline_tags is DOUBLE_NEWLINE_TAGS
    if is_usual and guess_layout and changed is None:
        marks = _USUAL_MARKS
    else:
        marks = _marks(guess_layout, newline_tags, double_newline_tags, changed is None)
    if changed is not None:
        nodes: list[Node] = [apply_cleaner(changed, tree) for tree in _own_trees(unpack(html))]
        return _nodes_to_text(nodes, marks, guess_punct_space)
    if isinstance(html, str):
        return lay_out(markup_events(prepare(html), marks), guess_punct_space)
    if isinstance(html, etree._Element):
        return lay_out(tree_events(html, marks, selected=False), guess_punct_space)
    content = unpack(html)
    if isinstance(content, list):
        return _nodes_to_text(content, marks, guess_punct_space)
    return lay_out(markup_events(prepare(content), marks), guess_punct_space)


def etree_to_text(
    tree: etree._Element | etree._ElementTree[Any],
    guess_punct_space: bool = True,
    guess_layout: bool = True,
    newline_tags: Iterable[str] = NEWLINE_TAGS,
    double_newline_tags: Iterable[str] = DOUBLE_NEWLINE_TAGS,
) -> str:
    """Return the text of a tree with no cleaning. The options are those of `extract_text`."""
    marks = _marks(guess_layout, newline_tags, double_newline_tags, cleaning=False)
    return _nodes_to_text(_nodes(tree), marks, guess_punct_space)


def selector_to_text(
    sel: Selector | SelectorList[Any],
    guess_punct_space: bool = True,
    guess_layout: bool = True,
    newline_tags: Iterable[str] = NEWLINE_TAGS,
    double_newline_tags: Iterable[str] = DOUBLE_NEWLINE_TAGS,
) -> str:
    """Return the text of a selector, or the texts of a list of them joined by spaces.

    Scripts and styles inside the selection are left out. The options are those of
    `extract_text`.
    """
    # What a changed cleaner has left in a cleaned selector is meant to be there.
    cleaning = _changed_cleaner() is None
    marks = _marks(guess_layout, newline_tags, double_newline_tags, cleaning=cleaning)
    return _nodes_to_text(_nodes(sel), marks, guess_punct_space)


def cleaned_selector(html: Source) -> Selector:
    """Return a parsel Selector over a copy of `html` that `cleaner` has cleaned."""
    from parsel import Selector

    changed = _changed_cleaner()
    trees = _own_trees(unpack(html))
    cleaned = [prune(tree) if changed is None else apply_cleaner(changed, tree) for tree in trees]
    return Selector(root=_under_one_root(cleaned), type="html")


def parse_html(html: Source, *, max_size: int = MAX_SIZE) -> HtmlElement:
    """Return the root of the whole document, comments included, or a copy of a parsed source.

    :param max_size: The most bytes of markup to accept.
    """
    content = unpack(html, max_size)
    if isinstance(content, list):
        return _under_one_root(_own_trees(content))
    return parse(content, max_size)


def _marks(
    guess_layout: bool, single: Iterable[str], double: Iterable[str], cleaning: bool
) -> Marks:
    if not guess_layout:
        single = double = ()
    return marks_for(frozenset(single), frozenset(double), cleaning)


def _nodes(source: Source) -> list[Node]:
    content = unpack(source)
    return content if isinstance(content, list) else [parse(content)]


def _nodes_to_text(nodes: list[Node], marks: Marks, guess_punct_space: bool) -> str:
    texts = []
    for node in nodes:
        events = (node, 0) if isinstance(node, str) else tree_events(node, marks)
        if text := lay_out(events, guess_punct_space):
            texts.append(text)
    return " ".join(texts)


def _own_trees(content: str | bytes | list[Node]) -> list[HtmlElement]:
    """Return trees that we may change."""
    if isinstance(content, list):
        return [as_html(node) for node in content]
    return [parse(content)]


def _under_one_root(trees: list[HtmlElement]) -> HtmlElement:
    if len(trees) == 1:
        return trees[0]
    root = new_parser().makeelement("html")
    root.extend(trees)
    return root


def _changed_cleaner() -> Cleaner | None:
    """Return `cleaner` if a program has changed or replaced it, here or in the package."""
    for namespace in (_package_names, _module_names):
        if "cleaner" in namespace:
            found: Cleaner = namespace["cleaner"]
            if not is_default(found):
                return found
    return None


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Made on first use: importing lxml_html_clean would add a third to our import time.
        if name != "cleaner":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, new_cleaner())
