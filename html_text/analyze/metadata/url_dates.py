"""The dates in addresses."""

import re

from ..bylines import DateReader
from ..bylines.dates import DAY, YEAR

_DAY = re.compile(
    rf"(?a)(?<=[/_-])({YEAR})(?:[/_-]([01]?\d)[/_-]({DAY})|([01]\d)/?([0-3]\d))(?=[/_.]|-\D|$)"
)
_WRITTEN = re.compile(rf"(?ai)/({YEAR})/([a-z]{{3}})/({DAY})/")
_MONTH = re.compile(rf"(?a)/({YEAR}/[01]\d)/[^/]")


def date_in_url(url: str | None, dates: DateReader) -> str | None:
    """Return the day in an address's path, or else the month."""
    if not url:
        return None
    path = url.partition("?")[0].partition("#")[0]
    if found := _DAY.search(path):
        return dates.read("-".join(filter(None, found.groups())))
    if found := _WRITTEN.search(path) or _MONTH.search(path):
        return dates.read(" ".join(found.groups()))
    return None
