"""Finding dates in text and in addresses, and writing them as ISO 8601."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

#: Tried after the page's own language, which is often missing or a template's default.
LANGUAGES = tuple("en de fr es it pt nl pl ru sv da nb fi cs hu ro el tr uk zh ja ko".split())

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
                      | {_YEAR} \.\ {_MONTH} \ {_DAY} )
      | {_DAY} (?P<separator>[-/.]) \ ? {_DAY} (?P=separator) \ ? {_YEAR}
      | (?<![a-z]) {_DAY} (?P<short_separator>[/.]) [0-3]\d (?P=short_separator) \d\d (?![./]\d)
      | {_DAY} {_ORDINAL} [-\ ]? (?:de\ |of\ )? {_MONTH} ,? [-\ ] (?:del?\ )? {_YEAR}
      | \b {_MONTH} \ {_DAY} {_ORDINAL} (?:\ ?,\ ?|\ ) {_YEAR}
    ) (?!\d)
    (?: (?: [-–,|·T\ ] | at | um | à | a\ las | alle | às | om | в | г\. ){{1,5}}
        (?P<time> [0-2]?\d:[0-5]\d (?::[0-5]\d)? (?:\ ?[ap]\.?m\b)?
            (?-i: \ ?(?:GMT|UTC)?[-+][01]\d:?\d\d\b | \ (?:GMT|UTC|[ECMP][SD]T|CES?T)\b )? ) )?"""
)
_HAS_YEAR = re.compile(r"19\d\d|20\d\d|\d[./]\d\d?[./]\d\d")
_PLACE = re.compile(r"(?:[^,.]{2,30}(?:,|\.,|[-–(]|, den) ?)?\(?")
_AFTER_OPENING = re.compile(r"$|\.? ?[-–—:|/)]|\. ")
_IN_PATH = re.compile(
    rf"(?a)(?<=[/_-])({_YEAR})(?:([/_-])([01]?\d)\2([0-3]?\d)|([01]\d)([0-3]\d))(?=[/_.-]|$)"
)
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
    found = find_dates(value)
    return written_date(found[0], language) if found else None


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
    return list(_WRITTEN.finditer(text)) if has_year(text) else []


def written_date(found: re.Match[str], language: str | None) -> str | None:
    """Read one of the results of `find_dates`."""
    separator = found["separator"] or found["short_separator"]
    if found["year_first"]:
        order = "YMD"
    elif separator in ("/", "-") and language in (None, "en", "en-US"):
        order = "MDY"
    else:
        order = "DMY"
    text = f"{found['date']} {found['time'] or ''}"
    with _PARSER_LOCK:
        parsed = _parser((language or "en").partition("-")[0], order).get_date_data(text)
    moment = parsed.date_obj
    if moment is None:
        return None
    if not found["time"]:
        return _plausible(moment.date().isoformat())
    has_seconds = re.match(r"\d+:\d+:", found["time"])
    return _plausible(moment.isoformat(timespec="seconds" if has_seconds else "minutes"))


def date_in_url(url: str) -> str | None:
    found = _IN_PATH.search(re.split("[?#]", url, maxsplit=1)[0])
    if found is None:
        return None
    try:
        return _plausible(
            date(*(int(part) for part in found.groups("") if part.isdigit())).isoformat()
        )
    except ValueError:
        return None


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
        datetime.fromisoformat(text if found["day"] else f"{text}-01-01"[:10])
    except ValueError:
        return None
    return _plausible(text)


def _plausible(text: str) -> str | None:
    return None if text.startswith(_PLACEHOLDERS) or text > "2100" else text


def _parser(language: str, order: str) -> DateDataParser:
    return _parser_for(language if language in LANGUAGES else "en", order)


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
