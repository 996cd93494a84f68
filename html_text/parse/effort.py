"""Whether lexbor can parse some markup in reasonable time and memory.

The standard's algorithm is quadratic in two ways, and lexbor cannot be stopped once it starts.
Most tags make it search the open elements. And each block gets a copy of every formatting
element, such as ``<font>``, that an earlier block left open.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from .limits import (
    MAX_ATTRIBUTES,
    MAX_ELEMENTS,
    MAX_STRAY_COMPARISONS,
    MAX_TOTAL_ATTRIBUTES,
    SHALLOW,
    may_hold_too_much,
)
from .tags import BLOCK_TAGS, HEADING_TAGS
from .tokens import (
    ATTRIBUTE,
    ATTRIBUTES,
    COMMENT,
    FORMATTING_TAGS,
    KNOWN_VOID_TAGS,
    RAW_TEXT_TAGS,
    TABLE_PART_TAGS,
    UNKNOWN_VOID_TAGS,
    any_of,
    raw_text,
)

#: lexbor's tree and its copy are in memory together.
MAX_COPIED_ELEMENTS = MAX_ELEMENTS // 2
#: What the copies of formatting elements may weigh, in bytes, and what a node adds to its text.
_MAX_COPIES, _NODE_SIZE = 2**27, 128
#: The standard keeps no more identical formatting elements than this for copying.
_MAX_ALIKE = 3

_attributes = re.compile(ATTRIBUTE).findall
_TAG_OR_COMMENT = re.compile(
    rb"(?s)%s|<!\[CDATA\[|<(?:[!?]|/(?![a-zA-Z]))[^>]*+|<(/?)([a-zA-Z][^\s/>]*+)((?:%s)*+)"
    % (COMMENT, ATTRIBUTE)
)
# A start tag whose attributes may be copied, and whether its end tag follows at once.
_COPIED_TAG = re.compile(
    rb"(?i)<(%s)(%s)(>[^<]*+</\1>)?" % (any_of(FORMATTING_TAGS | {"body", "html"}), ATTRIBUTES)
)
_RAW_TEXT = {tag: b"(?is)" + raw_text(tag) for tag in (*RAW_TEXT_TAGS, "noscript")}

_VOID = KNOWN_VOID_TAGS | {*UNKNOWN_VOID_TAGS}
_ROOTS = frozenset({"body", "head", "html"})
_ROW_GROUPS = ("tbody", "tfoot", "thead")
#: These are never SVG or MathML: they end it.
_ENDS_FOREIGN = (BLOCK_TAGS | FORMATTING_TAGS | _VOID | {"ruby", "span", "sub", "sup", "var"}) - {
    "a"
}
#: Formatting is not copied into or out of these.
_CELLS = frozenset({"applet", "caption", "marquee", "object", "td", "template", "th"})
_SCOPE = _CELLS | {"desc", "foreignobject", "mi", "mn", "mo", "ms", "mtext", "select", "table"}
_SPECIAL = (BLOCK_TAGS | _SCOPE | TABLE_PART_TAGS | {"button", "noscript"}) - {"optgroup", "option"}
#: The tags at which each of the standard's searches for an open element gives up.
_BARRIERS = {
    "special": _SPECIAL,
    "item": _SPECIAL - {"address", "div", "p"},
    "list": _SCOPE | {"ol", "ul"},
    "paragraph": _SCOPE | {"button"},
    "scope": _SCOPE,
    "table": frozenset({"table", "template"}),
}
#: The search that an end tag makes, where it is not "special".
_END_SEARCH = (
    dict.fromkeys(_SPECIAL, "scope")
    | dict.fromkeys(TABLE_PART_TAGS | {"table"}, "table")
    | {"li": "list", "p": "paragraph"}
)
#: The open elements that a start tag ends, each with its search.
_ENDED_BY: dict[str, dict[str, str]] = {
    **{tag: {"p": "paragraph"} for tag in BLOCK_TAGS - {"legend", "table"}},
    **{tag: {"dd": "item", "dt": "item", "p": "paragraph"} for tag in ("dd", "dt")},
    **{tag: {"td": "table", "th": "table"} for tag in ("td", "th")},
    **{tag: dict.fromkeys(TABLE_PART_TAGS, "table") for tag in _ROW_GROUPS},
    **{tag: {"rp": "special", "rt": "special"} for tag in ("rp", "rt")},
    "li": {"li": "item", "p": "paragraph"},
    "optgroup": {"option": "special"},
    "option": {"option": "special"},
    "tr": {"td": "table", "th": "table", "tr": "table"},
}


def is_affordable(markup: bytes) -> bool:
    tags = markup.count(b"<")
    if tags > MAX_COPIED_ELEMENTS and tags - markup.count(b"</") > MAX_COPIED_ELEMENTS:
        return False
    return is_small_at_worst(markup, tags) or is_affordable_by_tags(markup)


def is_small_at_worst(markup: bytes, tags: int) -> bool:
    """Tell whether markup is affordable even if nothing in it is ever closed, as most pages are."""
    if tags * tags > 2 * MAX_STRAY_COMPARISONS or may_hold_too_much(markup):
        return False
    found = Counter(_COPIED_TAG.findall(markup))
    links: list[bytes] = []
    others = 0
    for (name, attributes, closed), count in found.items():
        if closed and name.lower() not in (b"body", b"html"):
            continue
        if name in b"aA":
            links.append(attributes)
        else:
            others += min(count, _MAX_ALIKE) * _weight(attributes)
    room = min(_MAX_COPIES // max(tags, 1), MAX_ATTRIBUTES * _NODE_SIZE) - others
    # A link ends the one before it, so each has all the room. A short one needs no weighing.
    return room > 0 and all(
        _NODE_SIZE * (len(link) + 1) < room or _weight(link) < room for link in links
    )


def _weight(attributes: bytes) -> int:
    """Return about the bytes that a copy takes. Writing the tree out holds its text four times."""
    return _NODE_SIZE * (1 + len(_attributes(attributes))) + 4 * len(attributes)


def is_affordable_by_tags(markup: bytes) -> bool:
    """Follow the nesting roughly as the standard does, and add up what it would cost."""
    nesting = _Nesting()
    max_copies = _MAX_COPIES + 4 * len(markup)
    may_be_crowded = may_hold_too_much(markup)
    position = all_attributes = root_attributes = 0
    search = _TAG_OR_COMMENT.search
    while found := search(markup, position):
        position = found.end()
        is_end, raw_name, attributes = found.groups()
        if raw_name is None:
            if found[0] == b"<![CDATA[":  # Outside SVG and MathML, it ends at the first ">".
                end = markup.find(b"]]>" if nesting.is_foreign() else b">", position)
                position = len(markup) if end < 0 else end
            continue
        name = raw_name.lower().decode()
        is_root = name in _ROOTS
        if attributes and (may_be_crowded or is_root):
            count = len(_attributes(attributes))
            all_attributes += count
            if is_root:  # One element gets the attributes of all such tags.
                count = root_attributes = root_attributes + count
            if count > MAX_ATTRIBUTES or all_attributes > MAX_TOTAL_ATTRIBUTES:
                return False
        if is_end:
            nesting.end(name)
        elif name not in _ENDS_FOREIGN and nesting.is_foreign():
            if not markup[position : position + 99].lstrip().startswith(b"/>"):
                nesting.start(name, attributes)
        elif name in _RAW_TEXT:
            text = re.compile(_RAW_TEXT[name]).match(markup, position)
            position = text.end() if text else position
        else:
            nesting.start(name, attributes)
        if nesting.comparisons > MAX_STRAY_COMPARISONS or nesting.copies > max_copies:
            return False
    return True


@dataclass(slots=True)
class _Formatting:
    name: str
    attributes: bytes
    has_ended: bool = False
    #: What each copy of it weighs, once its block has ended before it.
    weight: int = 0


class _Cell:
    """The formatting elements of one cell, or of the page, that have had no end tag."""

    def __init__(self) -> None:
        self.weight = 0
        self.unended: defaultdict[str, list[_Formatting]] = defaultdict(list)
        self._alike: dict[tuple[str, bytes], int] = {}

    def leave_open(self, element: _Formatting) -> None:
        alike = self._alike.get((element.name, element.attributes), 0)
        if alike < _MAX_ALIKE:
            self._alike[element.name, element.attributes] = alike + 1
            element.weight = _weight(element.attributes)
            self.weight += element.weight

    def end(self, name: str) -> None:
        if elements := self.unended[name]:
            element = elements.pop()
            element.has_ended = True
            if element.weight:
                self._alike[name, element.attributes] -= 1
                self.weight -= element.weight


class _Nesting:
    """The open elements. Where this simplifies the standard, it leaves more of them open."""

    def __init__(self) -> None:
        #: What lexbor may have spent so far: steps in deep searches, and the weight of copies.
        self.comparisons = self.copies = 0
        self._open: list[str] = []
        self._open_formatting: list[_Formatting] = []
        #: The depths of the open elements of each name, and of each kind of barrier.
        self._depths: defaultdict[str, list[int]] = defaultdict(list)
        self._barriers: dict[str, list[int]] = {search: [] for search in _BARRIERS}
        #: For each name, those of the lists above in which it is kept.
        self._records: dict[str, list[list[int]]] = {}
        self._svg, self._math = self._depths["svg"], self._depths["math"]
        self._cells = [_Cell()]

    def is_foreign(self) -> bool:
        """Tell whether this is SVG or MathML, where ``/>`` closes and no text is raw."""
        if not (self._svg or self._math):
            return False
        return self._reaches("svg", "special") or self._reaches("math", "special")

    def start(self, name: str, attributes: bytes) -> None:
        self._count_search()
        if name in _ROOTS or (name in TABLE_PART_TAGS and not self._barriers["table"]):
            return
        while (self._svg or self._math) and name in _ENDS_FOREIGN and self.is_foreign():
            self._close("svg", "special")
            self._close("math", "special")
        if name in _ENDED_BY:
            for ended, search in _ENDED_BY[name].items():
                if self._depths[ended]:
                    self._close(ended, search)
        elif name == "a" and self._cells[-1].unended[name]:
            self.end(name)
        if name in _VOID:
            return
        if name not in self._records:
            barriers = [self._barriers[s] for s, tags in _BARRIERS.items() if name in tags]
            self._records[name] = [self._depths[name], *barriers]
        for depths in self._records[name]:
            depths.append(len(self._open))
        self._open.append(name)
        if name in FORMATTING_TAGS:
            element = _Formatting(name, attributes)
            self._open_formatting.append(element)
            self._cells[-1].unended[name].append(element)
        elif name in _CELLS:
            self._cells.append(_Cell())

    def end(self, name: str) -> None:
        is_innermost = self._open and self._open[-1] == name
        if name in FORMATTING_TAGS:
            if is_innermost or not self._depths[name] or self._reaches(name, "scope"):
                self._cells[-1].end(name)
        if is_innermost:
            self._pop()
            self.copies += self._cells[-1].weight
            return
        self._count_search()
        if name in HEADING_TAGS:  # The end tag of any heading ends any other.
            name = max(HEADING_TAGS, key=lambda heading: self._depths[heading][-1:])
        self._close(name, _END_SEARCH.get(name, "special"))

    def _count_search(self) -> None:
        depth = len(self._open) + self._cells[-1].weight // _NODE_SIZE
        if depth > SHALLOW:
            self.comparisons += depth

    def _reaches(self, name: str, search: str) -> bool:
        depths, barriers = self._depths[name], self._barriers[search]
        return bool(depths) and not (barriers and barriers[-1] > depths[-1])

    def _close(self, name: str, search: str) -> None:
        if self._reaches(name, search):
            depth = self._depths[name][-1]
            while len(self._open) > depth:
                self._pop()
            self.copies += self._cells[-1].weight

    def _pop(self) -> None:
        name = self._open.pop()
        for depths in self._records[name]:
            depths.pop()
        if name in FORMATTING_TAGS:
            if not (element := self._open_formatting.pop()).has_ended:
                self._cells[-1].leave_open(element)
        elif name in _CELLS:
            self._cells.pop()
