"""When the page was published and changed: choosing among what it declares and what it shows."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from ._dateline import Dateline
from ._dates import declared_date
from ._sources import Sources
from ._text import first

_PUBLISHED_TAGS = """article:published_time og:published_time og:article:published_time
    citation_publication_date citation_date citation_online_date dc.issued dc.date.issued
    parsely-pub-date sailthru.date datepublished article:published article.published
    published_time published_date published_at publish_date publication_date pub_date
    og:pubdate dc.created dc.date.created""".split()
#: These may as well hold the day of the last change, or of the download.
_VAGUE_TAGS = ("dc.date", "date", "created", "creation_date")
_MODIFIED_TAGS = """article:modified_time og:updated_time og:article:modified_time dc.modified
    dc.date.modified datemodified article.updated modified_date last-modified revised""".split()
#: How many values of one source are tried.
_MAX_TRIES = 3


class Chronology:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def published(self) -> str | None:
        return first(self._published())

    def modified(self) -> str | None:
        return first(self._modified())

    def _published(self) -> Iterator[str | None]:
        sources, schema = self._sources, self._sources.schema
        yield self._read(schema.texts(sources.articles, "datePublished"))
        yield self._read(sources.meta(*_PUBLISHED_TAGS))
        yield self._read(schema.texts(sources.articles, "dateCreated"))
        yield self._read(schema.texts(schema.pages, "datePublished"))
        if sources.is_catalogue:
            return
        yield self._read(sources.microdata.texts("datePublished"))
        yield from (dateline.published for dateline in self._near)
        yield sources.url_date
        yield self._read(sources.meta(*_VAGUE_TAGS))
        yield Dateline(sources.vicinity.near, sources.language, marked_only=True).published
        if sources.may_be_post:
            yield Dateline(sources.vicinity.far, sources.language, marked_only=True).published
        if not sources.articles and not schema.pages:
            yield self._read(schema.texts(schema.videos, "uploadDate"))

    def _modified(self) -> Iterator[str | None]:
        sources, schema = self._sources, self._sources.schema
        yield self._read(schema.texts(sources.articles, "dateModified"))
        yield self._read(sources.meta(*_MODIFIED_TAGS))
        yield self._read(schema.texts(schema.pages, "dateModified"))
        if not sources.is_catalogue:
            yield self._read(sources.microdata.texts("dateModified"))
            yield from (dateline.modified for dateline in self._near)

    @cached_property
    def _near(self) -> list[Dateline]:
        vicinity, language = self._sources.vicinity, self._sources.language
        return [Dateline(lines, language) for lines in (vicinity.below, vicinity.above)]

    def _read(self, values: Iterable[str]) -> str | None:
        language = self._sources.language
        return first(declared_date(value, language) for value in islice(values, _MAX_TRIES))
