"""What a page declares for machines: its meta tags, links and JSON-LD."""

from __future__ import annotations

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

from ...lazy import cached_property
from ...parse.tree import without_surrogates
from ...parse.urls import base_url, resolve
from ..short_texts import first, tidy
from .json_ld import parse_json_ld
from .schema import Schema
from .tags import HeadTags

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

_LANGUAGE = re.compile(
    r"(?ai)([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:$|[-_.,; ])"
)
#: How many of a page's names for itself, or for its site, are compared.
_MAX_NAMES = 12


class Declared(HeadTags):
    """The facts that several readers need, each worked out when it is first asked for."""

    def __init__(self, root: _Element, url: str | None) -> None:
        super().__init__(root)
        #: The address that the page came from, if the caller gave it.
        self.source_url = url and tidy(without_surrogates(url))

    @cached_property
    def schema(self) -> Schema:
        scripts = (s for s in self._elements["script"] if "ld+json" in s.get(b"type", "").lower())
        return Schema(parse_json_ld(script.text or "" for script in scripts))

    @cached_property
    def is_empty(self) -> bool:
        """Whether there is no meta tag or JSON-LD. A snippet has none, and is spared the search."""
        return not (self._by_spelling or self.schema.nodes)

    @cached_property
    def kind(self) -> str:
        """The Open Graph type, such as "article" or "product"."""
        return (first(self.meta("og:type")) or "").lower()

    @cached_property
    def url(self) -> str | None:
        """The canonical address, or else the one that the page came from."""
        return first(resolve(self._base, address) for address in self._urls())

    @cached_property
    def language(self) -> str | None:
        return first(map(_language_tag, self._languages()))

    @cached_property
    def titles(self) -> list[str]:
        """The page's names for itself, best first."""
        if self.is_empty:
            return [self.title or ""]
        schema = self.schema
        titles = chain(
            *(
                islice(self.meta(name), 1)
                for name in ("citation_title", "og:title", "twitter:title")
            ),
            [self.title or ""],
            self.meta("dc.title"),
            schema.texts(schema.articles[:2], "headline"),
            schema.texts([*schema.articles[:2], *schema.wares[:1]], "name"),
        )
        return list(islice(titles, _MAX_NAMES))

    @cached_property
    def site_names(self) -> list[str]:
        if self.is_empty:
            return []
        schema = self.schema
        names = chain(
            self.meta("og:site_name"),
            schema.texts(schema.sites, "name"),
            schema.texts([*schema.articles, *schema.pages], "publisher"),
            self.meta("citation_journal_title", "application-name", "dc.publisher"),
        )
        return list(islice(names, _MAX_NAMES))

    def resolve(self, address: str) -> str | None:
        return resolve(self._base or self.url, address)

    @cached_property
    def _base(self) -> str | None:
        if self._elements["base"] or self.root.getparent() is not None:
            return base_url(self.root, self.source_url)
        return self.source_url

    def _urls(self) -> Iterator[str]:
        yield from self.links("canonical")
        yield from self.addresses("og:url")
        yield from self.schema.addresses(self.schema.pages, "url")
        if self.source_url:
            yield self.source_url

    def _languages(self) -> Iterator[str]:
        yield self.root.get("lang") or self.root.get("xml:lang") or ""
        if self.is_empty:
            return
        yield from self.meta("content-language", "og:locale", "dc.language", "citation_language")
        yield from self.schema.texts([*self.schema.articles, *self.schema.pages], "inLanguage")
        yield from self.meta("language")


def _language_tag(value: str) -> str | None:
    found = _LANGUAGE.match(value.strip())
    if found is None or found[1].lower() == "und":
        return None
    language, script, region = found.groups("")
    return "-".join(filter(None, (language.lower(), script.title(), region.upper())))
