"""Everything that one page's fields are read from, and the facts that several of them need."""

from __future__ import annotations

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

from ...parse.urls import base_url, resolve
from .dates import day_in_url, month_in_url
from .declarations import Declarations
from .microdata import Microdata
from .near_headline import Vicinity
from .schema import Schema
from .site import Site
from .text import first
from .title import find_title, is_post_title

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page

_LANGUAGE = re.compile(
    r"(?ai)([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:$|[-_.,; ])"
)
#: How many of a page's names for itself, or for its site, are compared.
_MAX_NAMES = 12


class Sources:
    def __init__(self, page: Page, url: str | None) -> None:
        self.declared = Declarations(page.head)
        self.meta = self.declared.meta
        self.schema = schema = Schema(self.declared.json_ld)
        # Both say the same things in the same words, and microdata is far slower to find.
        self.microdata = Microdata(None if schema.articles or schema.pages else page)

        self._base = base_url(page.head, url)
        stated = chain(self.declared.links("canonical"), self.declared.addresses("og:url"))
        stated = chain(stated, schema.addresses(schema.pages, "url"))
        self.url = first(map(self.resolve, chain(stated, [url] if url else [])))
        self._base = self._base or self.url
        self.url_day = day_in_url(self.url or "") or day_in_url(url or "")
        self.url_month = month_in_url(self.url or "")
        self.language = first(map(_language_tag, self._languages()))

        self.site_names = list(islice(self._site_names(), _MAX_NAMES))
        self.site = Site(self.site_names, self.url)
        self.title = find_title(page, islice(self._titles(), _MAX_NAMES), self.site)
        self.vicinity = Vicinity(page, self.title.heading)

        #: The JSON-LD objects for the text on this page, without those for teasers.
        self.articles = schema.articles_titled(self.title.text or "")
        self.subjects = [*self.articles, *schema.wares, *schema.pages, *schema.videos]

        kind = (first(self.meta("og:type")) or "").lower()
        dated = self.url_day or first(self.meta("article:published_time", "citation_title"))
        #: Whether the page says that it is a piece of writing.
        self.is_post = bool(self.articles or dated or (kind == "article" and not schema.pages))
        #: Whether it sells or lists things, so that a name in it is a customer's or an item's.
        self.is_catalogue = not self.is_post and bool(schema.wares or "product" in kind)

    @property
    def may_be_post(self) -> bool:
        """Whether a byline may be looked for as far down as the foot of the text."""
        if self.is_post or self.is_catalogue or self.schema.pages:
            return self.is_post
        heading = self.title.heading
        return heading is None or is_post_title(heading) or self.vicinity.has_prose

    def resolve(self, address: str) -> str | None:
        return resolve(self._base, address)

    def _languages(self) -> Iterator[str]:
        yield self.declared.language or ""
        yield from self.meta("content-language", "og:locale", "dc.language", "citation_language")
        yield from self.schema.texts([*self.schema.articles, *self.schema.pages], "inLanguage")
        yield from self.meta("language")

    def _site_names(self) -> Iterator[str]:
        yield from self.meta("og:site_name")
        yield from self.schema.texts(self.schema.sites, "name")
        yield from self.schema.texts([*self.schema.articles, *self.schema.pages], "publisher")
        yield from self.meta("citation_journal_title", "application-name", "dc.publisher")

    def _titles(self) -> Iterator[str]:
        for name in ("citation_title", "og:title", "twitter:title"):
            yield from islice(self.meta(name), 1)
        yield self.declared.title or ""
        yield from self.meta("dc.title")
        yield from self.schema.texts(self.schema.articles[:2], "headline")
        yield from self.schema.texts([*self.schema.articles[:2], *self.schema.wares[:1]], "name")


def _language_tag(value: str) -> str | None:
    found = _LANGUAGE.match(value.strip())
    if found is None or found[1].lower() == "und":
        return None
    language, script, region = found.groups("")
    return "-".join(filter(None, (language.lower(), script.title(), region.upper())))
