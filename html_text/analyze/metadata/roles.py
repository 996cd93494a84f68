"""What an element's tag and attributes say that its text is."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from ...hints.hidden import is_hidden
from ...parse.tags import HEADING_TAGS, NOT_RENDERED

if TYPE_CHECKING:
    from lxml.etree import _Element

# Plain bits rather than an enum.Flag, whose operators would take most of a walk's time.
AUTHOR: Final = 1
NAME: Final = 2
DATE: Final = 4
PUBLISHED: Final = 8
MODIFIED: Final = 16
#: The strip of facts about a post: its author, date, category and so on.
BYLINE: Final = 32
LINK: Final = 64
HEADING: Final = 128
#: About something other than the page's own text: menus, comments, captions and so on.
ASIDE: Final = 256
HEADLINE: Final = 512
#: Beside an author's name, and easily taken for it.
BIO: Final = 1024
#: In a side column, which holds lists of other posts more often than this one's byline.
SIDE: Final = 2048
#: Starts with the author's name, if it has one, though no part of it is marked as that.
CREDIT: Final = 4096
#: The foot of the site or of the post, and the masthead of either.
FOOTER: Final = 8192
HEADER: Final = 16384

_BY_TAG: Final = {
    "a": LINK,
    "address": BYLINE,
    "aside": SIDE,
    "footer": FOOTER,
    "header": HEADER,
    "time": DATE,
    **dict.fromkeys(HEADING_TAGS, HEADING),
    **dict.fromkeys(
        NOT_RENDERED
        | {"rt", "select", "svg", "textarea", "blockquote", "code", "dialog", "figcaption", "nav"},
        ASIDE,
    ),
    "pre": ASIDE,
}
_BY_WORD: Final = {
    AUTHOR: r"""(?:co)?authors?(?:name|box|info|link)? | postauthor | autor(?:e|en|in|es)?
        | auteurs? | (?:big)?username | (?:posted|written)\ ?by | writer | creator | contributors?
        | redakteur | verfasser | vcard | poster\ name | post\ user | user\ name""",
    NAME: r"\w*name | fn | nombre",
    DATE: r"""(?:post|pub|publish|entry|article|news)?date(?:line|time|stamp)? | \w*datum | time
        | timestamp | fecha | posted | created | submitted""",
    PUBLISHED: r"publish(?:ed|date)? | pubdate | publication | posted\ on | created",
    MODIFIED: r"updated? | modified | lastmod | edited",
    BYLINE: r"by\ ?lines? | (?:post|entry)?meta(?:data)? | submitted | attribution | dateline",
    CREDIT: r"by\ ?lines?",
    BIO: r"bio | job | role | position | desc(?:ription)? | social | rank | reviewer | avatar",
    ASIDE: r"""related(?:posts)? | recommended | recommendations | popular | trending | recent
        | latest | breadcrumbs? | navbar | navigation | menu | pagination | ^review$ | replies
        | (?:customer|user)\ review | (?:wp|image|photo)\ caption
        | testimonials? | cookies? | consent | copyright | (?:site|page)\ footer
        | colophon | toc | more\ (?:posts|stories|articles) | reviews
        | (?:next|prev|previous)\ (?:post|article) | (?:photo|image|img)\ credits?
        | comments?(?:list)? | kommentare? | commentaires? | comentarios? | respond | disqus""",
    SIDE: r"sidebar | widget\ area",
}
_WORD_ROLES = [(role, re.compile(rf"(?x)\b(?:{words})\b")) for role, words in _BY_WORD.items()]
_ANY_WORD = re.compile(rf"(?x)\b(?:{'|'.join(_BY_WORD.values())})\b")
# Classes that tell of an element's layout or a post's topics, and not of what the element is.
_NOT_A_NAME = re.compile(r"^(?:tag|category|group) |\b(?:has|with|no|is) |\[")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[-_\d]+")
_PROFILE = re.compile(r"/(?i:(?:authors?|autor(?:e|en|in|es)?|auteurs?|writers?)/[^/?#]|\?author=)")
_NAMING_ATTRIBUTES = frozenset({"class", "data-testid", "id", "itemprop", "property", "rel"})
_MAX_NAME_LENGTH = 300


def roles_of(element: _Element) -> int:
    tag = element.tag
    roles = _BY_TAG.get(tag, 0) if isinstance(tag, str) else ASIDE
    if roles & ASIDE:
        return roles
    for key, value in element.items():
        if key in _NAMING_ATTRIBUTES:
            roles |= _roles_named(value[:_MAX_NAME_LENGTH])
        elif key == "href":
            if _PROFILE.search(value):
                roles |= AUTHOR | NAME
            elif "#" in value:
                roles &= ~LINK  # A permalink to a part of this page.
        elif key in ("hidden", "style") and is_hidden(element):
            roles |= ASIDE
    return roles


@lru_cache(maxsize=8192)
def _roles_named(names: str) -> int:
    roles = 0
    for name in names.split():
        roles |= _roles_in(name)
    return roles


# Sites combine their classes in endless ways, but share most of the classes themselves.
@lru_cache(maxsize=8192)
def _roles_in(name: str) -> int:
    text = _WORD_BREAK.sub(" ", name).lower()
    if not _ANY_WORD.search(text) or _NOT_A_NAME.search(text):
        return 0
    return sum(role for role, pattern in _WORD_ROLES if pattern.search(text))
