"""The names that lines may credit as authors, each with what says so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from ...hints.roles.bylines import AUTHOR, BIO, CREDIT, DATE, NAME
from ..short_texts import distinct
from .lines import Line, Piece
from .names import JOINER, LABEL, is_full_name, looks_like_person, may_hold_label, names_shown

# A label counts at the start of a piece, or after a date or a separator.
_LABEL_START = re.compile(
    r"(?i)^(?:posted|published) in .{1,40}? (?=by )|^\W*"
    r"|(?<=[\d|·•—–,-]) |(?<=[ap]m) |(?<=uhr|was|ago) "
)
# Credits for work other than the writing.
_OTHER_CREDIT = re.compile(
    r"""(?xi) (?: review(?:ed|er) | edit(?:ed|or) | checked | verified | approved | geprüft
    | photo\w* | fotos? | images? | bild(?:er)? | illustrat\w+ | powered | design(?:ed)?
    | sponsored | presented | translat\w+ | übersetz\w+ | hosted | developed | sold | sort
    | filter | order | group | followed | shop | trusted | theme | moderator\w*
    | last\ (?:post|reply) ) (?:\ (?:by|von|par|por))? \W*$"""
)
_PARTS = re.compile(r" ?[|·•] ?| [-–—/] ")
_TWO_WORDS = re.compile(r"[\w.'’-]+ [\w'’-]+")
_MAX_LABEL = 30
#: How many lines from the start are searched for a name that nothing announces.
_MAX_BARE_LINES = 14
_MAX_BARE_LENGTH = 100


@dataclass(slots=True)
class Credit:
    names: tuple[str, ...]
    #: What announces the names: words such as "Written by", a bare "by", markup, or nothing.
    sign: Literal["label", "by", "markup", "none"]
    #: The piece that the names start in, and the number of its line.
    piece: Piece
    number: int


def credits_in(lines: Sequence[Line], *, bare: bool = False) -> Iterator[Credit]:
    """Yield all that reads like a credit. With `bare`, so does a name in the first lines."""
    for number, line in enumerate(lines):
        found = []
        if line.roles & (AUTHOR | CREDIT) or may_hold_label(line.text):
            found = list(_announced(lines, number))
        if bare and not found and number < _MAX_BARE_LINES and len(line.text) < _MAX_BARE_LENGTH:
            found = list(_bare(lines, number))
        yield from found


def is_label(text: str) -> bool:
    return bool(LABEL.fullmatch(text))


def _announced(lines: Sequence[Line], number: int) -> Iterator[Credit]:
    pieces = lines[number].pieces
    before = _label_above(lines, number)
    taken: set[str] = set()
    for position, piece in enumerate(pieces):
        if piece.text not in taken and not _is_other_credit(before):
            following = pieces[position + 1 :]
            for label in _labels(piece.text):
                rest = replace(piece, text=piece.text[label.end() :])
                after, place = [rest, *following] if rest.text else following, number
                if not after and number + 1 < len(lines):
                    after, place = lines[number + 1].pieces, number + 1
                if after and _may_be_names(names := _names(after), after[0]):
                    yield Credit(names, "by" if label["bare"] else "label", after[0], place)
                    taken.update(names)
                    break
            else:
                names = _names([piece, *following]) if piece.roles & (AUTHOR | CREDIT) else ()
                if _may_be_names(names, piece):
                    yield Credit(names, "markup", piece, number)
                    taken.update(names)
        # What announces a list of names applies to all of them.
        if not (is_label(piece.text) or JOINER.fullmatch(piece.text) or piece.is_profile_link):
            before = piece.text


def _bare(lines: Sequence[Line], number: int) -> Iterator[Credit]:
    pieces = lines[number].pieces
    before = _label_above(lines, number)
    for position, piece in enumerate(pieces):
        is_profile = piece.is_profile_link
        for part in _PARTS.split(piece.text):
            if is_profile or _starts_like_name(part):
                names = _names([replace(piece, text=part), *pieces[position + 1 :]])
                is_name = is_profile or all(map(is_full_name, names))
                if names and is_name:
                    if not _is_other_credit(before):
                        yield Credit(names, "none", piece, number)
                    return
            before = part


def _may_be_names(names: tuple[str, ...], piece: Piece) -> bool:
    """Tell names from other words. A user name is one word, or links to its owner."""
    if piece.roles & BIO and len(piece.text) == 2 and piece.text.isupper():
        return False  # The initials that stand in for a portrait.
    if piece.roles & AUTHOR and (piece.roles & NAME or piece.is_profile_link):
        return bool(names)
    return bool(names) and all(" " not in name or looks_like_person(name) for name in names)


def _starts_like_name(text: str) -> bool:
    """Rule out most text, many times faster than reading the names in it."""
    found = _TWO_WORDS.match(text)
    return bool(found and text[0].isupper() and looks_like_person(found[0]))


def _label_above(lines: Sequence[Line], number: int) -> str:
    return lines[number - 1].text if number and len(lines[number - 1].text) < _MAX_LABEL else ""


def _labels(text: str) -> Iterator[re.Match[str]]:
    for start in _LABEL_START.finditer(text) if may_hold_label(text) else ():
        label = LABEL.match(text, start.end())
        if label and not _is_other_credit(text[: start.end()]):
            yield label


def _is_other_credit(text: str) -> bool:
    return bool(_OTHER_CREDIT.search(text[-_MAX_LABEL:]))


def _names(pieces: Sequence[Piece]) -> tuple[str, ...]:
    """Read the name in the first piece, and those joined to it by commas or "and"."""
    credits = [pieces[0].text]
    for before, piece in pairwise(pieces):
        is_peer = (piece.link or piece.roles & AUTHOR) and _look_alike(piece, pieces[0])
        if JOINER.fullmatch(before.text) and is_peer:
            credits.append(piece.text)
        elif JOINER.match(piece.text) or not JOINER.split(before.text)[-1]:
            credits[-1] += f" {piece.text}"
        elif is_peer and _look_alike(before, piece) and piece.link and piece.roles & AUTHOR:
            credits.append(piece.text)
        else:
            break
    return distinct(name for credit in credits for name in names_shown(credit))


def _look_alike(one: Piece, other: Piece) -> bool:
    differences = (one.roles ^ other.roles) & (AUTHOR | NAME | BIO | DATE)
    return bool(one.link) == bool(other.link) and not differences
