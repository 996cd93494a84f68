"""Footnotes, which go with the text that cites them."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ...model.blocks import runs_in
from ...model.containers import Note
from ...model.inline import NoteMark

if TYPE_CHECKING:
    from .choice import Choice


def keep_footnotes(choice: Choice) -> None:
    """Keep the footnotes that the content cites, wherever they are."""
    passages = choice.passages
    notes: dict[Note, list[int]] = defaultdict(list)
    for number, passage in enumerate(passages):
        path = passage.blocks[0].path
        if path and isinstance(path[0], Note):
            notes[path[0]].append(number)
    citing = choice.kept_numbers() if notes else []
    while citing:
        for run in runs_in(passages[citing.pop()].blocks):
            if isinstance(run.content, NoteMark):
                numbers = notes.pop(run.content.note, [])
                choice.restore(numbers)
                citing += numbers
