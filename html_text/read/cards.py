"""Links around several blocks, such as a card's, which are written once."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..model.inline import Hyperlink

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import Prose
    from ..model.inline import Run


class _Line(NamedTuple):
    link: Hyperlink
    runs: list[Run]
    #: None for the line that is still open. A block may yet turn out to be a heading.
    block: Prose | None = None

    def rank(self) -> tuple[bool, bool, bool]:
        texts = [run.text for run in self.runs[-_MAX_RUNS:] if run.link is self.link]
        return bool(self.block and self.block.level and any(texts)), any(texts), bool(texts)


_MAX_RUNS = 50


class Cards:
    def __init__(self) -> None:
        #: For each open link, the blocks that it has run through, each with its own copy of it.
        self.lines: dict[_Element, list[_Line]] = {}

    def go_past(self, block: Prose, link: Hyperlink) -> Hyperlink:
        """Return the copy of a link that goes on after a block."""
        self.lines.setdefault(link.element, []).append(_Line(link, block.runs, block))
        return Hyperlink(link.element, link.href)

    def close(self, link: Hyperlink, runs: list[Run]) -> None:
        """Leave the address on the card's heading, or else on its first text."""
        lines = self.lines.pop(link.element, None)
        if lines and (runs or len(lines) > 1):
            lines.append(_Line(link, runs))
            best = max(lines, key=_Line.rank)
            for line in lines:
                if line is not best:
                    line.link.href = None
