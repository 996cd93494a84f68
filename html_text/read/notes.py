"""Footnotes: their marks, their bodies, and the links that lead back from them."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..model.containers import Note
from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.page import Page
    from .builder import Builder, Close
    from .survey import Survey

_NOTE_NAME = re.compile(
    r"(?:foot|end|cite[-_])note|noteref|(?<![a-z])(?:fn|ftnt?|edn|note)[-_:\d]", re.I
)
_MARK = re.compile(r"[\[(]?\s*([^\W_]{1,4}|[*†‡§]{1,3}|(?:note|nb|n) ?\d{1,3})\s*[\])]?\.?")
_BACK_LINK = re.compile(r"back-?(?:link|ref)|reversefootnote|footnote-(?:back|return|label)", re.I)


def cited_note(link: _Element, href: str, text: str, survey: Survey) -> Note | None:
    """Return the footnote that a link is the mark of, if any, and tell the survey where it is."""
    fragment = href.partition("#")[2]
    if not fragment or len(text) > 12 or not (mark := _MARK.fullmatch(text)):
        return None
    parent = link.getparent()
    raised = (parent is not None and parent.tag == "sup") or link.find("sup") is not None
    named = _NOTE_NAME.search(f"{link.get('role')} {link.get('class')} {fragment}")
    if not (raised or named) or _BACK_LINK.search(f"{link.get('role')} {link.get('class')}"):
        return None
    target = survey.targets.get(fragment)
    if target is None:
        target = survey.targets.get(unquote(fragment))
    body = None if target is None else _note_body(target, bool(named))
    if body is None or survey.reason_against(body) or body in islice(link.iterancestors(), 8):
        return None
    note = survey.overrides.get(body)
    if not isinstance(note, Note):
        note = survey.overrides[body] = Note(_unused_label(mark[1], survey))
        survey.notes[note.label] = body
        survey.leave_out(_labels_and_back_links(body, mark[1]), "marker")
    return note


def has_passed_note(page: Page, survey: Survey) -> bool:
    """Tell whether the walk read a footnote as ordinary text, before it came to the mark."""
    if not survey.notes:
        return False
    opened = {path[0] for path in page.paths.values() if path}
    missed = [body for body in survey.notes.values() if survey.overrides[body] not in opened]
    return any(body in page.regions for body in missed)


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


def _unused_label(mark: str, survey: Survey) -> str:
    label = "".join(filter(str.isalnum, mark)).casefold()
    number = len(survey.notes)
    while not label or label in survey.notes:
        number += 1
        label = f"n{number}"
    return label


def _labels_and_back_links(body: _Element, mark: str) -> list[_Element]:
    found = []
    at_start = not (body.text or "").strip()
    for element in islice(body.iterdescendants("a", "span", "sup"), 200):
        text = peek(element)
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


def open_marked(builder: Builder, element: _Element, roles: int) -> Close:
    return None
