"""Blocks taken apart into runs and put together again, so that an element can be replaced."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from itertools import chain, groupby, islice, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..model.blocks import Code, DataTable, Prose, runs_in
from ..model.inline import Embed, Run, Verbatim
from ..parse.tags import BLOCK_TAGS

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from lxml.etree import _Element

    from ..model.blocks import Cell, PageBlock
    from ..model.page import Selection

_T = TypeVar("_T")
_NEAR = 8
_position = attrgetter("position")


class _Seat(NamedTuple):
    table: DataTable
    cell: Cell


class Atom(NamedTuple):
    """A run of prose, or a whole block of code or rule. Empty text only holds a place."""

    position: int
    block: PageBlock
    run: Run | None
    #: The cells around it, outermost first.
    seats: tuple[_Seat, ...]
    #: Its place in the output, which for a moved headline or note is not that in the markup.
    order: int = 0


class Atoms:
    def __init__(self, selection: Selection) -> None:
        self._page = selection.page
        self._left_out = selection.left_out
        self._positions = selection.page.positions
        self._seats: dict[_Element, tuple[_Seat, ...]] = {}
        self._atoms = list(self._take_apart(selection.blocks, ()))

    def with_places_for(self, elements: Iterable[_Element]) -> list[Atom]:
        """Return the atoms, with a place for each element that was read but gave no text."""
        known = sorted(self._atoms, key=_position)
        left_out = sorted(map(self._positions.of_run, runs_in(self._left_out)))
        code = {atom.block.element for atom in known if isinstance(atom.block, Code)}
        after: dict[int, list[Atom]] = {}  # By the id of the atom that they follow.
        for element in sorted(elements, key=self._positions.starts.__getitem__):
            inside = self._positions.inside(element)
            index = bisect_left(known, inside.start, key=_position)
            if index < len(known) and known[index].position in inside:
                continue
            near = known[max(index - 1, 0) : index + 1]
            if self._is_read(element, code) and not _is_among(left_out, inside, near):
                key = id(known[index - 1]) if index else 0
                after.setdefault(key, []).append(self._place_for(element, near))
        rest = ((atom, *after.get(id(atom), ())) for atom in self._atoms)
        every = chain(after.get(0, ()), chain.from_iterable(rest))
        return [atom._replace(order=number) for number, atom in enumerate(every)]

    def replacement(self, element: _Element, first: Atom, markdown: str) -> Atom:
        """Return an atom of Markdown to stand for an element, whose own atoms start at `first`."""
        inside, block, run = self._positions.inside(element), first.block, first.run
        outer = element.getparent()
        link = run.link if run else None
        new = Run("", Verbatim(markdown), markdown, 0, None, element)
        if run and not self._is_in(block.element, inside) and "\n" not in markdown:
            new.gap, new.style = run.gap, _nearest(self._page.styles, outer, 0)
            new.link = None if link and self._is_in(link.element, inside) else link
        else:
            block = Prose(element, _nearest(self._page.paths, outer, ()), "\n", [])
        return Atom(inside.start, block, new, _nearest(self._seats, element, ()), first.order)

    def to_blocks(self, atoms: list[Atom], within: _Element | None = None) -> list[PageBlock]:
        """Put atoms together, less what the element `within` and those around it do to them."""
        if within is not None:
            inside = self._positions.inside(within)[1:]
            style = _nearest(self._page.styles, within, 0)
            path = _nearest(self._page.paths, within, ())
            copies: dict[PageBlock, PageBlock] = {}
            for block in {atom.block for atom in atoms}:
                own = tuple(container for container in block.path if container not in path)
                copy = copies[block] = replace(block, path=own)
                if isinstance(copy, Prose) and not self._is_in(block.element, inside):
                    copy.level = 0
            atoms = [
                self._bare(atom, copies[atom.block], inside, style)
                for atom in atoms
                if not _is_embed_of(atom, within)
            ]
        return _assemble(atoms, 0)

    def _bare(self, atom: Atom, block: PageBlock, inside: range, style: int) -> Atom:
        if run := atom.run:
            link = run.link if run.link and self._is_in(run.link.element, inside) else None
            run = replace(run, style=run.style & ~style, link=link)
        seats = tuple(seat for seat in atom.seats if self._is_in(seat.table.element, inside))
        return Atom(atom.position, block, run, seats, atom.order)

    def _take_apart(self, blocks: list[PageBlock], seats: tuple[_Seat, ...]) -> Iterator[Atom]:
        for block in blocks:
            if isinstance(block, Prose):
                for run in block.runs:
                    yield Atom(self._positions.of_run(run), block, run, seats)
            elif isinstance(block, DataTable):
                for cell in chain.from_iterable(block.rows):
                    inner = self._seats[cell.element] = (*seats, _Seat(block, cell))
                    yield from self._take_apart(cell.blocks, inner)
            else:
                yield Atom(self._positions.starts[block.element], block, None, seats)

    def _is_read(self, element: _Element, code: set[_Element]) -> bool:
        removed = self._page.removed
        if removed.get(element, "not-rendered") != "not-rendered":
            return False
        return not any(outer in removed or outer in code for outer in element.iterancestors())

    def _place_for(self, element: _Element, near: list[Atom]) -> Atom:
        """Make an empty run for an element, in the line of a neighbour if it is in that."""
        owner = next(
            (e for e in chain([element], element.iterancestors()) if e.tag in BLOCK_TAGS), element
        )
        hosts = (atom for atom in near if atom.run and atom.block.element is owner)
        host = next(hosts, None)
        run = Run(" " if _follows_space(element) else "", "", "", 0, None, element)
        if host and host.run and (link := host.run.link):
            run.link = link if self._is_in(element, self._positions.inside(link.element)) else None
        block = (
            host.block if host else Prose(owner, _nearest(self._page.paths, owner, ()), "\n", [])
        )
        return Atom(self._positions.starts[element], block, run, _nearest(self._seats, element, ()))

    def _is_in(self, element: _Element, inside: range) -> bool:
        return self._positions.starts[element] in inside


def _is_embed_of(atom: Atom, element: _Element) -> bool:
    content = atom.run.content if atom.run else None
    return isinstance(content, Embed) and content.element is element


def _follows_space(element: _Element) -> bool:
    """Tell whether the last text before an element, if that is near, ends in whitespace."""
    for outer in islice(chain([element], element.iterancestors()), _NEAR):
        for sibling in islice(outer.itersiblings(preceding=True), _NEAR):
            if text := sibling.tail or "".join(islice(sibling.itertext(), _NEAR)):
                return text[-1].isspace()
        if (parent := outer.getparent()) is not None and parent.text:
            return parent.text[-1].isspace()
    return False


def _is_among(left_out: list[int], inside: range, near: list[Atom]) -> bool:
    """Tell whether an element holds text that was left out, or has such text on both sides."""
    index = bisect_left(left_out, inside.start)
    around = left_out[max(index - 1, 0) : index + 1]
    if not around or any(position in inside for position in around):
        return bool(around)
    return not any(around[0] < atom.position < around[-1] for atom in near) and len(around) == 2


def _nearest(values: Mapping[_Element, _T], element: _Element | None, default: _T) -> _T:
    while element is not None and element not in values:
        element = element.getparent()
    return default if element is None else values[element]


def _assemble(atoms: list[Atom], depth: int) -> list[PageBlock]:
    """Make blocks of atoms that share their first `depth` cells."""
    blocks: list[PageBlock] = []
    cells: dict[DataTable, dict[Cell, list[Atom]]] = {}
    # A place that no handler took must not split the block around it.
    atoms = [a for a in atoms if a.seats[depth:] or not a.run or a.run.content]
    for block, group in groupby(
        atoms, lambda a: a.seats[depth].table if a.seats[depth:] else a.block
    ):
        if isinstance(block, DataTable):
            if block not in cells:
                blocks.append(block)
            for atom in group:
                cells.setdefault(block, {}).setdefault(atom.seats[depth].cell, []).append(atom)
        elif not isinstance(block, Prose):
            blocks.append(block)
        elif runs := _joined([atom.run for atom in group if atom.run and atom.run.content]):
            blocks.append(replace(block, runs=runs))
    for index, block in enumerate(blocks):
        if isinstance(block, DataTable):
            filled = {cell: _assemble(held, depth + 1) for cell, held in cells[block].items()}
            rows = [[replace(c, blocks=filled.get(c, [])) for c in row] for row in block.rows]
            blocks[index] = replace(block, rows=rows)
    return blocks


def _joined(runs: list[Run]) -> list[Run]:
    """Take away the line break of each ``<br>`` that a handler has replaced."""
    for index, (before, run) in enumerate(pairwise(runs), 1):
        if before.node.tag == "br" and not before.is_tail:
            runs[index] = run.after(" " if (before.node.tail or "")[:1].isspace() else "")
    return runs
