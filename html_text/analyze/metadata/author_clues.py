"""The clues to whether some names are a page's authors. Training gives each clue a weight."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from ...hints.roles import bylines, parts
from ..bylines.dates import find_dates, has_year
from ..bylines.names import is_full_name, looks_like_person, names_job
from ..short_texts import words
from .name_words import has_given_name, is_firm, is_writer, share_of_common_words

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..bylines.credits import Credit
    from ..bylines.lines import Line
    from .evidence import Sources

_ROLES = {
    "author": bylines.AUTHOR,
    "name": bylines.NAME,
    "bio": bylines.BIO,
    "facts": bylines.FACTS,
    "date": bylines.DATE,
    "aside": parts.ASIDE,
    "caption": parts.CAPTION,
    "footer": parts.FOOTER,
    "menu": parts.MENU,
    "teaser": parts.TEASER,
}
_TOPIC_LINK = re.compile(r"(?i)/(?:categor|kategori|tags?/|topics?/|them(?:a|en)|section)")
_LONG_LINE = 80
_STANDFIRST = 400


@dataclass(slots=True, eq=False)
class Candidate:
    names: tuple[str, ...]
    #: "declared", or else the sign of the credit that shows it.
    kind: str
    clues: list[str]

    @property
    def is_byline(self) -> bool:
        return self.kind not in ("declared", "none")

    @property
    def is_announced(self) -> bool:
        return self.kind != "none"


def shown_clues(credit: Credit, lines: Sequence[Line], place: str) -> list[str]:
    """Return the clues in the markup of a credit, and in what stands beside it."""
    piece, number, name = credit.piece, credit.number, credit.names[0]
    line, beside = lines[number], lines[max(number - 1, 0) : number + 3]
    name_words = words(name)
    distance = len(lines) - 1 - number if place == "above" else number
    tests = {
        place: True,
        "next to the headline": place != "foot" and distance < 3,
        "far from the headline": place != "foot" and distance > 8,
        "before the text": place != "foot" and line.prose < _STANDFIRST,
        "in a heading": line.is_heading,
        "in a long line": len(line.text) > _LONG_LINE,
        "in a sentence": line.text.endswith((".", "!", "?")) and " " in piece.text,
        "in a dated line": has_year(line.text) or line.roles & bylines.DATE,
        "beside a date": any(has_year(each.text) or each.roles & bylines.DATE for each in beside),
        "beside a job": any(names_job(each.text) for each in lines[number : number + 2]),
        "beside its picture": _has_picture(credit, name),
        "like a place": _is_place(line.text, name),
        "link": piece.link,
        "link to a profile": piece.is_profile_link,
        "link to a topic": _TOPIC_LINK.search(piece.link),
        "link that spells it": name_words and name_words[-1] in piece.link.lower(),
    }
    clues = [clue for clue, holds in tests.items() if holds]
    return clues + [f"role {role}" for role, bit in _ROLES.items() if piece.roles & bit]


def add_shared_clues(found: Sequence[Candidate], sources: Sources) -> None:
    """Add the clues in each candidate's name, in its rivals and in the kind of page."""
    if not found:
        return
    title = set(words(sources.headline.text or ""))
    keys = [frozenset(words(candidate.names[0])) for candidate in found]
    shown = [key for key, each in zip(keys, found, strict=True) if each.is_byline]
    writers = (each for each in found if each.is_byline and is_writer(each.names[0], sources.site))
    first_writer = next(writers, None)
    for key, candidate in zip(keys, found, strict=True):
        name = candidate.names[0]
        same = [
            other
            for other_key, other in zip(keys, found, strict=True)
            if other is not candidate and (key <= other_key or other_key <= key)
        ]
        common = share_of_common_words(name)
        is_site = sources.site.is_mentioned(name)
        tests = {
            "any": True,
            "writer": is_writer(name, sources.site),
            "given name": has_given_name(name),
            "one word": " " not in name and not is_full_name(name),
            "lower case": name[0].islower(),
            "no name": not looks_like_person(name),
            "firm": is_firm(name),
            "rare words": common == 0 and is_writer(name, sources.site),
            "common words": common == 1,
            "site": is_site,
            "site of a post": is_site and sources.is_post,
            "in the title": not key.isdisjoint(title),
            "several": len(candidate.names) > 1,
            "also declared": any(other.kind == "declared" for other in same),
            "also shown": any(other.kind != "declared" for other in same),
            "fuller elsewhere": any(_size(other) > _size(candidate) for other in same),
            "another is shown": first_writer is not None
            and candidate.kind == "declared"
            and first_writer not in same,
            "after another": key in shown and key != shown[0],
            "one of many": len(set(shown)) > 2,
            "post": sources.is_post,
            "other page": not sources.is_post and (sources.schema.pages or sources.is_catalogue),
            "prose": not sources.is_catalogue and sources.stretches.has_prose,
        }
        clues = candidate.clues + [clue for clue, holds in tests.items() if holds]
        # A clue has a weight of its own, and another for each kind of candidate.
        candidate.clues = clues + [f"{candidate.kind}: {clue}" for clue in clues]


def _is_place(text: str, name: str) -> bool:
    """Tell whether a name stands where that of a town does in "Port Ellen, 3 May 2021"."""
    dates = find_dates(text)
    return bool(dates) and text[: dates[0].start()].rstrip() == f"{name},"


def _size(candidate: Candidate) -> int:
    return sum(name.count(" ") + 1 for name in candidate.names)


def _has_picture(credit: Credit, name: str) -> bool:
    """Tell whether a picture near a credit is described by its name."""
    for around in islice(credit.piece.element.iterancestors(), 2, 3):
        return any(name in image.get("alt", "") for image in islice(around.iter("img"), 4))
    return False
