"""The drop-in's text layout, and the two ways to feed it: from markup and from a tree.

Both give a stream of events. A string is a piece of a text node. A number stands for a tag,
which ends the text node, and is how many newlines that tag asks for.
"""

from __future__ import annotations

import threading
from functools import lru_cache
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from ._clean import (
    DROPPED_TAGS,
    FALLBACK_TAGS,
    UNWRAPPED_TAGS,
    VOID_TAGS,
    fallback_text,
)
from ._limits import SHALLOW, check_structure, event_parser
from ._parse import entity_text, later_roots

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from lxml import etree

Event = str | int

_UNWRAP, _DROP, _FALLBACK, _NOT_AN_ELEMENT = range(-1, -5, -1)
_XHTML = "{http://www.w3.org/1999/xhtml}"
_CLOSING_PUNCTUATION = frozenset(',:;.!?")')
_NEWLINES = ("", "\n", "\n\n")
_CHUNK_SIZE = 2**18
_MAX_REMEMBERED_TAGS = 2_000


class Marks(dict[Any, int]):
    """Each tag's event or, if negative, what cleaning does with it. Filled on demand."""

    def __init__(self, single: frozenset[str], double: frozenset[str], cleaning: bool) -> None:
        self._single, self._double, self._cleaning = single, double, cleaning

    def __missing__(self, tag: object) -> int:
        mark = self._work_out(tag) if isinstance(tag, str) else _NOT_AN_ELEMENT
        if len(self) < _MAX_REMEMBERED_TAGS:
            self[tag] = mark
        return mark

    def _work_out(self, tag: str) -> int:
        name = tag.removeprefix(_XHTML)
        if self._cleaning:
            if name in DROPPED_TAGS:
                return _DROP
            if name in FALLBACK_TAGS:
                return _FALLBACK
            if name in UNWRAPPED_TAGS:
                return _UNWRAP
        if name in self._double or tag in self._double:
            return 2
        return int(name in self._single or tag in self._single)


marks_for = lru_cache(maxsize=32)(Marks)


def lay_out(events: Iterable[Any], guess_punct_space: bool) -> str:
    """Join the texts in a stream of events with the spaces and newlines that they call for."""
    output: list[str] = []
    text = ""  # The current text node, which may arrive in pieces.
    previous = " "
    newlines = 0
    for event in events:
        if type(event) is str:
            text += event
            continue
        if text:
            if words := text.strip():
                if "  " in words or not words.isprintable():  # No whitespace but " " is.
                    words = " ".join(words.split())
                if newlines:
                    output.append(_NEWLINES[newlines])
                    newlines = 0
                elif (
                    not guess_punct_space
                    or previous[-1].isspace()
                    or (words[0] not in _CLOSING_PUNCTUATION and previous[-1] != "(")
                ):
                    output.append(" ")
                output.append(words)
                previous = text
            text = ""
        if event > newlines:
            newlines = event
    del output[:1]  # The gap before the first text.
    return "".join(output)


def _fallback_events(tag: str, content: str) -> list[Event]:
    text = fallback_text(content)
    return [text] if tag.removeprefix(_XHTML) in UNWRAPPED_TAGS else [0, text, 0]


def tree_events(root: etree._Element, marks: Marks, *, selected: bool = True) -> list[Event]:
    """Return the events of an element. One that is `selected` is spared from cleaning."""
    tag = root.tag
    mark = marks[tag]
    if mark == _NOT_AN_ELEMENT or (mark == _DROP and not selected):
        return []
    text = root.text
    events: list[Event] = [fallback_text(text) if mark == _FALLBACK else text] if text else []
    add = events.append
    # A slice of an element takes a third of the time that an iterator over it does.
    children = iter(root[:] + later_roots(root) if tag == "html" else root[:])
    # Holding the ancestors also saves lxml a search up the tree for each element it frees.
    stack: list[tuple[Iterator[etree._Element], etree._Element, int]] = []
    while True:
        for element in children:
            mark = marks[element.tag]
            if mark >= 0:
                add(mark)
                if text := element.text:
                    add(text)
                if inner := element[:]:
                    stack.append((children, element, mark))
                    children = iter(inner)
                    break
                add(mark)
            elif mark == _NOT_AN_ELEMENT:
                add(entity_text(element))
            elif mark != _DROP:
                text = element.text or ""
                if mark == _FALLBACK:
                    events += _fallback_events(str(element.tag), text)
                else:
                    events += (0, text, 0) if text and element.tag in VOID_TAGS else (text,)
                if inner := element[:]:
                    stack.append((children, element, mark))
                    children = iter(inner)
                    break
            if tail := element.tail:
                add(tail)
        else:
            if not stack:
                add(0)
                return events
            children, element, mark = stack.pop()
            if mark >= 0:
                add(mark)
            if tail := element.tail:
                add(tail)


def markup_events(markup: bytes, marks: Marks) -> Iterator[Event]:
    """Return the events of prepared markup straight from the parser, building no tree."""
    return chain.from_iterable(_event_batches(markup, marks))


_idle = threading.local()


def _event_batches(markup: bytes, marks: Marks) -> Iterator[list[Event]]:
    # Setting up a reader costs more than a snippet does, so each thread keeps one. It is
    # taken away while in use, so that one which an exception has interrupted is not used again.
    read = vars(_idle).pop("read", None) or _new_reader()
    yield from read(markup, marks)
    _idle.read = read


def _new_reader() -> Callable[[bytes, Marks], Iterator[list[Event]]]:
    """Make a parser whose target collects events. Closures are its quickest callbacks."""
    events: list[Event] = []
    add = events.append
    marks: Marks
    unchecked = b""
    depth = 0
    cleaned_from: list[int] = []  # Where the content of each open, cleaned element starts.

    def start(tag: str, attributes: object) -> None:
        nonlocal depth, unchecked
        depth += 1
        if depth > SHALLOW and unchecked:
            check_structure(unchecked)
            unchecked = b""
        mark = marks[tag]
        if mark >= 0:
            add(mark)
        elif mark != _UNWRAP:
            cleaned_from.append(len(events))

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        mark = marks[tag]
        if mark >= 0:
            add(mark)
        elif mark == _DROP:
            del events[cleaned_from.pop() :]
        elif mark == _FALLBACK:
            content = slice(cleaned_from.pop(), None)
            events[content] = _fallback_events(tag, "".join(map(str, events[content])))

    target = SimpleNamespace(start=start, end=end, data=add, close=lambda: None)
    parser = event_parser(target)

    def read(markup: bytes, markup_marks: Marks) -> Iterator[list[Event]]:
        nonlocal marks, unchecked, depth
        marks, unchecked, depth = markup_marks, markup, 0
        parser.feed(markup[:_CHUNK_SIZE])
        for position in range(_CHUNK_SIZE, len(markup), _CHUNK_SIZE):
            if not cleaned_from:
                yield events
                events.clear()
            parser.feed(markup[position : position + _CHUNK_SIZE])
        parser.close()
        add(0)
        yield events
        events.clear()
        unchecked = b""

    return read
