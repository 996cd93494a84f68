"""Notes that stand where they are cited: side notes, and those that pop up.

The walk leaves a mark and passes over the note, which `missed_notes` then reads.
"""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from ..hints.hidden import is_hidden
from ..hints.names import marked_roles
from ..hints.roles.code import INLINE_NOTE, NOTE_LABEL
from ..hints.styles import SUPERSCRIPT
from ..model.containers import Note
from ..model.inline import NoteMark
from ..parse.tags import BLOCK_TAGS
from .builder import SKIP
from .notes import MARK, cited_note, note_in, wanted_ancestry, wording
from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.inline import Run
    from .builder import Builder, Close

_POP_UP_NAME = re.compile(
    r"(?:foot|side|margin|end|inline|pop-?up)[-_]?note|annotation"
    r"|(?<![a-z])(?:fn|note|ref)[-_]*(?:body|content|pop|text|tooltip)",
    re.I,
)
_NOTE_CLASS = re.compile(r"note|(?<![a-z])fn(?![a-z])", re.I)
_FOOTNOTE_CLASS = re.compile(r"(?:foot|side|margin)[-_]?note", re.I)
_TOOLTIP_NAME = re.compile(r"tooltip|pop-?(?:up|over)", re.I)
_TOGGLE_SIGNS = frozenset("⊕+…")
#: How many pieces of text we read to compare two notes, and how many notes back we look.
_PIECES, _RECENT = 400, 8


def open_marked(builder: Builder, element: _Element, roles: int) -> Close:
    """Open what a platform calls a note. If it is not one after all, return None."""
    if element.tag == "sup":
        return _bracketed_mark(builder, element)
    if element.tag == "a" or element in builder.survey.visibility.revealed:
        return None
    is_cited = isinstance(builder.survey.overrides.get(element), Note)
    if not is_cited and _repeats_footnote(builder, element):
        return builder.leave_out(element, "duplicate")
    if is_cited:
        is_in_line = builder.runs and element.tag not in BLOCK_TAGS
        return builder.leave_out(element, "hidden") if is_in_line else None
    if element.tag in BLOCK_TAGS or MARK.fullmatch(peek(element)):
        return None
    for child in islice(element.iterchildren("*"), 4):
        if marked_roles(child) & INLINE_NOTE or (is_hidden(child) and peek(child)):
            return None  # It only wraps a note and its mark.
    if not builder.runs:  # It belongs to no word, but must not run into the next.
        is_apart = element.get(b"class") != "footnote" and not builder.survey.visibility.hides(
            element
        )
        return builder.open_block(element) if is_apart else None
    # Small print is often called a footnote, but has no mark and does not touch a word.
    before = element.getprevious()
    has_toggle = before is not None and before.tag == "input"
    is_small_print = element.get(b"class") == "footnote" and builder.gap and not has_toggle
    return None if is_small_print else _cite(builder, element)


def open_note(builder: Builder, element: _Element) -> Close:
    """Open an element whose tag makes it a note."""
    return _cite(builder, element) if builder.runs else builder.open_block(element)


def open_hidden(builder: Builder, hidden: _Element) -> Close:
    """Make a note of a hidden element that is named as one, and follows its mark or its word."""
    last, classes = builder.runs[-1], hidden.get(b"class", "")
    if hidden in builder.survey.overrides or isinstance(last.content, NoteMark):
        return None
    if not _is_mark(last, hidden):
        is_note = hidden.tag == "span" and _FOOTNOTE_CLASS.search(classes) and " " in peek(hidden)
        return _cite(builder, hidden) if is_note else None
    parent = hidden.getparent()
    names = f"{classes} {hidden.get('role')} {'' if parent is None else parent.get('class')}"
    is_tooltip = last.style & SUPERSCRIPT and _TOOLTIP_NAME.search(names)
    return _cite(builder, hidden) if is_tooltip or _POP_UP_NAME.search(names) else None


def _cite(builder: Builder, body: _Element) -> Close:
    last, before = builder.runs[-1], body.getprevious()
    if not peek(body, _PIECES) and body.find("img") is None:
        return None
    if before is not None and before.tag in ("button", "input"):
        builder.gap = ""  # A control stands apart from text, but a mark does not.
        if last.node is before:
            last.gap = ""
    if _is_mark(last, body) and isinstance(label := last.content, str):
        builder.runs.pop()
        gap, builder.gap = builder.gap, last.gap
        node, is_tail = last.node, last.is_tail
        if label in _TOGGLE_SIGNS:
            builder.leave_out(last.element, "control")
            label = ""
    else:
        gap, node, is_tail, label = "", body, False, ""
    found = MARK.fullmatch(label)
    note = note_in(body, found[1] if found else "", builder.survey)
    label = label or note.label
    builder.add(NoteMark(note, label), builder.script_text(label, SUPERSCRIPT), node, is_tail)
    builder.gap = gap
    builder.box_end = builder.style_end = 0
    return builder.leave_out(body, "hidden")


def _is_mark(run: Run, body: _Element) -> bool:
    """Tell whether a run is a number or a sign that stands for the note after it."""
    label = run.content
    if run.is_tail or not isinstance(label, str) or len(label) > 8:
        return False
    is_word = label.isalpha() and len(label) > 1
    if is_word or not (label in _TOGGLE_SIGNS or MARK.fullmatch(label)):
        return False
    if marked_roles(run.node) & NOTE_LABEL or run.node.tag in ("button", "label"):
        return True
    if label in _TOGGLE_SIGNS:
        return False
    # An exponent can stand before a note too, so the two must share a wrapper or a name.
    parent = body.getparent()
    if parent is not None and parent.tag not in BLOCK_TAGS:
        if run.node is parent or not (parent.text or "").strip():
            return parent in (run.node, *islice(run.node.iterancestors(), 3))
    names = (node.get("class", "") for node in (run.node, *islice(run.node.iterancestors(), 1)))
    return run.node.tag not in BLOCK_TAGS and any(map(_NOTE_CLASS.search, names))


def _bracketed_mark(builder: Builder, raised: _Element) -> Close:
    """Read a mark whose brackets are outside its link, as Asciidoctor writes it."""
    if len(raised) != 1 or raised.text != "[" or (link := raised[0]).tail != "]":
        return None
    if not (note := cited_note(link, link.get("href", ""), peek(link), builder.survey)):
        return None
    label = f"[{peek(link)}]"
    builder.add(NoteMark(note, label), builder.script_text(label, SUPERSCRIPT), link)
    return SKIP


def _repeats_footnote(builder: Builder, element: _Element) -> bool:
    """Tell whether a side note has the words of a footnote that was cited just before."""
    survey = builder.survey
    if builder.runs:
        mark = builder.runs[-1].content
        bodies = [survey.notes[mark.note.label]] if isinstance(mark, NoteMark) else []
    else:
        bodies = list(islice(reversed(survey.notes.values()), _RECENT))
    if not bodies or not (words := _whole_wording(element)):
        return False
    return any(
        _whole_wording(body) == words
        and element not in (ancestry := wanted_ancestry(body, survey))
        and ancestry
        for body in bodies
    )


def _whole_wording(element: _Element) -> str:
    pieces = list(islice(element.itertext(), _PIECES))
    return wording("".join(pieces)) if len(pieces) < _PIECES else ""
