"""Which sources each field comes from, in order of trust."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...parse.characters import without_controls
from ..short_texts import first
from ..site import site_in_title
from .authors import find_authors
from .evidence import Sources
from .publication_dates import Chronology
from .record import Metadata
from .tags import find_tags

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..declared import Declared
    from ..excerpts import Excerpts
    from ..headline import Headline

_DESCRIPTION_TAGS = """og:description description twitter:description dc.description dc.abstract
    citation_abstract""".split()
_IMAGE_TAGS = "og:image og:image:secure_url og:image:url twitter:image twitter:image:src".split()


def read_metadata(declared: Declared, headline: Headline, excerpts: Excerpts) -> Metadata:
    sources = Sources(declared, headline, excerpts)
    chronology = Chronology(sources)
    return Metadata(
        title=sources.headline.text,
        authors=find_authors(sources),
        published=chronology.published,
        modified=chronology.modified,
        description=first(_descriptions(sources)),
        site_name=first(_site_names(sources)),
        language=declared.language,
        url=declared.url,
        image=first(map(declared.resolve, _images(sources))),
        tags=find_tags(sources),
        json_ld=tuple(declared.schema.nodes),
        meta={name: tuple(map(_raw, values)) for name, values in declared.contents.items()},
    )


def _raw(content: str) -> str:
    return content if content.isprintable() else without_controls(content)


def _descriptions(sources: Sources) -> Iterator[str]:
    yield from sources.meta(*_DESCRIPTION_TAGS)
    yield from sources.schema.texts(sources.subjects, "description")
    yield from sources.microdata.texts("description")


def _site_names(sources: Sources) -> Iterator[str | None]:
    yield from (name for name in sources.declared.site_names if "://" not in name)
    for title in (sources.declared.title, first(sources.meta("og:title"))):
        yield site_in_title(title or "", sources.headline.text or "")


def _images(sources: Sources) -> Iterator[str]:
    yield from sources.declared.addresses(*_IMAGE_TAGS)
    for key in ("image", "primaryImageOfPage", "thumbnailUrl") if sources.subjects else ():
        yield from sources.schema.addresses(sources.subjects, key)
    yield from sources.declared.links("image_src")
    yield from sources.microdata.addresses("image")
