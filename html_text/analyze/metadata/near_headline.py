"""The stretches of a page where its own byline and dateline can be."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING

from .dates import find_dates
from .lines import Line, lines_above, lines_around, lines_below
from .roles import AUTHOR, BYLINE, DATE, HEADER, HEADING, LINK

if TYPE_CHECKING:
    from collections.abc import Iterable

    from lxml.etree import _Element

    from ..excerpts import Excerpts

#: How many elements after the headline are near it, and how many are read at most.
_NEAR = 60
_FAR = 200
#: How many elements after a ``<time>`` may share its line.
_BESIDE = 8
#: This much prose is more than a standfirst: the text has begun.
_MAX_INTRODUCTION = 900
#: How many lines after its heading a teaser's own byline may come.
_TEASER_LINES = 4
#: The heading of what follows a text.
_OTHER_SECTION = re.compile(
    r"""(?xi) (?: (?: \d+ | one | reader | customer )\ )? (?: comments? | responses? | repl(?:y|ies)
    | reviews | thoughts?\ on\ .* | kommentare? | commentaires? | comentarios? | commenti )
    (?: \ (?:to|on|zu|sur)\ .* )? [\W\d]*
    | (?: related | recent | latest | popular | more | other | similar )
      (?: \ (?: posts | articles | stories | news | reading | comments ) )? :?
    | you\ (?:may|might)\ also\ .* | read\ next | (?:ähnliche|weitere|neueste)\ (?:beiträge|artikel)
    | (?:à\ )? lire\ aussi | articles\ similaires | (?:artículos|noticias)\ relacionad[oa]s"""
)


class Vicinity:
    """Each stretch is read when first asked for, as most pages never need the far one."""

    def __init__(self, excerpts: Excerpts, headline: _Element | None) -> None:
        self._root = excerpts.root
        self._headline = headline

    @cached_property
    def below(self) -> list[Line]:
        """The lines between the headline and the text."""
        return [line for line in self.near if line.prose < _MAX_INTRODUCTION]

    @cached_property
    def above(self) -> list[Line]:
        if self._headline is None:
            return []
        # A header that ends before the headline is the site's, and its date is today's.
        lines = _own(lines_above(*self._surroundings))
        return [line for line in lines if line.roles & (HEADER | AUTHOR | BYLINE) != HEADER]

    @cached_property
    def near(self) -> list[Line]:
        """The lines down to the foot of a short text."""
        return [] if self._headline is None else _own(lines_below(*self._surroundings, _NEAR))

    @cached_property
    def far(self) -> list[Line]:
        """The lines down to the foot of a long text, from the top if there is no headline."""
        return _own(lines_below(*self._surroundings, _FAR))

    @cached_property
    def at_only_time(self) -> list[Line]:
        """The lines around the page's ``<time>``, wherever it is, if it has no rival."""
        times = self._root.iter("time")
        time = next(times, None)
        if time is None or any(_moment(other) != _moment(time) for other in times):
            return []
        return _own(lines_around(self._root, time, _BESIDE))

    @property
    def has_prose(self) -> bool:
        """Whether running text follows the headline, unlike on a landing page or a list."""
        return bool(self.near) and self.near[-1].prose >= _MAX_INTRODUCTION

    @cached_property
    def _surroundings(self) -> tuple[_Element, _Element]:
        body = next(self._root.iterchildren("body"), self._root)
        return self._root, body if self._headline is None else self._headline


def _moment(time: _Element) -> str:
    return time.get("datetime") or time.text or ""


def _own(lines: Iterable[Line]) -> list[Line]:
    """Leave out comments and teasers, whose authors and dates are not this page's."""
    kept: list[Line] = []
    in_teaser = 0
    for line in lines:
        if line.roles & HEADING and _OTHER_SECTION.fullmatch(line.text):
            break
        link = _link_to_story(line) if line.roles & LINK and line.text.count(" ") > 1 else 0
        if link & HEADING:
            in_teaser = _TEASER_LINES
        elif in_teaser:
            in_teaser -= 1
        elif not link:
            kept.append(line)
    return kept


def _link_to_story(line: Line) -> int:
    """Return the roles of a link whose text is as long as a headline."""
    for run in line.runs:
        if run.roles & (LINK | AUTHOR | BYLINE | DATE) == LINK:
            spaces = 2 if run.roles & HEADING else 4
            if run.text.count(" ") >= spaces and not find_dates(run.text):
                return run.roles
    return 0
