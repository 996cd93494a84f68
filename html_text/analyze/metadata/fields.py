"""Which sources each field comes from, in order of trust."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from ..short_texts import distinct, first
from ..site import site_in_title
from .authors import find_authors
from .evidence import Sources
from .publication_dates import Chronology
from .record import Metadata

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..declared import Declared
    from ..excerpts import Excerpts
    from ..headline import Headline

_TAG_SEPARATOR = re.compile("[,;，、；]")
_MAX_TAG_LENGTH = 100
_MAX_TAGS = 200


def read_metadata(declared: Declared, headline: Headline, excerpts: Excerpts) -> Metadata:
    sources = Sources(declared, headline, excerpts)
    chronology = Chronology(sources)
    return Metadata(
        title=sources.headline.text,
        authors=find_authors(sources),
        published=chronology.published(),
        modified=chronology.modified(),
        description=first(_descriptions(sources)),
        site_name=first(_site_names(sources)),
        language=declared.language,
        url=declared.url,
        image=first(map(declared.resolve, _images(sources))),
        tags=first(map(_split_tags, _tag_lists(sources))) or (),
        json_ld=tuple(declared.schema.nodes),
    )


def _descriptions(sources: Sources) -> Iterator[str]:
    yield from sources.meta("og:description", "description", "twitter:description")
    yield from sources.meta("dc.description", "dc.abstract", "citation_abstract")
    yield from sources.schema.texts(sources.subjects, "description")
    yield from sources.microdata.texts("description")


def _site_names(sources: Sources) -> Iterator[str | None]:
    yield from (name for name in sources.declared.site_names if "://" not in name)
    for title in (sources.declared.title, first(sources.meta("og:title"))):
        yield site_in_title(title or "", sources.headline.text or "")


def _images(sources: Sources) -> Iterator[str]:
    yield from sources.declared.addresses("og:image", "og:image:secure_url", "og:image:url")
    yield from sources.declared.addresses("twitter:image", "twitter:image:src")
    for key in ("image", "primaryImageOfPage", "thumbnailUrl"):
        yield from sources.schema.addresses(sources.subjects, key)
    yield from sources.declared.links("image_src")
    yield from sources.microdata.addresses("image")


def _tag_lists(sources: Sources) -> Iterator[Iterator[str]]:
    yield sources.meta("article:tag", "video:tag", "book:tag")
    yield sources.schema.texts(sources.subjects, "keywords")
    for name in ("citation_keywords", "parsely-tags", "news_keywords", "keywords", "dc.subject"):
        yield sources.meta(name)
    yield sources.microdata.texts("keywords")


def _split_tags(lists: Iterator[str]) -> tuple[str, ...]:
    tags = (tag.strip() for text in lists for tag in _TAG_SEPARATOR.split(text))
    return distinct(tag for tag in islice(tags, _MAX_TAGS) if len(tag) <= _MAX_TAG_LENGTH)
