"""The page's one headline: the heading that its declared titles vouch for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from ..hints.names import name_of
from ..hints.roles.bylines import HEADLINE, KICKER, LOGO
from ..lazy import cached_property
from ..model.blocks import runs_in
from ..model.inline import plain_text
from ..read.peek import peek
from .excerpts import Excerpts
from .short_texts import distinct, fingerprint, first, overlap, tidy
from .site import SEPARATOR, Site

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from ..model.inline import Run
    from .declared import Declared

_HOME = re.compile(r"(?:(?:https?:)?//[^/]+/?|/)(?:index\.\w+)?")
#: A permalink's sign, and the colon or dash that stood between a kicker and the headline.
_STRAY_SIGNS = re.compile(r"(?: ?[¶§🔗]| #)$|^(?:[:：|](?![:\w])|[-–—·•] )")
_MAX_LENGTH = 500
_MAX_PARTS = 8
_MAX_SITE_WORDS = 5
#: How many headings of each level are looked at.
_MAX_HEADINGS = 8
#: How far up an ``<article>`` may be, for a heading to be its own.
_MAX_WRAPPERS = 6
#: The share of words in common between two wordings of one headline, and two of one subject.
_SAME_HEADLINE = 0.4
_SAME_SUBJECT = 0.2
_MOST_WORDS = 0.5
_REPEATED = 2.0
_MIN_SECTIONS = 3


@dataclass(frozen=True)
class Headline:
    #: The page's title, without the site's name. A declared one, if no heading will do.
    text: str | None
    #: The heading that the page's text starts at.
    element: _Element | None
    #: The share of words that the heading has in common with a declared title, plus 1 if it is
    #: a whole part of one.
    support: float
    site: Site


@dataclass
class _Heading:
    text: str
    element: _Element
    #: The texts of the elements in it.
    pieces: list[str]
    support: float = 0


def find_headline(declared: Declared, excerpts: Excerpts) -> Headline:
    """Choose among the headings and the declared titles."""
    site = Site(declared.site_names, declared.url)
    # These come first, since a logo tells the site's name.
    tops = list(_headings(islice(excerpts.root.iter("h1"), _MAX_HEADINGS), excerpts, site))
    titles = _Titles(declared.titles, site)
    best = _best(list(map(titles.judge, tops)), excerpts)
    if best and titles.bare and _is_one_of_many(best, tops):
        best = None
    if best and best.support >= _SAME_HEADLINE and not _may_be_section(best):
        return Headline(best.text, best.element, best.support, site)
    # Where the <h1> is the site's or a section's, the headline is a level or two down.
    enough = min(_REPEATED, _SAME_HEADLINE + max(1, best.support if best else 0))
    for tag in ("h2", "h3"):
        elements = filter(titles.may_name, islice(excerpts.root.iter(tag), _MAX_HEADINGS))
        for found in map(titles.judge, _headings(elements, excerpts, site)):
            if found.support >= enough or not (titles.bare or excerpts.is_hidden(found.element)):
                return Headline(found.text, found.element, found.support, site)
    if best is None:
        return Headline(first(titles.bare) or first(titles.whole), None, 0, site)
    # Above an article, a heading on the title's subject is no slogan.
    enough = _SAME_SUBJECT if declared.kind == "article" or declared.schema.articles else 1
    is_title = not titles.bare or best.support >= enough or _outweighs(best, titles.bare[0])
    return Headline(best.text if is_title else titles.bare[0], best.element, best.support, site)


def is_post_title(heading: _Element) -> bool:
    return heading.get("itemprop") == "headline" or bool(name_of(heading).roles & HEADLINE)


class _Titles:
    """The declared titles, which vouch for a heading by repeating it."""

    def __init__(self, titles: list[str], site: Site) -> None:
        self.whole = distinct(title for title in titles if len(title) <= _MAX_LENGTH)
        #: The titles without the site's name.
        self.bare = distinct(_tidy(site.strip(title)) for title in self.whole)
        self._fingerprints = set(map(fingerprint, self.bare))

    def judge(self, heading: _Heading) -> _Heading:
        """Set a heading's support."""
        key = fingerprint(heading.text)
        if key in self._fingerprints:
            heading.support = _REPEATED
        # A title that is one element of a heading shows the rest to be a kicker or a subtitle.
        elif piece := first(piece for piece in heading.pieces if self._is_title(piece)):
            heading.text, heading.support = piece, _REPEATED
        elif shared := max((overlap(heading.text, title) for title in self.bare), default=0):
            heading.support = shared + (key in self._stretches)
        elif key in self._stretches:
            heading.support = 1
        return heading

    def may_name(self, heading: _Element) -> bool:
        """Rule out most lesser headings without reading them."""
        if not self.bare:
            return is_post_title(heading)
        start = peek(heading, separator=" ")[:_MAX_LENGTH]
        return any(overlap(start, title) for title in self.bare)

    def _is_title(self, piece: str) -> bool:
        return " " in piece and fingerprint(piece) in self._fingerprints

    @cached_property
    def _stretches(self) -> set[str]:
        """The fingerprint of each run of neighbouring parts in a title."""
        found = set()
        for title in self.whole:
            parts = list(map(fingerprint, SEPARATOR.split(title)[: 2 * _MAX_PARTS : 2]))
            for start in range(len(parts)):
                found |= {"".join(parts[start : end + 1]) for end in range(start, len(parts))}
        return found


def _best(headings: list[_Heading], excerpts: Excerpts) -> _Heading | None:
    """Return the best heading that is shown, or else one that a declared title repeats."""
    ranked = sorted(headings, key=_rank, reverse=True)
    repeated = [heading for heading in ranked if heading.support >= _REPEATED]
    if len(repeated) == 1:
        return repeated[0]
    shown = (heading for heading in repeated or ranked if not excerpts.is_hidden(heading.element))
    return first(shown) or first(repeated)


def _rank(heading: _Heading) -> float:
    return heading.support + _SAME_HEADLINE * is_post_title(heading.element)


def _is_one_of_many(heading: _Heading, tops: list[_Heading]) -> bool:
    """Tell whether ``<h1>`` heads each section of the page, and this is just a later one."""
    if heading.support >= _MOST_WORDS or len(tops) < _MIN_SECTIONS or heading is tops[0]:
        return False
    return not (is_post_title(heading.element) or _is_in_article(heading.element))


def _may_be_section(heading: _Heading) -> bool:
    """Tell whether a heading is in a menu, or only a small part of a title, as "News" may be."""
    if next(heading.element.iterancestors("nav"), None) is not None:
        return True
    return 1 <= heading.support < 1 + _SAME_HEADLINE


def _outweighs(heading: _Heading, title: str) -> bool:
    """Tell a headline from a slogan or a section's name, when the title says something else."""
    if heading.support == 0 and title.count(" ") < 2 < heading.text.count(" "):
        return True  # The title is "Home", or the name of the site.
    if is_post_title(heading.element) or fingerprint(title).startswith(fingerprint(heading.text)):
        return True
    return _is_in_article(heading.element)


def _headings(elements: Iterable[_Element], excerpts: Excerpts, site: Site) -> Iterator[_Heading]:
    """Yield the headings that could be the headline. A logo's text is the site's name."""
    for element in elements:
        runs = list(runs_in(excerpts.blocks_of(element)))
        own = [run for run in runs if len(runs) == 1 or not _is_kicker(run, element)]
        text = _tidy(plain_text(own)) or _tidy(plain_text(runs))
        if not 0 < len(text) <= _MAX_LENGTH:
            continue
        if _is_logo(element, text):
            site.add(text)
        elif not site.is_named(text):
            pieces = [_tidy(run.text) for run in runs[:_MAX_PARTS]] if len(runs) > 1 else []
            yield _Heading(site.without_name(text), element, pieces)


def _tidy(text: str) -> str:
    text = _STRAY_SIGNS.sub("", tidy(text)).lstrip()
    # A heading may hold a copy of itself for small screens, or for screen readers.
    half = text[: len(text) // 2]
    return half if text == f"{half} {half}" and half.count(" ") > 1 else text


def _is_kicker(run: Run, heading: _Element) -> bool:
    element: _Element | None = run.element
    while element is not heading and element is not None:
        if name_of(element).roles & KICKER:
            return True
        element = element.getparent()
    return False


def _is_logo(heading: _Element, text: str) -> bool:
    if is_post_title(heading):
        return False
    link = next(heading.iter("a"), None)
    if link is not None and (link.get("rel") == "home" or _HOME.fullmatch(link.get("href", ""))):
        return True
    # Some themes call a post's title "blog-title".
    is_short = text.count(" ") < _MAX_SITE_WORDS
    return is_short and bool(name_of(heading).roles & LOGO) and not _is_in_article(heading)


def _is_in_article(heading: _Element) -> bool:
    return any(e.tag == "article" for e in islice(heading.iterancestors(), _MAX_WRAPPERS))
