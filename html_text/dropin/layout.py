"""The drop-in's text layout, and the events that a tree gives it.

Layout reads a stream of events. A string is a piece of a text node. A number stands for a tag,
which ends the text node, and is how many newlines that tag asks for.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from lxml import etree

from ..parse.elements import entity_text, later_roots
from ..parse.tags import (
    DROPPED_TAGS,
    FALLBACK_TAGS,
    UNWRAPPED_TAGS,
    VOID_TAGS,
    fallback_text,
)

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

Event = str | int
#: Each tag's event, unless it is 0, or else what cleaning does with it, which is negative.
Marks = dict[Any, int]

UNWRAP, FALLBACK, DROP, _NOT_AN_ELEMENT = range(-1, -5, -1)
_XHTML = "{http://www.w3.org/1999/xhtml}"
_CLOSING_PUNCTUATION = frozenset(',:;.!?")')
_NEWLINES = ("", "\n", "\n\n")


@lru_cache(maxsize=32)
def marks_for(single: frozenset[str], double: frozenset[str], cleaning: bool) -> Marks:
    marks = dict.fromkeys(single, 1) | dict.fromkeys(double, 2)
    if cleaning:
        marks |= dict.fromkeys(UNWRAPPED_TAGS, UNWRAP)
        marks |= dict.fromkeys(FALLBACK_TAGS, FALLBACK)
        marks |= dict.fromkeys(DROPPED_TAGS, DROP)
    in_xhtml = {f"{_XHTML}{tag}": mark for tag, mark in marks.items()}
    others = dict.fromkeys((etree.Comment, etree.Entity, etree.PI), _NOT_AN_ELEMENT)
    return {**in_xhtml, **marks, **others}


def lay_out(events: Iterable[Any], guess_punct_space: bool) -> str:
    """Join the texts in a stream of events with the spaces and newlines that they call for."""
    output: list[str] = []
    text = ""  # The current text node, which may arrive in pieces.
    previous = " "
    newlines = 0
    for event in events:
        if type(event) is str:
            text += event
        elif not text:
            if event > newlines:
                newlines = event
        elif text.isspace():
            text = ""
            if event > newlines:
                newlines = event
        else:
            words = text.strip()
            if "  " in words or not words.isprintable():  # No whitespace but " " is printable.
                words = " ".join(words.split())
            if newlines:
                output.append(_NEWLINES[newlines])
            elif (
                not guess_punct_space
                or (words[0] not in _CLOSING_PUNCTUATION and previous[-1] != "(")
                or previous[-1].isspace()
            ):
                output.append(" ")
            output.append(words)
            previous, text, newlines = text, "", event
    del output[:1]  # The gap before the first text.
    return "".join(output)


def fallback_events(tag: str, content: str) -> list[Event]:
    text = fallback_text(content)
    return [text] if tag.removeprefix(_XHTML) in UNWRAPPED_TAGS else [0, text, 0]


def tree_events(root: etree._Element, marks: Marks, selected: bool = True) -> list[Event]:
    """Return the events of an element. One that is `selected` is spared from cleaning."""
    tag = root.tag
    mark = marks.get(tag, 0)
    text = root.text
    if mark < 0:
        if mark == _NOT_AN_ELEMENT or (mark == DROP and not selected):
            return []
        text = fallback_text(text) if text and mark == FALLBACK else text
    events: list[Event] = [text] if text else []
    if len(root):
        _add_siblings(root[0], marks, events)
    if tag == "html" and (later := later_roots(root)):
        _add_siblings(later[0], marks, events)
    events.append(0)
    return events


def _add_siblings(element: Any, marks: Marks, events: list[Event]) -> None:
    """Add the events of an element and of those after it. Stepping beats lxml's iterators."""
    # Holding the ancestors also saves lxml a search up the tree for each element it frees.
    stack = []
    while True:
        mark = marks.get(element.tag, 0)
        if mark >= 0:
            events.append(mark)
            if text := element.text:
                events.append(text)
        elif mark != DROP:
            events += _cleaned_events(element, mark)
        if mark >= FALLBACK and len(element):
            stack.append((element, mark))
            element = element[0]
            continue
        while True:
            if mark >= 0:
                events.append(mark)
            if text := element.tail:
                events.append(text)
            if (element := element.getnext()) is not None:
                break
            if not stack:
                return
            element, mark = stack.pop()


def _cleaned_events(element: etree._Element, mark: int) -> Sequence[Event]:
    """Return what is left of the start of an element that cleaning takes away."""
    if mark == _NOT_AN_ELEMENT:
        return (entity_text(element),)
    text = element.text or ""
    if mark == FALLBACK:
        return fallback_events(str(element.tag), text)
    return (0, text, 0) if text and element.tag in VOID_TAGS else (text,)
