"""Finding what has the shape of a date. This loads no library, and `iso` reads what it finds."""

import re

YEAR = r"(?:19|20)\d\d"
_ANY_YEAR = rf"(?:{YEAR}|['’]\d\d)"
DAY = r"[0-3]?\d"
# The scripts of India join their letters with marks, which are not letters to `re`.
MONTH = r"(?:[^\W\d_]{3,13}|[\u0900-\u0dff]{2,13})\.?"
# A raised ending is an element of its own, and so may come after a space.
ORDINAL = r"(?:\ ?(?:st|nd|rd|th)\b|st|nd|rd|th|er|ᵉʳ|\.?[º°]|\.)?"
_SHORT_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
#: The time of day after a date.
TIME = r"""(?:
    (?: [-–,|·@T\ ] | at | um | à | a\ las | alle | ore | às | om | kl\.? | в | г\. ){1,5}
    (?P<hour>[0-2]?\d) [:h] (?P<minute>[0-5]\d) (?: :(?P<second>[0-5]\d) )?
    (?: \ ?(?P<half>[ap])\.?m\b )?
    (?P<zone> (?-i: \ ?(?:GMT|UTC)?[-+][01]\d:?\d\d\b | \ (?:GMT|UTC|[ECMP][SD]T|CES?T)\b ) )? )?"""
_WRITTEN = re.compile(
    rf"""(?xi) (?<![\d/]) (?<!\d[.-])
    (?P<date>
        {YEAR} \ ?[-/.年년]\ ? [01]?\d \ ?[-/.月월]\ ? {DAY} (?:\ ?[日일])?
      | {YEAR} - [a-z]{{3}} - {DAY}
      | {YEAR} \.?\ {MONTH} \ {DAY} (?!(?:st|nd|rd|th)?,?\ {YEAR})
      | {DAY} (?P<separator>[-/.]|\ [|/]) \ ? {DAY} (?P=separator) \ ? {YEAR}
      | (?<![a-z]) {DAY} (?P<short_separator> [/.] | -(?=\d\d-\d\d,?\ \d\d?:\d\d) )
        (?: [0-3]\d | (?<=/)\d ) (?P=short_separator) \d\d (?![./]\d)
      | {DAY} \ tháng\ [01]?\d ,?\ (?:năm\ )? {YEAR}
      | (?<![a-z]) {DAY} - {_SHORT_MONTH} - \d\d
      | \b {_SHORT_MONTH} [-./] {DAY} [-./] {YEAR}
      | {DAY} {ORDINAL} [-/\ ]? (?:de\ |d['’]|of\ )? {MONTH} (?: ,?[-/\ ] | , | (?<=\.) )
        (?:del?\ )? {_ANY_YEAR} (?!-\d\d-\d\d)
      | \b {MONTH} \ {DAY} {ORDINAL} (?:\ ?,\ ?|\ (?:de\ )?) {_ANY_YEAR}
    ) (?!\d) {TIME}"""
)
MONTH_AND_YEAR = re.compile(rf"\b{MONTH},? (?:de )?{YEAR}$")
_TWO_DIGITS = re.compile(r"\d\d")
_HAS_YEAR = re.compile(
    r"19\d\d|20\d\d|[２٢۲२২]\d\d\d|\d[./]\d\d?[./]\d\d| ['’]\d\d|-\w\w\w-\d\d|-\d\d-\d\d,? \d\d?:"
)
#: Full-width, Arabic, Persian, Devanagari and Bengali digits.
_TO_ASCII = {ord(zero) + value: str(value) for zero in "０٠۰०০" for value in range(10)}
_TO_ASCII |= {ord("／"): "/", ord("．"): ".", ord("："): ":", ord("،"): ","}
MAX_DATE_LENGTH = 80
_MAX_BESIDE = 12
_PLACE = re.compile(r"(?:[^,.]{2,30}(?:,|\.,|[-–(]|, den|mitteilung vom) ?)?\(?")
_AFTER_OPENING = re.compile(r"$|\.? ?[-–—:|/)]|\. ")


def has_year(text: str) -> bool:
    # Most text has no number, and that is many times quicker to tell.
    return _TWO_DIGITS.search(text) is not None and _HAS_YEAR.search(text) is not None


def find_dates(text: str) -> list[re.Match[str]]:
    """Return what has the shape of a whole date: a day, a month, a year and perhaps a time."""
    if not has_year(text):
        return []
    return list(_WRITTEN.finditer(text if text.isascii() else text.translate(_TO_ASCII)))


def is_date(text: str) -> bool:
    """Tell whether a text is a date with little more than a weekday or a time zone beside it."""
    found = find_dates(text) if len(text) < MAX_DATE_LENGTH else []
    return bool(found) and max(found[0].start(), len(text) - found[0].end()) <= _MAX_BESIDE


def opening_date(prose: str) -> str | None:
    """Return the date that opens a report, as in "Berlin, 3 May 2021 – The..."."""
    for found in find_dates(prose)[:1]:
        before, after = prose[: found.start()], prose[found.end() :]
        if _PLACE.fullmatch(before) and _AFTER_OPENING.match(after):
            return found[0]
    return None


def closing_month(text: str) -> str | None:
    """Return what has the shape of a month and a year at the end of a text."""
    found = MONTH_AND_YEAR.search(text) if text[-4:].isdigit() else None
    return found[0] if found else None
