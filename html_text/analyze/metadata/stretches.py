"""The stretches of a page where its own byline and dateline can be."""

from __future__ import annotations

import re
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from ...hints.roles import parts
from ...hints.roles.bylines import AUTHOR, DATE, FACTS, HEADER, MODIFIED, OTHER_TEXTS
from ...lazy import cached_property
from ...model.blocks import heading_level
from ..bylines.datelines import meaning_of_label
from ..bylines.dates import find_dates, has_year
from ..bylines.lines import MAX_LINE, InheritedRoles, Line, Piece, lines_of
from ..short_texts import fingerprint

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from ...model.blocks import PageBlock
    from ..excerpts import Excerpts
    from ..headline import Headline

#: The roles of what is about something other than the page's own text.
NOT_OWN = (
    OTHER_TEXTS | parts.COMMENTS | parts.CONSENT | parts.LANDMARK | parts.RELATED | parts.REVIEWS
)
#: How many elements before the headline may hold its byline.
_LOOK_BACK = 30
#: How many elements after the headline are near it, and how many are read at most.
_NEAR = 70
_FAR = 220
#: How many elements after a ``<time>`` may share its line.
_BESIDE = 8
_TITLE_TAGS = "b caption div dt font h4 h5 h6 p span strong td th".split()
#: A shorter title may as well be the label of a menu.
_MIN_TITLE = 12
#: How many elements that show the title are tried, and how many ``<time>`` elements compared.
_MAX_COPIES = 4
_MAX_TIMES = 50
#: This much prose is more than a standfirst: the text has begun.
_MAX_INTRODUCTION = 900
_MIN_PARAGRAPH = 120
_MIN_LIST = 3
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


class Stretches:
    """Each stretch is read when first asked for, as most pages never need the far one."""

    def __init__(self, excerpts: Excerpts, headline: Headline) -> None:
        self._excerpts = excerpts
        self._headline, self._title = headline.element, headline.text
        if self._headline is None and self._title:
            self._headline = _element_showing(self._title, excerpts)

    @cached_property
    def below(self) -> list[Line]:
        """The lines between the headline and the text."""
        return [line for line in self.near if line.prose < _MAX_INTRODUCTION]

    @cached_property
    def above(self) -> list[Line]:
        if self._headline is None:
            return []
        blocks = self._excerpts.blocks_from(*_lead_in(self._headline))
        lines = self._lines(takewhile(lambda block: block.element is not self._headline, blocks))
        # A teaser before the headline's <article> ends where that starts.
        article = _article_around(self._headline)
        inside = [line for line in lines if _article_around(line.element) is article]
        lines = (article is not None and self._own(inside)) or self._own(lines)
        # A header that ends before the headline is the site's, and its date is today's.
        return [line for line in lines if line.roles & (HEADER | AUTHOR | FACTS) != HEADER]

    @cached_property
    def near(self) -> list[Line]:
        """The lines down to the foot of a short text."""
        if self._headline is None:
            return []
        # A date or a "by" in the headline is part of the story, unless it is marked as more.
        return [
            line
            for line in (*self._empty_times(), *self._own(self._near_lines))
            if line.element is not self._headline or line.roles & (AUTHOR | DATE)
        ]

    @cached_property
    def foot(self) -> list[Line]:
        """The lines at the end of a long text, or from the top if there is no headline."""
        return self._own(self._lines(self._foot_blocks))

    @property
    def may_have_dated_foot(self) -> bool:
        """Rule out most pages without working out the roles in their foot."""
        texts = (block.text for block in self._foot_blocks)
        return bool(self._excerpts.times) or any(has_year(text) for text in texts)

    @cached_property
    def at_first_time(self) -> list[Line]:
        """The lines around the page's first ``<time>``, wherever it is, if that can be the text's.

        It can if it has no rival, or if it opens a thread.
        """
        times = self._excerpts.times[:_MAX_TIMES]
        if not times:
            return []
        moments = list(map(_moment, times))
        has_rival = len(set(moments)) > 1
        # Replies come later than what they answer, while teasers have the latest first.
        if has_rival and not (self.roles[times[0]] & parts.POST and moments[0] == min(moments)):
            return []
        start, count = _lead_in(times[0])
        lines = self._read(start, count + _BESIDE)
        return [line for line in lines if not has_rival or _shows(line, times[0])]

    @property
    def is_list(self) -> bool:
        """Whether the headline stands over links to other texts, or over a list of dates."""
        if not self._near_blocks:
            return False
        opening = [line for line in self._near_lines if line.prose < _MAX_INTRODUCTION]
        teasers = [line for line in opening if line.is_heading and _links_to_story(line)]
        days = {
            found["date"]
            for line in opening
            if not line.roles & (parts.POST | parts.THREAD | MODIFIED)
            for found in find_dates(line.text)[:1]
            if not _ends_with_label(line.text[: found.start()])
        }
        return len(days) >= _MIN_LIST or len({line.text for line in teasers}) >= _MIN_LIST - 1

    @property
    def has_prose(self) -> bool:
        """Whether running text follows the headline, unlike on a landing page or a list."""
        sizes = (len(block.text) for block in self._near_blocks)
        return sum(size for size in sizes if size > _MIN_PARAGRAPH) >= _MAX_INTRODUCTION

    @cached_property
    def _start(self) -> _Element:
        root = self._excerpts.root
        return next(root.iterchildren("body"), root) if self._headline is None else self._headline

    @cached_property
    def roles(self) -> InheritedRoles:
        return InheritedRoles(self._start)

    def _empty_times(self) -> Iterator[Line]:
        """Yield a line for each ``<time>`` beside the headline that a script is to fill."""
        for around in islice(self._start.iterancestors(), 1) if self._excerpts.times else ():
            for time in islice(around.iter("time"), 2):
                if not (len(time) or time.text or (roles := self.roles[time]) & NOT_OWN):
                    yield Line("", [Piece("", roles, "", time)], roles, time, False, 0)

    @cached_property
    def _near_blocks(self) -> list[PageBlock]:
        return [] if self._headline is None else self._excerpts.blocks_from(self._headline, _NEAR)

    @cached_property
    def _foot_blocks(self) -> list[PageBlock]:
        read = self._excerpts.blocks_from
        if self._headline is None:
            return read(self._start, _FAR)
        if self._has_ended or not self._near_blocks:
            return []
        prose = [block for block in self._near_blocks if len(block.text) > MAX_LINE]
        if prose and (last := _last_of_its_kind(prose[-1].element)) is not None:
            if not any(block.element is last for block in self._near_blocks):
                return read(last, _NEAR)
        return read(self._near_blocks[-1].element, _FAR - _NEAR)

    @cached_property
    def _near_lines(self) -> list[Line]:
        return self._lines(self._near_blocks)

    def _lines(self, blocks: Iterable[PageBlock]) -> list[Line]:
        return list(lines_of(blocks, self.roles, but=NOT_OWN))

    def _read(self, start: _Element, count: int) -> list[Line]:
        return self._own(self._lines(self._excerpts.blocks_from(start, count)))

    @property
    def _has_ended(self) -> bool:
        return any(heading_level(b) and _OTHER_SECTION.fullmatch(b.text) for b in self._near_blocks)

    def _own(self, lines: list[Line]) -> list[Line]:
        """Leave out comments and teasers, whose authors and dates are not this page's."""
        kept: list[Line] = []
        in_teaser = 0
        for line in lines:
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


def _element_showing(title: str, excerpts: Excerpts) -> _Element | None:
    """Return what stands in for the headline on a page that sets it in bold, or in a cell."""
    key = fingerprint(title)
    if len(key) < _MIN_TITLE:
        return None
    same = (
        element
        for element in excerpts.root.iter(_TITLE_TAGS)
        if (text := (element.text or "").strip())[:1] == title[0]
        and len(text) < 2 * len(title)
        and fingerprint(text) == key
    )
    return next((each for each in islice(same, _MAX_COPIES) if not excerpts.is_hidden(each)), None)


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


def _last_of_its_kind(paragraph: _Element) -> _Element | None:
    """Return the last paragraph of the text that one is in."""
    return next(reversed(list(paragraph.itersiblings(str(paragraph.tag)))), None)


def _ends_with_label(text: str) -> bool:
    """Tell the "Deadline:" or "Joined" before a date, which is then not that of an item."""
    meaning = meaning_of_label(text)
    return meaning in ("other", "modified") or (not meaning and text.rstrip().endswith(":"))


def _article_around(element: _Element) -> _Element | None:
    return next(element.iterancestors("article"), None)


def _shows(line: Line, element: _Element) -> bool:
    return any(element in (piece.element, piece.element.getparent()) for piece in line.pieces)


def _moment(time: _Element) -> str:
    return time.get("datetime") or time.text or ""


def _links_to_story(line: Line) -> bool:
    """Tell whether a line has a link whose text is as long as a headline."""
    spaces = 2 if line.is_heading else 4
    return any(
        piece.link
        and piece.text.count(" ") >= spaces
        and not (piece.roles & (AUTHOR | FACTS | DATE) or find_dates(piece.text))
        for piece in line.pieces
    )
