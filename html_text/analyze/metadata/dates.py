"""Finding dates in text and in addresses, and writing them as ISO 8601."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from dateparser.date import DateDataParser

#: Tried after the page's own language, which is often missing or a template's default.
LANGUAGES = tuple("en de fr es it pt nl pl ru sv da nb fi cs hu ro el tr uk zh ja ko".split())
#: Tried only on a page that declares one of them, as each makes a failed reading slower.
_RARER_LANGUAGES = frozenset("be bg ca cy et eu ga gl hr is lt lv mk sk sl sq sr".split())

#: dateparser tries these first, which is forty times as fast as working a format out.
_COMMON_FORMATS = ["%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y", "%d.%m.%Y"]
_MAX_LENGTH = 80
_ISO = re.compile(
    r"""(?ax) (?P<year>[12]\d{3}) (?: [-/.] (?P<month>\d\d?) (?: [-/.] (?P<day>\d\d?)
        (?: [T\ ]+ (?P<hour>\d\d?) (?P<rest> :\d\d (?: :\d\d (?:\.\d+)? )? )
            \ ? (?: (?P<utc>Z|UTC|GMT) | (?:UTC|GMT)? (?P<offset>[-+]\d\d) :? (?P<minutes>\d\d)? )?
    )?)?)?"""
)
_COMPACT = re.compile(r"(?a)((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z|[-+]\d{4})?)?")
_TIMESTAMP = re.compile(r"(?a)(1\d{9})(?:\d{3})?")
# What an unset date prints as.
_PLACEHOLDERS = ("1970-01-01", "1969-12-31", "1900-01-01")

_YEAR = r"(?:19|20)\d\d"
_DAY = r"[0-3]?\d"
_MONTH = r"[^\W\d_]{3,13}\.?"
_ORDINAL = r"(?:st|nd|rd|th|er|\.?[º°]|\.)?"
_WRITTEN = re.compile(
    rf"""(?xi) (?<![\d/]) (?<!\d[.-])
    (?P<date>
        (?P<year_first> {_YEAR} \ ?[-/.年년]\ ? [01]?\d \ ?[-/.月월]\ ? {_DAY} (?:\ ?[日일])?
                      | {_YEAR} \.?\ {_MONTH} \ {_DAY} (?!(?:st|nd|rd|th)?,?\ {_YEAR}) )
      | {_DAY} (?P<separator>[-/.]) \ ? {_DAY} (?P=separator) \ ? {_YEAR}
      | (?<![a-z]) {_DAY} (?P<short_separator>[/.]) [0-3]\d (?P=short_separator) \d\d (?![./]\d)
      | {_DAY} {_ORDINAL} [-\ ]? (?:de\ |d['’]|of\ )? {_MONTH} ,? [-\ ] (?:del?\ )? {_YEAR}
      | \b {_MONTH} \ {_DAY} {_ORDINAL} (?:\ ?,\ ?|\ ) {_YEAR}
    ) (?!\d)
    (?: (?: [-–,|·T\ ] | at | um | à | a\ las | alle | às | om | в | г\. ){{1,5}}
        (?P<time> [0-2]?\d[:h][0-5]\d (?::[0-5]\d)? (?:\ ?[ap]\.?m\b)?
            (?-i: \ ?(?:GMT|UTC)?[-+][01]\d:?\d\d\b | \ (?:GMT|UTC|[ECMP][SD]T|CES?T)\b )? ) )?"""
)
_MONTH_AND_YEAR = re.compile(rf"\b{_MONTH},? (?:de )?{_YEAR}$")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９／．：", "0123456789/.:")
_HAS_YEAR = re.compile(r"19\d\d|20\d\d|２０|\d[./]\d\d?[./]\d\d")
_PLACE = re.compile(r"(?:[^,.]{2,30}(?:,|\.,|[-–(]|, den) ?)?\(?")
_AFTER_OPENING = re.compile(r"$|\.? ?[-–—:|/)]|\. ")
_DAY_IN_PATH = re.compile(
    rf"(?a)(?<=[/_-])({_YEAR})(?:[/_-]([01]?\d)[/_-]({_DAY})|([01]\d)/?([0-3]\d))(?=[/_.]|-\D|$)"
)
_WRITTEN_IN_PATH = re.compile(rf"(?ai)/(?P<year>{_YEAR})/(?P<month>[a-z]{{3}})/(?P<day>{_DAY})/")
_MONTH_IN_PATH = re.compile(rf"(?a)/({_YEAR}/[01]\d)/[^/]")
_UTC = ("Z", "+00:00")
_PARSER_LOCK = Lock()  # dateparser keeps shared state while it works.


def declared_date(value: str, language: str | None) -> str | None:
    """Read a value that is meant to be a date and nothing else."""
    if len(value) > _MAX_LENGTH:
        return None
    if compact := _COMPACT.fullmatch(value):
        year, month, day, *clock, zone = compact.groups("")
        value = f"{year}-{month}-{day} {':'.join(filter(None, clock))}{zone}".strip()
    if iso := _ISO.fullmatch(value):
        return _from_iso(iso)
    if seconds := _TIMESTAMP.fullmatch(value):
        return datetime.fromtimestamp(int(seconds[1]), UTC).isoformat()
    if found := find_dates(value):
        return _written_date(found[0], language)
    if _MONTH_AND_YEAR.fullmatch(value) and (found := find_dates(f"1 {value}")):
        return (_written_date(found[0], language) or "").removesuffix("-01") or None
    return None


def has_year(text: str) -> bool:
    return _HAS_YEAR.search(text) is not None


def opening_date(prose: str) -> str | None:
    """Return the date that opens a report, as in "Berlin, 3 May 2021 – The..."."""
    for found in find_dates(prose)[:1]:
        before, after = prose[: found.start()], prose[found.end() :]
        if _PLACE.fullmatch(before) and _AFTER_OPENING.match(after):
            return found[0]
    return None


def find_dates(text: str) -> list[re.Match[str]]:
    """Return what has the shape of a whole date: a day, a month and a year."""
    if not has_year(text):
        return []
    return list(_WRITTEN.finditer(text.translate(_FULL_WIDTH) if "２" in text else text))


def closing_month(text: str) -> str | None:
    """Return what has the shape of a month and a year at the end of a text."""
    found = _MONTH_AND_YEAR.search(text) if text[-4:].isdigit() else None
    return found[0] if found else None


def _written_date(found: re.Match[str], language: str | None) -> str | None:
    """Read one of the results of `find_dates`."""
    separator = found["separator"] or found["short_separator"]
    if found["year_first"]:
        order = "YMD"
    elif separator in ("/", "-") and language in (None, "en", "en-US"):
        order = "MDY"
    else:
        order = "DMY"
    text = f"{found['date']} {(found['time'] or '').replace('h', ':')}".strip()
    with _PARSER_LOCK:
        parsed = _parser((language or "en").partition("-")[0], order).get_date_data(
            text, _COMMON_FORMATS
        )
    moment = parsed.date_obj
    if moment is None:
        return None
    if not found["time"]:
        return _plausible(moment.date().isoformat())
    has_seconds = re.match(r"\d+:\d+:", found["time"])
    return _plausible(moment.isoformat(timespec="seconds" if has_seconds else "minutes"))


def day_in_url(url: str) -> str | None:
    if found := _DAY_IN_PATH.search(_without_query(url)):
        return declared_date("-".join(filter(str.isdigit, found.groups(""))), None)
    if found := _WRITTEN_IN_PATH.search(_without_query(url)):
        return declared_date(f"{found['day']} {found['month']} {found['year']}", None)
    return None


def month_in_url(url: str) -> str | None:
    found = _MONTH_IN_PATH.search(_without_query(url))
    return declared_date(found[1], None) if found else None


def _without_query(url: str) -> str:
    return url.partition("?")[0].partition("#")[0]


def day_of(iso: str) -> str:
    return iso.partition("T")[0]


def is_well_before(iso: str, other: str) -> bool:
    """Compare two dates, allowing a day for their time zones."""
    return (_first_day(other) - _first_day(iso)).days > 1


def _first_day(iso: str) -> date:
    return date.fromisoformat(f"{iso}-01-01"[:10])


def has_year_and_day(text: str, iso: str) -> bool:
    numbers = {number.lstrip("0") for number in re.findall(r"\d+", text)}
    return {iso[:4], iso[8:10].lstrip("0")} <= numbers


def best_telling(dates: Iterable[str | None]) -> str | None:
    """Return the first date, or a later one that gives it more exactly or in local time."""
    best = None
    for iso in filter(None, dates):
        if best is None or iso.startswith(best) or (best.endswith(_UTC) and _coincide(best, iso)):
            best = iso
    return best


def _coincide(iso: str, other: str) -> bool:
    return "T" in other and datetime.fromisoformat(iso) == datetime.fromisoformat(other)


def _from_iso(found: re.Match[str]) -> str | None:
    """Write a nearly ISO date in the extended form, no more and no less exact than it is."""
    text = "-".join(part.zfill(2) for part in found.group("year", "month", "day") if part)
    if found["hour"]:
        text += f"T{found['hour']:0>2}{found['rest']}"
    if found["utc"]:
        text += "Z"
    elif found["offset"]:
        text += f"{found['offset']}:{found['minutes'] or '00'}"
    try:
        (datetime.fromisoformat if found["day"] else _first_day)(text)
    except ValueError:
        return None
    return _plausible(text)


def _plausible(text: str) -> str | None:
    return None if text.startswith(_PLACEHOLDERS) or text > "2100" else text


def _parser(language: str, order: str) -> DateDataParser:
    return _parser_for(
        language if language in LANGUAGES or language in _RARER_LANGUAGES else "en", order
    )


@cache
def _parser_for(language: str, order: str) -> DateDataParser:
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=list(dict.fromkeys((language, *LANGUAGES))),
        use_given_order=True,
        settings={
            "DATE_ORDER": order,
            # Together these keep today's date out of the result.
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RELATIVE_BASE": datetime(2000, 1, 1),
        },
    )
