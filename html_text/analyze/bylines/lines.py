"""Blocks as short lines, whose pieces know what their markup calls them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...hints.names import read_name, roles_of_names
from ...hints.roles.bylines import AUTHOR, DATE, NAME
from ...model.blocks import DataTable, Prose
from ...model.inline import plain_text
from .dates import has_year, is_date, opening_date

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from ...model.blocks import PageBlock
    from ...model.inline import Run

#: A longer line is prose, where a date or a name is part of the story.
MAX_LINE = 170
_NAMING_ATTRIBUTES = frozenset({"class", "data-testid", "id", "itemprop", "property", "rel"})
_MAX_NAME_LENGTH = 200
_PROFILE = re.compile(
    r"""(?xi) / (?: u | users? | members? | people | persons? | profiles? | staff | team | by
    | contributors? | journalists? | reporters? | columnists? | experts? ) / [^/?\#] | /@\w
    | / (?:member(?:list)?|profile) \.php | linkedin\.com/in/"""
)
_AUTHOR_PAGE = re.compile(
    r"/(?i:(?:authors?|autor(?:e|en|in|es)?|auteurs?|writers?)/[^/?#]|\?author=)"
)
_SECONDS = re.compile(r"1\d{9}(?:\d{3})?")
_STAMP_ATTRIBUTES = ("datetime", "content", "title")


@dataclass(slots=True)
class Piece:
    """The text that one element adds to a line."""

    text: str
    #: The roles of that element and of those around it.
    roles: int
    #: The address of the other page that it links to, or "".
    link: str
    element: _Element

    @property
    def is_profile_link(self) -> bool:
        return bool(self.link and _PROFILE.search(self.link))


@dataclass(slots=True)
class Line:
    text: str
    pieces: list[Piece]
    #: The roles of all its pieces together.
    roles: int
    #: The nearest block-level element.
    element: _Element
    is_heading: bool
    #: How many characters of prose come before it.
    prose: int


class InheritedRoles(dict["_Element | None", int]):
    """The roles of each element and its ancestors, worked out on demand."""

    def __init__(self, around: _Element) -> None:
        """The roles of `around`, and of its ancestors, tell nothing of one part of it."""
        super().__init__(dict.fromkeys((None, around, *around.iterancestors()), 0))

    def __missing__(self, element: _Element) -> int:
        unknown = [element]
        while (parent := unknown[-1].getparent()) is not None and parent not in self:
            unknown.append(parent)
        roles = self[parent]
        for each in reversed(unknown):
            roles = self[each] = roles | own_roles(each)
        return roles


def own_roles(element: _Element) -> int:
    roles = read_name(str(element.tag)).roles
    for key, value in element.items():
        if key in _NAMING_ATTRIBUTES:
            roles |= roles_of_names(value[:_MAX_NAME_LENGTH])
        elif key == "href" and _AUTHOR_PAGE.search(value):
            roles |= AUTHOR | NAME
        elif key == "datetime" or (key == "title" and is_date(value)):
            roles |= DATE
    return roles


def lines_of(blocks: Iterable[PageBlock], roles: InheritedRoles, but: int = 0) -> Iterator[Line]:
    """Yield the short lines of some blocks, without the text that has one of the roles in `but`."""
    prose = 0
    for block in _prose_in(blocks):
        for runs in _split_lines(block.runs) if len(block.runs) > 1 else [block.runs]:
            size = len(runs[0].text) if len(runs) == 1 else len(plain_text(runs))
            if size > MAX_LINE:
                opening = prose < 2 * MAX_LINE and opening_date(plain_text(runs)[: MAX_LINE // 2])
                if opening and not (own := roles[runs[0].element]) & but:
                    piece = Piece(opening, own, "", runs[0].element)
                    yield Line(opening, [piece], own, block.element, False, prose)
                prose += size
            elif size and (pieces := _pieces(runs, roles, but)):
                text, together = pieces[0].text, pieces[0].roles
                for piece in pieces[1:]:
                    text, together = f"{text} {piece.text}", together | piece.roles
                yield Line(text, pieces, together, block.element, block.level > 0, prose)


def stamp_of(element: _Element) -> str | None:
    """Return the date for machines, or for a tooltip, that an element carries."""
    values = [value for name, value in element.items() if name.startswith("data-")]
    for value in filter(None, (*map(element.get, _STAMP_ATTRIBUTES), *values)):
        if len(value) < MAX_LINE and (has_year(value) or _SECONDS.fullmatch(value)):
            return " ".join(value.split())
    return None


def _prose_in(blocks: Iterable[PageBlock]) -> Iterator[Prose]:
    for block in blocks:
        if isinstance(block, Prose):
            yield block
        elif isinstance(block, DataTable):
            yield from _prose_in(each for row in block.rows for cell in row for each in cell.blocks)


def _split_lines(runs: list[Run]) -> Iterator[list[Run]]:
    start = 0
    for index in range(1, len(runs)):
        if runs[index].gap == "\n":
            yield runs[start:index]
            start = index
    yield runs[start:]


def _pieces(runs: list[Run], roles: InheritedRoles, but: int) -> list[Piece]:
    pieces: list[Piece] = []
    for run in runs:
        if not run.text or roles[element := run.element] & but:
            continue
        if pieces and pieces[-1].element is element:
            pieces[-1].text += run.gap + run.text
        else:
            link = (run.link and run.link.href) or ""
            pieces.append(Piece(run.text, roles[element], "" if "#" in link else link, element))
    return pieces
