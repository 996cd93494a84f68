"""The elements that `html` writes around a block: lists, quotes, definitions and figures."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from ..lazy import cached_property
from ..model.blocks import Prose
from ..model.containers import Item, Quote
from ..model.inline import Embed
from ..model.outline import trails
from ..read.lists import counted
from .captions import figure_around
from .html_lines import escaped, note_id
from .stretches import note_marks

if TYPE_CHECKING:
    from ..model.blocks import PageBlock
    from ..model.containers import Container, List, Note, Path
    from ..model.outline import Trail
    from ..model.page import Selection


class Wrapper(NamedTuple):
    #: Blocks in a row whose wrappers have one key are in one element.
    key: object
    tag: str
    attributes: str = ""
    #: What comes first in it.
    opening: str = ""


class Wrappers:
    def __init__(self, selection: Selection) -> None:
        self._blocks = blocks = selection.blocks
        #: The wrappers around each container, and its own.
        self._down_to: dict[Container, list[Wrapper]] = {}
        self._around_lists: dict[tuple[List, Path], list[Wrapper]] = {}
        self._next_numbers: dict[List, int] = {}
        self._trails: dict[PageBlock, Trail] = {}
        if any(isinstance(block, Prose) and block.is_term for block in blocks):
            self._trails = dict(zip(blocks, trails(blocks, selection.page), strict=True))
        roots = selection.page.roots
        self._has_figures = any(next(root.iter("figure"), None) is not None for root in roots)

    def around(self, block: PageBlock, depth: int) -> list[Wrapper]:
        """Return the wrappers around a block, but for those of its first `depth` containers."""
        path = block.path
        # A container, or a list, stays in the wrappers it started in, if a definition ends in it.
        known = len(path)
        while known > depth and path[known - 1] not in self._down_to:
            known -= 1
        wrappers = self._down_to[path[known - 1]].copy() if known > depth else []
        depth = max(known, depth)
        for title in self._trails.get(block, ()):
            outer = title.block.path
            if title.scope and len(outer) >= depth and path[: len(outer)] == outer:
                self._add_containers(outer, depth, wrappers)
                depth = len(outer)
                wrappers.append(Wrapper(title.scope, "dl"))
                wrappers.append(
                    Wrapper(block, "dt") if title.block is block else Wrapper(title, "dd")
                )
        self._add_containers(path, depth, wrappers)
        if self._has_figures and isinstance(block, Prose) and not block.is_term:
            wrappers += _figure_wrappers(block)
        return wrappers

    def _add_containers(self, path: Path, start: int, wrappers: list[Wrapper]) -> None:
        for depth, container in enumerate(path[start:], start):
            if isinstance(container, Item):
                wrappers[:] = self._around_lists.setdefault(
                    (container.list, path[:depth]), wrappers[:]
                )
                wrappers += self._of_item(container)
            elif isinstance(container, Quote):
                kind = f' class="callout {container.kind}"' if container.kind else ""
                wrappers.append(Wrapper(container, "blockquote", kind))
            else:
                wrappers += self._of_note(container)
            self._down_to[container] = wrappers.copy()

    def _of_item(self, item: Item) -> list[Wrapper]:
        checkbox = ""
        if item.checked is not None:
            checkbox = f'<input type="checkbox" disabled{" checked" * item.checked}> '
        counter = counter_of(item)
        if not (counter or item.list.ordered):
            return [Wrapper(item.list, "ul"), Wrapper(item, "li", "", checkbox)]
        number = item.number
        follows = self._next_numbers.get(item.list, number) == number
        self._next_numbers[item.list] = number + 1
        attributes = f' type="{counter}"' * bool(counter) + f' start="{number}"' * (number != 1)
        value = "" if follows else f' value="{number}"'
        return [
            Wrapper((item.list, counter), "ol", attributes),
            Wrapper(item, "li", value, checkbox),
        ]

    def _of_note(self, note: Note) -> list[Wrapper]:
        identifier = f' id="{note_id(note)}"'
        mark = normalize("NFKC", self._marks.get(note, note.label)).strip("[^]")
        if mark.isascii() and mark.isdigit():
            return [
                Wrapper("numbered notes", "ol"),
                Wrapper(note, "li", f'{identifier} value="{mark}"'),
            ]
        return [
            Wrapper("notes", "ul"),
            Wrapper(note, "li", identifier, f"<sup>{escaped(mark)}</sup> "),
        ]

    @cached_property
    def _marks(self) -> dict[Note, str]:
        return note_marks(self._blocks)


def counter_of(item: Item) -> str:
    """Return the ``type`` of the ``<ol>`` that gives an item its label, if there is one."""
    kinds = "aAiI" if item.label[:-1].isalpha() and item.label[-1] == "." else ""
    return next((kind for kind in kinds if counted(item.number, kind) == item.label[:-1]), "")


def _figure_wrappers(block: Prose) -> list[Wrapper]:
    for element in (block.element, *islice(block.element.iterancestors(), 1)):
        if element.tag == "figcaption" and (figure := figure_around(element)) is not None:
            return [Wrapper(figure, "figure"), Wrapper(element, "figcaption")]
    if isinstance(embed := block.runs[0].content, Embed) and not block.text:
        if (figure := figure_around(embed.element)) is not None:
            return [Wrapper(figure, "figure")]
    return []
