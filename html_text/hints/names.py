"""What an element's tag, class, id and ARIA role say that it is for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..parse.tags import HEADING_TAGS
from .platforms import ATTRIBUTE_ROLES, CLASS_ROLES
from .roles.vocabulary import PHRASES, ROLE_NAMES, roles_of_word

if TYPE_CHECKING:
    from lxml.etree import _Element

_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
#: What tells nothing of an element's purpose.
_INCIDENTAL = re.compile(
    r"""
    (?<![^\s_-]) (?:and|has|no|with|without) [-_] \S*  # its neighbour: "page-with-sidebar"
    | (?<!\S) (?:tag|category) - \S*               # its topic: "tag-cookies"
    | (?<!\S) [^\s:\[]*+ [:\[] \S*                 # a conditional style: "print:hidden"
    | (?<![^\W_]) [a-zA-Z]*+ \d++ [a-z] [^\W_]*    # a hash: "4ad9f"
    """,
    re.VERBOSE,
)
#: The id of one of these is often made from its title, as in "cookies" or "related-work".
_TITLED_TAGS = HEADING_TAGS | {"dt", "section"}
_MAX_LENGTH = 200
MARKING_ATTRIBUTES = frozenset(key.partition("=")[0] for key in ATTRIBUTE_ROLES)


@dataclass(slots=True, eq=False)
class Name:
    tag: str
    roles: int
    #: The tag and the words. Elements from one template share it, whatever numbers they carry.
    key: str
    words: tuple[str, ...]
    #: A word for each of its roles, so that rare words can borrow from common ones.
    role_words: tuple[str, ...]


def name_of(element: _Element) -> Name:
    get = element.get  # lxml reads bytes faster than it does names that it has to encode.
    return read_name(
        str(element.tag),
        get(b"class", "")[:_MAX_LENGTH],
        get(b"id", "")[:_MAX_LENGTH],
        get(b"role", "")[:_MAX_LENGTH],
    )


@lru_cache(maxsize=16_384)
def read_name(tag: str, classes: str = "", identifier: str = "", aria_role: str = "") -> Name:
    words = [f"<{tag}"]
    roles = roles_of_word(words[0])
    for meaning in map(_meaning, classes.split()):
        words += meaning.words
        roles |= meaning.roles
    if aria_role:
        words.append(f"@{aria_role}")
        roles |= roles_of_word(words[-1])
    for meaning in map(_meaning, identifier.split()):
        words += meaning.words
        roles |= 0 if tag in _TITLED_TAGS else meaning.roles
    distinct = tuple(dict.fromkeys(words))
    return Name(tag, roles, " ".join(distinct), distinct, _role_words(roles))


@lru_cache(maxsize=16_384)
def roles_of_names(names: str) -> int:
    """Return the roles of an attribute's value, for a caller that needs no more of a `Name`."""
    roles = 0
    for name in names.split():
        roles |= _meaning(name).roles
    return roles


def platform_roles(classes: str) -> int:
    """Return the roles that platforms give to whole classes. This is quick enough for the walk."""
    roles = 0
    for name in classes.split():
        roles |= CLASS_ROLES.get(name, 0)
    return roles


def marked_roles(element: _Element) -> int:
    """Return the roles that platforms give to an element's classes and attributes."""
    roles = 0
    for name, value in element.items():
        if name == "class":
            roles |= platform_roles(value)
        elif name in MARKING_ATTRIBUTES:
            roles |= ATTRIBUTE_ROLES.get(name, 0) | ATTRIBUTE_ROLES.get(f"{name}={value}", 0)
    return roles


class _Meaning(NamedTuple):
    words: list[str]
    roles: int


# Sites combine their classes in endless ways, but share most of the classes themselves.
@lru_cache(maxsize=16_384)
def _meaning(name: str) -> _Meaning:
    words = " ".join(_WORD.findall(_INCIDENTAL.sub("", name))).lower().split()
    roles = CLASS_ROLES.get(name, 0)
    for word in words:
        roles |= roles_of_word(word)
    for pair in pairwise(words):
        roles |= PHRASES.get(pair, 0)
    return _Meaning(words, roles)


@lru_cache(maxsize=1_024)
def _role_words(roles: int) -> tuple[str, ...]:
    return tuple(f"%{name}" for role, name in ROLE_NAMES.items() if roles & role)
