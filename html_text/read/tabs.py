"""Sets of tabs: each label is read before its panel, and not in the row above them all."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ..hints.names import name_of
from ..model.blocks import Prose
from .peek import peek
from .survey import TabPanel

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder, Close
    from .survey import Survey

_MAX_ELEMENTS = 200
_MAX_LABEL = 100
_MAX_LEVELS = 3


def pair_with_panels(builder: Builder, tab_list: _Element, roles: int) -> Close:
    """Tell the survey which panel each tab labels. The list itself is then read as usual."""
    survey = builder.survey
    inside = list(islice(tab_list.iterdescendants("*"), _MAX_ELEMENTS))
    tabs = [element for element in inside if element.get(b"role") == "tab"]
    tabs = tabs or [element for element in inside if element.tag in ("a", "button", "label")]
    if len(tabs) < 2 or len(inside) == _MAX_ELEMENTS or not builder.may_nest:
        return None
    following = _following(tab_list)
    panels = _named_panels(tabs, following, survey) or _panels_in_order(tabs, following)
    for tab, panel in panels.items():
        label = peek(tab)
        if (
            any(map(str.isalpha, label))
            and len(label) < _MAX_LABEL
            and len(panel) + len(peek(panel))
        ):
            if not any(e in survey.overrides or survey.visibility.hides(e) for e in (tab, panel)):
                survey.overrides[panel] = TabPanel(tab)
                survey.leave_out([tab], "control")
    return None


def add_label(builder: Builder, panel: _Element, tab: _Element) -> None:
    if builder.page.removed.pop(tab, None) is None:
        return
    builder.open_block(panel)
    start = len(builder.blocks)
    builder.read_inside(tab)
    builder.close_block()
    for label in builder.blocks[start:]:
        if isinstance(label, Prose):
            label.element, label.is_term = panel, not label.level
            builder.embolden(label)
            for run in label.runs:
                run.link = None


def _following(tab_list: _Element) -> list[_Element]:
    """Return the elements after a list of tabs or its wrappers, among which the panels are."""
    found: list[_Element] = []
    for element in (tab_list, *islice(tab_list.iterancestors(), _MAX_LEVELS)):
        found += islice(element.itersiblings("*"), _MAX_ELEMENTS // 4)
    return found


def _named_panels(
    tabs: list[_Element], following: list[_Element], survey: Survey
) -> dict[_Element, _Element]:
    panels, later = {}, set(following)
    labelled = {
        element.get(b"aria-labelledby"): element
        for outer in following[:_MAX_LEVELS]
        for element in (outer, *islice(outer.iterchildren("*"), _MAX_ELEMENTS))
    }
    for tab in tabs:
        pointer = tab.get("data-bs-target") or tab.get("data-target") or tab.get("href", "")
        name = tab.get("aria-controls") or (pointer[1:] if pointer[:1] == "#" else "")
        panel = survey.targets.get(name) if name else labelled.get(tab.get("id", ""))
        if panel is not None and _is_panel(panel):
            if not later.isdisjoint((panel, *islice(panel.iterancestors(), 2 * _MAX_LEVELS))):
                panels[tab] = panel
    return panels


def _panels_in_order(tabs: list[_Element], following: list[_Element]) -> dict[_Element, _Element]:
    """Pair the tabs with as many panels, which follow them or fill the next element."""
    if not following:
        return {}
    wrapper = following[0]
    siblings = [element for element in following if element.getparent() is wrapper.getparent()]
    for candidates in (siblings, list(islice(wrapper.iterchildren("*"), _MAX_ELEMENTS))):
        is_group = candidates is not siblings and "blocks" in name_of(wrapper).words
        panels = candidates if is_group else list(filter(_is_panel, candidates))
        if len(panels) == len(tabs):
            return dict(zip(tabs, panels, strict=True))
    return {}


def _is_panel(element: _Element) -> bool:
    words = name_of(element).words
    return "@tabpanel" in words or any(word in ("pane", "panel", "tab", "tabbed") for word in words)
