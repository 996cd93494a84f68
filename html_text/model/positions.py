"""Where elements and runs stand in the order of the markup."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lxml import etree

from ..parse.ancestry import ancestors_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from .inline import Run


class Positions:
    """Numbers each start and end tag, so that what an element holds is a range of numbers."""

    def __init__(self, roots: Sequence[etree._Element]) -> None:
        self.starts: dict[etree._Element, int] = {}
        self.ends: dict[etree._Element, int] = {}
        number = 0
        tops = [each for each in (*roots, *ancestors_of(roots)) if each.getparent() is None]
        for top in dict.fromkeys(tops):
            for event, node in etree.iterwalk(top, events=("start", "end", "comment", "pi")):
                number += 1
                (self.starts if event == "start" else self.ends)[node] = number

    def of_run(self, run: Run) -> int:
        return (self.ends if run.is_tail else self.starts)[run.node]

    def inside(self, element: etree._Element) -> range:
        """Return the positions of an element's own text and of all that is in it."""
        return range(self.starts[element], self.ends[element])
