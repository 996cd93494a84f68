"""What is hidden, and which hidden elements are shown all the same."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from lxml import etree

from ..lazy import cached_property
from ..parse.ancestry import documents_of
from ..parse.tags import NOT_RENDERED
from .sheets import Sheets
from .styles import NO_EFFECT, Css, inline_css

if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from lxml.etree import _Element

#: Not shown unless a script opens them or scripts are off.
HIDDEN_TAGS = frozenset({"dialog", "noscript"})
_aria_controls = etree.XPath("descendant::*/@aria-controls", smart_strings=False)
_REACT_STREAM_ID = re.compile(r"S:[0-9a-f]+")
# What a reader can open, on pages that give it no role: panels, folds and the rest of a text.
_PANEL = re.compile(
    r"""(?x) (?<![a-z]) (?:
        (?: admonition | callout | expand(?:able|er)? | tabs? | toggle ) [-_]* (?:item[-_]*)?
        (?: answer | body | content | pane )
      | accordion | collaps[ai]ble | (?<!\S)collapse(?!\S) | faq | spoiler | unfolded | tabbed-block
      | (?:read|show)[-_]?more[-_]*(?:content|target|text) | product[-_]?de(?:tails|scription)
      | (?:full|long)[-_]?(?:description|text) | description[-_]*(?:full|long) )"""
)
# Menus fold too, and a fold's own button has a hidden twin for its other state.
_NO_PANEL = re.compile(r"(?<![a-z])(?:nav|menu|submenu|icon|arrow|button|btn|filter|facet|modal)")
_NO_SHEETS = Sheets([], with_emphasis=False)


def is_hidden(element: _Element) -> bool:
    """Tell whether an element's own tag or attributes hide it."""
    css = inline_css(element)
    return css.is_visible is False or _has_no_box(element, css)


def _has_no_box(element: _Element, css: Css) -> bool:
    """Tell whether an element is hidden in a way that nothing inside it can undo."""
    if element.tag in HIDDEN_TAGS:
        return element.get(b"open") is None
    hidden = element.get(b"hidden")
    return css.display == "none" or (hidden is not None and hidden.lower() != "until-found")


class Visibility:
    """How one page styles its elements, and which of them a reader can see or open."""

    def __init__(self, roots: list[_Element], styles: list[_Element] | None = None) -> None:
        """A caller that has found the ``<style>`` elements in `roots` may pass them."""
        self._roots = roots
        self._styles = styles
        self._sheets: Sheets | None = None
        #: Elements to show whatever their markup says.
        self.revealed = set(roots)

    @property
    def sheets(self) -> Sheets:
        if self._sheets is None:
            styles = [style for head in self._other_heads() for style in head.iter("style")]
            if self._styles is None:
                styles += [style for root in self._roots for style in root.iter("style")]
            styles += self._styles or ()
            # A site's theme is in sheets that we do not read, and they may restyle any class.
            self._sheets = (
                Sheets(styles, with_emphasis=not self._links_sheet) if styles else _NO_SHEETS
            )
        return self._sheets

    def css_of(self, element: _Element) -> Css:
        own, sheet = inline_css(element), self.sheets.css_of(element)
        if sheet is NO_EFFECT:
            return own
        adds = own.adds | sheet.adds & ~own.removes
        return own._replace(display=own.display or sheet.display, adds=adds)

    def hides(self, element: _Element, css: Css | None = None) -> bool:
        css = css or self.css_of(element)
        if css.is_visible is False or _has_no_box(element, css):
            return not self._is_shown_anyway(element)
        if css.is_collapsed or css.is_clear:
            return self._is_mail_preview(element, css) and not self._is_shown_anyway(element)
        return False

    def visible_inside(self, hidden: _Element, but: Container[_Element]) -> Iterator[_Element]:
        """Yield the outermost elements that undo an ancestor's ``visibility:hidden``."""
        stack = [hidden]
        while stack:
            element = stack.pop()
            if element.tag in NOT_RENDERED or element in but:
                continue
            css = self.css_of(element)
            if _has_no_box(element, css) or css.is_collapsed or css.is_clear:
                continue
            if css.is_visible:
                yield element
            else:
                stack.extend(element.iterchildren("*", reversed=True))

    def _is_mail_preview(self, element: _Element, css: Css) -> bool:
        """On the web, what has no height or opacity is about to unfold or to fade in."""
        if css.is_preview or "preheader" in element.get(b"class", ""):
            return True
        parent = element.getparent()
        opens_page = element.getprevious() is None and parent is not None and parent.tag == "body"
        return self._is_static and ((opens_page and css.is_collapsed) or self._has_mail_layout)

    def _is_shown_anyway(self, element: _Element) -> bool:
        """Tell whether a hidden element is one that a reader, or the page on loading, shows."""
        role = element.get(b"role")
        if element in self.revealed or element.tag in ("html", "body") or role == "tabpanel":
            return True
        if role == "region" and element.get("aria-labelledby"):  # An accordion's panel.
            return True
        if not (len(element) or element.text) or element.tag in ("svg", "script", "noscript"):
            return False
        own = (v[:200] for name, v in element.items() if name == "class" or name[:5] == "data-")
        names = " ".join(own).lower()
        if _PANEL.search(names) and not _NO_PANEL.search(names):
            return True
        name = element.get(b"id")
        return bool(name and (_REACT_STREAM_ID.fullmatch(name) or name in self._controlled_ids))

    @cached_property
    def _controlled_ids(self) -> set[str]:
        """The ids of the elements that a button or a tab opens."""
        ids = [value for root in self._documents for value in _aria_controls(root)]
        return set(" ".join(ids).split())

    @cached_property
    def _is_static(self) -> bool:
        """Whether the page has no script or linked sheet that could change what it shows."""
        scripts = (script for root in self._documents for script in root.iter("script"))
        return not (self._links_sheet or any("json" not in s.get("type", "") for s in scripts))

    @cached_property
    def _links_sheet(self) -> bool:
        links = (
            link for part in (*self._other_heads(), *self._roots) for link in part.iter("link")
        )
        return any(
            "stylesheet" in link.get(b"rel", "") and "//fonts." not in link.get(b"href", "")
            for link in links
        )

    @cached_property
    def _has_mail_layout(self) -> bool:
        tables = (table for root in self._documents for table in root.iter("table"))
        return any(t.get("role") == "presentation" or t.get("cellpadding") for t in tables)

    @cached_property
    def _documents(self) -> list[_Element]:
        return documents_of(self._roots)

    def _other_heads(self) -> list[_Element]:
        """Return the heads of the pages that we read parts of. An item must not cost a page."""
        parts = [root for root in self._roots if root.getparent() is not None]
        return (
            [head for each in documents_of(parts) for head in each.iterchildren("head")]
            if parts
            else []
        )
