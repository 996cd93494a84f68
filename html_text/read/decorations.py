"""What highlighters put around code, in its block or beside it: buttons, labels and titles."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from ..hints.names import platform_roles
from ..hints.roles.code import CODE_BLOCK, CODE_LINE
from ..parse.tags import BLOCK_TAGS, HEADING_TAGS
from .gutters import counts_lines, gutter_numbers
from .languages import known_language, language_of, wrappers_of
from .peek import peek

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

    from ..model.reasons import Reason

_BUTTON_CLASS = re.compile(r"copy(?![a-z])|copy(?:btn|button|(?:my)?code)|clipboard|toolbar", re.I)
_BUTTON_TEXT = re.compile(
    r"""(?: \s* (?: (?:content_)?cop(?:y|ied) (?:\s(?:code|to\sclipboard))? | select\sall
    | (?:一键|已)?复制(?:代码)? | 複製 | コピー(?:する)? | 복사 | (?:code\s)?kopieren
    | copi(?:er|ar|a) (?:\s(?:le\scode|código))? | с?копировать(?:\sкод)? ) !? )+""",
    re.I | re.X,
)
_LABEL_CLASS = re.compile(r"lang|infostring", re.I)
_TAB_CLASS = re.compile(r"(?<![a-z])tab(?:s|bed|list)?(?![a-z])", re.I)
_TITLE_CLASS = re.compile(r"caption|file-?name|header|title", re.I)
_FILE_NAME = re.compile(r"[\w@./\\-]*\.[A-Za-z]\w{0,9}")
#: These name a language, but as written they are the file's name.
_FILE_NAMES = frozenset({"Dockerfile", "Makefile"})
_PLAIN_LABELS = frozenset({"plain", "plain text", "plaintext", "text", "txt"})
_WIDGET_TAGS = frozenset({"a", "button", "div", "em", "figcaption", "header", "i", "span"})
#: What stands beside code most often.
_NO_WIDGET_TAGS = HEADING_TAGS | {"p"}
#: How far from code we look: levels up, siblings to each side, and elements in each.
_LEVELS, _SIBLINGS, _ELEMENTS = 4, 3, 24
#: How many elements can come before the code in its block.
_HEADER_ELEMENTS = 80


@dataclass(slots=True)
class Frame:
    """What a code block holds besides its code."""

    body: _Element
    left_out: dict[_Element, Reason] = field(default_factory=dict)
    titles: list[_Element] = field(default_factory=list)
    #: The language that its label names.
    language: str = ""


def frame_of(block: _Element) -> Frame | None:
    """Find the element that holds a block's code, and sort what stands around it in the block."""
    if not len(block) or (block[0].tag == "code" and block[0].getnext() is None):
        return None
    if block.tag == "table" or (block.text or "").strip() or (body := _body_of(block)) is None:
        return None
    frame = Frame(body)
    before: list[_Element] = []
    after: list[_Element] = []
    for inner in chain([body], islice(body.iterancestors(), _ELEMENTS)):
        if inner is block:
            break
        before += _beside(inner, preceding=True)
        after += _beside(inner, preceding=False)
    for outer in (*before, *after):
        if not (len(outer) or outer.text) or not isinstance(outer.tag, str):
            continue
        if platform_roles(outer.get(b"class", "")) & CODE_LINE:
            return None
        is_header = outer.tag in BLOCK_TAGS and outer in before
        for widget in _widgets(outer):
            says_copy = is_header and not len(widget) and _BUTTON_TEXT.fullmatch(peek(widget))
            if says_copy or is_button(widget) or (_is_pressed(widget) and _is_small(widget)):
                frame.left_out[widget] = "control"
            elif label := _label(widget):
                # In the line of the code, "python" is a command.
                if is_header or _LABEL_CLASS.search(widget.get(b"class", "")):
                    frame.left_out[widget] = "marker"
                    frame.language = label if known_language(label) else frame.language
        if outer in before and _is_title(outer):
            frame.titles.append(outer)
    return frame


def _body_of(block: _Element) -> _Element | None:
    for element in islice(block.iterdescendants("code", "pre", "div"), _HEADER_ELEMENTS):
        if element.tag != "div" or platform_roles(element.get(b"class", "")) & CODE_BLOCK:
            parent = element.getparent()
            is_whole = parent is not None and not f"{parent.text or ''}{element.tail or ''}".strip()
            return element if is_whole else None
    return None


def _beside(element: _Element, preceding: bool) -> list[_Element]:
    found: list[_Element] = []
    sibling: _Element | None = element
    while sibling is not None and len(found) < _SIBLINGS:
        if (sibling := sibling.getprevious() if preceding else sibling.getnext()) is not None:
            found.append(sibling)
    return found


def _is_title(element: _Element) -> bool:
    has_file_name = any(_FILE_NAME.fullmatch(peek(widget)) for widget in _widgets(element))
    is_named = bool(_TITLE_CLASS.search(element.get(b"class", ""))) and "\n" not in peek(element)
    # In the line of the code, a file's name alone may be a command.
    return has_file_name or is_named if element.tag in BLOCK_TAGS else has_file_name and is_named


def labels_and_buttons(blocks: list[_Element]) -> Iterator[tuple[_Element, Reason]]:
    """Yield what stands beside some code blocks only to decorate them."""
    frames = {frame: block for block in blocks for frame in (block, *wrappers_of(block, _LEVELS))}
    seen = set(frames)
    for block in blocks:  # A gutter may be a <pre> of its own, before that of the code.
        if block.getnext() in frames and counts_lines(gutter_numbers(block)):
            yield block, "line-numbers"
    for frame, block in frames.items():
        has_label = False
        for outer in _beside(frame, True) + _beside(frame, False):
            if outer.tag in _NO_WIDGET_TAGS or outer in seen:
                continue
            seen.add(outer)
            for widget in [outer] if outer.tag == "ul" else _widgets(outer):
                if is_button(widget):
                    yield widget, "control"
                elif counts_lines(gutter_numbers(widget)):
                    yield widget, "line-numbers"
                else:
                    has_label = has_label or bool(_label(widget))
        if has_label and (label := label_beside(block, language_of(block))) is not None:
            yield label, "marker"


def label_beside(block: _Element, language: str) -> _Element | None:
    """Return the label that shows a block's language, in a wrapper that holds only the two."""
    inner = block
    for wrapper in wrappers_of(block):
        others = [child for child in wrapper.iterchildren("*") if child is not inner]
        if (wrapper.text or "").strip() or not all(map(_is_widget, others)):
            return None
        widgets = [widget for outer in others for widget in _widgets(outer)]
        if labels := [widget for widget in widgets if _label(widget)]:
            is_only = len(labels) == 1 and not _has_tabs(widgets)
            return labels[0] if is_only and _is_label_of(labels[0], language, widgets) else None
        inner = wrapper
    return None


def language_beside(block: _Element) -> str:
    """Return the language in the label of a block whose markup names none."""
    label = label_beside(block, "")
    name = "" if label is None else _label(label)
    return name if known_language(name) else ""


def _is_label_of(label: _Element, language: str, widgets: list[_Element]) -> bool:
    name = _label(label)
    if language:
        return (known_language(name) or name) == (known_language(language) or language.lower())
    if _LABEL_CLASS.search(label.get(b"class", "")):
        return True
    return any(widget.tag == "button" or is_button(widget) for widget in widgets)


def _has_tabs(widgets: Iterable[_Element]) -> bool:
    return any(_TAB_CLASS.search(f"{each.get('role')} {each.get('class')}") for each in widgets)


def _label(element: _Element) -> str:
    """Return the name of a language, if it is all that an element says."""
    text = element.text
    if len(element):  # It may have an icon.
        if len(element) > 1 or element[0].tag not in ("i", "svg") or peek(element[0]):
            return ""
        text = peek(element)
    text = (text or "").strip()
    if not 0 < len(text) <= 20 or text in _FILE_NAMES or element.tag in ("a", "button"):
        return ""
    name = text.lower()
    if known_language(name) or name in _PLAIN_LABELS:
        return name
    return name if name.isalnum() and _LABEL_CLASS.search(element.get(b"class", "")) else ""


def _is_widget(element: _Element) -> bool:
    return element.tag in _WIDGET_TAGS or "-" in str(element.tag)


def _widgets(outermost: _Element) -> list[_Element]:
    """Return the first few of the small elements that a header or a toolbar is made of."""
    found: list[_Element] = []
    waiting = [outermost]
    while waiting and len(found) < _ELEMENTS:
        if _is_widget(element := waiting.pop()):
            found.append(element)
            if element.tag not in ("a", "button"):
                waiting += reversed(element[:_ELEMENTS])
    return found


def is_button(element: _Element) -> bool:
    """Tell a copy button by two of three signs: its name, its words, and that it can be pressed."""
    signs = _is_pressed(element) + names_button(f"{element.tag!s} {element.get(b'class')}"[:300])
    if signs == 1:
        signs += bool(_BUTTON_TEXT.fullmatch(peek(element, _ELEMENTS, " ")))
    return signs == 2 and _is_small(element)


@lru_cache(maxsize=1_024)
def names_button(names: str) -> bool:
    return bool(_BUTTON_CLASS.search(names))


def _is_pressed(element: _Element) -> bool:
    if element.tag == "a":
        href = element.get(b"href", "#")
        return href == "#" or href.startswith("javascript:")
    if element.tag == "button" or "-" in str(element.tag) or element.get(b"role") == "button":
        return True
    return element.get(b"onclick") is not None or "pointer" in element.get(b"style", "")


def _is_small(element: _Element) -> bool:
    """Tell whether an element holds no code, and only a few words."""
    inside = [node.tag for node in islice(element.iter(), _ELEMENTS)]
    if len(inside) == _ELEMENTS or "pre" in inside or "code" in inside:
        return False
    return len(peek(element, 2 * _ELEMENTS, " ").split()) <= 4
