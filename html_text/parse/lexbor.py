"""Parsing by the standard, with lexbor, and copying its tree into lxml."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from lxml import etree
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from . import libxml2
from .departures import empty_void_elements
from .effort import MAX_COPIED_ELEMENTS, is_affordable
from .elements import reading_parser, storable, storable_attributes, storable_tag
from .limits import MAX_DEPTH, may_hold_too_much
from .tags import BLOCK_TAGS
from .tokens import (
    FORMATTING_TAGS,
    PLAIN_ATTRIBUTES,
    RAW_TEXT_TAGS,
    SWALLOWING_TAGS,
    UNKNOWN_VOID_TAGS,
    any_of,
    edit_tags,
    starts_like,
    up_to_own_end,
)

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_OTHER_XHTML_TAGS = (BLOCK_TAGS | FORMATTING_TAGS | {"label", "q", "span", "sub", "sup"}) - {
    *SWALLOWING_TAGS,
    *("a", "body", "hr", "html"),
}
#: End tags and escapes make a page a few times longer. Only copies of open tags do more.
_MAX_GROWTH, _ROOM_TO_GROW = 8, 2**14
_XHTML = re.compile(rb"^<\?xml\s|<html\s[^<>]*http://www\.w3\.org/1999/xhtml")


def _self_closed_pattern(unless_ended: frozenset[str], always: frozenset[str]) -> bytes:
    patterns = [
        b"%s%s/>(?!%s)" % (tag.encode(), PLAIN_ATTRIBUTES, up_to_own_end(tag))
        for tag in sorted(unless_ended)
    ]
    patterns = [b"%s(?:%s)" % (starts_like(unless_ended), b"|".join(patterns))]
    if always:  # Most tags are among these, so look for the slash first.
        patterns.append(rb"(?=[^<>]*+(?<=/)>)%s%s/>" % (any_of(always), PLAIN_ATTRIBUTES))
    return b"<(?:%s)" % b"|".join(patterns)


_EMPTY_IN_HTML = _self_closed_pattern(SWALLOWING_TAGS, frozenset())
_EMPTY_IN_XHTML = _self_closed_pattern(SWALLOWING_TAGS | {"a"}, _OTHER_XHTML_TAGS)


def lexbor_tree(markup: bytes, *, shortcut: bool = False) -> etree._Element | None:
    """Return the standard's tree, or None if that is too costly to build or shows nothing.

    :param shortcut: Try `_reparsed` before copying.
    """
    markup = _with_end_tags(markup)
    if not is_affordable(markup):
        return None
    # With scripting on, as in a browser, </noscript> ends all that was opened inside it.
    document = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    if document.root is None or document.body is None or document.body.tag != "body":
        return None  # The standard drops all text from a page of frames.
    written = document.html or ""
    if len(written) > _MAX_GROWTH * len(markup) + _ROOM_TO_GROW:
        return None
    root = _reparsed(written.encode()) if shortcut else None
    del written
    if root is None:
        if (root := _copy(document.root)) is None:
            return None
        for noscript in list(root.iter("noscript")):
            _parse_content(noscript)
    # The standard drops a newline after <pre>. libxml2 does not, so the readers drop one.
    for code in root.iter("pre", "listing", "textarea"):
        if code.text and code.text[0] == "\n":
            code.text = "\n" + storable(code.text)
    return root


def _with_end_tags(markup: bytes) -> bytes:
    """Close ``<script/>`` and the like. The standard ignores the slash, but XHTML means it."""
    closed = markup
    if not _XHTML.search(markup, 0, 2048):
        closed = edit_tags(markup, _EMPTY_IN_HTML, _with_end_tag)
        if closed is markup:
            return markup
    # A page that would show nothing as HTML was written as XHTML, whatever it declares.
    return edit_tags(closed, _EMPTY_IN_XHTML, _with_end_tag)


def _with_end_tag(tag: bytes) -> bytes:
    return b"%s></%s>" % (tag[:-2], re.split(rb"[\s/]", tag[1:])[0])


def _reparsed(written: bytes) -> etree._Element | None:
    """Have libxml2 parse the tree written out, which is quicker than a copy, or return None.

    Each element is written with its end tag. So if libxml2 ends one elsewhere, it reports that.
    """
    if may_hold_too_much(written):
        return None
    parser = libxml2.this_threads(reading_parser)
    root: etree._Element = etree.fromstring(written, parser)
    if parser.error_log or root.getnext() is not None:
        return None
    if any(map(_was_misread, root.iter("plaintext", *RAW_TEXT_TAGS, *UNKNOWN_VOID_TAGS))):
        return None
    empty_void_elements(root, list(root.iter(UNKNOWN_VOID_TAGS)))
    return root


def _was_misread(element: etree._Element) -> bool:
    """``<plaintext>`` has no end tag, and in SVG and MathML no text is raw and no tag void."""
    if element.tag == "plaintext" or (element.tag == "textarea" and "<" in (element.text or "")):
        return True  # lexbor may put formatting elements in a <textarea>.
    if next(element.iterancestors("math", "svg"), None) is None:
        return False
    return element.tag in UNKNOWN_VOID_TAGS or bool(re.search("[<&]", element.text or ""))


def _copy(source: LexborNode) -> etree._Element | None:
    """Copy a tree, less its comments. Return None if it is past a limit."""
    parser = libxml2.this_threads(reading_parser)
    root: etree._Element = parser.makeelement("html", _storable_attributes(source))
    parent = root
    add = etree.SubElement
    node: Any = source.first_child
    previous = None  # The element whose tail the next text is, if any.
    text = ""
    stack: list[tuple[LexborNode | None, etree._Element]] = []
    room = MAX_COPIED_ELEMENTS
    while True:
        tag: str = "" if node is None else node.tag or "-"
        if tag == "-text":
            text += node.text_content
            node = node.next
            continue
        if tag[:1] == "-":  # A comment or the like.
            node = node.next
            continue
        if text:
            try:
                if previous is None:
                    parent.text = text
                else:
                    previous.tail = text
            except ValueError:
                text = storable(text)
                continue
            text = ""
        if node is None:
            if not stack:
                return root
            previous = parent
            node, parent = stack.pop()
            continue
        attributes = node.attributes
        if None in attributes.values() or tag == "svg":
            attributes = {name.lower(): value or "" for name, value in attributes.items()}
        try:
            previous = add(parent, tag.lower(), attributes)
        except ValueError:
            previous = add(parent, storable_tag(tag.lower()), _storable_attributes(node))
        room -= 1
        if not room or len(stack) > MAX_DEPTH:
            return None
        child = node.first_child
        if child is None and tag == "template":  # Its content is kept apart from the tree.
            child = next((content.first_child for content in node.template_fragments()), None)
        node = node.next
        if child is not None:
            stack.append((node, parent))
            node, parent, previous = child, previous, None


def _storable_attributes(node: LexborNode) -> dict[str, str]:
    return storable_attributes({name: value or "" for name, value in node.attributes.items()})


def _parse_content(noscript: etree._Element) -> None:
    """Turn the text of a ``<noscript>`` into elements: it may hold an image, or the whole page."""
    content = noscript.text
    if content and not len(noscript) and ("<" in content or "&" in content):
        noscript.text = None
        noscript.append(libxml2.build(b"<body><noscript>" + content.encode(), reading_parser).root)
        etree.strip_tags(noscript, "html", "body", "noscript")
        empty_void_elements(noscript, list(noscript.iter(*UNKNOWN_VOID_TAGS)))
