"""Cutting a block that is too large for one chunk into blocks of the same kind."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import partial
from itertools import accumulate, zip_longest
from typing import TYPE_CHECKING

from ..model.blocks import Code, DataTable, PageBlock, Prose
from ..model.inline import Embed
from ..parse.characters import one_line

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..model.blocks import Cell
    from ..model.inline import Run
    from .containers import Part
    from .markdown import MarkdownWriter

#: Stands in a paragraph's text for an image or the like, which cannot be cut.
_OBJECT = "\ufffc"
#: The gap of a piece that goes on from the one before, in the same paragraph or line of code.
RUNS_ON = " "
SENTENCE_END = re.compile(
    r"(?=\n)|(?<=[.!?…؟।])(?= [^a-z])|(?<=[.!?…][\"'”’)»\ufffc])(?= [^a-z])"
    r"|(?<=[。！？])(?![」』”）。！？])|(?<=[。！？][」』”）])"
)
LINE_END = re.compile(r"(?=\n)")
WORD_END = re.compile(r"(?<=\S)(?=\s)")
#: Where text may be cut, from the best kind of place to the worst.
_WITHIN_LINE = (WORD_END, re.compile(r"(?<=[^\w\s])(?=\w)"), re.compile(r"(?<=\S)"))
_IN_PROSE = (SENTENCE_END, *_WITHIN_LINE)
_IN_CODE = (LINE_END, *_WITHIN_LINE[:-1], re.compile(""))  # Its whitespace takes room too.


def longest_fitting(most: int, fits: Callable[[int], bool], guess: int = 1) -> int:
    """Return the largest count that fits, or 0. No count far beyond it or `guess` is tried."""
    good, bad, step = 0, min(guess, most), 1
    while good < most and fits(bad):
        good, bad, step = bad, min(bad + step, most), 2 * step
    if good == most:
        return most
    return good + bisect_left(range(good + 1, bad), True, key=lambda count: not fits(count))


class ProseText:
    """A paragraph's text, of which any part can be made a paragraph."""

    def __init__(self, prose: Prose, runs: list[Run]) -> None:
        self._prose, self._runs = prose, runs
        self._texts = [
            run.gap + (run.content if isinstance(run.content, str) else _OBJECT) for run in runs
        ]
        self._ends = list(accumulate(map(len, self._texts)))
        self.text = "".join(self._texts)

    def piece(self, start: int, end: int) -> Prose:
        """Return a part. If it goes on from another, its first run's gap is what parts them."""
        inside: list[Run] = []
        for index in range(bisect_right(self._ends, start), bisect_left(self._ends, end) + 1):
            run, text = self._runs[index], self._texts[index]
            if isinstance(run.content, str):
                offset = self._ends[index] - len(text)
                cut = text[max(start - offset, 0) : end - offset]
                gap, words = cut[0] if cut[:1].isspace() else "", cut.strip()
                run = replace(run, gap=gap, content=words, text=words)
            if run.content:
                inside.append(run)
        return replace(self._prose, runs=inside, gap=RUNS_ON if start else self._prose.gap)


def code_piece(code: Code, start: int, end: int) -> Code:
    """Return a part of some code. Its gap says whether it starts a line."""
    if not start:
        return replace(code, source=code.source[:end])
    if code.source.startswith("\n", start):
        return replace(code, source=code.source[start + 1 : end], gap="\n")
    return replace(code, source=code.source[start:end], gap=RUNS_ON)


class Cutter:
    """Cuts one block into the parts of chunks. The first chunk starts with the `lead` headings."""

    def __init__(self, writer: MarkdownWriter, fits: Callable[[str], bool], lead: list[Part]):
        self._writer = writer
        self._text_fits = fits
        self._lead = lead
        self._chunks: list[list[Part]] = []

    def cut(self, part: Part) -> list[list[Part]]:
        if not self._fits(self._lead):
            self._give_up_lead()
        self._cut(part)
        self._give_up_lead()
        return self._chunks

    def _cut(self, part: Part) -> None:
        block = part[0]
        if block.path and not self._fits([(block, "```\nabbreviation\nabbreviation\n```")]):
            block = replace(block, path=())  # The indents would leave no room.
        if isinstance(block, DataTable):
            self._cut_table(block, part[1])
        elif isinstance(block, Code):
            self._cut_code(block)
        elif isinstance(block, Prose):
            self._cut_prose(block)
        else:
            self._give_up_lead()
            self._chunks.append([(block, part[1])])

    def _cut_table(self, table: DataTable, markdown: str) -> None:
        """Cut between rows, repeating the header. A row too large for that becomes paragraphs."""
        header, delimiter, *lines = [*markdown.split("\n"), ""]
        lines = lines[:-1]
        if not (
            delimiter.startswith("|") and lines and self._fits([(table, header + delimiter * 2)])
        ):
            self._pack_cells([cell for row in table.rows for cell in row])
            return
        rows = table.grid()
        titles = rows.pop(0) if table.header_rows else []
        if len(rows) != len(lines):
            rows = [row for row in rows if self._writer.parts(_blocks_of(row))]

        def as_paragraphs(index: int) -> None:
            self._pack_cells([cell for pair in zip_longest(titles, rows[index]) for cell in pair])

        self._pack(
            len(lines),
            lambda start, end: [(table, "\n".join((header, delimiter, *lines[start:end])))],
            as_paragraphs,
        )

    def _pack_cells(self, cells: Sequence[Cell | None]) -> None:
        self._pack_parts(self._writer.parts(_blocks_of(cells)))

    def _pack_parts(self, parts: list[Part]) -> None:
        self._pack(len(parts), lambda start, end: parts[start:end], lambda i: self._cut(parts[i]))

    def _cut_code(self, code: Code) -> None:
        if not self._fits(self._writer.parts([replace(code, source="abbreviation")])):
            code = replace(code, language="")
        self._cut_text(code.source, 0, len(code.source), partial(code_piece, code), _IN_CODE)

    def _cut_prose(self, prose: Prose) -> None:
        runs = [fit for run in prose.runs if (fit := self._made_to_fit(run, prose)).content]
        whole = ProseText(prose, runs)

        def piece(start: int, end: int) -> PageBlock:
            styled = whole.piece(start, end)
            inside = styled.runs
            if len(inside) == 1 and isinstance(lone := inside[0].content, str) and len(lone) == 1:
                # A sign can need longer markup than the word that was tried with its style.
                if not self._fits(self._writer.parts([styled])):
                    return replace(styled, runs=[inside[0].as_text(lone)])
            return styled

        if runs:
            self._cut_text(whole.text, 0, len(whole.text), piece, _IN_PROSE)

    def _made_to_fit(self, run: Run, prose: Prose) -> Run:
        """Keep only the text of a link, an image or a formula that no chunk could hold."""
        content = run.content
        if isinstance(content, str) and not run.style and run.link is None:
            return run
        sample = max(content.split(), key=len) if isinstance(content, str) else content
        for link in (run.link, None):
            tried = replace(prose, runs=[replace(run, content=sample, link=link)])
            if self._fits(self._writer.parts([tried])):
                return run if link is run.link else replace(run, link=link)
        if isinstance(content, Embed):
            return run.as_text(one_line(media.label) if (media := content.media) else "")
        return run.as_text(one_line(run.text))

    def _cut_text(
        self,
        text: str,
        start: int,
        end: int,
        piece: Callable[[int, int], PageBlock],
        places: Sequence[re.Pattern[str]],
    ) -> None:
        """Cut at the first kind of place, and what is still too large at the next."""
        if not places:
            raise ValueError("max_size is too small to hold a single character of this page")
        inner = (found.start() for found in places[0].finditer(text, start + 1, end))
        edges = [start, *(edge for edge in inner if edge < end), end]

        def parts(first: int, last: int) -> list[Part]:
            return self._writer.parts([piece(edges[first], edges[last])])

        def cut_finer(index: int) -> None:
            if self._lead and len(places) <= len(_WITHIN_LINE):
                self._give_up_lead()  # Better a heading alone than a word in two.
                self._cut_text(text, edges[index], edges[index + 1], piece, places)
            else:
                self._cut_text(text, edges[index], edges[index + 1], piece, places[1:])

        self._pack(len(edges) - 1, parts, cut_finer)

    def _pack(
        self, total: int, parts: Callable[[int, int], list[Part]], cut_finer: Callable[[int], None]
    ) -> None:
        """Put as many of `total` units in each chunk as fit."""
        start = count = 0
        while start < total:

            def fits(count: int, start: int = start) -> bool:
                return self._fits(self._lead + parts(start, start + count))

            count = longest_fitting(total - start, fits, count or 1)
            if not count:
                cut_finer(start)
            elif chunk := self._lead + parts(start, start + count):
                self._chunks.append(chunk)
                self._lead = []
            start += count or 1

    def _give_up_lead(self) -> None:
        lead, self._lead = self._lead, []
        self._pack_parts(lead)

    def _fits(self, parts: list[Part]) -> bool:
        return self._text_fits(self._writer.document(parts))


def _blocks_of(cells: Sequence[Cell | None]) -> list[PageBlock]:
    return [block for cell in cells if cell for block in cell.blocks]
