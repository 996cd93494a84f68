"""The page's headline: the heading that its declared titles vouch for."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import islice, starmap
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ...hints.hidden import is_hidden
from .lines import lead_in
from .site import SEPARATOR
from .text import distinct, fingerprint, first, overlap, text_of, tidy

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from lxml.etree import _Element

    from .page import Page
    from .site import Site

_LOGO = re.compile(r"(?i)logo|brand(?:ing)?\b|(?:site|blog|menu)[-_]?(?:title|name)")
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+/?|/)(?:index\.\w+)?")
_POST_TITLE = re.compile(r"(?i)(?:entry|post|article)[-_]*(?:title|head)|headline")
# In a heading, but no part of the headline: kickers, badges, permalinks and hidden hints.
_TRIMMING = re.compile(
    r"""(?xi) kicker | eyebrow | (?:over|top|super|roof)[-_]?(?:head)?line | dachzeile | prefix
    | descriptor | badge | (?<![\w-])label | headerlink | editsection | sr-only | screen-?reader
    | visually-?hidden"""
)
_PERMALINK = re.compile(r"(?: ?[¶§🔗]| #)$")
_MAX_LENGTH = 500
_MAX_PARTS = 8
#: The share of words that two wordings of one headline have in common.
_SAME_HEADLINE = 0.4


class Title(NamedTuple):
    text: str | None
    #: The heading that the page's text starts at.
    heading: _Element | None = None


class _Heading(NamedTuple):
    text: str
    element: _Element
    #: How much of a declared title it is, from 0 to 1, plus 1 if it is a whole part of one.
    support: float


def find_title(page: Page, declared: Iterable[str], site: Site) -> Title:
    """Choose among the headings and the declared titles, which come best first."""
    titles = distinct(title for title in declared if len(title) <= _MAX_LENGTH)
    tops = list(_texts(page, "h1", site))  # First, since a logo tells the site's name.
    witnesses = _Witnesses(titles, site)
    bare = witnesses.bare
    best = max(starmap(witnesses.judge, tops), key=attrgetter("support"), default=None)
    if best and best.support >= _SAME_HEADLINE:
        return Title(best.text, best.element)
    # Where the <h1> is the site's or a section's, the headline is a level or two down.
    for tag in ("h2", "h3"):
        for found in starmap(witnesses.judge, _texts(page, tag, site)):
            if found.support >= 1 + _SAME_HEADLINE or (not bare and is_post_title(found.element)):
                return Title(found.text, found.element)
    if best is None:
        return Title(first(bare) or first(titles))
    if not bare or _outweighs(best, bare[0], page):
        return Title(best.text, best.element)
    return Title(bare[0], best.element)


class _Witnesses:
    """The declared titles, which vouch for a heading by repeating it."""

    def __init__(self, titles: Sequence[str], site: Site) -> None:
        #: The titles without the site's name.
        self.bare = distinct(map(site.strip, titles))
        self._titles = titles
        self._fingerprints = set(map(fingerprint, self.bare))

    def judge(self, text: str, element: _Element) -> _Heading:
        key = fingerprint(text)
        if key in self._fingerprints:
            return _Heading(text, element, 2)
        # A title that is one element of a heading shows the rest to be a kicker or a subtitle.
        for piece in islice(element.itertext(), _MAX_PARTS if len(element) else 0):
            if fingerprint(piece) in self._fingerprints and len(piece.split()) > 1:
                return _Heading(tidy(piece), element, 2)
        shared = max((overlap(text, title) for title in self.bare), default=0)
        return _Heading(text, element, shared + (shared > 0 and key in self._stretches))

    @cached_property
    def _stretches(self) -> set[str]:
        return {key for title in self._titles for key in _stretches(title)}


def _outweighs(heading: _Heading, title: str, page: Page) -> bool:
    """Tell a headline from a slogan or a section's name, when the title says something else."""
    if heading.support == 0 and title.count(" ") < 2 < heading.text.count(" "):
        return True  # The title is "Home", or the name of the site.
    if is_post_title(heading.element) or fingerprint(title).startswith(fingerprint(heading.text)):
        return True
    _, ancestors = lead_in(*page.around(heading.element, 0))
    return any(ancestor.tag == "article" for ancestor in ancestors)


def _texts(page: Page, tag: str, site: Site) -> Iterator[tuple[str, _Element]]:
    """Yield the headings that could be the headline. A logo's text is the site's name."""
    for heading in page.landmarks(tag):
        text = _PERMALINK.sub("", text_of(heading, _is_trimming) or text_of(heading))
        if not 0 < len(text) <= _MAX_LENGTH:
            continue
        if _is_logo(heading):
            site.add(text)
        elif not site.is_named(text):
            yield site.without_name(text), heading


def _is_trimming(element: _Element) -> bool:
    if element.tag in ("button", "time") or is_hidden(element):
        return True
    return bool(_TRIMMING.search(element.get("class", "")))


def _is_logo(heading: _Element) -> bool:
    if is_post_title(heading):
        return False
    link = next(heading.iter("a"), None)
    if link is not None and (link.get("rel") == "home" or _HOME.fullmatch(link.get("href", ""))):
        return True
    return bool(_LOGO.search(f"{heading.get('class')} {heading.get('id')}"))


def is_post_title(heading: _Element) -> bool:
    return heading.get("itemprop") == "headline" or bool(
        _POST_TITLE.search(heading.get("class", ""))
    )


def _stretches(title: str) -> Iterator[str]:
    """Yield the fingerprint of each run of neighbouring parts in a title."""
    parts = [fingerprint(part) for part in SEPARATOR.split(title)[: 2 * _MAX_PARTS : 2]]
    for start in range(len(parts)):
        for end in range(start, len(parts)):
            yield "".join(parts[start : end + 1])
