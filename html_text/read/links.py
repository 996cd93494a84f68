"""Links within the page that are not ordinary links: footnote marks and permalinks."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..parse.characters import without_controls
from .model import Note, NoteMark

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .page import Page

_NOTE_NAME = re.compile(
    r"(?:foot|end|cite[-_])note|noteref|(?<![a-z])(?:fn|ftnt?|edn|note)[-_:\d]", re.I
)
_MARK = re.compile(r"[\[(]?\s*([^\W_]{1,4}|[*†‡§]{1,3}|(?:note|nb|n) ?\d{1,3})\s*[\])]?\.?")
_BACK_LINK = re.compile(r"back-?(?:link|ref)|reversefootnote|footnote-(?:back|return|label)", re.I)
_PERMALINK_CLASS = re.compile(r"headerlink|permalink|hash-link|anchor")
_PERMALINK_TEXT = re.compile(r"(?:perma(?:nent )?|direct )?link\b.*|anchor|section titled .*", re.I)
_PERMALINK_SIGNS = frozenset({"¶", "§", "#", "🔗"})
_PEEK = 12


def short_text(element: _Element) -> str:
    """Return the start of an element's text, in a time that does not grow with its size."""
    if not len(element):
        return (element.text or "").strip()
    return "".join(islice(element.itertext(), _PEEK)).strip()


def is_permalink(link: _Element, text: str, heading: _Element | None) -> bool:
    """Tell whether a link with a fragment is the sign by which a section links to itself."""
    if heading is None and text not in _PERMALINK_SIGNS:
        return False
    classed = bool(_PERMALINK_CLASS.search(link.get("class", "").lower()))
    if heading is None:
        return classed
    if not any(map(str.isalnum, text)):
        return 0 < len(text) <= 2 or classed
    beside_title = (heading.text or "").strip() or (link.tail or "").strip()
    return classed and bool(beside_title and _PERMALINK_TEXT.fullmatch(text))


def drop_edit_links(heading: _Element, page: Page) -> None:
    """Leave out the ``[edit]`` that MediaWiki puts in a heading or after it."""
    nearby = heading[:] if len(heading) else []
    if (after := heading.getnext()) is not None and after.tag == "span":
        nearby.append(after)
    for element in nearby:
        if "mw-editsection" in (element.get(b"class") or ""):
            page.drop([element])


def links_to_itself(href: str, link: _Element, heading: _Element) -> bool:
    """Tell whether a link around a heading's words leads only to that heading or the contents."""
    if href[0] != "#":
        return False
    parent = heading.getparent()
    ids = (heading.get("id"), link.get("id"), None if parent is None else parent.get("id"))
    return href[1:] in ids or "toc-backref" in link.get("class", "")


def note_mark(link: _Element, href: str, text: str, page: Page) -> NoteMark | None:
    """Return the mark that a link is, if it leads to a footnote, and note where that is."""
    fragment = href.partition("#")[2]
    if not fragment or len(text) > 12 or not (mark := _MARK.fullmatch(text)):
        return None
    parent = link.getparent()
    raised = (parent is not None and parent.tag == "sup") or link.find("sup") is not None
    named = _NOTE_NAME.search(f"{link.get('role')} {link.get('class')} {fragment}")
    if not (raised or named) or _BACK_LINK.search(f"{link.get('role')} {link.get('class')}"):
        return None
    target = page.targets.get(fragment)
    if target is None:
        target = page.targets.get(unquote(fragment))
    body = None if target is None else _note_body(target, bool(named))
    if body is None or page.is_dropped(body) or body in islice(link.iterancestors(), 8):
        return None
    note = page.overrides.get(body)
    if not isinstance(note, Note):
        note = page.overrides[body] = Note(_unused_label(mark[1], page))
        page.drop(_labels_and_back_links(body, mark[1]))
    return NoteMark(note, " ".join(without_controls(text).split()))


def _note_body(target: _Element, named: bool) -> _Element | None:
    if target.tag == "li" or (named and target.tag in ("aside", "div", "p", "dd")):
        return target
    # Word, Google Docs and Substack link to an anchor at the start of the note.
    for _ in range(3):
        parent = target.getparent()
        if not named or parent is None or target.getprevious() is not None:
            break
        if (parent.text or "").strip():
            break
        if parent.tag in ("li", "p", "div"):
            return parent
        target = parent
    return None


def _unused_label(mark: str, page: Page) -> str:
    label = "".join(filter(str.isalnum, mark)).casefold()
    number = len(page.note_labels)
    while not label or label in page.note_labels:
        number += 1
        label = f"n{number}"
    page.note_labels.add(label)
    return label


def _labels_and_back_links(body: _Element, mark: str) -> list[_Element]:
    found = []
    at_start = not (body.text or "").strip()
    for element in islice(body.iterdescendants("a", "span", "sup"), 200):
        text = short_text(element)
        repeats_mark = text.strip("[]().^ ") == mark
        leads_back = element.tag == "a" and "#" in element.get("href", "")
        if (
            _BACK_LINK.search(f"{element.get('role')} {element.get('class')}")
            or (leads_back and (repeats_mark or (text and not any(map(str.isalnum, text)))))
            or (at_start and repeats_mark)
        ):
            found.append(element)
        at_start = at_start and not text
    return found
