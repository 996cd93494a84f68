"""The layout's events straight from the parser, which is quicker than building a tree."""

from __future__ import annotations

import io
import threading
from itertools import takewhile
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

from lxml import etree

from ..parse.libxml2 import IS_OLD
from ..parse.limits import CHUNK_SIZE, SHALLOW, check_structure, event_parser
from ..parse.mend import close_void_tags, mend, mend_after
from .layout import DROP, FALLBACK, UNWRAP, Event, Marks, fallback_events

if TYPE_CHECKING:
    from collections.abc import Callable

_thread = threading.local()


class _Deep(Exception):
    """The markup nests so deeply that it must be checked against the limits."""


def markup_events(markup: bytes, marks: Marks) -> list[Event]:
    """Return the events of prepared markup."""
    # Setting up a reader costs more than a snippet does, so each thread keeps one. It is
    # taken away while in use, so that one which an exception has interrupted is not used again.
    idle = _thread.__dict__
    read = idle.pop("read", None) or _new_reader()
    events: list[Event] = read(mend(markup) if IS_OLD else markup, marks, IS_OLD)
    idle["read"] = read
    return events


def _new_reader() -> Callable[[bytes, Marks, bool], list[Event]]:
    """Make a parser whose target collects events. Closures are its quickest callbacks."""
    events: list[Event] = []
    marks: Marks
    open_marks: list[int] = []
    cleaned_from: list[int] = []  # Where the content of each open, cleaned element starts.

    def start(tag: str, attributes: object) -> None:
        mark = marks.get(tag, 0)
        open_marks.append(mark)
        if mark >= 0:
            events.append(mark)
        elif mark != UNWRAP:
            cleaned_from.append(len(events))

    def end(tag: str) -> None:
        mark = open_marks.pop()
        if mark >= 0:
            events.append(mark)
        elif mark == DROP:
            del events[cleaned_from.pop() :]
        elif mark == FALLBACK:
            first = cleaned_from.pop()
            # Old versions of libxml2 make elements of the content. Their text is like any other.
            texts = list(takewhile(lambda event: type(event) is str, events[first:]))
            events[first : first + len(texts)] = fallback_events(tag, "".join(map(str, texts)))

    target = SimpleNamespace(start=start, end=end, data=events.append, close=lambda: None)
    parser = event_parser(target)

    def parse_page(markup: bytes) -> None:
        """Let the parser read a file: unlike its target, that can stop it on every version."""
        file = io.BytesIO(markup)

        def next_chunk(size: int) -> bytes:
            if len(open_marks) > SHALLOW:
                raise _Deep
            return file.read(CHUNK_SIZE)

        try:
            etree.parse(cast("io.BytesIO", SimpleNamespace(read=next_chunk)), parser)
        except _Deep:
            for collected in (events, open_marks, cleaned_from):
                collected.clear()
            markup = close_void_tags(markup)
            check_structure(markup)
            etree.fromstring(markup, parser)

    def read(markup: bytes, markup_marks: Marks, is_mended: bool) -> list[Event]:
        nonlocal marks
        marks = markup_marks
        if len(markup) > CHUNK_SIZE or IS_OLD:
            parse_page(markup)
            errors = parser.error_log
        else:  # Feeding starts sooner, but takes longer for each byte.
            parser.feed(markup)
            parser.close()
            errors = parser.feed_error_log
        collected = [*events, 0]
        events.clear()
        if errors and not is_mended and (mended := mend_after(markup, errors)) is not markup:
            return read(mended, marks, True)
        return collected

    return read
