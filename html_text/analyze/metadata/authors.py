"""Who wrote the page: all who may have are gathered, and the clues for each are weighed."""

from __future__ import annotations

import json
import math
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import TYPE_CHECKING

from ..bylines.credits import Credit, credits_in, is_label
from ..bylines.names import authors_in, names_as_written
from ..short_texts import first
from .author_clues import Candidate, add_shared_clues, shown_clues
from .name_words import is_place, is_writer

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from ..bylines.lines import Line
    from ..declared.json_ld import Node
    from .evidence import Sources

_CREDIT_TAGS = """article:author parsely-author sailthru.author byl og:author og:article:author
    article:author_name authors""".split()
_MAX_CREDITS = 8
#: Clues that together are proof of an author, though a rival may still have the better name.
_PLAIN_CREDITS = [
    {"JSON-LD article"},
    {"declared: writer"},
    {"label: before the text"},
    {"by: writer", "before the text"},
    {"by: writer", "role facts"},
    {"label: writer", "role facts"},
    {"markup: writer", "next to the headline"},
    {"none: writer", "beside its picture", "beside a date", "before the text"},
    {"none: writer", "link to a profile", "before the text"},
    {"none: rare words", "beside a date", "next to the headline"},
    {"none: rare words", "beside a job", "next to the headline"},
    {"none: rare words", "role facts", "next to the headline"},
]


def find_authors(sources: Sources) -> tuple[str, ...]:
    return certain_authors(sources) or best_names(candidates(sources), shipped_weights())


def certain_authors(sources: Sources) -> tuple[str, ...]:
    """Return the people whom the page declares as the authors of its text, which settles it."""
    if sources.declared.is_empty:
        return ()
    # Each scholarly tag holds one name, often with the surname first.
    names = authors_in(sources.meta("citation_author"), one_each=True)
    if names := names or authors_in(sources.meta("citation_authors")):
        return names
    names = first(_structured(sources, node) for node in sources.articles) or ()
    firms = set(sources.schema.organisations(sources.articles, "author"))
    return (
        names if any(name not in firms and is_writer(name, sources.site) for name in names) else ()
    )


def best_names(found: Sequence[Candidate], weights: Mapping[str, float]) -> tuple[str, ...]:
    """Return the names whose clues weigh most. Having no author weighs 0."""
    if not found:
        return ()
    best: tuple[str, ...] = ()
    most = 0.0 if may_have_none(found) else -math.inf
    for candidate in found:
        if (weight := sum(weights.get(clue, 0) for clue in candidate.clues)) > most:
            best, most = candidate.names, weight
    # A byline is often in capitals for show.
    spellings = (each.names for each in found if not "".join(each.names).isupper())
    return first(names for names in spellings if tuple(map(str.upper, names)) == best) or best


def may_have_none(found: Sequence[Candidate]) -> bool:
    """Tell whether there is room for doubt that the page has an author at all."""
    people = (each for each in found if "none: like a place" not in each.clues)
    return not any(clues.issubset(each.clues) for each in people for clues in _PLAIN_CREDITS)


def candidates(sources: Sources) -> list[Candidate]:
    found = [] if sources.declared.is_empty else [each for each in _declared(sources) if each.names]
    stretches = sources.stretches
    if not sources.is_catalogue:
        found += _shown(stretches.near, "below")
        found += _shown(stretches.above, "above")
        # The rest takes far longer to search.
        if not any(each.is_announced and is_writer(each.names[0], sources.site) for each in found):
            if names := names_as_written(sources.microdata.texts("author")):
                found.append(Candidate(names, "declared", ["microdata"]))
            elif sources.may_be_post:
                found += _shown(stretches.foot, "foot")
    add_shared_clues(found, sources)
    return found


@cache
def shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(
        files(__package__).joinpath("author_weights.json").read_bytes()
    )
    return weights


def _declared(sources: Sources) -> Iterator[Candidate]:
    for source, nodes in (("article", sources.articles), ("page", sources.schema.pages)):
        names = first(_structured(sources, node) for node in nodes) or ()
        yield Candidate(names, "declared", [f"JSON-LD {source}"])
    yield Candidate(authors_in(sources.meta("author")), "declared", ["author tag"])
    names = first(authors_in(sources.meta(name)) for name in _CREDIT_TAGS) or ()
    yield Candidate(names, "declared", ["credit tag"])
    names = authors_in(sources.meta("dc.creator"), one_each=True)
    yield Candidate(names, "declared", ["Dublin Core"])
    # Yoast puts the author in the labelled extras of a Twitter card.
    if is_label(first(sources.meta("twitter:label1")) or ""):
        yield Candidate(authors_in(sources.meta("twitter:data1")), "declared", ["credit tag"])


def _structured(sources: Sources, node: Node) -> tuple[str, ...]:
    keys = ("author", "creator")
    names = first(names_as_written(sources.schema.names(node, key)) for key in keys) or ()
    # Many sites list themselves after the writer.
    return tuple(name for name in names if not sources.site.is_named(name)) or names


def _shown(lines: Sequence[Line], place: str) -> list[Candidate]:
    if not lines:
        return []
    credits = islice(filter(_may_be_author, credits_in(lines, bare=place != "foot")), _MAX_CREDITS)
    return [Candidate(each.names, each.sign, shown_clues(each, lines, place)) for each in credits]


def _may_be_author(credit: Credit) -> bool:
    """Tell a bare name from the place in a dateline. With a "By", Michael Bay is a person."""
    return credit.sign != "none" or credit.piece.is_profile_link or not is_place(credit.names[0])
