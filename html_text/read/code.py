"""Code blocks, with or without a ``<pre>``: their exact text, less what highlighters add."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from ..hints.names import marked_roles, platform_roles
from ..hints.roles.code import CODE_BLOCK, CODE_EDITOR
from ..hints.styles import inline_css
from ..model.blocks import Code
from ..parse.characters import without_controls
from ..parse.tags import BLOCK_TAGS, HEADING_TAGS
from .builder import SKIP
from .code_lines import CodeLines, is_line
from .decorations import frame_of, language_beside
from .gutters import listing_in, unnamed_numbers
from .languages import known_language, language_of, own_language
from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..model.inline import Run
    from .builder import Builder, Close

_PREFORMATTED_TAGS = frozenset({"listing", "plaintext", "pre", "xmp"})
#: What holds one of these is not just code, whatever its class.
_PROSE_TAGS = HEADING_TAGS | {"blockquote", "form", "iframe", "img", "ins", "p", "script", "video"}
_HIGHLIGHTED = re.compile(r"\b(?:hljs|token)\b")
#: How many elements we look at to tell whether something is code.
_PEEK = 100


def read_code(builder: Builder, element: _Element) -> Close:
    """Add an element's text as a code block, after its title if it has one."""
    builder.flush()
    is_preformatted = element.tag in _PREFORMATTED_TAGS or _keeps_lines(element)
    titles: set[_Element] = set()
    lines: set[_Element] = set()
    if frame := frame_of(element):
        titles.update(frame.titles)
        for widget, reason in frame.left_out.items():
            builder.leave_out(widget, reason)
        if (frame.left_out or titles) and is_preformatted:
            is_preformatted, lines = False, {frame.body}
        lines = _code_for_each_line(frame.body) or lines
    reader = CodeLines(builder, titles, lines)
    runs = reader.read(element, is_preformatted)
    source = _source(runs)
    if len(runs) > 1 and (numbers := unnamed_numbers(runs, source)):
        for number in numbers:
            builder.leave_out(number, "line-numbers")
        source = _source(runs := CodeLines(builder, titles, lines).read(element, is_preformatted))
    for title in reader.titles:
        _add_title(builder, title)
    if "\xa0" in source or without_controls(source) != source:
        source = _source(runs := _cleaned(runs, source, element))
    if source:
        body, label = (frame.body, frame.language) if frame else (None, "")
        language = language_of(element, body) or label
        if not language and builder.survey.overrides:
            language = language_beside(element)
        builder.add_block(Code(element, builder.path, builder.break_before, source, language, runs))
    return SKIP


def read_listing(builder: Builder, table: _Element) -> Close:
    """Add the code in a table whose first column holds line numbers, or else return None."""
    return read_code(builder, table) if listing_in(table) else None


def read_lone_code(builder: Builder, element: _Element) -> Close:
    """Add a ``<code>`` of several lines that stands alone as a block, or else return None."""
    if builder.runs or not (len(element) or "\n" in (element.text or "")):
        return None
    if element.getnext() is not None or (element.tail or "").strip():
        return None
    if (element.text or "").strip().count("\n") > 1:
        return read_code(builder, element)
    inside = list(islice(element.iterdescendants("*"), _PEEK))
    if builder.link or any(node.tag in _PROSE_TAGS or node.tag == "pre" for node in inside):
        return None
    breaks = sum(node.tag == "br" for node in inside)
    has_lines = breaks or "\n" in peek(element, _PEEK) or sum(map(is_line, inside)) > 1
    if has_lines and _is_marked_as_code(element, inside):
        return read_code(builder, element)
    is_alone = element.getparent() is builder.owners[-1]
    return read_code(builder, element) if breaks > 1 and is_alone else None


def open_marked(builder: Builder, element: _Element, roles: int) -> Close:
    """Add what a platform calls a code block, if it looks like one. Adverts have such names too."""
    is_block = element.tag in BLOCK_TAGS
    if element.tag in ("code", "pre", "td", "th", "li") or (builder.runs and not is_block):
        return None
    has_class = platform_roles(element.get(b"class", "")) & CODE_BLOCK
    if element.tag in ("body", "html") or not (has_class or _names_code(element)):
        return None  # The same attributes name human languages.
    inside = []
    for node in islice(element.iterdescendants("*"), _PEEK):
        # The rule for <pre> sees to most wrappers, but an editor has a <pre> for each line.
        if node.tag in _PROSE_TAGS or (node.tag == "pre" and not _is_editor(element)):
            return None
        inside.append(node)
    is_all_markup = not (element.text or "").strip() and not any(
        (child.tail or "").strip() for child in element[:_PEEK]
    )
    if is_all_markup and is_block and _has_code_inside(element, inside):
        return read_code(builder, element)
    has_lines = "\n" in peek(element, _PEEK) or any(node.tag == "br" for node in inside)
    is_layout = any(node.tag in BLOCK_TAGS or node.tag == "a" for node in inside)
    is_code = has_lines and not is_layout and _is_marked_as_code(element, inside)
    return read_code(builder, element) if is_code else None


def _is_editor(element: _Element) -> bool:
    return bool(marked_roles(element) & CODE_EDITOR)


def _has_code_inside(element: _Element, inside: list[_Element]) -> bool:
    """Tell whether an element holds lines of code, or a ``<code>`` and at most its header."""
    if any(is_line(node) and peek(node) for node in inside):
        return True
    if frame := frame_of(element):
        return bool(frame.left_out or frame.titles or frame.body in _only_descendants(element))
    return [node.tag for node in element[:2]] == ["code"]


def _only_descendants(element: _Element) -> list[_Element]:
    found: list[_Element] = []
    while len(element[:2]) == 1 and len(found) < _PEEK:
        found.append(element := element[0])
    return found


def _names_code(element: _Element) -> bool:
    """Tell whether an element's attributes name a programming language, or code itself."""
    if known_language(own_language(element, element.tag == "code")):
        return True
    return any("code-lang" in name or name == "data-slate-type" for name in element.attrib)


def _is_marked_as_code(element: _Element, inside: list[_Element]) -> bool:
    # Beside a class such as "code-block", any name but a human language's will do.
    if len(own_language(element).partition("-")[0]) > 2 and "code" in element.get(b"class", ""):
        return True
    if _names_code(element) or "monospace" in element.get(b"style", ""):
        return True
    if element.tag == "code" and (own_language(element) or _keeps_lines(element)):
        return True
    return any(_HIGHLIGHTED.search(node.get(b"class", "")) for node in (element, *inside))


def _keeps_lines(element: _Element) -> bool:
    return inline_css(element).white_space.startswith("pre")


def _code_for_each_line(first: _Element) -> set[_Element]:
    """Return the ``<code>`` elements of a block that has one for each line, as WeChat writes."""
    if first.tag != "code" or first.getprevious() is not None or first.getnext() is None:
        return set()
    lines = [first, *first.itersiblings()]
    if any(line.tag != "code" or line.tail for line in lines):
        return set()
    return set() if any("\n" in peek(line) for line in lines) else set(lines)


def _source(runs: list[Run]) -> str:
    return "".join([run.gap + run.text for run in runs]).removesuffix("\n")


def _cleaned(runs: list[Run], source: str, block: _Element) -> list[Run]:
    """Remove control characters, and undo the no-break spaces that only keep the code's layout."""
    is_layout = block.tag != "pre" or " " not in source or "\n\xa0" in f"\n{source}"
    for run in runs:
        text = without_controls(run.text.replace("\r\n", "\n"))
        run.content = run.text = text.replace("\xa0", " ") if is_layout else text
    return [run for run in runs if run.text or run.gap]


def _add_title(builder: Builder, title: _Element) -> None:
    builder.open_block(title)
    for run in CodeLines(builder, set(), set()).read(title, is_preformatted=False):
        if run.gap:
            builder.add_space()
        builder.add_text(run.text, run.node, run.is_tail)
    builder.close_block()
