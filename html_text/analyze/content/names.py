"""What an element's tag, class, id and ARIA role say that it is for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING

from ...parse.tags import HEADING_TAGS

if TYPE_CHECKING:
    from lxml.etree import _Element

# An element's roles are a sum of these. Plain integers, since enum.Flag is ten times slower.
(
    ADVERT,
    ASIDE,
    BYLINE,
    CAPTION,
    COMMENTS,
    CONSENT,
    CONTROL,
    DETAILS,
    FOOTER,
    FOOTNOTES,
    HIDDEN,
    LANDMARK,
    MENU,
    NOTE,
    OVERLAY,
    POST,
    PRODUCT,
    RELATED,
    REVIEWS,
    SHARING,
    SIGN_UP,
    STORY,
    TEASER,
    THREAD,
) = (1 << bit for bit in range(24))

#: The roles of what is around the content, as a rule.
BOILERPLATE = (
    ADVERT | ASIDE | COMMENTS | CONSENT | CONTROL | FOOTER | LANDMARK | MENU | OVERLAY | RELATED
) | (SHARING | SIGN_UP)

#: The words for each role. A tag starts with "<", and an ARIA role with "@".
_VOCABULARY = {
    ADVERT: r"ads?|advert.*|ad(?:slot|unit|box)|sponsor.*|promo|promotion|werbung|anzeige",
    ASIDE: r"<aside|@complementary|aside|sidebar.*|rail",
    BYLINE: r"author.*|byline|bio|meta|date|dateline|timestamp|tags|signature|username",
    CAPTION: r"<figcaption|.*caption|credits?",
    COMMENTS: r"comments?(?:list|form|body|area)?|disqus|respond|kommentare?|com+enta(?:rio|ire)s?",
    CONSENT: r"cookie.*|.*consent|gdpr|onetrust|didomi|cybot",
    CONTROL: r"<select|<option|<button|<textarea|@search|filters?|facets?|sort|toolbar",
    DETAILS: r"<dl|<details|desc|description|specs?|specifications?|features|attributes",
    FOOTER: r"<footer|@contentinfo|footer|copyright|colophon",
    FOOTNOTES: r"@doc-(?:foot|end)notes?|(?:foot|end)notes?",
    HIDDEN: r"hidden|hide|invisible|sr",
    LANDMARK: r"<nav|@navigation|@menu(?:bar)?|@contentinfo",
    MENU: r"<nav|@navigation|nav(?:bar|igation|box)?|.*menu|breadcrumbs?|pagination|pager|toc",
    NOTE: r"@note|note|admonition|tip|warning|caution",
    OVERLAY: r"<dialog|@(?:alert)?dialog|modal|dialog|popup|popover|drawer|tooltip|flyout",
    POST: r"<article|post(?:bit|ing)?|message|msg|reply|answer|question|comment|comtr",
    PRODUCT: r"produ[ck]to?|produit|pdp|price|preis|prix|precio",
    RELATED: r"related.*|recommend.*|similar|popular|trending|upsells?|outbrain|taboola|recirc.*",
    REVIEWS: r"reviews?|ratings?|testimonials?",
    SHARING: r"share(?:daddy|bar|this)?|sharing|social.*|follow",
    SIGN_UP: r"newsletter|subscribe|subscription|signup|login|optin|paywall|donate",
    STORY: r"<article|<main|@main|article|entry|story|prose|markdown|richtext|wysiwyg|rte",
    TEASER: r"teaser|excerpt|cards?|tile",
    THREAD: r"forums?|thread|(?:view)?topic|discussion|question",
}
_ANY_ROLE = re.compile("|".join(_VOCABULARY.values()))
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
    words = [f"<{tag}", *_words(classes)]
    if aria_role:
        words.append(f"@{aria_role}")
    id_words = _words(identifier)
    roles = reduce(or_, map(_roles_of, words if tag in _TITLED_TAGS else words + id_words))
    distinct = tuple(dict.fromkeys(words + id_words))
    return Name(tag, roles, " ".join(distinct), distinct, _role_words(roles))


def _words(text: str) -> list[str]:
    return " ".join(_WORD.findall(_INCIDENTAL.sub("", text))).lower().split()


@lru_cache(maxsize=16_384)
def _roles_of(word: str) -> int:
    if not _ANY_ROLE.fullmatch(word):
        return 0
    return sum(role for role, words in _VOCABULARY.items() if re.fullmatch(words, word))


@lru_cache(maxsize=1_024)
def _role_words(roles: int) -> tuple[str, ...]:
    return tuple(f"%{role}" for role in _VOCABULARY if roles & role)
