"""Opening the few elements that more than their tag has a say about."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..hints import media
from ..hints.hidden import HIDDEN_TAGS, is_hidden
from ..hints.names import MARKING_ATTRIBUTES, marked_roles
from ..hints.platforms import CLASS_ROLES
from ..hints.roles import constructs
from ..hints.roles.code import CODE_BLOCK, FORMULA, INLINE_NOTE
from ..hints.styles import NO_EFFECT, inline_css
from ..model.containers import Note
from ..model.inline import Embed, Math
from ..parse.tokens import UNKNOWN_VOID_TAGS
from . import (
    callouts,
    code,
    flat_lists,
    marked_math,
    ornaments,
    rules,
    shadows,
    side_notes,
    tables,
    tabs,
)
from .builder import SKIP
from .peek import is_wordless
from .rules import RULES, TagRule
from .styled import open_styled
from .survey import ShadowHost, TabPanel, Triggers

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml.etree import _Element

    from .builder import Builder, Close
    from .survey import Survey

#: The rules for the roles that platforms give, in order. One that returns None has declined.
_MARKED_RULES: dict[int, Callable[[Builder, _Element, int], Close]] = {
    FORMULA: marked_math.open_marked,
    CODE_BLOCK: code.open_marked,
    constructs.EDIT_LINK: lambda builder, element, _: builder.leave_out(element, "control"),
    constructs.ICON: ornaments.open_icon,
    constructs.CLASSIFIER: ornaments.open_classifier,
    constructs.CALLOUT | constructs.POSSIBLE_CALLOUT: callouts.open_callout,
    constructs.TAB_LABEL: lambda builder, element, _: rules.term(builder, element),
    constructs.TAB_LIST: tabs.pair_with_panels,
    flat_lists.ROLES: flat_lists.open_marked,
}
_ARIA_RULES: dict[str | None, TagRule] = {
    **dict.fromkeys(("table", "grid", "treegrid"), tables.open_table),
    **dict.fromkeys(("cell", "gridcell", "columnheader", "rowheader"), tables.open_cell),
    "row": tables.open_row,
    "heading": rules.heading,
}
WALK_ROLES = sum(_MARKED_RULES) | INLINE_NOTE
_WALK_CLASSES = frozenset(name for name, roles in CLASS_ROLES.items() if roles & WALK_ROLES)
_SPECIAL_ARIA_ROLES = frozenset({*_ARIA_RULES, "tablist"})
#: For each attribute that may matter, whether it does on an element.
_TESTS: dict[str, Callable[[_Element], object]] = {
    **dict.fromkeys(MARKING_ATTRIBUTES | {"hidden"}, lambda element: True),
    "aria-hidden": ornaments.may_be_twin,
    "role": lambda element: element.get(b"role") in _SPECIAL_ARIA_ROLES,
    "style": lambda element: inline_css(element) is not NO_EFFECT,
}
_ATTRIBUTES = frozenset(_TESTS)


def triggers_for(survey: Survey) -> Triggers:
    sheets = survey.visibility.sheets
    classes = _WALK_CLASSES | sheets.classes if sheets.classes else _WALK_CLASSES
    if not sheets.ids:
        return Triggers(classes, {None}, _ATTRIBUTES, _TESTS)
    tests = {**_TESTS, "id": lambda element: element.get(b"id") in sheets.ids}
    return Triggers(classes, {None}, _ATTRIBUTES | {"id"}, tests)


def open_special(builder: Builder, element: _Element) -> Close:
    survey = builder.survey
    override = survey.overrides.get(element)
    if isinstance(override, str):
        return None if _is_void(element) else builder.leave_out(element, override)
    if element.tag == "svg" and is_wordless(element):
        return SKIP
    roles = marked_roles(element) & WALK_ROLES
    if roles & INLINE_NOTE and (close := side_notes.open_marked(builder, element, roles)):
        return close
    css = survey.visibility.css_of(element)
    if survey.visibility.hides(element, css):
        return None if _is_void(element) else _pass_hidden(builder, element)
    if isinstance(override, Note):
        return builder.open_container(element, (override,))
    if isinstance(override, Math):
        builder.add(override, override.tex, element)
        return builder.leave_out(element, "formula")
    if ornaments.may_be_twin(element) and ornaments.repeats_neighbour(element, survey):
        return builder.leave_out(element, "duplicate")
    if isinstance(override, TabPanel):
        tabs.add_label(builder, element, override.tab)
    aria_role = element.get(b"role")
    if aria_role == "tablist":
        roles |= constructs.TAB_LIST
    for role, open_marked in _MARKED_RULES.items() if roles else ():
        if roles & role and (close := open_marked(builder, element, roles)):
            return close
    rule = _rule_for(element.tag, aria_role)
    close = rule(builder, element) if css is NO_EFFECT else open_styled(builder, element, rule, css)
    if isinstance(override, ShadowHost) and close is not SKIP and builder.may_nest:
        shadows.read_host(builder, element, override.template)
        if close:
            close(builder)
        return SKIP
    return close


def _is_void(element: _Element) -> bool:
    """Tell a tag that holds nothing, though in a selector's tree what follows it is inside it."""
    return element.tag in UNKNOWN_VOID_TAGS


def _rule_for(tag: Any, aria_role: str | None) -> TagRule:
    if aria_role in _ARIA_RULES and (tag in ("div", "li", "p", "span", "ul") or "-" in tag):
        return _ARIA_RULES[aria_role]
    return rules.block if tag == "noscript" else RULES.get(tag, rules.unknown)


def _pass_hidden(builder: Builder, hidden: _Element) -> Close:
    if builder.runs and (close := side_notes.open_hidden(builder, hidden)):
        return close
    survey = builder.survey
    if hidden.tag == "noscript" and (image := media.image_in_noscript(hidden)) is not None:
        if not is_hidden(image):
            builder.add(Embed(image), "", image)
    if len(hidden) and builder.may_nest:
        for element in survey.visibility.visible_inside(hidden, survey.overrides):
            builder.page.restored.add(element)
            builder.add_space()  # What is hidden around it still takes up room.
            builder.read(element)
            builder.add_space()
    return builder.leave_out(hidden, "hidden")


#: The rule for an element that nothing but its tag has a say about.
PLAIN_RULES = RULES | dict.fromkeys(HIDDEN_TAGS, open_special)
PLAIN_RULES["d-footnote"] = side_notes.open_note  # Distill's.
