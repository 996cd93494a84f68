"""Footnotes: their marks, their bodies, and the links that lead back from them."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..hints.names import marked_roles
from ..hints.roles.code import INLINE_NOTE, NOTE_LABEL
from ..model.containers import Note
from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.page import Page
    from .survey import Survey

_NOTE_NAME = re.compile(
    r"(?:foot|end|cite[-_])note|noteref|(?<![a-z])(?:fn|ftnt?|edn|note)[-_:\d]", re.I
)
MARK = re.compile(r"[\[(]?\s*([^\W_]{1,4}|[*†‡§]{1,3}|(?:note|nb|n) ?\d{1,3})\s*[\])]?\.?")
_BACK_LINK = re.compile(r"back-?(?:link|ref)|reversefootnote|footnote-(?:back|return|label)", re.I)
# What else says that a list is one of notes: the names of its items, its own name, or its heading.
_ITEM_NAME = re.compile(r"_?(?:f|n|r|aff|ref\w*|cit\w*|bib\w*|source|src)[-_:.]?\d+", re.I)
_LIST_NAME = re.compile(
    r"notes?\b|notas|noten|refer[eê]n|référen|citation|bibliogra|sources|quellen|anmerkung"
    r"|примечан|[注註]|参考",
    re.I,
)
_WAY_BACK = re.compile(r"ref|anchor|back|return|cite|src", re.I)
_LABEL_CLASS = re.compile(r"label|num|mark|index|count", re.I)
_SIGNS = "[]().:^ "
#: How many elements at the start of a note we look at for its label and its back-links.
_PEEK = 200


def cited_note(link: _Element, href: str, text: str, survey: Survey) -> Note | None:
    """Return the footnote that a link is the mark of, if any, and tell the survey where it is."""
    fragment = href.partition("#")[2]
    if not fragment or len(text) > 12 or not (mark := MARK.fullmatch(text)):
        return None
    parent = link.getparent()
    raised = (parent is not None and parent.tag == "sup") or link.find("sup") is not None
    named = _NOTE_NAME.search(
        f"{link.get('role')} {link.get('epub:type')} {link.get('class')} {fragment}"
    )
    if not (raised or named) or _BACK_LINK.search(f"{link.get('role')} {link.get('class')}"):
        return None
    target = survey.targets.get(fragment)
    if target is None:
        target = survey.targets.get(unquote(fragment))
    body = None if target is None else _note_body(target, bool(named))
    if body is None or survey.reason_against(body) or body in islice(link.iterancestors(), 8):
        return None
    if not (named or isinstance(survey.overrides.get(body), Note) or _is_note(body, link)):
        return None  # Such as a link to a step of a recipe.
    return note_in(body, mark[1], survey)


def note_in(body: _Element, mark: str, survey: Survey) -> Note:
    """Tell the survey that an element is the body of the note that has a `mark`."""
    note = survey.overrides.get(body)
    if not isinstance(note, Note):
        note = survey.overrides[body] = Note(_unused_label(mark, survey))
        survey.notes[note.label] = body
        for marker in labels_and_back_links(body, mark):
            survey.overrides.setdefault(marker, "marker")
    return note


def _is_note(item: _Element, link: _Element) -> bool:
    """Tell whether more than a raised link speaks for an element being a note."""
    raised = link.getparent()
    if _ITEM_NAME.fullmatch(item.get("id", "")) or marked_roles(item) & INLINE_NOTE:
        return True
    ids = {f"#{e.get('id') or e.get('name')}" for e in (link, raised) if e is not None}
    if any(inner.get("href") in ids for inner in islice(item.iter("*"), _PEEK)):
        return True
    for element in (raised, item, *islice(item.iterancestors(), 2)):
        if element is None or element.tag == "body":
            break
        if _LIST_NAME.search(" ".join(element.get(name, "") for name in ("class", "id", "role"))):
            return True
    listed = item.getparent()
    before = None if listed is None else listed.getprevious()
    if before is None:
        return False
    return before.tag == "hr" or (
        len(title := peek(before)) < 30 and bool(_LIST_NAME.search(title))
    )


def has_passed_note(page: Page, survey: Survey) -> bool:
    """Tell whether the walk read a footnote as ordinary text, before it came to the mark."""
    if not survey.notes:
        return False
    opened = {path[0] for path in page.paths.values() if path}
    missed = [body for body in survey.notes.values() if survey.overrides[body] not in opened]
    return any(body not in page.removed and body in page.regions for body in missed)


def _note_body(target: _Element, named: bool) -> _Element | None:
    if target.tag == "li" or (named and target.tag in ("aside", "div", "p", "dd")):
        # Some pages lead every mark to the whole list of notes.
        return None if target.get("id", "").lower().endswith("notes") else target
    if marked_roles(target) & INLINE_NOTE and target.tag in ("aside", "small", "span"):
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


def _unused_label(mark: str, survey: Survey) -> str:
    number = len(survey.notes)
    label = "".join(filter(str.isalnum, mark)).casefold() if mark else str(number + 1)
    while not label or label in survey.notes:
        number += 1
        label = f"n{number}"
    return label


def labels_and_back_links(body: _Element, mark: str) -> list[_Element]:
    found = []
    at_start = not (body.text or "").strip()
    for element in islice(body.iterdescendants("*"), _PEEK):
        if element.tag in ("a", "span", "sup"):
            text = peek(element)
            if _is_back_link(element, text) or (at_start and _is_label(element, text, mark)):
                found.append(element)
                at_start = at_start and not (element.tail or "").strip(_SIGNS + "\n")
                continue
        if at_start and not any(outer in found for outer in islice(element.iterancestors(), 4)):
            own = (element.text or "") + ("" if len(element) else element.tail or "")
            at_start = not own.strip()
    return found


def _is_label(element: _Element, text: str, mark: str) -> bool:
    """Tell a note's own number, which is set apart, from a first word that is the same."""
    if marked_roles(element) & NOTE_LABEL:
        return len(text) <= 20 and (text.endswith(":") or bool(MARK.fullmatch(text)))
    if not mark or text.strip(_SIGNS) != mark:
        return False
    if element.tag == "a":
        return "#" in element.get("href", "#")
    return (
        element.tag == "sup" or text != mark or bool(_LABEL_CLASS.search(element.get("class", "")))
    )


def _is_back_link(element: _Element, text: str) -> bool:
    is_named = _BACK_LINK.search(f"{element.get('role')} {element.get('class')}")
    if not (is_named or element.tag == "a"):
        return False
    hrefs = [inner.get("href", "") for inner in islice(element.iter(), 8) if inner.tag == "a"]
    if not all("#" in href for href in hrefs):
        return False
    is_sign = not any(map(str.isalpha, text))
    if is_named:  # MediaWiki has "^ a b c", and other sites "Back to the text".
        return is_sign or (bool(hrefs) and sum(len(word) > 2 for word in text.split()) <= 4)
    page, _, fragment = hrefs[0].partition("#")
    if not text or not is_sign or any(map(str.isdigit, text[:1])):
        return False
    return not page or bool(_WAY_BACK.search(fragment))


def wording(text: str) -> str:
    """Return what is the same in two copies of a note, of which only one may have a number."""
    return "".join(filter(str.isalnum, text)).lstrip("0123456789")


def wanted_ancestry(body: _Element, survey: Survey) -> list[_Element]:
    """Return a note and what is around it, or nothing if the caller did not ask for it."""
    ancestry = []
    for element in (body, *islice(body.iterancestors(), _PEEK)):
        if survey.reason_against(element):
            break
        ancestry.append(element)
        if element in survey.visibility.revealed:  # As the roots are.
            return ancestry
    return []
