"""Notes that the walk passed over, since they are hidden or in the midst of a paragraph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..model.blocks import DataTable, Prose, runs_in
from ..model.containers import Item, Note
from ..model.inline import NoteMark
from ..model.page import Removal
from .notes import wanted_ancestry, wording
from .walk import walk

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from ..model.containers import Container
    from ..model.page import Page
    from .survey import Survey

#: So many letters are not the same in a note and in a list item by chance.
_DISTINCTIVE = 12


def place_missed_notes(page: Page, survey: Survey) -> None:
    """Read each such note, and put it after the paragraph, list or table that cites it."""
    opened = {path[0] for path in page.paths.values() if path}
    if any(survey.overrides[body] not in opened for body in survey.notes.values()):
        _Placer(page, survey, opened).place()
    for block in page.blocks:
        if block.path and _is_in(Note, block) and isinstance(block, Prose):
            _trim_label_end(block, page)


class _Placer:
    def __init__(self, page: Page, survey: Survey, opened: set[Container]) -> None:
        self._page = page
        self._survey = survey
        self._done = opened
        #: The words of the footnotes and cells that a side note may repeat.
        self._listed = {wording(block.text) for block in page.blocks if _is_in(Note, block)}
        #: The words of the notes that have been placed, which a list at the end may repeat.
        self._placed: set[str] = set()
        for table in page.blocks:
            if isinstance(table, DataTable):
                self._listed.update(wording(cell.text) for row in table.rows for cell in row)
        self._listed.discard("")

    def place(self) -> None:
        blocks = self._page.blocks
        placed: list[PageBlock] = []
        waiting: list[PageBlock] = []
        for block, after in zip(blocks, [*blocks[1:], None], strict=False):
            if self._placed and _is_in(Item, block) and wording(block.text) in self._placed:
                self._page.trimmed.append(Removal(block.text, "duplicate", block.element))
            else:
                placed.append(block)
            waiting += self._notes_cited_in(block)
            if waiting and (after is None or not _belong_together(block, after)):
                for note in waiting:
                    # A region is a range of blocks, so a note must be in that of its neighbour.
                    note.element = block.element
                placed += waiting
                waiting = []
                if after is not None:
                    after.gap = "\n\n"
        blocks[:] = placed
        vars(self._page).pop("regions", None)

    def _notes_cited_in(self, block: PageBlock) -> list[PageBlock]:
        found = [block]
        for citing in found:  # This grows, since a note can cite another.
            for run in runs_in([citing]):
                if isinstance(mark := run.content, NoteMark) and mark.note not in self._done:
                    self._done.add(mark.note)
                    found += self._read(self._survey.notes[mark.note.label])
        return found[1:]

    def _read(self, body: _Element) -> list[PageBlock]:
        page, survey = self._page, self._survey
        if not any(element in page.removed for element in wanted_ancestry(body, survey)):
            return []
        survey.visibility.revealed.add(body)
        note = walk([body], survey)
        if (words := wording("".join(block.text for block in note.blocks))) in self._listed:
            page.removed[body] = "duplicate"
            return []
        if len(words) >= _DISTINCTIVE:
            self._placed.add(words)
        page.removed.pop(body, None)
        page.removed.update(note.removed)
        page.restored.update(note.restored, [body])
        page.trimmed += note.trimmed
        page.paths.update(note.paths)
        page.styles.update(note.styles)
        for first in note.blocks[:1]:
            first.gap = "\n\n"
        return note.blocks


def _is_in(kind: type[Container], block: PageBlock) -> bool:
    return bool(block.path) and isinstance(block.path[0], kind)


def _belong_together(block: PageBlock, after: PageBlock) -> bool:
    """Tell whether a note between two blocks would split a list, a quote, a row or a caption."""
    if isinstance(after, DataTable) and block in after.caption:
        return True
    return bool(block.path and after.path) or after.gap.startswith("\t")


def _trim_label_end(block: Prose, page: Page) -> None:
    """Remove the full stop of a label such as "1.", of which the number has been left out."""
    run = block.runs[0]
    if run.is_tail and run.text.startswith(". ") and page.removed.get(run.node) == "marker":
        run.content = run.text = run.text[2:]
        page.trimmed.append(Removal(".", "marker", run.node))
