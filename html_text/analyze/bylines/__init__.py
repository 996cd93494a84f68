"""Who wrote a text and when, read from the blocks beside it. This serves pages and posts alike."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from .credits import credits_in
from .datelines import Dateline, meaning_of_label
from .iso import DateReader
from .lines import InheritedRoles, lines_of, stamp_of
from .loose_dates import find_any_date, is_relative_date
from .names import user_name

if TYPE_CHECKING:
    from collections.abc import Iterable

    from lxml.etree import _Element

    from ...model.blocks import PageBlock

__all__ = [
    "Byline",
    "DateReader",
    "find_any_date",
    "is_relative_date",
    "meaning_of_label",
    "stamp_of",
    "user_name",
]


class Byline(Dateline):
    """The authors and dates in some blocks. Only markup inside `around` says what they are."""

    def __init__(self, blocks: Iterable[PageBlock], around: _Element, dates: DateReader) -> None:
        super().__init__(list(lines_of(blocks, InheritedRoles(around))), dates)

    @cached_property
    def authors(self) -> tuple[str, ...]:
        return next((credit.names for credit in credits_in(self._lines)), ())
