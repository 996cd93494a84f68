"""The page's topics."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from ..short_texts import distinct, first

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .evidence import Sources

_SEPARATOR = re.compile("[,;，、；]")
_LIST_TAGS = ("citation_keywords", "parsely-tags", "news_keywords", "keywords", "dc.subject")
_MAX_LENGTH = 100
_MAX_TAGS = 200


def find_tags(sources: Sources) -> tuple[str, ...]:
    return first(map(_tidy, _lists(sources))) or ()


def _lists(sources: Sources) -> Iterator[Iterable[str]]:
    yield _unless_listed(sources.meta("article:tag", "video:tag", "book:tag"))
    yield from (
        _unless_listed(sources.schema.texts([each], "keywords")) for each in sources.subjects
    )
    for name in _LIST_TAGS:
        yield (tag for text in sources.meta(name) for tag in _SEPARATOR.split(text))
    if not sources.is_catalogue:
        yield sources.stretches.tag_links()
    yield _unless_listed(sources.microdata.texts("keywords"))


def _unless_listed(values: Iterator[str]) -> list[str]:
    """Split a lone value at its commas. Of several, each is one tag, as "Portland, Maine" is."""
    found = list(islice(values, _MAX_TAGS))
    return _SEPARATOR.split(found[0]) if len(found) == 1 else found


def _is_topic(tag: str) -> bool:
    return len(tag) <= _MAX_LENGTH and tag not in ("Uncategorized", "Uncategorised")


def _tidy(tags: Iterable[str]) -> tuple[str, ...]:
    return distinct(tag.strip() for tag in islice(tags, _MAX_TAGS) if _is_topic(tag))
