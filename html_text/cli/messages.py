"""What the command says on standard error."""

from __future__ import annotations

import re
import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

from ..batch.output import Outcome

if TYPE_CHECKING:
    from ..batch.output import Report

PROGRAM = "html-text"


def printable(text: str) -> str:
    """Escape what could move a terminal's cursor, start a new line or reverse the text."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def without_controls(content: bytes) -> bytes:
    """Keep a page from sending commands to the terminal that shows it."""
    return re.sub(rb"[\0-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]", "\ufffd".encode(), content)


class Progress:
    """Counts the pages, and gives a line to each failure."""

    def __init__(self) -> None:
        self.counts: Counter[Outcome] = Counter()
        self._truncated = 0
        self._bar: Any = None

    def show_bar(self, total: int | None) -> None:
        from tqdm import tqdm

        tqdm.monitor_interval = 0  # Its thread would make forking the workers unsafe.
        self._bar = tqdm(total=total, unit=" pages", leave=False, miniters=1, dynamic_ncols=True)

    def add(self, report: Report) -> None:
        self.counts[report.outcome] += report.pages
        self._truncated += report.pages * report.truncated
        for message in report.messages:
            self.say(message)
        if self._bar is not None:
            self._bar.update(report.pages)

    def say(self, message: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)

    def close(self, *, summary: bool) -> None:
        if self._bar is not None:
            self._bar.close()
        if summary:
            counts = (f"{self.counts[outcome]} {outcome}" for outcome in Outcome)
            truncated = f"; {self._truncated} truncated" if self._truncated else ""
            print(", ".join(counts) + truncated, file=sys.stderr)
