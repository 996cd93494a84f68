"""When the page was published and changed: choosing among what it declares and what it shows."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from itertools import islice

from ..bylines.datelines import Dateline
from ..bylines.iso import first_day
from ..short_texts import first
from .evidence import Sources

_PUBLISHED_TAGS = """article:published_time og:published_time og:article:published_time
    citation_publication_date citation_date citation_online_date prism.publicationDate dc.issued
    dc.date.issued parsely-pub-date sailthru.date datepublished article:published
    published_time published_date published_at publish_date publication_date pub_date
    og:pubdate dc.created dc.date.created""".split()
#: These may as well hold the day of the last change, or of the download.
_VAGUE_TAGS = ("dc.date", "date", "created", "creation_date", "ms.date")
_MODIFIED_TAGS = """article:modified_time og:updated_time og:article:modified_time dc.modified
    dc.date.modified datemodified article.updated modified_date last-modified revised""".split()
#: How many values of one source are tried.
_MAX_TRIES = 3
_UTC = ("Z", "+00:00")


class Chronology:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def published(self) -> str | None:
        declared = _best_telling(self._declared_published())
        if declared is None:
            return first(self._implied_published())
        # Some platforms stamp both dates anew at each edit, while the dateline keeps the first.
        if declared[:10] == (self._declared_modified or "")[:10] and (
            shown := self._below.published
        ):
            if (first_day(declared) - first_day(shown)).days > 1:  # Time zones account for one.
                return shown
        return declared

    def modified(self) -> str | None:
        if self._declared_modified or self._sources.is_catalogue:
            return self._declared_modified
        marked = self._read(self._sources.microdata.texts("dateModified"))
        return marked or first(dateline.modified for dateline in self._near)

    def _declared_published(self) -> Iterator[str | None]:
        sources, schema = self._sources, self._sources.schema
        yield self._read(schema.texts(sources.articles, "datePublished"))
        yield self._read(sources.meta(*_PUBLISHED_TAGS))
        yield self._read(schema.texts(sources.articles, "dateCreated"))
        yield self._read(schema.texts(schema.pages, "datePublished"))

    @cached_property
    def _declared_modified(self) -> str | None:
        sources, schema = self._sources, self._sources.schema
        return (
            self._read(schema.texts(sources.articles, "dateModified"))
            or self._read(sources.meta(*_MODIFIED_TAGS))
            or self._read(schema.texts(schema.pages, "dateModified"))
        )

    def _implied_published(self) -> Iterator[str | None]:
        sources, schema = self._sources, self._sources.schema
        if sources.is_catalogue:
            return
        yield self._read(sources.microdata.texts("datePublished"))
        yield from (dateline.published for dateline in self._near)
        yield sources.url_day
        yield self._read(sources.meta(*_VAGUE_TAGS))
        rest = sources.vicinity.far if sources.may_be_post else sources.vicinity.near
        foot = Dateline(rest, sources.dates, marked_only=True)
        yield foot.published
        yield Dateline(sources.vicinity.at_only_time, sources.dates, marked_only=True).published
        if not sources.articles and not schema.pages:
            yield self._read(schema.texts(schema.videos, "uploadDate"))
        yield sources.url_month
        # A dateline that only says "Updated" gives the day on which this version came out.
        yield from (dateline.modified for dateline in (*self._near, foot))

    @cached_property
    def _below(self) -> Dateline:
        return Dateline(self._sources.vicinity.below, self._sources.dates)

    @cached_property
    def _near(self) -> tuple[Dateline, Dateline]:
        return self._below, Dateline(self._sources.vicinity.above, self._sources.dates)

    def _read(self, values: Iterable[str]) -> str | None:
        return first(map(self._sources.dates.read, islice(values, _MAX_TRIES)))


def _best_telling(dates: Iterable[str | None]) -> str | None:
    """Return the first date, or a later one that gives it more exactly or in local time."""
    best = None
    for iso in filter(None, dates):
        if best is None or iso.startswith(best) or (best.endswith(_UTC) and _coincide(best, iso)):
            best = iso
    return best


def _coincide(iso: str, other: str) -> bool:
    return "T" in other and datetime.fromisoformat(iso) == datetime.fromisoformat(other)
