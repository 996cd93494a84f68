"""The text around the headline, as lines whose runs know what their markup calls them."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from lxml import etree

from ...parse.tags import HEADING_TAGS
from ..short_texts import LINE_BREAK_TAGS, tidy
from .dates import has_year, opening_date
from .roles import ASIDE, AUTHOR, DATE, HEADLINE, roles_of

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from lxml.etree import _Element

#: A longer line is prose, where a date or a name is part of the story.
_MAX_LINE = 170
LOOK_BACK = 24

_RawRun = tuple[str, int, str | None]


class Run(NamedTuple):
    text: str
    roles: int
    #: The date for machines of the element that this text is in, such as a ``datetime``.
    stamp: str | None = None


class Line:
    __slots__ = ("_runs", "prose", "roles", "text")

    def __init__(self, text: str, runs: list[_RawRun], prose: int) -> None:
        self.text = text
        #: How many characters of prose come between the headline and this line.
        self.prose = prose
        #: The roles of all its runs together.
        self.roles = 0
        for run in runs:
            self.roles |= run[1]
        self._runs = runs

    @property
    def runs(self) -> list[Run]:
        """The texts of its elements. Few lines are looked at this closely."""
        runs = (Run(tidy(text), roles, stamp) for text, roles, stamp in self._runs)
        return [run for run in runs if run.text or run.stamp]


def lead_in(root: _Element, headline: _Element) -> tuple[_Element, set[_Element]]:
    """Return the earliest element just before the headline, and its ancestors from there on."""
    start = headline
    ancestors = set()
    left = LOOK_BACK
    while left and start is not root:
        earlier = start.getprevious()
        if earlier is None:
            earlier = start.getparent()
            if earlier is None or earlier.tag == "body":
                break
            ancestors.add(earlier)
            left -= 1
        elif (left := left - _size(earlier, left + 1)) < 0:
            break
        start = earlier
    return start, ancestors


def lines_above(root: _Element, headline: _Element) -> Iterator[Line]:
    """Yield the lines in the few elements before the headline."""
    start, ancestors = lead_in(root, headline)
    return _lines(_walk(root, start, LOOK_BACK, dict.fromkeys(ancestors, 0), stop=headline))


def lines_below(root: _Element, start: _Element, reach: int) -> Iterator[Line]:
    """Yield the lines in `reach` elements from the headline, or the body, on."""
    if start.tag not in HEADING_TAGS:
        return _lines(_walk(root, start, reach, {start: 0}))
    lines = _lines(_walk(root, start, reach, {start: HEADLINE}))
    # A date or a "by" in the headline is part of the story, unless it is marked as more.
    return (line for line in lines if not line.roles & HEADLINE or line.roles & (AUTHOR | DATE))


def lines_around(root: _Element, element: _Element, reach: int) -> Iterator[Line]:
    """Yield the lines from the few elements before one to `reach` after it."""
    start, _ = lead_in(root, element)
    return _lines(_walk(root, start, LOOK_BACK + reach, {}))


def _lines(groups: Iterator[list[_RawRun]]) -> Iterator[Line]:
    prose = 0
    for runs in groups:
        text = " ".join([run[0] for run in runs]).strip()
        # Indentation may make a short line look long, but only so much.
        if len(text) < 4 * _MAX_LINE and len(text := tidy(text)) <= _MAX_LINE:
            yield Line(text, runs, prose)
            continue
        if prose < 2 * _MAX_LINE and (opening := opening_date(tidy(text[: _MAX_LINE // 2]))):
            yield Line(opening, [(opening, runs[0][1], None)], prose)
        prose += len(text)


def _walk(
    root: _Element,
    element: _Element,
    reach: int,
    known: Mapping[_Element, int],
    stop: _Element | None = None,
) -> Iterator[list[_RawRun]]:
    """Yield the runs of each line in document order, from any element and on past its end.

    The roles of `known` elements are as given, whatever their classes say.
    """
    runs: list[_RawRun] = []
    inherited = [0]
    while reach > 0 and element is not stop:
        tag = element.tag
        own = known[element] if element in known else roles_of(element)
        if own & ASIDE:
            reach -= _size(element, reach)
        else:
            reach -= 1
            if runs and tag in LINE_BREAK_TAGS:
                yield runs
                runs = []
            roles = own | inherited[-1]
            text, child = element.text, None
            if len(element):
                text, child = _past_comments(text, element[0])
            if own & DATE and (stamp := _stamp(element)):
                runs.append((text or "", roles, stamp))
            elif text and not text.isspace():
                runs.append((text, roles, None))
            if child is not None:
                inherited.append(roles)
                element = child
                continue
        while True:
            if runs and tag in LINE_BREAK_TAGS:
                yield runs
                runs = []
            if element is root:
                reach = 0
                break
            text, following = _past_comments(element.tail, element.getnext())
            if text and not text.isspace():
                runs.append((text, inherited[-1], None))
            if following is not None:
                element = following
                break
            parent = element.getparent()
            element = root if parent is None else parent
            tag = element.tag
            if len(inherited) > 1:
                inherited.pop()
    if runs:
        yield runs


def _past_comments(text: str | None, node: _Element | None) -> tuple[str | None, _Element | None]:
    """Join a text to those that only comments part it from, and return the element after them."""
    if node is None or type(node.tag) is str:
        return text, node
    texts = [text]
    while node is not None and type(node.tag) is not str:
        texts.append(node.tail)
        node = node.getnext()
    return "".join(filter(None, texts)), node


def _stamp(element: _Element) -> str | None:
    stamp = element.get("datetime") or element.get("content") or element.get("title")
    return tidy(stamp) if stamp and has_year(stamp) else None


def _size(element: _Element, limit: int) -> int:
    """Count the elements in a subtree, up to `limit`. A drawing counts as one."""
    if not len(element) or element.tag == "svg":
        return int(isinstance(element.tag, str))
    size = 0
    walk = etree.iterwalk(element, events=("start",), tag="*")
    for _, inner in islice(walk, limit):
        size += 1
        if inner.tag == "svg":
            walk.skip_subtree()
    return size
