"""What each tag does.

A rule opens an element. It returns what to call when the element ends, None if there is
nothing to do then, or `SKIP` to pass over its content.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from ..hints.styles import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT
from ..model.blocks import PageBlock, Prose, Rule
from ..model.inline import Embed, NoteMark
from ..parse.characters import one_line
from ..parse.tags import BLOCK_TAGS, HEADING_TAGS, NOT_RENDERED
from . import code, lists, math, notes, permalinks, shadows, tables
from .builder import SKIP, Builder, Close
from .peek import is_wordless, peek

if TYPE_CHECKING:
    from lxml.etree import _Element

TagRule: TypeAlias = "Callable[[Builder, _Element], Close]"

#: A heading that holds more than this was left unclosed, or wraps a whole card.
_MAX_HEADING_LENGTH = 300
_MAX_HEADING_BLOCKS = 4
_LEVELS: dict[Any, int] = {tag: int(tag[1]) for tag in HEADING_TAGS}


def not_rendered(builder: Builder, element: _Element) -> Close:
    return builder.leave_out(element, "not-rendered")


def transparent(builder: Builder, element: _Element) -> Close:
    return None


def unknown(builder: Builder, element: _Element) -> Close:
    tag = element.tag
    if not isinstance(tag, str):  # A comment or the like.
        return SKIP
    return builder.open_box(element) if "-" in tag else None


block: TagRule = Builder.open_block


def paragraph(builder: Builder, element: _Element) -> Close:
    builder.open_block(element)
    builder.break_before = "\n\n"
    return _close_paragraph


def _close_paragraph(builder: Builder) -> None:
    builder.close_block()
    builder.break_before = "\n\n"


def heading(builder: Builder, element: _Element) -> Close:
    builder.open_block(element)
    start = len(builder.blocks)

    def close(builder: Builder) -> None:
        builder.close_block()
        blocks = builder.blocks
        if len(blocks) > start + 1:
            _join_lines(blocks, start)
        for first in blocks[start : start + _MAX_HEADING_BLOCKS + 1]:
            if isinstance(first, Prose):
                if not first.level:
                    first.level, first.element = _level_of(element), element
                break

    return close


def _level_of(heading: _Element) -> int:
    return _LEVELS.get(heading.tag) or min(max(lists.integer(heading.get("aria-level"), 2), 1), 6)


def _join_lines(blocks: list[PageBlock], start: int) -> None:
    """Make one block of those from `start` on, if they are the few short lines of a heading."""
    parts = blocks[start : start + _MAX_HEADING_BLOCKS + 1]
    lines = [part for part in parts if isinstance(part, Prose)]
    if len(lines) == len(parts) <= _MAX_HEADING_BLOCKS and not lines[0].level:
        if sum(len(line.text) for line in lines) <= _MAX_HEADING_LENGTH:
            for line in lines[1:]:
                lines[0].runs += [line.runs[0].after("\n"), *line.runs[1:]]
            del blocks[start + 1 :]


def term(builder: Builder, element: _Element) -> Close:
    """Open a definition's term or a summary, which are bold unless they have their own style."""
    builder.open_block(element)
    start = len(builder.blocks)

    def close(builder: Builder) -> None:
        builder.close_block()
        if len(builder.blocks) == start + 1 and isinstance(only := builder.blocks[-1], Prose):
            only.element, only.is_term = element, not only.level
            builder.embolden(only)

    return close


preformatted: TagRule = code.read_code


def inline_code(builder: Builder, element: _Element) -> Close:
    return code.read_lone_code(builder, element) or _code_style(builder, element)


def table(builder: Builder, element: _Element) -> Close:
    return code.read_listing(builder, element) or tables.open_table(builder, element)


def horizontal_rule(builder: Builder, element: _Element) -> Close:
    builder.flush()
    builder.blocks.append(Rule(element, builder.path, builder.break_before))
    return None


def line_break(builder: Builder, element: _Element) -> Close:
    builder.add_break()
    return None


def styled(style: int) -> TagRule:
    def rule(builder: Builder, element: _Element) -> Close:
        return builder.open_style(element, builder.style | style)

    return rule


_code_style = styled(CODE)


def framed(opening: str, closing: str) -> TagRule:
    """Make a rule for a tag whose meaning plain text shows with brackets or quotation marks."""

    def rule(builder: Builder, element: _Element) -> Close:
        text = peek(element)
        if not text or text[0] in "\"'“‘„«(（":
            return None
        builder.add(opening, opening, element)
        return lambda builder: builder.add(closing, closing, element)

    return rule


def control(builder: Builder, element: _Element) -> Close:
    """Open a button or the like, which stands apart from the text around it."""
    builder.add_space()
    return Builder.add_space


def field(builder: Builder, element: _Element) -> Close:
    kind = element.get(b"type", "").lower()
    if kind == "checkbox":
        lists.check_item(builder, element.get("checked") is not None)
    if kind != "hidden":
        builder.add_space()
    return None


def link(builder: Builder, element: _Element) -> Close:
    href = element.get(b"href")
    if href is None:
        return builder.open_box(element)
    if "#" in href:
        owner = builder.owners[-1]
        in_heading = owner.tag in HEADING_TAGS
        text = peek(element)
        if permalinks.is_permalink(element, text, owner if in_heading else None):
            return builder.leave_out(element, "control")
        if note := notes.cited_note(element, href, text, builder.survey):
            builder.add(
                NoteMark(note, label := one_line(text)),
                builder.script_text(label, SUPERSCRIPT),
                element,
            )
            return SKIP
        if in_heading and permalinks.links_to_itself(href, element, owner):
            return builder.open_box(element)
    return builder.open_link(element, href)


def image(builder: Builder, element: _Element) -> Close:
    classes = element.get(b"class", "")
    if ("emoji" in classes or "wp-smiley" in classes) and (alt := element.get("alt")):
        builder.add_text(alt, element)
    elif ("tex" in classes or "math" in classes) and (found := math.from_image(element, classes)):
        builder.add(found, found.tex, element)
    else:
        builder.add(Embed(element), "", element)
    return None


def player(builder: Builder, element: _Element) -> Close:
    builder.add_space()
    builder.add(Embed(element), "", element)
    builder.add_space()
    # libxml2 does not know that <embed> is empty, and puts what follows inside it.
    return None if element.tag == "embed" else not_rendered(builder, element)


def drawing(builder: Builder, element: _Element) -> Close:
    return SKIP if is_wordless(element) else None


def switch(builder: Builder, element: _Element) -> Close:
    """Open a drawing's choice among its children, of which a browser shows one."""
    choices = list(element.iterchildren("*"))
    shown = next((each for each in choices if each.get("systemlanguage") is None), None)
    if shown is not None:
        builder.survey.leave_out((each for each in choices if each is not shown), "duplicate")
    return None


def template(builder: Builder, element: _Element) -> Close:
    return None if element.get("shadowrootmode") else not_rendered(builder, element)


RULES: dict[Any, TagRule] = {
    **dict.fromkeys(BLOCK_TAGS, block),
    **dict.fromkeys(NOT_RENDERED | {"canvas", "meta", "link", "path", "use"}, not_rendered),
    **dict.fromkeys(HEADING_TAGS, heading),
    **dict.fromkeys(("head", "font", "g", "picture", "source"), transparent),
    **dict.fromkeys(("pre", "listing", "plaintext", "xmp"), preformatted),
    **dict.fromkeys(("ul", "ol", "menu", "dir"), lists.open_list),
    **dict.fromkeys(("td", "th"), tables.open_cell),
    **dict.fromkeys(("dt", "summary"), term),
    **dict.fromkeys(("b", "strong"), styled(BOLD)),
    **dict.fromkeys(("i", "em", "var"), styled(ITALIC)),
    **dict.fromkeys(("s", "del", "strike"), styled(STRUCK)),
    **dict.fromkeys(("kbd", "samp", "tt"), _code_style),
    **dict.fromkeys(("span", "label", "time"), Builder.open_box),
    **dict.fromkeys(("button", "select", "text", "textarea"), control),
    **dict.fromkeys(("audio", "embed", "iframe", "lite-youtube", "video"), player),
    "a": link,
    "blockquote": lists.open_quote,
    "br": line_break,
    "code": inline_code,
    "hr": horizontal_rule,
    "img": image,
    "input": field,
    "li": lists.open_item,
    "p": paragraph,
    "q": framed("“", "”"),
    "rt": framed("(", ")"),
    "slot": shadows.open_slot,
    "sub": styled(SUBSCRIPT),
    "sup": styled(SUPERSCRIPT),
    "svg": drawing,
    "switch": switch,
    "table": table,
    "template": template,
    "tr": tables.open_row,
}
