"""The names and dates in a page's short lines, any of which may be a post's."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from ...hints.names import name_of
from ...hints.roles.bylines import AUTHOR, BIO, DATE, NAME
from ...hints.roles.parts import HIDDEN, LANDMARK
from ...hints.roles.posts import EDIT_NOTE, JOIN_DATE, PROFILE, USER
from ...hints.styles import BOLD
from ...model.blocks import Prose
from ..bylines import find_any_date, meaning_of_label, user_name
from ..bylines.dates import find_dates
from ..short_texts import first
from .lines import SHORT, Clue
from .users import is_like_name, links_to_user

if TYPE_CHECKING:
    from ...model.inline import Run
    from .boxes import SheetBox
    from .lines import SheetLine

#: How many elements around a run, inside its line and outside it, can say what the run is.
_MAX_WRAPPERS = 4
_MAX_RUNS = 16
#: More characters than this beside a date, outside links, make the line a sentence.
_MAX_BESIDE_DATE = 60
_MAX_LABEL = 30
#: A time of day, or the length of a video, has no more characters than this.
_MIN_DATE = 9
_may_hold_date = re.compile(
    r"\d(?:\D.*\d\d| ?[^\W\d]|\. )|[^\W\d]{3}\.? \d| ago|vor ein|il y a"
).search
_has_cue = re.compile(r"(?i)\b(?:by|von|p[ao]r|door|from|sa[iy][ds]|wrote)\b").search
#: As in "Last post by Ann", before a date.
_WHO = re.compile(r" (?:by|von|par) \S+\s*$")
_is_reply = re.compile(
    r"""(?xi) \W{0,2} (?:log\ in\ to\ )? (?: reply | quote | antworten | zitieren | répondre | citer
    | responder | citar | rispondi | odpowiedz | ответить | цитата | reageer | svara | 回复 | 回覆
    | 返信 | 답글 ) (?:\ \w{1,8}){0,3} \W{0,2} $"""
).match
_has_clock = re.compile(r"\d[:h]\d\d").search
_has_digit = re.compile(r"\d").search
#: What stands between a name and its date.
_BEFORE_DATE = re.compile(
    r"""(?xi) (?: \|\ [^\W\d]{2,3}\.?, | [\s,|«»·•:–—(-]
    | \b (?: on | am | le | at | el | op | il | posted
        | (?:mon|tues|wednes|thurs|fri|satur|sun)day
        | mon | tue | wed | thu | fri | sat | sun ) \b )++ $"""
)
# A thread names the same few people, and has the same buttons, again and again.
_user_name = lru_cache(maxsize=1_024)(user_name)
_ANNOUNCES = re.compile(r"(?i)(?:^|\W)(?:by|von|par|por|door|from):?$").search


def add_clues(lines: list[SheetLine], boxes: list[SheetBox]) -> None:
    above = ""
    for number, (line, box) in enumerate(zip(lines, boxes, strict=True)):
        block, text = line.block, line.text
        if 0 < len(text) < SHORT and type(block) is Prose and not box.roles & LANDMARK:
            runs = block.runs
            if len(runs) > 1:
                runs = [run for run in runs[:_MAX_RUNS] if run.text] or runs
            for run in runs:
                if len(run.text) < _MAX_LABEL and _is_reply(run.text):
                    line.invites_reply = True
            roles = box.name.roles | _wrapping_roles(box, lines)
            if roles & DATE or _may_hold_date(text) or runs[-1].node.tag == "time":
                line.date = _date(line, number, runs, box, roles, above)
            if line.date or roles & (AUTHOR | USER) or _may_hold_name(text, runs, box):
                line.name = _name(line, number, runs, box, roles)
        above = text or above


def slot_of(box: SheetBox) -> object:
    """Return what tells a box from others in its post, but not from its like in other posts."""
    return box.name.words[:2], box.parent and box.parent.name.tag


def name_in(run: Run, date: Clue | None) -> str:
    """Return a run's text without a date, and without the words that introduce a name."""
    text = _without_date(run, date)
    if date and not run.link and text.startswith(("Par ", "Von ")):  # Elsewhere, part of a name.
        text = text[4:]
    return (_user_name(text) or "").removesuffix(" (not verified)")


def _without_date(run: Run, date: Clue | None) -> str:
    if date is None:
        return run.text
    text = run.text.partition(date.text[:6])[0] if date.run is run else run.text
    return text if run.link and date.run is not run else _BEFORE_DATE.sub("", text)


def _may_hold_name(text: str, runs: list[Run], box: SheetBox) -> bool:
    if text[-1] == ":" and " " in text:  # As in "Ann wrote:".
        return True
    if len(runs) > 1:
        return _has_cue(text) is not None or any(_is_marked(run, box) for run in runs)
    run = runs[0]
    if len(text) > SHORT // 2 or run.is_tail or run.node is box.element:
        return text[:3].lower() in ("by ", "von", "par", "por", "pos")
    return _is_marked(run, box)


def _is_marked(run: Run, box: SheetBox) -> bool:
    return links_to_user(run) or bool(_inline_roles(run, box) & (AUTHOR | USER | NAME))


def _wrapping_roles(box: SheetBox, lines: list[SheetLine]) -> int:
    """Return the roles of the boxes around a line's that hold no other text."""
    roles = 0
    for _ in range(_MAX_WRAPPERS):
        if (outer := box.parent) is None or (count := outer.end - outer.start) > 2:
            break
        if count == 2 and lines[outer.start].text and lines[outer.end - 1].text:
            break
        roles |= outer.name.roles
        box = outer
    return roles


def _inline_roles(run: Run, box: SheetBox) -> int:
    roles = 0
    element = run.element
    for _ in range(_MAX_WRAPPERS):
        if element is box.element:
            break
        roles |= name_of(element).roles
        if "author" in element.values():  # As its itemprop or its rel.
            roles |= AUTHOR
        if (parent := element.getparent()) is None:
            break
        element = parent
    return roles


def _date(
    line: SheetLine, number: int, runs: list[Run], box: SheetBox, roles: int, above: str
) -> Clue | None:
    """Return a line's first date that is no join date. That of an edit has no strength."""
    text = whole = line.text if len(runs) == 1 else _spaced(runs)
    # A label often has a line of its own, as in a <dt>.
    label = above if len(above) < _MAX_LABEL and not _has_digit(above) else ""
    while found := find_any_date(text):
        label = text[: found.start()].rpartition("\n")[2] or label
        meaning = meaning_of_label(_WHO.sub("", label)) if label else None
        if meaning != "other":
            break
        text, label = text[found.end() :], ""
    else:
        called = (run for run in runs if _is_called_date(run, box, roles))
        if text is whole and (run := next(called, None)):
            if meaning_of_label(text.partition(run.text)[0] or label) in (None, "published"):
                return Clue(run.text, run, number, 3, slot_of(box))
        return None
    shown = text[found.start() : found.end()]
    if len(runs) > 1 and not any(shown in run.text for run in runs):
        # A number and a name before a year, as in "3 Ann 2021-05-15", have the shape of a date.
        own = first(find_dates(run.text) for run in runs)
        shown = own[0][0] if own and not shown.startswith(own[0][0]) else shown
    run = max(runs, key=lambda run: 2 * (shown in run.text) + (shown[:4] in run.text))
    roles |= _inline_roles(run, box)
    if roles & JOIN_DATE:
        return None
    if not roles & DATE:
        if sum([len(run.text) for run in runs if not run.link]) - len(shown) > _MAX_BESIDE_DATE:
            return None
    if (meaning == "modified" and label is not above) or roles & EDIT_NOTE:
        return Clue(shown, run, number, 0, slot_of(box))
    signs = (roles & DATE, _has_clock(shown), run.link, meaning == "published", not roles & PROFILE)
    return Clue(shown, run, number, 1 + sum(map(bool, signs)), slot_of(box))


def _is_called_date(run: Run, box: SheetBox, roles: int) -> bool:
    """Tell a date in a form or a language that is not known by what the markup calls it."""
    if run.element.tag == "time":
        return len(run.text) > 2
    if not (_MIN_DATE < len(run.text) < 2 * _MAX_LABEL and _has_clock(run.text)):
        return False
    return (roles | _inline_roles(run, box)) & (DATE | JOIN_DATE | EDIT_NOTE) == DATE


def _spaced(runs: list[Run]) -> str:
    """Join runs, keeping a day apart from a time that only a style sets off from it."""
    text = ""
    for run in runs:
        is_glued = not run.gap and text[-1:].isdigit() and run.text[:1].isalnum()
        text += (" " if is_glued else run.gap) + run.text
    return text.lstrip()


def _name(line: SheetLine, number: int, runs: list[Run], box: SheetBox, roles: int) -> Clue | None:
    best: Clue | None = None
    before = ""
    for place, run in enumerate(runs, 1):
        name = name_in(run, line.date)
        if is_like_name(name) and not _ANNOUNCES(run.text) and run.element.tag != "label":
            own = _inline_roles(run, box)
            strength = 3 * (links_to_user(run) and name[0] != "@")
            if own & AUTHOR:
                strength += 3
            elif (own | roles) & (AUTHOR | USER) and not own & (PROFILE | BIO | DATE):
                strength += 2 + bool(own & NAME) - bool(box.name.roles & (PROFILE | BIO))
            elif own & NAME and (line.date or run.style & BOLD):
                strength += 2
            following = runs[place].text if place < len(runs) else ""
            if _is_announced(run, name, before, following, line.date):
                strength += 2
            if strength > (best.strength if best else 0) and not own & (HIDDEN | BIO):
                if not before or meaning_of_label(before.rpartition(" ")[0]) in (None, "published"):
                    best = Clue(name, run, number, strength, slot_of(box))
        before = run.text
    return best


def _is_announced(run: Run, name: str, before: str, after: str, date: Clue | None) -> bool:
    """Tell whether words such as "by" or "says" stand beside a name."""
    if _ANNOUNCES(before) or (after[:1].islower() and _user_name(f"x {after}") == "x"):
        return True
    return any(map(str.isalpha, _without_date(run, date).replace(name, "")))
