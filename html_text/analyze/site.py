"""The site's name, and taking it out of the titles that carry it."""

import re
from collections.abc import Iterable

from .short_texts import fingerprint

SEPARATOR = re.compile(
    r"( ?[|｜] ?| (?:[-–—·•»«›‹~/>:]|::|--|//) |(?<=[\u2e80-\u9fff！？）])[-_](?=[\u2e80-\u9fff]))"
)
_EMPTY_LAST_PART = re.compile(" [-–|]$")
_HOST = re.compile(r"(?i)https?://(?:www\.)?([^/:?#]{1,253})")
# Shorter names turn up by chance at the start of other words.
_MIN_PREFIX = 4
_MAX_EXTRA = 13


class Site:
    """The names that a site goes by."""

    def __init__(self, names: Iterable[str], url: str | None) -> None:
        found = _HOST.match(url or "")
        host = found[1] if found else ""
        labels = [label for label in host.split(".")[-3:-1] if len(label) > 2]
        self._names = {_key(name) for name in (*names, host, *labels)} - {""}

    def add(self, name: str) -> None:
        self._names.add(_key(name))

    def is_named(self, text: str) -> bool:
        return _key(text) in self._names

    def is_mentioned(self, text: str) -> bool:
        """Tell whether a text is the site's name, give or take a word such as "Blog"."""
        key = _key(text)
        return key in self._names or any(
            (
                len(name) >= _MIN_PREFIX
                and key.startswith(name)
                and len(key) <= len(name) + _MAX_EXTRA
            )
            or (len(key) >= _MIN_PREFIX and name.startswith(key))
            for name in self._names
        )

    def without_name(self, heading: str) -> str:
        """Remove the site's name from a heading that is a copy of the title."""
        *rest, last = SEPARATOR.split(heading)
        return "".join(rest[:-1]) if rest and self.is_mentioned(last) else heading

    def strip(self, title: str) -> str:
        """Remove the site's name from either end of a title, with the sections beside it."""
        title = _EMPTY_LAST_PART.sub("", title)
        pieces = SEPARATOR.split(title)
        parts = pieces[::2]
        if len(parts) == 1:
            before, colon, after = title.partition(": ")
            return (
                "" if self.is_named(title) else after if colon and self.is_named(before) else title
            )
        start = int(self.is_named(parts[0]))
        later = (index for index in range(start + 1, len(parts)) if self.is_mentioned(parts[index]))
        end = next(later, len(parts))
        if not start and end == len(parts) and _could_be_site(parts[-1], title):
            end -= 1
        # A dash may be part of a headline, but a bar seldom is.
        lead, *others = "".join(pieces[2 * start : 2 * end - 1]).split("|")
        return max((lead, *others), key=lambda part: len(part) * (3 if part is lead else 1)).strip()


def site_in_title(title: str, headline: str) -> str | None:
    """Return the part of a title at the far end from the headline."""
    parts = SEPARATOR.split(title)[::2]
    if len(parts) == 1:
        return None
    key = fingerprint(headline)
    at_start, at_end = (fingerprint(part) in key for part in (parts[0], parts[-1]))
    if at_start == at_end:
        return None
    name = parts[-1 if at_start else 0]
    return name if name.count(" ") < 5 else None


def _could_be_site(part: str, title: str) -> bool:
    return len(part) < len(title) * 0.6 and part.count(" ") < 4 and not part.endswith("?")


def _key(name: str) -> str:
    return fingerprint(name).removeprefix("the")
