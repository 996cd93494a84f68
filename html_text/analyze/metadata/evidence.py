"""Everything that one page's fields are read from, and the facts that several of them need."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from ...lazy import cached_property
from ..bylines import DateReader
from ..bylines.iso import has_day
from ..declared.microdata import Microdata
from ..headline import is_post_title
from ..short_texts import first
from .stretches import Stretches
from .url_dates import date_in_url

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..declared import Declared
    from ..excerpts import Excerpts
    from ..headline import Headline

#: How many elements are searched for other dates.
_MAX_SEARCHED = 3_000


class Sources:
    def __init__(self, declared: Declared, headline: Headline, excerpts: Excerpts) -> None:
        self.declared, self.headline, self.excerpts = declared, headline, excerpts
        self.meta, self.site = declared.meta, headline.site
        self.dates = DateReader(_locale(declared), declared.url)
        self.schema = schema = declared.schema
        self.microdata = Microdata(excerpts)
        in_urls = [
            date_in_url(url, self.dates) or "" for url in (declared.url, declared.source_url)
        ]
        self.url_day = first(iso for iso in in_urls if has_day(iso))
        self.url_month = first(in_urls)
        self.stretches = Stretches(excerpts, headline)
        self.dates.learn(chain(filter(None, in_urls), _dated_texts(declared, excerpts)))

        #: The JSON-LD objects for the text on this page, without those for teasers.
        self.articles = schema.articles_titled(headline.text or "")
        self.subjects = [*self.articles, *schema.wares, *schema.pages, *schema.videos]

        kind = declared.kind
        dated = self.url_day or first(self.meta("article:published_time", "citation_title"))
        #: Whether the page says that it is a piece of writing.
        self.is_post = bool(self.articles or dated or (kind == "article" and not schema.pages))

    @cached_property
    def is_catalogue(self) -> bool:
        """Whether it sells or lists things, so that a name or a date in it is an item's."""
        if self.is_post:
            return False
        return bool(self.schema.wares or "product" in self.declared.kind) or self.stretches.is_list

    @property
    def may_be_post(self) -> bool:
        """Whether a byline may be looked for as far down as the foot of the text."""
        if self.is_post or self.is_catalogue or self.schema.pages:
            return self.is_post
        heading = self.headline.element
        return heading is None or is_post_title(heading) or self.stretches.has_prose


def _locale(declared: Declared) -> str | None:
    """Return the language, with the region that Open Graph may add."""
    locale = (first(declared.meta("og:locale")) or "").replace("_", "-")
    return locale if locale.startswith(f"{declared.language}-") else declared.language


def _dated_texts(declared: Declared, excerpts: Excerpts) -> Iterator[str]:
    """Yield the texts whose dates may tell how to read an ambiguous one."""
    yield from chain.from_iterable(declared.contents.values())
    for key in ("datePublished", "dateModified"):
        yield from declared.schema.texts(declared.schema.articles + declared.schema.pages, key)
    yield from (time.get("datetime", "") for time in excerpts.times)
    yield from (block.text for block in excerpts.blocks_from(excerpts.root, _MAX_SEARCHED))
