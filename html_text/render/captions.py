"""The captions of images and tables."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from typing import TYPE_CHECKING

from ..hints.names import name_of
from ..hints.roles.parts import CAPTION, TEASER
from ..model.blocks import Prose, runs_in
from ..model.inline import plain_text
from ..parse.characters import one_line

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.blocks import PageBlock
    from ..model.inline import Run

#: How far to look: up through wrappers, along their siblings, and into a caption.
_MAX_WRAPPERS = 6
_MAX_SIBLINGS = 4
_MAX_INSIDE = 200
#: Each image of a gallery repeats its caption, which must not blow up the output.
_MAX_SHARERS = 50


def captions(subjects: list[_Element], blocks: list[PageBlock]) -> dict[_Element, str]:
    """Return the text among `blocks` that is the caption of each image or table that has one."""
    of_figures: dict[_Element, _Element | None] = {}
    sharers: Counter[_Element] = Counter()
    found: dict[_Element, _Element] = {}
    for subject in subjects:
        caption = _caption_after(subject) if subject.tag == "img" else None
        if caption is None and (figure := figure_around(subject)) is not None:
            if figure not in of_figures:
                of_figures[figure] = _caption_of(figure)
            caption = of_figures[figure]
        if caption is not None and sharers[caption] < _MAX_SHARERS:
            sharers[caption] += 1
            found[subject] = caption
    texts = _texts(list(sharers), blocks) if found else {}
    return {subject: texts[caption] for subject, caption in found.items() if texts[caption]}


def figure_around(subject: _Element) -> _Element | None:
    for outer in islice(subject.iterancestors(), _MAX_WRAPPERS):
        if outer.tag in ("figure", "figcaption"):
            return outer if outer.tag == "figure" else None
    return None


def _caption_of(figure: _Element) -> _Element | None:
    if (own := figure.find("figcaption")) is not None:
        return own
    wrapped = (each for each in islice(figure.iter(), _MAX_INSIDE) if each.tag == "figcaption")
    return next((each for each in wrapped if figure_around(each) is figure), None)


def _caption_after(subject: _Element) -> _Element | None:
    """Return what comes next after an element, if its name says that it is a caption."""
    for wrapper in (subject, *islice(subject.iterancestors(), _MAX_WRAPPERS)):
        if (wrapper.tail or "").strip():
            return None
        for sibling in islice(wrapper.itersiblings("*"), _MAX_SIBLINGS):
            if name_of(sibling).roles & (CAPTION | TEASER) == CAPTION:  # Not "credit-card".
                return None if sibling.tag == "figcaption" or _has_image(sibling) else sibling
            is_empty = sibling.tag != "img" and not (len(sibling) or (sibling.text or "").strip())
            if not (is_empty or sibling.tag == "noscript") or (sibling.tail or "").strip():
                return None
    return None


def _has_image(element: _Element) -> bool:
    return any(each.tag == "img" for each in islice(element.iter(), _MAX_INSIDE))


def _texts(elements: list[_Element], blocks: list[PageBlock]) -> dict[_Element, str]:
    owners = {inner: outer for outer in elements for inner in islice(outer.iter(), _MAX_INSIDE)}
    held: dict[_Element, list[Run]] = {element: [] for element in elements}
    for block in blocks:
        first = block.runs[0] if isinstance(block, Prose) else None
        for run in runs_in([block]):
            if run.node in owners and (owner := owners.get(run.element)) is not None:
                held[owner].append(run.after(" ") if run is first else run)
    return {element: one_line(plain_text(runs)) for element, runs in held.items()}
