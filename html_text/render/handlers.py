"""Running a program's handlers on the elements that their selectors match."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING

from ..model.blocks import Code
from ..parse.selectors import matching
from .atoms import Atom, Atoms

if TYPE_CHECKING:
    from collections.abc import Mapping

    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from ..model.page import Selection
    from ..parse.twins import Twins
    from .markdown import MarkdownWriter
    from .style import Handler


@dataclass(slots=True, eq=False)
class _Match:
    element: _Element
    handlers: list[Handler]
    inside: range
    parent: _Match | None = None
    #: What it holds, in order. The matches among that have been handled by the time that it is.
    content: list[Atom | _Match] = field(default_factory=list)

    def atoms(self) -> list[Atom]:
        nested = ([part] if isinstance(part, Atom) else part.content for part in self.content)
        found = [atom for atom in chain.from_iterable(nested) if isinstance(atom, Atom)]
        return sorted(found, key=attrgetter("order"))


def handled_blocks(
    selection: Selection, handlers: Mapping[str, Handler], writer: MarkdownWriter, twins: Twins
) -> list[PageBlock]:
    """Return the blocks, with what the handlers return in the place of their elements."""
    page = selection.page
    found: dict[_Element, list[Handler]] = {}
    for selector, handler in handlers.items():
        for element in matching(selector, page.roots):
            found.setdefault(element, []).append(handler)
    if not found:
        return selection.blocks
    matches = [
        _Match(element, each, page.positions.inside(element)) for element, each in found.items()
    ]
    whole = _Match(
        page.roots[0], [], range(len(page.positions.starts) + len(page.positions.ends) + 1)
    )
    atoms = Atoms(selection)
    _distribute(atoms.with_places_for(found), matches, whole)
    for match in sorted(matches, key=lambda match: match.inside.stop):
        if held := match.atoms():
            match.content = list(_handle(match, held, atoms, writer, twins))
    return atoms.to_blocks(whole.atoms())


def _distribute(atoms: list[Atom], matches: list[_Match], whole: _Match) -> None:
    """Give each atom to the innermost match around it, and each match to the next one out."""
    edges, owners = [0], [whole]  # From each edge to the next, what is innermost.
    starts = {match.inside.start: match for match in matches}
    for edge in sorted([*starts, *(match.inside.stop for match in matches)]):
        if opened := starts.get(edge):
            opened.parent = owners[-1]
        edges.append(edge)
        owners.append(opened or owners[-1].parent or whole)
    for atom in atoms:
        owner = owners[bisect_right(edges, atom.position) - 1]
        owner.content.append(atom)
        while len(owner.content) == 1 and owner.parent:
            owner.parent.content.append(owner)
            owner = owner.parent


def _handle(
    match: _Match, held: list[Atom], atoms: Atoms, writer: MarkdownWriter, twins: Twins
) -> list[Atom]:
    element, first = match.element, held[0].block
    if element.tag == "pre":
        children = first.source if isinstance(first, Code) else ""
    else:
        children = writer.fragment(writer.parts(atoms.to_blocks(held, within=element)))
    for handler in match.handlers:
        markdown = handler(twins.of(element), children)
        if isinstance(markdown, str):
            return [atoms.replacement(element, held[0], markdown.strip())]
        if markdown is not None:
            raise TypeError(f"a handler must return str or None, not {type(markdown).__name__}")
    return held
