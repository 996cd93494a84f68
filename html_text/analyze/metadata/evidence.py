"""Everything that one page's fields are read from, and the facts that several of them need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..bylines import DateReader
from ..declared.microdata import Microdata
from ..headline import is_post_title
from ..short_texts import first
from .stretches import Vicinity
from .url_dates import date_in_url

if TYPE_CHECKING:
    from ..declared import Declared
    from ..excerpts import Excerpts
    from ..headline import Headline


class Sources:
    def __init__(self, declared: Declared, headline: Headline, excerpts: Excerpts) -> None:
        self.declared, self.headline = declared, headline
        self.meta, self.site = declared.meta, headline.site
        self.dates = DateReader(declared.language, declared.url)
        self.schema = schema = declared.schema
        # Both say the same things in the same words, and microdata is far slower to find.
        self.microdata = Microdata(None if schema.articles or schema.pages else excerpts)
        in_urls = [
            date_in_url(url, self.dates) or "" for url in (declared.url, declared.source_url)
        ]
        self.url_day = first(iso for iso in in_urls if len(iso) > len("2021-03"))
        self.url_month = first(in_urls)
        self.vicinity = Vicinity(excerpts, headline)

        #: The JSON-LD objects for the text on this page, without those for teasers.
        self.articles = schema.articles_titled(headline.text or "")
        self.subjects = [*self.articles, *schema.wares, *schema.pages, *schema.videos]

        kind = declared.kind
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
        heading = self.headline.element
        return heading is None or is_post_title(heading) or self.vicinity.has_prose
