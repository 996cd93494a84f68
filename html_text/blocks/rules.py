"""What each tag does.

A rule opens an element. It returns what to call when the element ends, None if there is
nothing to do then, or `SKIP` to pass over its content.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from .._clean import BLOCK_TAGS, HEADING_TAGS, NOT_RENDERED
from . import code, links, lists, math, tables
from .model import (
    BOLD,
    CODE,
    ITALIC,
    STRUCK,
    SUBSCRIPT,
    SUPERSCRIPT,
    Code,
    Embed,
    Math,
    Prose,
    Rule,
    Run,
)

if TYPE_CHECKING:
    from lxml.etree import _Element

    from .builder import Builder

Close: TypeAlias = Callable[[], None] | None
TagRule: TypeAlias = "Callable[[Builder, _Element], Close]"

#: A heading that holds more than this was left unclosed, or wraps a whole card.
_MAX_HEADING_LENGTH = 300
_MAX_HEADING_BLOCKS = 4


def SKIP() -> None:
    """Stands for no closer: the element's content is not to be read."""


def skip(builder: Builder, element: _Element) -> Close:
    return SKIP


def transparent(builder: Builder, element: _Element) -> Close:
    return None


def unknown(builder: Builder, element: _Element) -> Close:
    tag = element.tag
    if not isinstance(tag, str):  # A comment or the like.
        return SKIP
    return span(builder, element) if "-" in tag else None


def block(builder: Builder, element: _Element) -> Close:
    if builder.runs:
        builder.flush()
    builder.owners.append(element)
    return builder.close_block


def division(builder: Builder, element: _Element) -> Close:
    return (
        SKIP
        if builder.page.code_frames and _decorates_code(builder, element)
        else block(builder, element)
    )


def paragraph(builder: Builder, element: _Element) -> Close:
    builder.open_block(element)
    builder.break_before = "\n\n"

    def close() -> None:
        builder.close_block()
        builder.break_before = "\n\n"

    return close


def heading(builder: Builder, element: _Element) -> Close:
    builder.open_block(element)
    start = len(builder.blocks)

    def close() -> None:
        builder.close_block()
        parts = builder.blocks[start : start + _MAX_HEADING_BLOCKS + 1]
        lines = [part for part in parts if isinstance(part, Prose)]
        if not lines or lines[0].level:
            return
        if 1 < len(lines) == len(parts) <= _MAX_HEADING_BLOCKS and (
            sum(len(line.text) for line in lines) <= _MAX_HEADING_LENGTH
        ):
            for line in lines[1:]:
                lines[0].runs += [("\n", *line.runs[0][1:]), *line.runs[1:]]
            del builder.blocks[start + 1 :]
        lines[0].level = int(str(element.tag)[1])

    return close


def term(builder: Builder, element: _Element) -> Close:
    """Open a definition's term or a summary, which are bold unless they have their own style."""
    builder.open_block(element)
    start = len(builder.blocks)

    def close() -> None:
        builder.close_block()
        if len(builder.blocks) == start + 1 and isinstance(only := builder.blocks[-1], Prose):
            if not only.level and not any(run[2] for run in only.runs):
                only.runs = [_restyled(run, BOLD) for run in only.runs]

    return close


def _restyled(run: Run, style: int) -> Run:
    return (run[0], run[1], style, run[3])


def preformatted(builder: Builder, element: _Element) -> Close:
    return _add_code(builder, element, code.read_source(element, builder.page))


def table(builder: Builder, element: _Element) -> Close:
    listing = code.read_listing(element, builder.page)
    if listing is None:
        return tables.open_table(builder, element)
    return _add_code(builder, element, listing)


def _add_code(builder: Builder, element: _Element, source: str) -> Close:
    builder.flush()
    if source:
        language = code.language_of(element)
        builder.add_block(Code(element, builder.path, builder.break_before, source, language))
    return SKIP


def _decorates_code(builder: Builder, element: _Element) -> bool:
    frames = builder.page.code_frames
    if builder.owners[-1] not in frames and (
        len(builder.owners) < 2 or builder.owners[-2] not in frames
    ):
        return False
    return element not in frames and (code.is_button(element) or code.is_gutter(element))


def horizontal_rule(builder: Builder, element: _Element) -> Close:
    builder.flush()
    builder.blocks.append(Rule(element, builder.path, builder.break_before))
    return None


def line_break(builder: Builder, element: _Element) -> Close:
    builder.add_break()
    return None


def styled(style: int) -> TagRule:
    def rule(builder: Builder, element: _Element) -> Close:
        outside = builder.style
        builder.style |= style

        def close() -> None:
            builder.style = outside

        return close

    return rule


def framed(opening: str, closing: str) -> TagRule:
    """Make a rule for a tag whose meaning plain text shows with brackets or quotation marks."""

    def rule(builder: Builder, element: _Element) -> Close:
        text = links.short_text(element)
        if not text or text[0] in "\"'“‘„«(（":
            return None
        builder.add(opening)
        return lambda: builder.add(closing)

    return rule


def span(builder: Builder, element: _Element) -> Close:
    if builder.page.code_frames and _decorates_code(builder, element):
        return SKIP
    if "mw-editsection" in element.get("class", ""):
        return SKIP
    builder.open_box(element)
    return builder.close_box


def control(builder: Builder, element: _Element) -> Close:
    """Open a button or the like, which stands apart from the text around it."""
    if builder.page.code_frames and _decorates_code(builder, element):
        return SKIP
    builder.add_space()
    return builder.add_space


def field(builder: Builder, element: _Element) -> Close:
    kind = element.get("type", "").lower()
    if kind == "checkbox":
        lists.check_item(builder, element)
    if kind != "hidden":
        builder.add_space()
    return None


def link(builder: Builder, element: _Element) -> Close:
    href = element.get("href")
    if href is not None and "#" in href:
        if links.is_permalink(element, builder.owners[-1]):
            return SKIP
        if mark := links.note_mark(element, href, builder.page):
            builder.add(mark)
            return SKIP
        if builder.page.code_frames and _decorates_code(builder, element):
            return SKIP
        if links.links_to_itself(href, element, builder.owners[-1]):
            href = None
    builder.open_box(element)
    if href is None:
        return builder.close_box
    outside, builder.link = builder.link, element

    def close() -> None:
        builder.link = outside
        builder.box_end = len(builder.runs)

    return close


def image(builder: Builder, element: _Element) -> Close:
    classes = element.get("class", "")
    content: Math | Embed | None = None
    if "emoji" in classes or "wp-smiley" in classes:
        if alt := element.get("alt"):
            builder.add_text(alt)
            return None
    elif "tex" in classes or "math" in classes:
        content = math.from_image(element, classes)
    builder.add(content or Embed(element))
    return None


def player(builder: Builder, element: _Element) -> Close:
    builder.add_space()
    builder.add(Embed(element))
    builder.add_space()
    # libxml2 does not know that <embed> is empty, and puts what follows inside it.
    return None if element.tag == "embed" else SKIP


def template(builder: Builder, element: _Element) -> Close:
    return None if element.get("shadowrootmode") else SKIP


RULES: dict[Any, TagRule] = {
    **dict.fromkeys(BLOCK_TAGS, block),
    **dict.fromkeys(NOT_RENDERED | {"canvas", "meta", "link", "path", "use"}, skip),
    **dict.fromkeys(HEADING_TAGS, heading),
    **dict.fromkeys(("head", "font", "svg", "g", "picture", "source"), transparent),
    **dict.fromkeys(("pre", "listing", "plaintext", "xmp"), preformatted),
    **dict.fromkeys(("ul", "ol", "menu", "dir"), lists.open_list),
    **dict.fromkeys(("td", "th"), tables.open_cell),
    **dict.fromkeys(("dt", "summary"), term),
    **dict.fromkeys(("b", "strong"), styled(BOLD)),
    **dict.fromkeys(("i", "em", "var"), styled(ITALIC)),
    **dict.fromkeys(("s", "del", "strike"), styled(STRUCK)),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), styled(CODE)),
    **dict.fromkeys(("span", "label", "time"), span),
    **dict.fromkeys(("button", "select", "text", "textarea"), control),
    **dict.fromkeys(("audio", "embed", "iframe", "lite-youtube", "video"), player),
    "a": link,
    "blockquote": lists.open_quote,
    "br": line_break,
    "div": division,
    "hr": horizontal_rule,
    "img": image,
    "input": field,
    "li": lists.open_item,
    "p": paragraph,
    "q": framed("“", "”"),
    "rt": framed("(", ")"),
    "sub": styled(SUBSCRIPT),
    "sup": styled(SUPERSCRIPT),
    "table": table,
    "template": template,
    "tr": tables.open_row,
}
