"""The authors that a page credits in its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..short_texts import distinct, first
from .dates import find_dates
from .lines import Line, Run
from .names import JOINER, LABEL, looks_like_person, may_hold_label, names_shown
from .roles import AUTHOR, BIO, BYLINE, CREDIT, DATE, HEADING, LINK, NAME, SIDE

# A label counts at the start of a run, or after a date or a separator.
_LABEL_START = re.compile(
    r"(?i)^(?:posted|published) in .{1,40}? (?=by )|^\W*"
    r"|(?<=[\d|·•—–,-]) |(?<=[ap]m) |(?<=uhr|was) "
)
# Credits for work other than the writing.
_OTHER_CREDIT = re.compile(
    r"""(?xi) (?: review(?:ed|er) | edit(?:ed|or) | checked | verified | approved | geprüft
    | photo\w* | fotos? | images? | bild(?:er)? | illustrat\w+ | powered | design(?:ed)?
    | sponsored | presented | translat\w+ | übersetz\w+ | hosted | developed | sold | sort
    | filter | shop | trusted | theme | (?:last\ (?:post|reply)) ) (?:\ (?:by|von|par|por))? \W*$"""
)
_MAX_LABEL = 30


def byline_authors(lines: Sequence[Line], *, marked_only: bool = False) -> tuple[str, ...]:
    """Return the names in the first of these lines that credits an author.

    With `marked_only`, a mere "by" counts only if markup or a date says that it is in a byline.
    """
    credits = (
        _credit(lines, index, marked_only)
        for index, line in enumerate(lines)
        if line.roles & (AUTHOR | CREDIT) or may_hold_label(line.text)
    )
    return distinct(first(credits) or ())


def is_label(text: str) -> bool:
    return bool(LABEL.fullmatch(text))


def _credit(lines: Sequence[Line], index: int, marked_only: bool) -> list[str]:
    line = lines[index]
    before = lines[index - 1].text if index and len(lines[index - 1].text) < _MAX_LABEL else ""
    own = line.runs
    for position, run in enumerate(own):
        labels = list(_labels(run.text))
        if (labels or run.roles & AUTHOR) and not _is_other_credit(before):
            following = own[position + 1 :]
            for label in labels:
                if label["bare"] and (marked_only or run.roles & HEADING) and not _is_marked(line):
                    continue
                rest = run._replace(text=run.text[label.end() :])
                runs = [rest, *following] if rest.text else following
                if not runs and index + 1 < len(lines):
                    runs = lines[index + 1].runs
                if runs and (names := _labelled_names(runs, line)):
                    return names
            if _is_name_field(run, marked_only) and (names := _marked_names([run, *following])):
                return names
        if not is_label(run.text):
            before = run.text
    return _unlabelled_names(own) if own and own[0].roles & (CREDIT | BIO) == CREDIT else []


def _labels(text: str) -> Iterator[re.Match[str]]:
    for start in _LABEL_START.finditer(text):
        label = LABEL.match(text, start.end())
        if label and not _is_other_credit(text[: start.end()]):
            yield label


def _is_other_credit(text: str) -> bool:
    return bool(_OTHER_CREDIT.search(text[-_MAX_LABEL:]))


def _is_marked(line: Line) -> bool:
    return bool(line.roles & (AUTHOR | BYLINE | DATE) or find_dates(line.text))


def _is_name_field(run: Run, marked_only: bool) -> bool:
    if not run.roles & AUTHOR or (marked_only and run.roles & SIDE):
        return False
    return bool(run.roles & NAME or not run.roles & (BIO | DATE))


def _labelled_names(runs: Sequence[Run], line: Line) -> list[str]:
    names = _names(runs)
    if runs[0].roles & AUTHOR and runs[0].roles & (LINK | NAME):
        return names
    # A user name needs no capitals, but then something else must show that this is a byline.
    is_user = all(" " not in name for name in names) and (runs[0].roles & LINK or _is_marked(line))
    return names if is_user or all(map(looks_like_person, names)) else []


def _marked_names(runs: Sequence[Run]) -> list[str]:
    names = _names(runs)
    if runs[0].roles & NAME and runs[0].roles & LINK:
        return names
    return names if all(" " not in name or looks_like_person(name) for name in names) else []


def _unlabelled_names(runs: Sequence[Run]) -> list[str]:
    names = _names(runs)
    return names if all(" " in name and looks_like_person(name) for name in names) else []


def _names(runs: Sequence[Run]) -> list[str]:
    """Read the name in the first run, and those joined to it by commas or "and"."""
    credits = [runs[0].text]
    for before, run in pairwise(runs):
        is_peer = run.roles & (LINK | AUTHOR) and run.roles == runs[0].roles
        if JOINER.fullmatch(before.text) and is_peer:
            credits.append(run.text)
        elif JOINER.match(run.text) or not JOINER.split(before.text)[-1]:
            credits[-1] += f" {run.text}"
        elif is_peer and before.roles == run.roles and run.roles & LINK and run.roles & AUTHOR:
            credits.append(run.text)
        else:
            break
    return [name for credit in credits for name in names_shown(credit)]
