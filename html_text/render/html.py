"""Blocks to small, clean HTML, which reads back to the same blocks.

Each tag is written here, and all that comes from the page is escaped.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..hints.styles import BOLD
from ..model.blocks import Code, DataTable, Prose, Rule
from ..model.containers import Note
from .html_lines import HtmlLineWriter, attribute, escaped
from .html_wrappers import Wrapper, Wrappers, counter_of
from .rows import Row, with_rows
from .stretches import labelled_item

if TYPE_CHECKING:
    from ..model.blocks import Cell, PageBlock
    from ..model.page import Selection

_LAYOUT = Wrapper("layout", "table", ' role="presentation"')
#: These hold only their own kind of child.
_GROUP_TAGS = frozenset({"dl", "ol", "table", "ul"})


def render_html(selection: Selection, base: str | None) -> str:
    notes = {b.path[0] for b in selection.blocks if b.path and isinstance(b.path[0], Note)}
    writer = _HtmlWriter(HtmlLineWriter(base, notes), Wrappers(selection))
    return _joined(writer.units(selection.blocks, 0))


@dataclass(slots=True)
class _Unit:
    """A block that shows something."""

    block: PageBlock
    markup: str
    wrappers: list[Wrapper]
    #: Whether plain text has a blank line before it.
    is_set_off: bool
    has_text: bool

    @property
    def is_line(self) -> bool:
        """Whether its markup has no element of its own yet."""
        return isinstance(self.block, Prose) and not self.block.level


class _HtmlWriter:
    def __init__(self, lines: HtmlLineWriter, wrappers: Wrappers) -> None:
        self._lines = lines
        self._wrappers = wrappers

    def units(self, blocks: list[PageBlock], depth: int) -> list[_Unit]:
        """Write the blocks of a page or, less their first `depth` containers, of a cell."""
        units: list[_Unit] = []
        is_set_off = False
        for block in with_rows(blocks):
            is_set_off |= block.gap == "\n\n"
            has_text = not isinstance(block, Prose | Rule) or bool(block.text)
            if not has_text and isinstance(block, Prose) and not self._prose(block):
                continue
            wrappers = self._wrappers.around(
                block.cells[0] if isinstance(block, Row) else block, depth
            )
            if isinstance(block, Prose):
                markup = self._prose(block, is_term=bool(wrappers) and wrappers[-1].tag == "dt")
            elif isinstance(block, Row):
                wrappers = [*(wrapper for wrapper in wrappers if wrapper.tag != "dt"), _LAYOUT]
                markup = self._row(block)
            elif isinstance(block, DataTable):
                has_caption = units and _is_caption(units[-1], block, wrappers, is_set_off)
                caption = units.pop() if has_caption else None
                markup = self._table(block, caption)
            else:
                markup = _code(block) if isinstance(block, Code) else "<hr>"
            if markup:
                units.append(_Unit(block, markup, wrappers, is_set_off, has_text))
                is_set_off &= not has_text
        return units

    def _prose(self, block: Prose, *, is_term: bool = False) -> str:
        item = labelled_item(block)
        runs = block.runs[1:] if item and counter_of(item) else block.runs
        is_bold_anyway = is_term and all(run.style == BOLD for run in runs)
        markup = self._lines.write(runs, BOLD * is_bold_anyway)
        return f"<h{block.level}>{markup}</h{block.level}>" if markup and block.level else markup

    def _row(self, row: Row) -> str:
        cells: list[str] = []
        tabs = 0  # Since the last text. Plain text has one for each cell, even an empty one.
        for cell in row.cells:
            if cells:
                cells += [""] * (len(cell.gap) - tabs - 1)
                tabs = len(cell.gap)
            cells.append(self._prose(cell))
            tabs = 0 if cell.text else tabs
        return f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" if any(cells) else ""

    def _table(self, table: DataTable, caption: _Unit | None) -> str:
        depth, count = len(table.path), table.header_rows
        rows = [
            f"<tr>{''.join([self._cell(cell, depth, number < count) for cell in row])}</tr>"
            for number, row in enumerate(table.rows)
        ]
        # No cell can span from a <thead> into the rows under it.
        ends = (top + cell.height for top, row in enumerate(table.rows[:count]) for cell in row)
        if count and max(ends) <= count:
            rows[:count] = [f"<thead>{''.join(rows[:count])}</thead>"]
        if caption:
            rows.insert(0, f"<caption>{caption.markup}</caption>")
        return "\n".join(("<table>", *rows, "</table>"))

    def _cell(self, cell: Cell, depth: int, is_in_header: bool) -> str:
        tag = "th" if is_in_header or cell.is_header else "td"
        attributes = attribute("align", cell.alignment)
        for name, span in (("colspan", cell.width), ("rowspan", cell.height)):
            attributes += f' {name}="{span}"' if span > 1 else ""
        units = self.units(cell.blocks, depth)
        if len(units) == 1 and not units[0].wrappers:
            return f"<{tag}{attributes}>{units[0].markup}</{tag}>"
        return f"<{tag}{attributes}>{_joined(units)}</{tag}>"


def _is_caption(unit: _Unit, table: DataTable, wrappers: list[Wrapper], is_set_off: bool) -> bool:
    """Tell whether a unit can go in its table's ``<caption>``, where it shares the table's gap."""
    is_its_caption = table.caption == [unit.block] and unit.block.element.tag == "caption"
    return (
        is_its_caption
        and unit.is_line
        and unit.wrappers == wrappers
        and unit.is_set_off == is_set_off
    )


def _code(code: Code) -> str:
    language = attribute("class", code.language and f"language-{code.language}")
    ending = "\n" if code.source.endswith("\n") else ""  # The last newline starts no line.
    return f"<pre><code{language}>{escaped(code.source)}{ending}</code></pre>"


def _joined(units: list[_Unit]) -> str:
    """Put units in their wrappers.

    A ``<p>`` has a blank line on each side, so a line with less room around it is a ``<div>``.
    """
    output: list[str] = []
    opened: list[Wrapper] = []
    has_blank_line = True
    for number, unit in enumerate(units):
        wrappers = unit.wrappers
        innermost = wrappers[-1].tag if wrappers else ""
        following = units[number + 1] if number + 1 < len(units) else unit
        is_set_off = unit.is_set_off or not (number or wrappers)
        is_paragraph = is_set_off and (following.is_set_off or following is unit)
        is_paragraph &= unit.is_line and innermost != "dt"
        needs_space = unit.is_set_off and unit.has_text and not (has_blank_line or is_paragraph)
        # The space before a term or a row can only stand outside its group.
        inner = {"dt": 2, "table": 1}.get(innermost, 0) if needs_space else 0
        outer = wrappers[: len(wrappers) - inner]
        is_first_in_wrapper = _move(opened, outer, output)
        if needs_space:
            output.append("<p></p>")
            is_first_in_wrapper = _move(opened, wrappers, output) or is_first_in_wrapper
        if not is_first_in_wrapper or innermost == "table":
            output.append("\n")
        if is_paragraph:
            output.append(f"<p>{unit.markup}</p>")
        elif unit.is_line and not is_first_in_wrapper:
            output.append(f"<div>{unit.markup}</div>")
        else:
            output.append(unit.markup)
        has_blank_line = is_paragraph or (has_blank_line and not unit.has_text)
    _move(opened, [], output)
    return "".join(output).lstrip("\n")


def _move(opened: list[Wrapper], wanted: list[Wrapper], output: list[str]) -> bool:
    """Close and open wrappers until the `wanted` ones are open. Tell whether any was opened."""
    shared = 0
    for have, want in zip(opened, wanted, strict=False):
        if have.key != want.key:
            break
        shared += 1
    while len(opened) > shared:
        tag = opened.pop().tag
        output.append(f"\n</{tag}>" if tag in _GROUP_TAGS else f"</{tag}>")
    for wrapper in wanted[shared:]:
        output.append(f"\n<{wrapper.tag}{wrapper.attributes}>{wrapper.opening}")
        opened.append(wrapper)
    return shared < len(wanted)
