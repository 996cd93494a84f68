"""The authors that a page credits in its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...hints.roles.bylines import AUTHOR, BIO, CREDIT, DATE, FACTS, NAME
from ...hints.roles.parts import ASIDE
from ..short_texts import distinct, first
from .dates import find_dates
from .lines import Line, Piece
from .names import JOINER, LABEL, looks_like_person, may_hold_label, names_shown

# A label counts at the start of a piece, or after a date or a separator.
_LABEL_START = re.compile(
    r"(?i)^(?:posted|published) in .{1,40}? (?=by )|^\W*"
    r"|(?<=[\d|·•—–,-]) |(?<=[ap]m) |(?<=uhr|was) "
)
# Credits for work other than the writing.
_OTHER_CREDIT = re.compile(
    r"""(?xi) (?: review(?:ed|er) | edit(?:ed|or) | checked | verified | approved | geprüft
    | photo\w* | fotos? | images? | bild(?:er)? | illustrat\w+ | powered | design(?:ed)?
    | sponsored | presented | translat\w+ | übersetz\w+ | hosted | developed | sold | sort
    | filter | order | group | followed | shop | trusted | theme
    | (?:last\ (?:post|reply)) ) (?:\ (?:by|von|par|por))? \W*$"""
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
    own = line.pieces
    for position, piece in enumerate(own):
        labels = list(_labels(piece.text))
        if (labels or piece.roles & AUTHOR) and not _is_other_credit(before):
            following = own[position + 1 :]
            for label in labels:
                if label["bare"] and (marked_only or line.is_heading) and not _is_marked(line):
                    continue
                rest = replace(piece, text=piece.text[label.end() :])
                pieces = [rest, *following] if rest.text else following
                if not pieces and index + 1 < len(lines):
                    pieces = lines[index + 1].pieces
                if pieces and (names := _labelled_names(pieces, line)):
                    return names
            if _is_name_field(piece, marked_only) and (names := _marked_names([piece, *following])):
                return names
        if not is_label(piece.text):
            before = piece.text
    return _unlabelled_names(own) if own and own[0].roles & (CREDIT | BIO) == CREDIT else []


def _labels(text: str) -> Iterator[re.Match[str]]:
    for start in _LABEL_START.finditer(text):
        label = LABEL.match(text, start.end())
        if label and not _is_other_credit(text[: start.end()]):
            yield label


def _is_other_credit(text: str) -> bool:
    return bool(_OTHER_CREDIT.search(text[-_MAX_LABEL:]))


def _is_marked(line: Line) -> bool:
    return bool(line.roles & (AUTHOR | FACTS | DATE) or find_dates(line.text))


def _is_name_field(piece: Piece, marked_only: bool) -> bool:
    if not piece.roles & AUTHOR or (marked_only and piece.roles & ASIDE):
        return False
    return bool(piece.roles & NAME or not piece.roles & (BIO | DATE))


def _labelled_names(pieces: Sequence[Piece], line: Line) -> list[str]:
    names = _names(pieces)
    if pieces[0].roles & AUTHOR and (pieces[0].is_link or pieces[0].roles & NAME):
        return names
    # A user name needs no capitals, but then something else must show that this is a byline.
    is_user = all(" " not in name for name in names) and (pieces[0].is_link or _is_marked(line))
    return names if is_user or all(map(looks_like_person, names)) else []


def _marked_names(pieces: Sequence[Piece]) -> list[str]:
    names = _names(pieces)
    if pieces[0].roles & NAME and pieces[0].is_link:
        return names
    return names if all(" " not in name or looks_like_person(name) for name in names) else []


def _unlabelled_names(pieces: Sequence[Piece]) -> list[str]:
    names = _names(pieces)
    return names if all(" " in name and looks_like_person(name) for name in names) else []


def _names(pieces: Sequence[Piece]) -> list[str]:
    """Read the name in the first piece, and those joined to it by commas or "and"."""
    credits = [pieces[0].text]
    for before, piece in pairwise(pieces):
        is_peer = (piece.is_link or piece.roles & AUTHOR) and _look_alike(piece, pieces[0])
        if JOINER.fullmatch(before.text) and is_peer:
            credits.append(piece.text)
        elif JOINER.match(piece.text) or not JOINER.split(before.text)[-1]:
            credits[-1] += f" {piece.text}"
        elif is_peer and _look_alike(before, piece) and piece.is_link and piece.roles & AUTHOR:
            credits.append(piece.text)
        else:
            break
    return [name for credit in credits for name in names_shown(credit)]


def _look_alike(one: Piece, other: Piece) -> bool:
    return one.is_link == other.is_link and not (one.roles ^ other.roles) & (
        AUTHOR | NAME | BIO | DATE
    )
