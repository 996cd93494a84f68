"""Telling at a glance that a few elements state nothing, which spares them the whole search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.bylines import AUTHOR, CREDIT, DATE, HEADLINE, MODIFIED, PUBLISHED
from ..bylines.dates import has_year
from ..bylines.lines import own_roles
from ..bylines.names import may_hold_label

if TYPE_CHECKING:
    from lxml.etree import _Element

_PLAIN_TAGS = frozenset(
    """a b body br button code div em h2 h3 h4 h5 h6 html i img li ol p path small span strong sub
    sup svg u ul use""".split()
)
_TELLING_ATTRIBUTES = frozenset({"hidden", "itemprop", "lang", "xml:lang"})
_TELLING_ROLES = AUTHOR | CREDIT | DATE | HEADLINE | MODIFIED | PUBLISHED
_MAX_ELEMENTS = 60


def states_nothing(root: _Element) -> bool:
    """Return True only if the full search of a tree with no address would find nothing."""
    for number, element in enumerate(root.iter()):
        if number == _MAX_ELEMENTS or element.tag not in _PLAIN_TAGS:
            return False
        if own_roles(element) & _TELLING_ROLES or _TELLING_ATTRIBUTES.intersection(element.keys()):
            return False
        if "tag" in element.get(b"rel", "").lower():
            return False
    texts = list(root.itertext())
    return not any(
        has_year(text) or may_hold_label(text) for text in (" ".join(texts), "".join(texts))
    )
