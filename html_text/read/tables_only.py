"""A shortcut for those who want only a page's tables: walk those, and not what is around them."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import unquote

from lxml import etree

from ..hints.names import marked_roles
from .special import WALK_ROLES
from .survey import Survey
from .walk import walk

if TYPE_CHECKING:
    from collections.abc import Mapping

    from lxml.etree import _Element

    from ..model.page import Page
    from ..model.reasons import Reason

#: What these tags and ARIA roles do to the walk changes no table inside them.
_NEUTRAL_TAGS = frozenset(
    "article aside body center dd details div dl font footer form header html li main p section "
    "span ul".split()
)
_NEUTRAL_ROLES = frozenset({None, "article", "document", "main", "region", "tabpanel"})
#: A walk that starts at one of these takes it for the caller's selection, and shows more of it.
_READ_AS_SELECTED = frozenset({"tbody", "template", "tfoot", "thead", "title", "tr"})
_TABLE_ROLES = frozenset({"grid", "table", "treegrid"})
_roles = etree.XPath("descendant::*/@role")
_names = etree.XPath("descendant-or-self::*/@id | descendant::a/@name", smart_strings=False)
_addresses = etree.XPath("descendant::a/@href", smart_strings=False)


def read_tables(roots: list[_Element], unwanted: Mapping[_Element, Reason]) -> Page | None:
    """Return a page with the same tables as `read_page` gives, or None if that takes all of it."""
    if len(roots) != 1 or (root := roots[0]).getparent() is not None:
        return None
    tables = list(root.iter("table"))
    if by_role := [role.getparent() for role in _roles(root) if role in _TABLE_ROLES]:
        wanted = {*tables, *by_role}
        tables = [element for element in root.iter() if element in wanted]
    survey = Survey(roots, unwanted)
    parts = _parts_around(tables, survey)
    if root in parts or any(part.tag in _READ_AS_SELECTED for part in parts):
        return None
    if _may_hold_notes(parts, root):
        return None
    page = walk(parts, survey)
    # Only the whole page can tell whether what is hidden is its substance, and so is shown.
    hidden = {element for element, reason in page.removed.items() if reason == "hidden"}
    tags = ("table", "td") if not by_role else ()
    return None if any(next(each.iter(*tags), None) is not None for each in hidden) else page


def _parts_around(tables: list[_Element], survey: Survey) -> list[_Element]:
    """Return each table or, if there is one, the outermost element that has a say about it."""
    outermost: dict[_Element, _Element | None] = {}  # For each ancestor that has been seen.
    parts = []
    for table in tables:
        unseen = []
        parent = table.getparent()
        while parent is not None and parent not in outermost:
            unseen.append(parent)
            parent = parent.getparent()
        found = None if parent is None else outermost[parent]
        for element in reversed(unseen):
            if found is None and not _is_neutral(element, survey):
                found = element
            outermost[element] = found
        parts.append(table if found is None else found)
    return list(dict.fromkeys(parts))


def _is_neutral(element: _Element, survey: Survey) -> bool:
    if element.tag not in _NEUTRAL_TAGS or element.get(b"role") not in _NEUTRAL_ROLES:
        return False
    if element in survey.overrides or marked_roles(element) & WALK_ROLES:
        return False
    css = survey.visibility.css_of(element)
    is_styled = css.adds or css.white_space or css.list_level is not None
    return not (is_styled or element.get(b"aria-hidden") or survey.visibility.hides(element, css))


def _may_hold_notes(parts: list[_Element], root: _Element) -> bool:
    """Tell whether a link leads into some parts, since a footnote loses its label to its mark."""
    names = {name for part in parts for name in _names(part)}
    fragments = (href.partition("#")[2] for href in _addresses(root)) if names else ()
    return any(each in names or unquote(each) in names for each in fragments if each)
