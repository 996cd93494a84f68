"""Blocks to chunks of Markdown, each within a size and valid on its own."""

from __future__ import annotations

from bisect import bisect_right
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from ..model.blocks import heading_level
from ..model.outline import Anchors, texts, trails
from ..records import Chunk
from .cuts import Cutter, longest_fitting
from .overlap import with_overlap

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..model.outline import Trail
    from ..model.page import Page
    from .containers import Part
    from .markdown import MarkdownWriter

#: A size that cannot hold one word of code in its fence is of no use.
_SMALLEST_CHUNK = "```\nabbreviation\n```"


class Sizes:
    """What a caller asked of chunks, checked."""

    def __init__(self, max_size: int, length: Callable[[str], int], overlap: int) -> None:
        for name, value in (("max_size", max_size), ("overlap", overlap)):
            if not isinstance(value, int):
                raise TypeError(f"{name} must be an integer, not {value!r}")
        if max_size < (least := max(length(_SMALLEST_CHUNK), 1)):
            raise ValueError(
                f"max_size={max_size} is too small to hold a chunk: use {least} or more"
            )
        if not 0 <= overlap < max_size:
            raise ValueError(f"overlap must be from 0 to {max_size - 1}, not {overlap}")
        self.max_size, self.length, self.overlap = max_size, length, overlap
        #: The room for a chunk's own text beside an overlap.
        self.beside_overlap = max(max_size - overlap, least)


class _Draft(NamedTuple):
    """A chunk before its overlap is added."""

    parts: list[Part]
    text: str
    #: The numbers of the parts that it is made of, or cut from.
    numbers: range


def render_chunks(
    parts: list[Part], page: Page, writer: MarkdownWriter, sizes: Sizes
) -> list[Chunk]:
    return list(_Chunker(parts, page, writer, sizes).chunks())


class _Chunker:
    def __init__(self, parts: list[Part], page: Page, writer: MarkdownWriter, sizes: Sizes) -> None:
        self._parts = parts
        self._writer = writer
        self._sizes = sizes
        #: The room for the chunk that is being made.
        self._room = sizes.max_size
        self._blocks = blocks = [block for block, _ in parts]
        self._levels = list(map(heading_level, blocks))
        self._trails = list(trails(blocks, page))
        self._anchors = Anchors(page)
        #: Whether each block must stay with the next: a heading, or a term with a definition.
        self._leads = list(map(bool, self._levels))
        #: How many definitions a cut before each block would fall inside.
        self._depths = [0] * (len(parts) + 1)
        if any(title.scope for trail in set(self._trails) for title in trail):
            self._mark_terms()
        # Sizes are first guessed from each block's, since measuring every candidate is slow.
        length = sizes.length
        blank_line = length("a\n\na") - 2 * length("a")
        self._offsets = [0]
        for block, markdown in parts:
            extra = max(blank_line, 0) * (1 + len(block.path))
            self._offsets.append(self._offsets[-1] + length(markdown) + extra)

    def chunks(self) -> Iterator[Chunk]:
        before: list[Part] = []
        last_trail: Trail | None = None
        for parts, text, numbers in self._drafts():
            if self._sizes.overlap and self._trails[numbers[0]] == last_trail:
                sizes = self._sizes
                text = with_overlap(
                    before, parts, self._writer, sizes.length, sizes.overlap, sizes.max_size
                )
            before, last_trail = parts, self._trails[numbers[-1]]
            shared = self._shared_trail(numbers)
            yield Chunk(text, texts(shared), self._anchor(numbers, shared))

    def _mark_terms(self) -> None:
        for number in range(1, len(self._parts)):
            before, trail = self._trails[number - 1], self._trails[number]
            self._depths[number] = sum(1 for title in trail if title.scope and title in before)
            if before and (term := before[-1]).scope and term.block is self._blocks[number - 1]:
                # Terms in a row share the definition that follows them.
                self._leads[number - 1] = any(title.scope is term.scope for title in trail)

    def _drafts(self) -> Iterator[_Draft]:
        start, total = 0, len(self._parts)
        is_left_over = False
        while start < total:
            goes_on = is_left_over or (start and self._trails[start] == self._trails[start - 1])
            self._room = self._sizes.beside_overlap if goes_on else self._sizes.max_size
            is_left_over = False
            end, text = self._next_cut(start)
            if end > start:
                yield _Draft(self._parts[start:end], text, range(start, end))
                start = end
                continue
            self._room = self._sizes.beside_overlap
            last = self._past_titles(start) - 1
            cutter = Cutter(self._writer, self._fits, lead=self._parts[start:last])
            pieces = cutter.cut(self._parts[last])
            first, start = start, last + 1
            if is_left_over := len(pieces) > 1 and len(pieces[-1]) == 1:  # It may have company.
                start = last
                _, markdown = self._parts[last] = pieces.pop()[0]
                self._offsets[last] = self._offsets[last + 1] - self._sizes.length(markdown)
            for parts in pieces:
                yield _Draft(parts, self._writer.document(parts), range(first, last + 1))
                first = last

    def _next_cut(self, start: int) -> tuple[int, str]:
        """Return where the chunk that begins at `start` ends, which is there if nothing fits."""
        least = self._past_titles(start)
        reach = bisect_right(self._offsets, self._offsets[start] + self._room, start) - 1
        if depth := self._depths[start]:
            # Only its headings can name the term that it is about, so it ends with the definition.
            reach = next((end for end in range(least, reach) if self._depths[end] < depth), reach)
        end = self._best_cut(start, least, max(reach, least))
        text = self._text(start, end)
        if self._fits(text):
            return end, text
        count = longest_fitting(end - least, lambda n: self._fits(self._text(start, least + n - 1)))
        if count:
            end = self._best_cut(start, least, least + count - 1)
            if self._fits(text := self._text(start, end)):
                return end, text
        return start, ""

    def _best_cut(self, start: int, least: int, reach: int) -> int:
        """Choose where to end, from `least` to `reach`: before the highest heading, if any."""
        levels, depths = self._levels, self._depths
        if reach == len(levels):
            return reach
        places = [end for end in range(reach, least - 1, -1) if not self._leads[end - 1]] or [least]
        outermost = min(map(depths.__getitem__, places))
        places = [end for end in places if depths[end] == outermost]
        if sections := [end for end in places if levels[end]]:
            return min(sections, key=levels.__getitem__)
        # Rather than inside a list, if that leaves the chunk half full.
        half = self._offsets[start] + self._room // 2
        between = (
            end for end in places if not self._blocks[end].path and self._offsets[end] > half
        )
        return next(between, places[0])

    def _past_titles(self, start: int) -> int:
        """Return the end of the titles at `start` and the one block that they lead to."""
        end = start + 1
        while end < len(self._leads) and self._leads[end - 1]:
            if self._offsets[end + 1] - self._offsets[start] > self._room and self._leads[end]:
                break  # So many titles in a row are a chunk in themselves.
            end += 1
        return end

    def _shared_trail(self, numbers: range) -> Trail:
        """Return the titles that all the text of some parts stands under."""
        distinct = {self._trails[number] for number in numbers if not self._leads[number]}
        columns = zip(*(distinct or self._trails[numbers.start : numbers.stop]), strict=False)
        return tuple(same[0] for same in takewhile(lambda titles: len(set(titles)) == 1, columns))

    def _anchor(self, numbers: range, shared: Trail) -> str | None:
        """Return the anchor of the innermost title that a chunk shares, or of its first block."""
        opening = range(numbers.start, min(self._past_titles(numbers.start), numbers.stop))
        own = [number for number in opening if self._trails[number] == shared]
        found = (self._anchors.of(self._blocks[n], self._trails[n]) for n in (*own, *opening))
        return next(filter(None, found), None)

    def _text(self, start: int, end: int) -> str:
        return self._writer.document(self._parts[start:end])

    def _fits(self, text: str) -> bool:
        return self._sizes.length(text) <= self._room
