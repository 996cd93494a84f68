"""The stretches of a page where its own byline and dateline can be."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from ...hints.roles import parts
from ...hints.roles.bylines import AUTHOR, DATE, FACTS, HEADER, OTHER_TEXTS
from ..bylines.dates import find_dates
from ..bylines.lines import InheritedRoles, Line, Piece, lines_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from ...model.blocks import PageBlock
    from ..excerpts import Excerpts
    from ..headline import Headline

#: The roles of what is about something other than the page's own text.
_NOT_OWN = (
    OTHER_TEXTS | parts.COMMENTS | parts.CONSENT | parts.LANDMARK | parts.RELATED | parts.REVIEWS
)
#: How many elements before the headline may hold its byline.
_LOOK_BACK = 30
#: How many elements after the headline are near it, and how many are read at most.
_NEAR = 70
_FAR = 220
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

    def __init__(self, excerpts: Excerpts, headline: Headline) -> None:
        self._excerpts = excerpts
        self._headline, self._title = headline.element, headline.text

    @cached_property
    def below(self) -> list[Line]:
        """The lines between the headline and the text."""
        return [line for line in self.near if line.prose < _MAX_INTRODUCTION]

    @cached_property
    def above(self) -> list[Line]:
        if self._headline is None:
            return []
        blocks = self._excerpts.blocks_from(*_lead_in(self._headline))
        lines = self._own(takewhile(lambda block: block.element is not self._headline, blocks))
        # A header that ends before the headline is the site's, and its date is today's.
        return [line for line in lines if line.roles & (HEADER | AUTHOR | FACTS) != HEADER]

    @cached_property
    def near(self) -> list[Line]:
        """The lines down to the foot of a short text."""
        return [] if self._headline is None else [*self._empty_times(), *self._onwards(_NEAR)]

    @cached_property
    def far(self) -> list[Line]:
        """The lines down to the foot of a long text, from the top if there is no headline."""
        return self._onwards(_FAR)

    @cached_property
    def at_only_time(self) -> list[Line]:
        """The lines around the page's ``<time>``, wherever it is, if it has no rival."""
        times = self._excerpts.root.iter("time")
        time = next(times, None)
        if time is None or any(_moment(other) != _moment(time) for other in times):
            return []
        start, count = _lead_in(time)
        return self._own(self._excerpts.blocks_from(start, count + _BESIDE))

    @property
    def has_prose(self) -> bool:
        """Whether running text follows the headline, unlike on a landing page or a list."""
        return bool(self.near) and self.near[-1].prose >= _MAX_INTRODUCTION

    @cached_property
    def _start(self) -> _Element:
        root = self._excerpts.root
        return next(root.iterchildren("body"), root) if self._headline is None else self._headline

    @cached_property
    def _roles(self) -> InheritedRoles:
        return InheritedRoles(self._start)

    def _empty_times(self) -> Iterator[Line]:
        """Yield a line for each ``<time>`` beside the headline that a script is to fill."""
        for around in islice(self._start.iterancestors(), 1):
            for time in islice(around.iter("time"), 2):
                if not (len(time) or time.text or (roles := self._roles[time]) & _NOT_OWN):
                    yield Line("", [Piece("", roles, False, time)], roles, time, False, 0)

    def _onwards(self, count: int) -> list[Line]:
        lines = self._own(self._excerpts.blocks_from(self._start, count))
        # A date or a "by" in the headline is part of the story, unless it is marked as more.
        return [
            line
            for line in lines
            if line.element is not self._headline or line.roles & (AUTHOR | DATE)
        ]

    def _own(self, blocks: Iterable[PageBlock]) -> list[Line]:
        """Leave out comments and teasers, whose authors and dates are not this page's."""
        kept: list[Line] = []
        in_teaser = 0
        for line in lines_of(blocks, self._roles, but=_NOT_OWN):
            is_title = line.element is self._headline or line.text == self._title
            is_heading = line.is_heading and not is_title
            if is_heading and _OTHER_SECTION.fullmatch(line.text):
                break
            is_teaser = _links_to_story(line)
            if is_teaser and is_heading:
                in_teaser = _TEASER_LINES
            elif in_teaser:
                in_teaser -= 1
            elif not is_teaser:
                kept.append(line)
        return kept


def _lead_in(element: _Element) -> tuple[_Element, int]:
    """Return the earliest of the few elements before one, and how many there are from it on."""
    start, count = element, 0
    while count < _LOOK_BACK:
        earlier, size = start.getprevious(), 1
        if earlier is None:
            earlier = start.getparent()
        else:
            size = len(list(islice(earlier.iter(), _LOOK_BACK + 1)))
        if earlier is None or earlier.tag == "body" or count + size > _LOOK_BACK:
            break
        start, count = earlier, count + size
    return start, count


def _moment(time: _Element) -> str:
    return time.get("datetime") or time.text or ""


def _links_to_story(line: Line) -> bool:
    """Tell whether a line has a link whose text is as long as a headline."""
    spaces = 2 if line.is_heading else 4
    return any(
        piece.is_link
        and piece.text.count(" ") >= spaces
        and not (piece.roles & (AUTHOR | FACTS | DATE) or find_dates(piece.text))
        for piece in line.pieces
    )
