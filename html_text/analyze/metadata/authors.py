"""Who wrote the page: choosing among what it declares and what it shows."""

from collections.abc import Iterator

from ..bylines.credits import byline_authors, is_label
from ..bylines.names import authors_in
from ..short_texts import first
from .evidence import Sources

_CREDIT_TAGS = """author article:author parsely-author sailthru.author byl og:author
    og:article:author article:author_name authors""".split()


def find_authors(sources: Sources) -> tuple[str, ...]:
    house: tuple[str, ...] = ()
    for authors in filter(None, _credits(sources)):
        if not all(map(sources.site.is_mentioned, authors)):
            return authors
        # Many sites sign every page with their own name, so a writer's name comes before it.
        house = house or authors
    if house:
        return house if sources.is_post or house == _byline(sources) else ()
    if sources.may_be_post and not sources.articles:
        return byline_authors(sources.vicinity.far, marked_only=True)
    return ()


def _credits(sources: Sources) -> Iterator[tuple[str, ...]]:
    yield from _declared(sources)
    yield _byline(sources)
    if not sources.is_catalogue:
        yield authors_in(sources.microdata.texts("author"))
        yield byline_authors(sources.vicinity.near, marked_only=True)


def _declared(sources: Sources) -> Iterator[tuple[str, ...]]:
    # Each scholarly tag holds one name, often with the surname first.
    yield authors_in(sources.meta("citation_author"), one_each=True)
    for node in (*sources.articles, *sources.schema.pages):
        yield authors_in(sources.schema.names(node, "author"))
        yield authors_in(sources.schema.names(node, "creator"))
    for name in _CREDIT_TAGS:
        yield authors_in(sources.meta(name))
    yield authors_in(sources.meta("dc.creator"), one_each=True)
    # Yoast puts the author in the labelled extras of a Twitter card.
    if is_label(first(sources.meta("twitter:label1")) or ""):
        yield authors_in(sources.meta("twitter:data1"))


def _byline(sources: Sources) -> tuple[str, ...]:
    if sources.is_catalogue:
        return ()
    vicinity = sources.vicinity
    return byline_authors(vicinity.below) or byline_authors(vicinity.above)
