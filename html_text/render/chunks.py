"""Blocks to chunks of Markdown, each within a size and valid on its own."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from ..model.blocks import heading_level
from ..model.outline import heading_trails
from .cuts import Cutter, longest_fitting

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .containers import Part
    from .markdown import MarkdownWriter

#: A size that cannot hold one word of code in its fence is of no use.
_SMALLEST_CHUNK = "```\nabbreviation\n```"


@dataclass(frozen=True, slots=True)
class Chunk:
    """A part of a page."""

    __module__ = "html_text"

    #: Markdown that is valid on its own.
    text: str
    #: The headings that all its text stands under, outermost first, as plain text.
    headings: tuple[str, ...]


def check_max_size(max_size: int, length: Callable[[str], int]) -> None:
    if not isinstance(max_size, int):
        raise TypeError(f"max_size must be an integer, not {max_size!r}")
    if max_size < (least := max(length(_SMALLEST_CHUNK), 1)):
        raise ValueError(f"max_size={max_size} is too small to hold a chunk: use {least} or more")


def render_chunks(
    parts: list[Part], writer: MarkdownWriter, max_size: int, length: Callable[[str], int]
) -> list[Chunk]:
    return list(_Chunker(parts, writer, max_size, length).chunks())


class _Chunker:
    def __init__(
        self, parts: list[Part], writer: MarkdownWriter, max_size: int, length: Callable[[str], int]
    ) -> None:
        self._parts = parts
        self._writer = writer
        self._max_size = max_size
        self._length = length
        self._levels = [heading_level(block) for block, _ in parts]
        self._trails = list(heading_trails(block for block, _ in parts))
        # Sizes are first guessed from each block's, since measuring every candidate is slow.
        blank_line = length("a\n\na") - 2 * length("a")
        self._offsets = [0]
        for block, markdown in parts:
            extra = max(blank_line, 0) * (1 + len(block.path))
            self._offsets.append(self._offsets[-1] + length(markdown) + extra)

    def chunks(self) -> Iterator[Chunk]:
        start, total = 0, len(self._parts)
        while start < total:
            end, text = self._next_cut(start)
            if end > start:
                yield Chunk(text, self._headings(start, end))
                start = end
                continue
            last = self._past_headings(start) - 1
            cutter = Cutter(self._writer, self._fits, lead=self._parts[start:last])
            pieces = cutter.cut(self._parts[last])
            start = last + 1
            if len(pieces) > 1 and len(pieces[-1]) == 1:  # What is left over may have company.
                start = last
                self._parts[last] = pieces.pop()[0]
                self._offsets[last] = self._offsets[last + 1] - self._length(self._parts[last][1])
            for parts in pieces:
                yield Chunk(self._writer.document(parts), self._trails[last])

    def _next_cut(self, start: int) -> tuple[int, str]:
        """Return where the chunk that begins at `start` ends, which is there if nothing fits."""
        least = self._past_headings(start)
        reach = bisect_right(self._offsets, self._offsets[start] + self._max_size, start) - 1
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
        levels = self._levels
        if reach == len(levels):
            return reach
        # A heading stays with the text under it.
        places = [end for end in range(reach, least - 1, -1) if not levels[end - 1]] or [least]
        if sections := [end for end in places if levels[end]]:
            return min(sections, key=levels.__getitem__)
        # Rather than inside a list, if that leaves the chunk half full.
        half = self._offsets[start] + self._max_size // 2
        between = (
            end for end in places if not self._parts[end][0].path and self._offsets[end] > half
        )
        return next(between, places[0])

    def _past_headings(self, start: int) -> int:
        """Return the end of the headings at `start` and the one block that they lead to."""
        end = start + 1
        while end < len(self._levels) and self._levels[end - 1]:
            if self._offsets[end + 1] - self._offsets[start] > self._max_size and self._levels[end]:
                break  # So many headings in a row are a chunk in themselves.
            end += 1
        return end

    def _headings(self, start: int, end: int) -> tuple[str, ...]:
        trails = {self._trails[i] for i in range(start, end) if not self._levels[i]}
        columns = zip(*(trails or self._trails[start:end]), strict=False)
        return tuple(names[0] for names in takewhile(lambda names: len(set(names)) == 1, columns))

    def _text(self, start: int, end: int) -> str:
        return self._writer.document(self._parts[start:end])

    def _fits(self, text: str) -> bool:
        return self._length(text) <= self._max_size
