"""The drop-in's text layout, and the two ways to feed it: from markup and from a tree.

Both give a stream of events. A string is a piece of a text node. A number stands for a tag,
which ends the text node, and is how many newlines that tag asks for.
"""

from __future__ import annotations

import sys
import threading
from functools import lru_cache
from itertools import takewhile
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from lxml import etree

from ..parse.elements import entity_text, later_roots
from ..parse.libxml2 import IS_OLD
from ..parse.limits import SHALLOW, check_structure, event_parser
from ..parse.mend import close_void_tags, mend, mend_after
from ..parse.tags import (
    DROPPED_TAGS,
    FALLBACK_TAGS,
    UNWRAPPED_TAGS,
    VOID_TAGS,
    fallback_text,
)

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

Event = str | int
#: Each tag's event, unless it is 0, or else what cleaning does with it, which is negative.
Marks = dict[Any, int]

_UNWRAP, _FALLBACK, _DROP, _NOT_AN_ELEMENT = range(-1, -5, -1)
_XHTML = "{http://www.w3.org/1999/xhtml}"
_CLOSING_PUNCTUATION = frozenset(',:;.!?")')
_NEWLINES = ("", "\n", "\n\n")
_CHUNK_SIZE = 2**17


@lru_cache(maxsize=32)
def marks_for(single: frozenset[str], double: frozenset[str], cleaning: bool) -> Marks:
    marks = dict.fromkeys(single, 1) | dict.fromkeys(double, 2)
    if cleaning:
        marks |= dict.fromkeys(UNWRAPPED_TAGS, _UNWRAP)
        marks |= dict.fromkeys(FALLBACK_TAGS, _FALLBACK)
        marks |= dict.fromkeys(DROPPED_TAGS, _DROP)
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


def _fallback_events(tag: str, content: str) -> list[Event]:
    text = fallback_text(content)
    return [text] if tag.removeprefix(_XHTML) in UNWRAPPED_TAGS else [0, text, 0]


def tree_events(root: etree._Element, marks: Marks, selected: bool = True) -> list[Event]:
    """Return the events of an element. One that is `selected` is spared from cleaning."""
    tag = root.tag
    mark = marks.get(tag, 0)
    text = root.text
    if mark < 0:
        if mark == _NOT_AN_ELEMENT or (mark == _DROP and not selected):
            return []
        text = fallback_text(text) if text and mark == _FALLBACK else text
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
        elif mark != _DROP:
            events += _cleaned_events(element, mark)
        if mark >= _FALLBACK and len(element):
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
    if mark == _FALLBACK:
        return _fallback_events(str(element.tag), text)
    return (0, text, 0) if text and element.tag in VOID_TAGS else (text,)


_thread = threading.local()


def markup_events(markup: bytes, marks: Marks, is_mended: bool = False) -> list[Event]:
    """Return the events of prepared markup straight from the parser, building no tree."""
    # Setting up a reader costs more than a snippet does, so each thread keeps one. It is
    # taken away while in use, so that one which an exception has interrupted is not used again.
    idle = _thread.__dict__
    read = idle.pop("read", None) or _new_reader()
    if IS_OLD:
        markup, is_mended = mend(markup), True
    try:
        events, errors = read(markup, marks, SHALLOW)
    except _Deep:
        markup = close_void_tags(markup)
        check_structure(markup)
        read = _new_reader()
        events, errors = read(markup, marks, sys.maxsize)
    idle["read"] = read
    if errors and not is_mended and (mended := mend_after(markup, errors)) is not markup:
        return markup_events(mended, marks, is_mended=True)
    return events


class _Deep(Exception):
    """The markup nests so deeply that it must be checked against the limits."""


def _new_reader() -> Callable[[bytes, Marks, int], tuple[list[Event], etree._ListErrorLog]]:
    """Make a parser whose target collects events. Closures are its quickest callbacks."""
    events: list[Event] = []
    marks: Marks
    max_depth: int
    open_marks: list[int] = []
    cleaned_from: list[int] = []  # Where the content of each open, cleaned element starts.

    def start(tag: str, attributes: object) -> None:
        mark = marks.get(tag, 0)
        open_marks.append(mark)
        if len(open_marks) > max_depth:
            raise _Deep
        if mark >= 0:
            events.append(mark)
        elif mark != _UNWRAP:
            cleaned_from.append(len(events))

    def end(tag: str) -> None:
        mark = open_marks.pop()
        if mark >= 0:
            events.append(mark)
        elif mark == _DROP:
            del events[cleaned_from.pop() :]
        elif mark == _FALLBACK:
            first = cleaned_from.pop()
            # Old versions of libxml2 make elements of the content. Those are text like any other.
            texts = list(takewhile(lambda event: type(event) is str, events[first:]))
            events[first : first + len(texts)] = _fallback_events(tag, "".join(map(str, texts)))

    target = SimpleNamespace(start=start, end=end, data=events.append, close=lambda: None)
    parser = event_parser(target)
    feed, close = parser.feed, parser.close

    def read(
        markup: bytes, markup_marks: Marks, depth: int
    ) -> tuple[list[Event], etree._ListErrorLog]:
        nonlocal marks, max_depth
        marks, max_depth = markup_marks, depth
        if IS_OLD:
            etree.fromstring(markup, parser)
        elif len(markup) <= _CHUNK_SIZE:
            feed(markup)
            close()
        else:  # An exception in the target stops the parser only at the end of a chunk.
            for position in range(0, len(markup), _CHUNK_SIZE):
                feed(markup[position : position + _CHUNK_SIZE])
            close()
        collected = [*events, 0]
        events.clear()
        return collected, parser.error_log if IS_OLD else parser.feed_error_log

    return read
