"""The result."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """What a page states about itself. A field that it does not state is ``None`` or empty."""

    __module__ = "html_text"

    #: The headline, without the site's name.
    title: str | None = None
    #: The names of the people or organisations credited, in the page's order.
    authors: tuple[str, ...] = ()
    #: ISO 8601, as exact as the page gives it: from ``2021`` to ``2021-03-17T09:30:00+01:00``.
    published: str | None = None
    #: The last change, in the same form as `published`.
    modified: str | None = None
    description: str | None = None
    site_name: str | None = None
    #: A BCP 47 tag, such as ``de`` or ``pt-BR``.
    language: str | None = None
    #: The canonical address, or else the one that the page came from.
    url: str | None = None
    #: The address of the picture that stands for the page.
    image: str | None = None
    tags: tuple[str, ...] = ()
    #: The page's JSON-LD objects, with each member of a list or ``@graph`` as one of them.
    json_ld: tuple[dict[str, Any], ...] = field(default=(), hash=False)
    #: The contents of the ``<meta>`` tags, as written, by each name or property in lower case.
    meta: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Return a copy made of plain JSON types."""
        fields = {
            name: deepcopy(list(value)) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
        }
        return fields | {"meta": {name: list(values) for name, values in self.meta.items()}}
