"""The exact text of a code block, line for line as a browser shows it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..hints.names import marked_roles, platform_roles
from ..hints.platforms import ATTRIBUTE_ROLES
from ..hints.roles.code import CODE_LINE, CODE_WIDGET
from ..hints.styles import read_css
from ..model.inline import Run
from ..parse.tags import BLOCK_TAGS, NOT_RENDERED
from .decorations import is_button, names_button
from .gutters import gutter_numbers, listing_in, marks_gutter

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..hints.sheets import Sheets
    from ..model.reasons import Reason
    from .builder import Builder

_LINE_CLASS = re.compile(r"(?:^|\s)(?:(?!in-|multi|single)\w+[-_])?line(?:\s|$)|\bcodeLine(?!s)")
#: Where ``<br>`` ends the lines, the markup's own newlines and indents are not code.
_LAYOUT = re.compile(r"^\r?\n[ \t]*")
#: What editors put in an empty line to give it height.
_FILLERS = frozenset("\xa0\u200b\ufeff")
#: What an attribute can say of an element: it is a line, it starts one, or it may not be code.
_LINE, _BOX, _DOUBTFUL = 1, 2, 4
_MAX_LENGTH = 1_000


@lru_cache(maxsize=2_048)
def _signs_of(name: str, value: str) -> int:
    signs = _DOUBTFUL if name == "hidden" or marks_gutter(name, value) else 0
    if name == "style":
        css = read_css(value)
        is_unseen = css.display == "none" or css.is_visible is False
        return signs | _BOX * css.is_block | _DOUBTFUL * is_unseen
    roles = platform_roles(value) if name == "class" else ATTRIBUTE_ROLES.get(name, 0)
    roles |= ATTRIBUTE_ROLES.get(f"{name}={value}", 0)
    if roles & CODE_LINE or (name == "class" and _LINE_CLASS.search(value)):
        signs |= _LINE
    if roles & CODE_WIDGET or (name == "class" and names_button(value)):
        signs |= _DOUBTFUL
    return signs


class _Signs(dict[tuple[str, str], int]):
    """What each attribute in a block says. Code has few kinds of token, and many of each."""

    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets

    def __missing__(self, attribute: tuple[str, str]) -> int:
        name, value = attribute
        if name in ("href", "id", "name"):  # These differ for each element.
            return _DOUBTFUL if value in self._sheets.ids else 0
        signs = _signs_of(name[:_MAX_LENGTH], value[:_MAX_LENGTH])
        if name == "class" and (styled := self._sheets.classes):
            signs |= _DOUBTFUL * (not styled.isdisjoint(value.split()))
        self[attribute] = signs
        return signs


def is_line(element: _Element) -> bool:
    """Tell whether an element's attributes say that it is one line of code."""
    return bool(marked_roles(element) & CODE_LINE or _LINE_CLASS.search(element.get(b"class", "")))


@dataclass(slots=True)
class _Edge:
    """A place between two runs where lines start or end."""

    empty_lines: int = 0
    #: Whether the next run is outside the line that ended, so that it may hold that line's end.
    is_end: bool = False


@dataclass(slots=True)
class _Box:
    """An open element that starts a line."""

    #: Whether it stands for a line even when it is empty.
    is_line: bool
    #: How many runs and empty lines there were when it opened.
    runs: int
    empty_lines: int
    was_preformatted: bool


class CodeLines:
    """Reads the runs of one code block."""

    def __init__(self, builder: Builder, titles: set[_Element], lines: set[_Element]) -> None:
        """:param lines: Elements to read as preformatted lines, whatever their markup says."""
        self._builder = builder
        self._titles = titles
        self._lines = lines
        #: The titles that the reading passed over, which are not part of the code.
        self.titles: list[_Element] = []
        self._runs: list[Run] = []
        self._edges: dict[int, _Edge] = {}
        self._empty_lines = 0
        self._is_preformatted = False

    def read(self, root: _Element, is_preformatted: bool) -> list[Run]:
        """Read a block. If it is not preformatted, whitespace between its lines is not code."""
        self._is_preformatted = is_preformatted
        self._note_listing(root)
        self._add_opening_text(root, is_block=True)
        if len(root):
            self._read_children(root)
        if (
            not is_preformatted
            and (runs := self._runs)
            and runs[-1].text.rstrip(" \t")[-1:] == "\n"
        ):
            runs[-1].content = runs[-1].text = runs[-1].text.rstrip(" \t")  # The end tag's indent.
        if not is_preformatted:
            self._edge()
        self._break_lines()
        return self._runs

    def _read_children(self, root: _Element) -> None:
        """Most of the time goes to plain tokens, so the loop deals with those itself."""
        add, signs_of = self._runs.append, _Signs(self._builder.survey.visibility.sheets)
        overrides, removed = self._builder.survey.overrides, self._builder.page.removed
        titles = self._titles
        stack: list[tuple[Any, _Box | None]] = []
        element: Any = root[0]
        while True:
            signs, box = 0, None
            for attribute in element.items():
                signs |= signs_of[attribute]
            is_token = not signs and element.tag == "span"
            if is_token and not (element in overrides or element in removed or element in titles):
                is_read = True
                if text := element.text:
                    add(Run("", text, text, 0, None, element))
            elif is_read := self._is_code(element, signs):
                box = self._open(element, signs)
            if is_read and len(element):
                stack.append((element, box))
                element = element[0]
                continue
            while True:
                if box is not None:
                    self._close(element, box)
                if text := element.tail:
                    if not self._is_preformatted and element.tag == "br":
                        text = _LAYOUT.sub("", text)
                    if text:
                        add(Run("", text, text, 0, None, element, True))
                if (element := element.getnext()) is not None:
                    break
                if not stack:
                    return
                element, box = stack.pop()

    def _is_code(self, element: _Element, signs: int) -> bool:
        """Tell whether to read an element. If not, record why."""
        builder, tag = self._builder, element.tag
        if not isinstance(tag, str):
            return False
        reason = builder.survey.reason_against(element) or builder.page.removed.get(element)
        if reason is None and (signs & _DOUBTFUL or tag not in ("span", "div", "br", "code")):
            reason = self._reason_against(element, signs)
        if reason:
            builder.leave_out(element, reason)
        elif element in self._titles:
            self.titles.append(element)
            return False
        return not reason

    def _reason_against(self, element: _Element, signs: int) -> Reason | None:
        tag = element.tag
        if tag in NOT_RENDERED:
            return "not-rendered"
        if self._builder.survey.visibility.hides(element):
            return "hidden"
        if tag in ("select", "svg", "textarea"):
            return "control"
        if tag == "button" and (is_button(element) or self._is_outside_lines(element)):
            return "control"
        if not signs & _DOUBTFUL or signs & _LINE or tag == "tr":
            return None
        # In the middle of a line, one number is the code's own, as in a traceback.
        numbers = gutter_numbers(element)
        if numbers and (len(numbers) > 1 or tag in BLOCK_TAGS or self._is_at_line_start()):
            return "line-numbers"
        if marked_roles(element) & CODE_WIDGET:
            return "line-numbers" if marks_gutter("class", element.get(b"class", "")) else "control"
        return "control" if is_button(element) and self._is_outside_lines(element) else None

    def _is_outside_lines(self, element: _Element) -> bool:
        """Tell a button from a token that can be pressed, which has code before it in its line."""
        is_last = element.getnext() is None and not (element.tail or "").strip()
        parent = element.getparent()
        return self._is_at_line_start() or (is_last and parent is not None and parent.tag != "span")

    def _is_at_line_start(self) -> bool:
        runs = self._runs
        if not runs or len(runs) in self._edges or runs[-1].text.rstrip(" ").endswith("\n"):
            return True
        return runs[-1].text.isspace() and (len(runs) == 1 or len(runs) - 1 in self._edges)

    def _note_listing(self, element: _Element) -> None:
        if element.tag == "table" and (listing := listing_in(element)):
            self._titles.update(listing.titles)
            for gutter in listing.gutters:
                self._builder.leave_out(gutter, "line-numbers")

    def _open(self, element: _Element, signs: int) -> _Box | None:
        tag, box = element.tag, None
        if signs & _LINE and tag == "span" and not self._is_at_line_start():
            if (element.tail or "").partition("\n")[0].strip():  # As "command-line" may be.
                signs &= ~_LINE
        if tag == "br":
            self._runs.append(Run("", "\n", "\n", 0, None, element))
        elif signs & (_LINE | _BOX) or tag in BLOCK_TAGS or element in self._lines:
            self._edge().is_end = False
            is_given = element in self._lines
            is_line = bool(signs & _LINE) or tag == "li" or (is_given and len(self._lines) > 1)
            if tag == "tr":
                is_line = any(cell in self._builder.page.removed for cell in element[:1])
            box = _Box(is_line, len(self._runs), self._empty_lines, self._is_preformatted)
            if is_given or tag in ("pre", "table"):
                self._is_preformatted = tag != "table"
                self._note_listing(element)
        self._add_opening_text(element, is_block=tag == "pre")
        return box

    def _close(self, element: _Element, box: _Box) -> None:
        runs = self._runs
        if len(runs) == box.runs + 1 and len(runs) not in self._edges:
            only = runs[-1].text
            is_padded = not self._is_preformatted or element.get(b"data-line") is not None
            if only in _FILLERS or (only == " " and is_padded):
                runs.pop()
                box.is_line = True
        edge = self._edge()
        edge.is_end = True
        if box.is_line and len(runs) == box.runs and self._empty_lines == box.empty_lines:
            edge.empty_lines += 1
            self._empty_lines += 1
        self._is_preformatted = box.was_preformatted

    def _edge(self) -> _Edge:
        """Note that a line starts or ends here."""
        runs, edges = self._runs, self._edges
        while (
            not self._is_preformatted and runs and len(runs) not in edges and _is_layout(runs[-1])
        ):
            runs.pop()
        if (edge := edges.get(len(runs))) is None:
            edge = edges[len(runs)] = _Edge()
        return edge

    def _add_opening_text(self, element: _Element, is_block: bool) -> None:
        if text := element.text:
            if not self._is_preformatted and len(element) and text.isspace() and "\n" in text:
                return
            if not self._is_preformatted and len(element) and element[0].tag == "br":
                text = _LAYOUT.sub("", text)
            if is_block:  # HTML ignores a newline after <pre>, but libxml2 does not.
                text = text.removeprefix("\r").removeprefix("\n")
            elif element.tag == "td" and text.isspace() and "\n" in text:
                return
            if text:
                self._runs.append(Run("", text, text, 0, None, element))

    def _break_lines(self) -> None:
        """Give each edge the newlines that the text on either side of it does not have."""
        runs = self._runs
        for index, edge in self._edges.items():
            if index < len(runs):
                count = edge.empty_lines + (index > 0 and runs[index - 1].text[-1] != "\n")
                if edge.is_end and runs[index].text.startswith(("\n", "\r\n")):
                    count -= 1
                runs[index].gap = "\n" * count


def _is_layout(run: Run) -> bool:
    """Tell whether a run is only the whitespace that lays out the markup."""
    return (
        "\n" in run.text and not run.text.strip(" \t\r\n") and (run.is_tail or run.node.tag != "br")
    )
