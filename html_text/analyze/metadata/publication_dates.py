"""When the page was published and changed: choosing among what it declares and what it shows."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, timezone
from itertools import chain, islice

from ...hints.roles.bylines import DATE, PUBLISHED
from ...hints.roles.parts import FOOTER
from ...lazy import cached_property
from ..bylines.datelines import Dateline, meaning_of_label
from ..bylines.dates import has_year
from ..bylines.iso import first_day, has_day
from ..bylines.lines import Line
from ..short_texts import first
from .evidence import Sources

_PUBLISHED_TAGS = """article:published_time og:published_time og:article:published_time
    citation_publication_date citation_date citation_online_date prism.publicationDate dc.issued
    dc.date.issued parsely-pub-date sailthru.date datepublished article:published
    published_time published_date published_at publish_date publication_date pub_date
    og:pubdate dc.created dc.date.created cXenseParse:publishtime cXenseParse:recs:publishtime
    og:publish_date article:first_published_time published publish_time originalpublicationdate
    citation_cover_date citation_year""".split()
#: These may as well hold the day of the last change, or of the download.
_VAGUE_TAGS = ("dc.date", "date", "created", "creation_date", "ms.date")
_MODIFIED_TAGS = """article:modified_time og:updated_time og:article:modified_time dc.modified
    dc.date.modified datemodified article.updated modified_date last-modified revised updated
    dateupdate article:modified last-modified-date modified_time updated_at""".split()
#: How many values of one source are tried.
_MAX_TRIES = 4
_UTC = ("Z", "+00:00")
_MINUTE = timedelta(minutes=1)
_ZONE_STEP = timedelta(minutes=30)
_WESTMOST, _EASTMOST = timedelta(hours=-11), timedelta(hours=14)
#: A journal's issue may be dated this many days after its articles came out.
_MAX_DELAY = 400
#: How many lines from the headline a date may be, to stand right beside it.
_MAX_LINES_BELOW = 6
_MAX_LINES_ABOVE = 5


class Chronology:
    """Each source is read only if the better ones leave a doubt."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    @cached_property
    def published(self) -> str | None:
        return self._original or self._only_update

    @cached_property
    def modified(self) -> str | None:
        declared = self._declared_modified
        if update := self._only_update:
            return declared if declared and declared.startswith(update) else update
        if declared or self._sources.is_catalogue:
            return declared
        shown = first(dateline.modified for dateline in self._beside_headline())
        return shown or first(self._read(self._sources.microdata.texts("dateModified")))

    @cached_property
    def _original(self) -> str | None:
        declared = [] if self._sources.declared.is_empty else list(self._declared_published())
        if not declared:
            return _most_exact(filter(None, self._implied_published()))
        if self._is_update(declared[0]):
            # Some platforms stamp both dates anew at each edit, while others keep the first.
            dates = filter(None, chain(declared, self._shown_published(declared[0])))
            if earlier := first(each for each in dates if _days_between(each, declared[0]) > 1):
                return earlier
        best = _most_exact(chain(declared, filter(None, self._implied_published())))
        return best and self._in_local_time(best, declared)

    @cached_property
    def _only_update(self) -> str | None:
        """On a page with no other date, the "Updated" one tells when this version came out."""
        if self._original or self._sources.is_catalogue:
            return None
        return (
            first(each.modified for each in self._beside_headline()) or self._further_down.modified
        )

    def _shown_published(self, declared: str) -> Iterator[str | None]:
        yield self._below.published
        if (self._below.modified or "")[:10] == declared[:10]:
            yield self._above.published
            # So far down, only a label can outweigh what the page declares.
            yield Dateline(_labelled(self._rest), self._sources.dates).published

    def _is_update(self, iso: str) -> bool:
        modified = self._declared_modified or self._below.modified
        return bool(modified and has_day(modified) and modified[:10] <= iso[:10])

    def _in_local_time(self, iso: str, declared: list[str]) -> str:
        """Return the fullest form of a date. In UTC it may not be the day that readers see."""
        for other in declared:
            if other.startswith(iso):
                iso = other
        if not iso.endswith(_UTC):
            return iso
        times = (time.get("datetime", "") for time in self._sources.excerpts.times)
        local = (each for each in chain(declared, self._read(times)) if not each.endswith(_UTC))
        if same := first(each for each in local if _coincide(iso, each)):
            return same
        shown = first(dateline.published for dateline in self._beside_headline())
        return (shown and _as_shown(iso, shown)) or iso

    def _declared_published(self) -> Iterator[str]:
        sources, schema = self._sources, self._sources.schema
        yield from self._read(schema.texts(sources.articles, "datePublished"))
        yield from self._read(sources.meta(*_PUBLISHED_TAGS))
        yield from self._read(schema.texts(schema.pages, "datePublished"))

    @cached_property
    def _declared_modified(self) -> str | None:
        sources, schema = self._sources, self._sources.schema
        if sources.declared.is_empty:
            return None
        return (
            first(self._read(schema.texts(sources.articles, "dateModified")))
            or first(self._read(sources.meta(*_MODIFIED_TAGS)))
            or first(self._read(schema.texts(schema.pages, "dateModified")))
        )

    def _implied_published(self) -> Iterator[str | None]:
        sources, schema = self._sources, self._sources.schema
        if sources.is_catalogue:
            return
        marked = list(self._read(sources.microdata.texts("datePublished")))
        if marked and sources.microdata.is_about("datePublished", sources.headline.element):
            yield from marked
        shown = first(dateline.published for dateline in self._beside_headline())
        # Other microdata is more exact than what is shown, but it may be a teaser's.
        yield from (each for each in marked if not shown or abs(_days_between(each, shown)) <= 1)
        yield from (dateline.published for dateline in self._beside_headline())
        yield from marked
        yield sources.url_day
        yield from self._read(schema.texts(sources.articles, "dateCreated"))
        yield from self._read(sources.meta(*_VAGUE_TAGS))
        yield self._further_down.published
        yield Dateline(sources.stretches.at_first_time, sources.dates, marked_only=True).published
        if not sources.may_be_post and sources.stretches.may_have_dated_foot:
            yield Dateline(_labelled(sources.stretches.foot), sources.dates).published
        yield from self._read(sources.microdata.texts("dateCreated"))
        if not sources.articles and not schema.pages:
            yield from self._read(schema.texts(schema.videos, "uploadDate"))
        yield sources.url_month

    def _beside_headline(self) -> Iterator[Dateline]:
        """Yield what is on each side, the nearer first. Far below, a date may be a teaser's."""
        below = self._below
        if below.published and below.line_number >= _MAX_LINES_BELOW:
            if len(self._sources.stretches.above) - self._above.line_number <= _MAX_LINES_ABOVE:
                yield self._above
        yield below
        yield self._above

    @cached_property
    def _below(self) -> Dateline:
        return Dateline(self._sources.stretches.below, self._sources.dates)

    @cached_property
    def _above(self) -> Dateline:
        return Dateline(self._sources.stretches.above, self._sources.dates)

    @cached_property
    def _further_down(self) -> Dateline:
        return Dateline(self._rest, self._sources.dates, marked_only=True)

    @property
    def _rest(self) -> list[Line]:
        stretches = self._sources.stretches
        return stretches.near + (stretches.foot if self._sources.may_be_post else [])

    def _read(self, values: Iterable[str]) -> Iterator[str]:
        return filter(None, map(self._sources.dates.read, islice(values, _MAX_TRIES)))


def _labelled(lines: list[Line]) -> list[Line]:
    """Return the dated lines that say "Published" or the like, or that follow such a label."""
    kept: list[Line] = []
    for number, line in enumerate(lines):
        if _has_date(line):
            above = lines[number - 1] if number else line
            if _says_published(line):
                kept.append(line)
            elif not has_year(above.text) and _says_published(above):
                kept += (above, line)
    return kept


def _has_date(line: Line) -> bool:
    return bool(line.roles & (DATE | PUBLISHED)) or has_year(line.text)


def _says_published(line: Line) -> bool:
    return not line.roles & FOOTER and meaning_of_label(line.text) == "published"


def _most_exact(dates: Iterator[str]) -> str | None:
    """Return the first date or, if it names no day, a later one that does and is not far off."""
    best = next(dates, None)
    if best is None or has_day(best):
        return best
    close = (each for each in dates if abs(_days_between(each, best)) < _MAX_DELAY)
    return first(each for each in close if has_day(each)) or best


def _days_between(earlier: str, later: str) -> int:
    return (first_day(later) - first_day(earlier)).days


def _as_shown(iso: str, shown: str) -> str | None:
    """Return a moment in UTC by the clock that shows it on another day, if any zone's does."""
    if shown[:10] == iso[:10] or "T" not in shown:
        return None
    moment = datetime.fromisoformat(iso)
    clock = datetime.fromisoformat(shown).replace(tzinfo=UTC)
    offset = round((clock - moment) / _ZONE_STEP) * _ZONE_STEP
    if abs(clock - moment - offset) > _MINUTE or not _WESTMOST <= offset <= _EASTMOST:
        return None
    return moment.astimezone(timezone(offset)).isoformat()


def _coincide(iso: str, other: str) -> bool:
    """Tell whether two dates are one moment, to the minute."""
    moment = datetime.fromisoformat(other) if "T" in other else None
    if moment is None or moment.tzinfo is None:
        return False
    return abs((moment - datetime.fromisoformat(iso)).total_seconds()) < 60
