"""From a tree to the model of what a reader sees in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .missed_notes import place_missed_notes
from .notes import has_passed_note
from .substance import hidden_substance
from .survey import Survey
from .walk import walk, walk_from

if TYPE_CHECKING:
    from collections.abc import Mapping

    from lxml.etree import _Element

    from ..model.page import Page
    from ..model.reasons import Reason

__all__ = ["Survey", "read_page", "walk", "walk_from"]

#: How many hidden wrappers, one inside another, something to show is looked for in.
_MAX_REVEALS = 3


def read_page(roots: list[_Element], unwanted: Mapping[_Element, Reason]) -> Page:
    """Read some elements, less those that are `unwanted`.

    One walk does for nearly all pages. It starts again only if it finds that it has passed over
    the page's substance as hidden, or has read a footnote before its mark.
    """
    survey = Survey(roots, unwanted)
    page = walk(roots, survey)
    for _ in range(_MAX_REVEALS):
        substance = hidden_substance(page, survey)
        if not (substance or has_passed_note(page, survey)):
            break
        survey.visibility.revealed.update(substance)
        page = walk(roots, survey)
    if survey.notes:
        place_missed_notes(page, survey)
    return page
