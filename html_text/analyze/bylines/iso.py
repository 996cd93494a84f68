"""Reading dates as ISO 8601, no more and no less exact than they are written."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING
from unicodedata import normalize

from ...lazy import cached_property
from ..short_texts import first
from .dates import MAX_DATE_LENGTH, MONTH_AND_YEAR, find_dates

if TYPE_CHECKING:
    from collections.abc import Iterable

#: Tried after the page's own language, which is often missing or a template's default.
_LANGUAGES = "en de fr es it pt nl pl ru sv da nb fi cs hu ro el tr uk id ar hi".split()
_MONTHS = """january february march april may june july august september october november
    december""".split()
_ISO = re.compile(
    r"""(?ax) (?P<year>[12]\d{3}) (?: [-/.] (?P<month>\d\d?) (?: [-/.] (?P<day>\d\d?)
        (?: (?: [T\ ]+ | (?<=-\d\d)(?=\d\d:) ) (?P<hour>\d\d?)
            (?P<rest> :\d\d (?: :\d\d (?:\.\d+)? )? )
            \ ? (?: (?P<utc>Z|UTC|GMT) | (?:UTC|GMT)? (?P<offset>[-+]\d\d) :? (?P<minutes>\d\d)? )?
    )?)?)?"""
)
_COMPACT = re.compile(
    r"(?a)((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?(\d\d):?(\d\d):?(\d\d)?(Z|[-+]\d\d:?\d\d)?)?"
)
#: As C and Java print a date: "Tue Jan 28 15:28:56 CET 2020".
_YEAR_LAST = re.compile(r"(?a)\w{3} (\w{3}) +(\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})")
_TIMESTAMP = re.compile(r"(?a)(1\d{9})(?:\d{3})?")
# What an unset date prints as.
_PLACEHOLDERS = ("1970-01-01", "1969-12-31", "1900-01-01")
_ACCENT = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"\d+")
_MONTH_NAME = re.compile(r"[^\W\d_]{3,}|[\u0900-\u0dff]+")
_COUNTRY_DOMAIN = re.compile(r"(?i)\w+://[^/?#:]+\.([a-z]{2})(?:[/?#:]|$)")
_MONTH_FIRST_COUNTRIES = frozenset({"ca", "ph", "us"})
#: Countries' domains that are sold to anyone.
_GENERIC_DOMAINS = frozenset("ai am cc co fm gg io ly me sh so to tv ws".split())


class DateReader:
    """Reads the dates of one page, whose language and address tell how it writes them."""

    def __init__(self, language: str | None, url: str | None) -> None:
        self._language, *subtags = (language or "en").lower().split("-")
        self._region = subtags[-1] if subtags else ""
        self._url = url or ""
        self._texts: Iterable[str] = ()

    def learn(self, texts: Iterable[str]) -> None:
        """Take texts with the page's other dates. They are read only if a date is ambiguous."""
        self._texts = chain(self._texts, texts)

    def read(self, value: str) -> str | None:
        """Read a value that is meant to be a date and little else."""
        if len(value) > MAX_DATE_LENGTH:
            return None
        if compact := _COMPACT.fullmatch(value):
            year, month, day, *clock, zone = compact.groups("")
            value = f"{year}-{month}-{day} {':'.join(filter(None, clock))}{zone}".strip()
        if iso := _ISO.fullmatch(value):
            return _from_iso(iso)
        if printed := _YEAR_LAST.fullmatch(value):
            value = printed.expand(r"\1 \2 \4 \3")
        if seconds := _TIMESTAMP.fullmatch(value):
            return datetime.fromtimestamp(int(seconds[1]), UTC).isoformat()
        if found := find_dates(value):
            return self._written(found[0])
        if MONTH_AND_YEAR.fullmatch(value) and (found := find_dates(f"1 {value}")):
            return (self._written(found[0]) or "").removesuffix("-01") or None
        return None

    def _written(self, found: re.Match[str]) -> str | None:
        days = self._days(found)
        if not days:
            return None
        day = days[0] if len(days) == 1 else self._settle(*days)
        return _plausible(f"{day}{_time_of_day(found)}")

    def _days(self, found: re.Match[str]) -> list[date]:
        """Return the days that a date can mean. Of two, the first is read with its day first."""
        text = found["date"]
        numbers = list(map(int, _NUMBER.findall(text)))
        if len(numbers) == 2:
            months = (_month_named(word, self._language) for word in _MONTH_NAME.findall(text))
            numbers.insert(1, first(months) or 0)
        year, month, day = numbers if numbers[0] > 999 else reversed(numbers)
        if year < 100:
            year += 2000 if year < 70 else 1900
        days = _valid_day(year, month, day)
        separator = found["separator"] or found["short_separator"]
        if separator and month != day and not (days and separator == "."):
            days += _valid_day(year, day, month)
        return days

    def _settle(self, day_first: date, month_first: date) -> date:
        """Choose the reading that the page also gives in another form, or else follow its habit."""
        if (day_first in self._other_days) != (month_first in self._other_days):
            return day_first if day_first in self._other_days else month_first
        for day in (day_first, month_first):
            if f"/{day:%Y/%m}/" in self._url:
                return day
        return month_first if self._puts_month_first else day_first

    @cached_property
    def _other_dates(self) -> list[re.Match[str]]:
        return [found for text in self._texts for found in find_dates(text)]

    @cached_property
    def _other_days(self) -> set[date]:
        return {days[0] for days in map(self._days, self._other_dates) if len(days) == 1}

    @cached_property
    def _puts_month_first(self) -> bool:
        votes = 0
        for found in self._other_dates:
            if (found["separator"] or found["short_separator"]) in ("/", "-") and self._days(found):
                one, two, _ = map(int, _NUMBER.findall(found["date"]))
                votes += (two > 12) - (one > 12)
        if votes or self._language != "en":
            return votes > 0
        # "en-US" is what templates say, wherever the site is.
        if self._region in ("", "us") and (domain := _COUNTRY_DOMAIN.match(self._url)):
            return domain[1].lower() in _MONTH_FIRST_COUNTRIES | _GENERIC_DOMAINS
        return not self._region or self._region in _MONTH_FIRST_COUNTRIES


def _valid_day(year: int, month: int, day: int) -> list[date]:
    with suppress(ValueError):
        return [date(year, month, day)]
    return []


def _time_of_day(found: re.Match[str]) -> str:
    if not found["hour"] or (hour := int(found["hour"])) > 23:
        return ""
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] in "pP")
    zone = _zone_named(found["zone"].strip()) if found["zone"] else None
    clock = time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=zone)
    return f"T{clock.isoformat('seconds' if found['second'] else 'minutes')}"


def _from_iso(found: re.Match[str]) -> str | None:
    """Write a nearly ISO date in the extended form."""
    text = "-".join(part.zfill(2) for part in found.group("year", "month", "day") if part)
    if found["hour"] and int(found["hour"]) > 23:  # The day still holds.
        return _plausible(text) if _valid_day(*map(int, text.split("-"))) else None
    if found["hour"]:
        text += f"T{found['hour']:0>2}{found['rest']}"
    if found["utc"]:
        text += "Z"
    elif found["offset"]:
        text += f"{found['offset']}:{found['minutes'] or '00'}"
    try:
        (datetime.fromisoformat if found["day"] else first_day)(text)
    except ValueError:
        return None
    return _plausible(text)


def has_day(iso: str) -> bool:
    return len(iso) > len("2021-03")


def first_day(iso: str) -> date:
    return date.fromisoformat(f"{iso}-01-01"[:10])


def _plausible(text: str) -> str | None:
    return None if text.startswith(_PLACEHOLDERS) or text > "2100" else text


# dateparser's tables are used without its parser, which is slow and not safe in threads.
@lru_cache(maxsize=1_024)
def _month_named(word: str, language: str) -> int | None:
    return first(_months_in(each).get(_folded(word)) for each in (language, *_LANGUAGES))


@cache
def _months_in(language: str) -> dict[str, int]:
    from dateparser.languages.loader import default_loader

    try:
        names = default_loader.get_locale(language).info
    except ValueError:
        return {}
    return {_folded(name): _MONTHS.index(month) + 1 for month in _MONTHS for name in names[month]}


def _folded(name: str) -> str:
    """Drop case and accents, since capitals are often written without them."""
    return _ACCENT.sub("", normalize("NFD", name.upper())).lower()


@lru_cache(maxsize=64)
def _zone_named(name: str) -> tzinfo | None:
    from dateparser.timezone_parser import pop_tz_offset_from_string

    return pop_tz_offset_from_string(f"0:00 {name}")[1]
