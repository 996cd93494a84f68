"""Signs that libxml2's tree would not read as the standard's does.

A page that shows one is parsed again, at three times the cost. So signs that hardly ever change
what a page says, such as a stray ``</div>`` or ``</span>``, are passed over.
"""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from lxml import etree

from .elements import storable_attributes
from .limits import SHALLOW
from .mend import FULL_LOG, has_code_after_slash, stray_end_tags
from .tags import BLOCK_TAGS, HEADING_TAGS
from .tokens import FORMATTING_TAGS, SWALLOWING_TAGS, TABLE_PART_TAGS, UNKNOWN_VOID_TAGS, any_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from .libxml2 import Parsed

#: libxml2 ends these at start tags that the standard puts inside them, or fails to imply their
#: start. Either way, it reports their end tag as stray.
_ENDED_EARLY = (HEADING_TAGS | SWALLOWING_TAGS) - {"script", "style"} | frozenset(
    "address dd dir dl dt legend listing menu ol pre td th tr ul".split()
)
#: The start of a block may end these.
_ENDED_BY_BLOCKS = HEADING_TAGS | {"dd", "dt", "li", "option", "p", "td", "th"}
#: Counting the end tags of links takes a tenth of a parse, and on a larger page with no errors
#: it finds something once in 150 pages: a link that a browser would draw longer.
_SHORT_PAGE = 2**15
#: In less markup, looking at every element is quicker than telling lxml which ones to find.
_SNIPPET = 2**10
_BLOCK_TAG = rb"</?%s(?=[\s>])" % any_of(BLOCK_TAGS)
_P_END_BEFORE_INLINE = rb"</[pP]>(?!(?:\s++|<!--[^>]*+>)*+(?i:%s|\Z))" % _BLOCK_TAG
_SINCE_LAST_BLOCK_TAG = rb"(?is).*(?P<tag>%s)[^>]*+>\s*+(?P<inline>.)?" % _BLOCK_TAG
_LOOK_BACK = 4096

_HEAD_TAGS = frozenset("base link meta noscript script style template title".split())
_IN_TABLE = TABLE_PART_TAGS | {"col", "input", "script", "style", "template"}
_HIDES_OPEN_ITEM = BLOCK_TAGS - {"address", "div", "p"}


def departs(parsed: Parsed, markup: bytes) -> bool:
    """Tell whether the page needs the standard's parser. If not, its void tags are now empty."""
    root, errors = parsed
    strays = stray_end_tags(errors) if errors else []
    if errors and _errors_matter(parsed, strays, markup):
        return True
    links, voids = 0, []
    for element in root.iter(_WATCHED if len(markup) > _SNIPPET else None):
        tag = element.tag
        if tag == "a":
            links += 1
            if len(element) and next(element.iterdescendants("a"), None) is not None:
                return True
        elif tag in _SIGNS:
            if _SIGNS[tag](element):
                return True
        elif tag in UNKNOWN_VOID_TAGS:
            if len(element) and _void_holds_block(element):
                return True
            voids.append(element)
    worth_counting = links and (errors or len(markup) < _SHORT_PAGE)
    if worth_counting and _is_link_left_open(markup, links + strays.count("a")):
        return True
    if voids:
        empty_void_elements(root, voids)
    return False


def may_round_trip(parsed: Parsed) -> bool:
    """Tell whether libxml2 might read the standard's tree rightly once that is written out."""
    return _ENDED_EARLY.isdisjoint(stray_end_tags(parsed.errors))


def _errors_matter(parsed: Parsed, strays: list[str], markup: bytes) -> bool:
    root, errors = parsed
    formatting = FORMATTING_TAGS.intersection(strays) - {"a"}
    return (
        len(errors) >= FULL_LOG
        or any("mismatch" in error.message for error in errors)
        or not _ENDED_EARLY.isdisjoint(strays)
        or "br" in strays
        # The standard gives the root the attributes of a late <html>, such as its language.
        or (not root.keys() and any("misplaced <html>" in error.message for error in errors))
        or (("script" in strays or "style" in strays) and has_code_after_slash(markup))
        or ("p" in strays and _p_end_breaks_a_line(markup))
        or (bool(formatting) and any(map(_may_have_ended_early, root.iter(formatting))))
    )


def _may_have_ended_early(formatting: etree._Element) -> bool:
    """Tell whether a paragraph starts or ends right where a ``<b>`` or the like ends."""
    if formatting.tail:
        return False
    after = formatting.getnext()
    boundary = formatting.getparent() if after is None else after
    return boundary is not None and boundary.tag in ("center", "p")


def _void_holds_block(void: etree._Element) -> bool:
    """A void tag that libxml2 has left open keeps a block from ending the element around it."""
    if BLOCK_TAGS.isdisjoint(child.tag for child in void):
        return False
    around = (outer.tag for outer in void.iterancestors() if outer.tag not in UNKNOWN_VOID_TAGS)
    return next(around, None) in _ENDED_BY_BLOCKS


def empty_void_elements(root: etree._Element, voids: list[etree._Element]) -> None:
    """Move what libxml2 has put inside ``<wbr>`` and its like to where it belongs."""
    # Moving nested content takes quadratic time, and stripping the tags around it does not.
    for void in voids:
        if len(void) or void.text:
            void.addprevious(void.makeelement(void.tag, storable_attributes(dict(void.items()))))
            void.tag = "-"
    etree.strip_tags(root, "-")


def _is_link_left_open(markup: bytes, end_tags_needed: int) -> bool:
    """The standard carries an open link into the next blocks, and libxml2 ends it in silence."""
    missing = end_tags_needed - markup.count(b"</a>")
    return missing > 0 and missing > len(re.findall(rb"</(?:A>|[aA]\s)", markup))


def _p_end_breaks_a_line(markup: bytes) -> bool:
    """Tell whether a stray ``</p>``, which the standard makes a paragraph of, is within a line."""
    start = 0
    for end_tag in re.finditer(_P_END_BEFORE_INLINE, markup):
        before = markup[max(start, end_tag.start() - _LOOK_BACK) : end_tag.start()]
        since = re.match(_SINCE_LAST_BLOCK_TAG, before)
        if not since or (since["inline"] and since["tag"].lower() != b"<p"):
            return True
        start = end_tag.start()
    return False


def _paragraph_holds_block(paragraph: etree._Element) -> bool:
    """A block ends a paragraph. That matters if the paragraph, or a tag in it, could hide it."""
    if not len(paragraph):
        return False
    could_hide = bool(paragraph.keys())
    for inner in paragraph.iterdescendants():
        if inner.tag in BLOCK_TAGS:
            return could_hide
        if len(inner) and not could_hide:
            could_hide = inner.get("hidden") is not None or inner.get("style") is not None
    return False


def _last_item_holds_item(items: etree._Element) -> bool:
    """An item that was left open holds all the later ones, so the search follows last children."""
    element, inside_item = items, False
    while len(element):
        element = element[-1]
        if (tag := element.tag) == "li":
            if inside_item:
                return True
            inside_item = True
        elif tag in _HIDES_OPEN_ITEM:
            break
    return False


def _is_in_open_term(element: etree._Element) -> bool:
    near = islice(element.iterancestors(), SHALLOW)
    around = (outer.tag for outer in near if outer.tag in _HIDES_OPEN_ITEM)
    return next(around, None) in ("dd", "dt")


def _styled_svg_holds_block(svg: etree._Element) -> bool:
    """A block ends an ``<svg>``. Pages start with hidden ones, which hold their icons."""
    if svg.get("style") is None and svg.get("hidden") is None:
        return False
    return any(child.tag in BLOCK_TAGS for child in svg)


def _holds_stray_content(part: etree._Element) -> bool:
    """Tell whether a table, a group of rows or a row holds what the standard puts elsewhere."""
    if (text := part.text) and not text.isspace():
        return True
    is_row = part.tag == "tr"
    for child in part:
        if (tag := child.tag) not in _IN_TABLE or (tag in ("td", "th") and not is_row):
            return True
        if (text := child.tail) and not text.isspace():
            return True
    return False


def _is_inside(tags: frozenset[str]) -> Callable[[etree._Element], bool]:
    return lambda element: (parent := element.getparent()) is not None and parent.tag in tags


#: For each tag, the test of whether libxml2 has nested it otherwise than the standard, in silence.
_SIGNS: dict[object, Callable[[etree._Element], bool]] = {
    "head": lambda head: len(head) > 0 and head[-1].tag not in _HEAD_TAGS,
    "p": _paragraph_holds_block,
    "svg": _styled_svg_holds_block,
    **dict.fromkeys(("ol", "ul"), _last_item_holds_item),
    **dict.fromkeys(("dd", "dt"), _is_in_open_term),
    **dict.fromkeys(("table", "tbody", "tr"), _holds_stray_content),
    **dict.fromkeys(HEADING_TAGS, _is_inside(HEADING_TAGS)),
    **dict.fromkeys(("rp", "rt"), _is_inside(frozenset({"rb", "rp", "rt"}))),
}
_WATCHED = ("a", *map(str, _SIGNS), *UNKNOWN_VOID_TAGS)
