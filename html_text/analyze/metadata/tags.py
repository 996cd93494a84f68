"""The page's topics."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING, Any

from lxml import etree

from ...hints.roles.parts import ASIDE
from ..short_texts import distinct, first
from .stretches import NOT_OWN

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from .evidence import Sources

_SEPARATOR = re.compile("[,;，、；]")
_LIST_TAGS = ("citation_keywords", "parsely-tags", "news_keywords", "keywords", "dc.subject")
_MAX_LENGTH = 100
_MAX_TAGS = 200
_relations: Any = etree.XPath("descendant-or-self::a/@rel")


def find_tags(sources: Sources) -> tuple[str, ...]:
    return first(map(_tidy, filter(None, _lists(sources)))) or ()


def _lists(sources: Sources) -> Iterator[list[str]]:
    if not sources.declared.is_empty:
        yield _unless_listed(sources.meta("article:tag", "video:tag", "book:tag"))
        for subject in sources.subjects:
            yield _unless_listed(sources.schema.texts([subject], "keywords"))
        for name in _LIST_TAGS:
            yield [tag for text in sources.meta(name) for tag in _SEPARATOR.split(text)]
    if not sources.is_catalogue:
        yield list(_linked(sources))
    yield _unless_listed(sources.microdata.texts("keywords"))


def _linked(sources: Sources) -> Iterator[str]:
    """Yield the texts of the text's own ``rel="tag"`` links, which stand together."""
    headline, root = sources.headline.element, sources.excerpts.root
    article = root if headline is None else next(headline.iterancestors("article"), root)
    links = [rel.getparent() for rel in _relations(article) if "tag" in rel.lower().split()]
    if not links:
        return
    roles = sources.stretches.roles
    links = [link for link in links[:_MAX_TAGS] if not roles[link] & (NOT_OWN | ASIDE)]
    # WordPress marks a post's categories as "category tag".
    links = [link for link in links if "category" not in link.get("rel", "")] or links
    for link in links:
        if _grandparent(link) is _grandparent(links[0]):
            yield sources.excerpts.text_of(link).lstrip("#")


def _grandparent(element: _Element) -> _Element | None:
    return next(islice(element.iterancestors(), 1, 2), None)


def _unless_listed(values: Iterator[str]) -> list[str]:
    """Split a lone value at its commas. Of several, each is one tag, as "Portland, Maine" is."""
    found = list(islice(values, _MAX_TAGS))
    return _SEPARATOR.split(found[0]) if len(found) == 1 else found


def _is_topic(tag: str) -> bool:
    return len(tag) <= _MAX_LENGTH and tag not in ("Uncategorized", "Uncategorised")


def _tidy(tags: Iterable[str]) -> tuple[str, ...]:
    return distinct(tag.strip() for tag in islice(tags, _MAX_TAGS) if _is_topic(tag))
