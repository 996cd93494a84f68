"""Admonitions and callouts, which are read as quotes under their title."""

from __future__ import annotations

from itertools import chain, islice, takewhile
from typing import TYPE_CHECKING

from ..hints.names import marked_roles, name_of, read_name
from ..hints.roles.constructs import CALLOUT, POSSIBLE_CALLOUT
from ..model.blocks import Prose
from ..model.containers import Quote
from .lists import within
from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close

#: GitHub's five kinds, with the other words for each.
_KINDS = {
    word: words.split()[0]
    for words in (
        "warning attention warn",
        "caution danger error",
        "important",
        "tip hint",
        "note info information",
    )
    for word in words.split()
}
_BOX_TAGS = frozenset({"aside", "blockquote", "details", "div", "figure", "section"})
_TITLE_WORDS = frozenset({"<summary", "<th", "caption", "header", "heading", "label", "title"})
_MAX_TITLE = 120
_MAX_WRAPPERS = 4


def open_callout(builder: Builder, element: _Element, roles: int) -> Close:
    if element.tag not in _BOX_TAGS:
        return None
    stated = f"{element.get('class')} {element.get('data-callout', '')}"[:200]
    words = read_name("div", stated).words
    kind = next((kind for word, kind in _KINDS.items() if word in words), "")
    if not (roles & CALLOUT or _is_confirmed(element)):
        return None
    quote, start = Quote(kind), len(builder.blocks) + bool(builder.runs)
    builder.open_container(element, within(builder.path, quote))

    def close(builder: Builder) -> None:
        builder.close_container()
        texts = [block for block in builder.blocks[start : start + 3] if block.text]
        title = texts[0] if len(texts) > 1 else None
        if isinstance(title, Prose) and title.path[-1] is quote:
            named = _kind_named(title.text)
            if named or _is_title(title, element):
                quote.kind = quote.kind or named
                title.level, title.names_kind = 0, _bare(title.text) == quote.kind
                builder.embolden(title)

    return close


def frames_callout(table: _Element) -> bool:
    """Tell the table in which DocBook and Asciidoctor set a callout's title beside its text."""
    parent = table.getparent()
    if parent is None or table.getprevious() is not None or table.getnext() is not None:
        return False
    is_marked = marked_roles(parent) & (CALLOUT | POSSIBLE_CALLOUT)
    return bool(is_marked and _kind_named(_first_text(table)))


def _is_confirmed(element: _Element) -> bool:
    """Look for more evidence than a class such as "note": a tag, a variant or a title."""
    if element.tag in ("aside", "details") or element.get("role") == "note":
        return True
    classes = element.get("class", "")[:200].split()
    variants = (name.partition("-") for name in classes)
    if any(base in classes and kind.lstrip("-") in _KINDS for base, _, kind in variants):
        return True  # "alert alert-warning"
    return bool(_kind_named(_first_text(element)))


def _first_text(element: _Element) -> str:
    """Return the first text in a box, if an element of its own sets it apart."""
    inner = (peek(node) for node in islice(element.iterdescendants("*"), 12) if not len(node))
    return "" if (element.text or "").strip() else next(filter(None, inner), "")


def _bare(title: str) -> str:
    return title.rstrip(":! ").lower()


def _kind_named(title: str) -> str:
    return _KINDS.get(_bare(title), "")


def _is_title(block: Prose, callout: _Element) -> bool:
    around = islice(chain([block.element], block.element.iterancestors()), _MAX_WRAPPERS)
    inside = takewhile(lambda element: element is not callout, around)
    is_named = any(not _TITLE_WORDS.isdisjoint(name_of(element).words) for element in inside)
    return is_named and len(block.text) <= _MAX_TITLE
