"""The parts of a page that metadata is read from, for a page that is still markup.

Building the tree of a real page takes several times as long as reading its metadata, which
sits in a small share of the elements. So those are cut out of the markup and parsed alone.
"""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache, cached_property
from itertools import islice
from typing import TYPE_CHECKING

from .._parse import parse_for_reading as parse
from ._declarations import DRAWING_TAGS, JSON_LD_TYPE
from ._page import LOOK_BACK, MAX_HEADINGS, body_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

_ATTRIBUTES = r"""(?=[\s/>]) (?: [^>=]++ | =\s*+"[^"]*+" | =\s*+'[^']*+' | = )*+ >?"""
# Each branch runs to the end of the input if it must, so that no text is searched twice.
# The first line only saves time, by turning most tags away at their first letters.
_SPECIAL = re.compile(
    rf"""(?xa) < (?= [!sSmMlLbBtThHiInNxX] [-cCtTeEiIoOaA1fFmM] [^>] | [hH]1 ) (?i:
      (?P<comment> !-- ) (?: -?> | (?: [^-]++ | -(?!-!?>) )*+ (?:--!?>)? )
    | (?P<raw> script|style|title|textarea|iframe|noembed|noframes|xmp ) (?P<tag> {_ATTRIBUTES} )
      (?: (?<=/>) | (?: [^<]++ | <(?!/(?P=raw)) )*+ (?: </[^>]*+>? )? )
    | (?P<declaration> meta|base|html|link(?=[^<>]*?(?:canonical|image_src)) ) {_ATTRIBUTES}
    | (?P<landmark> h1|body ) (?=[\s/>])
    )"""
)
# Markup that ends with the parent of a drawing's <title> still open.
_DRAWING = re.compile(rf"(?i)<(?:{'|'.join(DRAWING_TAGS)})\b[^<]*+(?:<desc\b[^<]*+</desc>\s*)?\Z")
_HEADING_END = re.compile(r"</[hH][1-6]")
_MAX_HEADING_LENGTH = 50_000
_OFFSET = "data-html-text-offset"
# Where a cut falls inside an element, the parser may leave a few of its neighbours out.
_SPARE_TAGS = 8


class SkimmedPage:
    def __init__(self, markup: str) -> None:
        self._markup = markup
        self._landmarks: defaultdict[str, list[int]] = defaultdict(list)
        declarations = []
        kept = []
        done = removed = 0
        has_title = False
        for found in _SPECIAL.finditer(markup):
            kind = found.lastgroup
            if kind == "declaration":
                declarations.append(found[0])
            elif kind == "landmark":
                self._landmarks[found[kind].lower()].append(found.start() - removed)
            else:
                name = (found["raw"] or "").lower()
                start, end = found.span()
                kept += markup[done:start], (stub := f"<{name}></{name}>" if name else "")
                if name == "title" and not has_title and not _DRAWING.search(kept[-2]):
                    declarations.append(found[0])
                    has_title = True
                elif name == "script" and JSON_LD_TYPE in found["tag"].lower():
                    declarations.append(found[0])
                done = end
                removed += end - start - len(stub)
        #: The markup without comments or raw text, so that each "<" and letter starts a tag.
        self._tags = "".join((*kept, markup[done:]))
        self.head: _Element = parse("".join(declarations))

    def headings(self, tag: str) -> Iterator[_Element]:
        starts: Iterable[int] = self._landmarks[tag]
        if tag != "h1":
            starts = map(re.Match.start, re.finditer(rf"<[hH]{tag[1]}[\s/>]", self._tags))
        for start in islice(starts, MAX_HEADINGS):
            limit = start + _MAX_HEADING_LENGTH
            end = _HEADING_END.search(self._tags, start, limit)
            _, heading = self._parse(start, start, end.start() if end else limit)
            if heading is not None:
                yield heading

    def around(self, heading: _Element | None, reach: int) -> tuple[_Element, _Element]:
        if heading is None:
            start = min(self._landmarks["body"], default=None)
            root = self._tree if start is None else parse(self._tags[: self._after(start, reach)])
            return root, body_of(root)
        at = int(heading.attrib[_OFFSET])
        root, found = self._parse(self._before(at), at, self._after(at, reach))
        return root, heading if found is None else found

    def tree_with(self, itemprop: str) -> _Element | None:
        return self._tree if itemprop.lower() in self._itemprops else None

    @cached_property
    def _tree(self) -> _Element:
        return parse(self._tags)

    @cached_property
    def _itemprops(self) -> set[str]:
        values = re.findall(r"""itemprop\s*=\s*["']?([\w\s]{0,80})""", self._tags)
        return set(" ".join(values).lower().split())

    def _parse(self, start: int, at: int, end: int) -> tuple[_Element, _Element | None]:
        """Parse a stretch of the page, and find in it the heading whose tag starts `at`."""
        name_end = at + len("<h1")
        before, after = self._tags[start:name_end], self._tags[name_end:end]
        root = parse(f'<body>{before} {_OFFSET}="{at}"{after}')
        headings = root.iter(self._tags[at + 1 : name_end].lower())
        return root, next((found for found in headings if found.get(_OFFSET)), None)

    def _before(self, position: int) -> int:
        """Return the position of a start tag at least `LOOK_BACK` of them earlier."""
        wanted = LOOK_BACK + _SPARE_TAGS
        while wanted and position:
            position = max(self._tags.rfind("<", 0, position), 0)
            wanted -= self._tags[position + 1 : position + 2].isalpha()
        return position

    def _after(self, position: int, reach: int) -> int:
        found = _start_tags(reach + _SPARE_TAGS).match(self._tags, position)
        return found.end() if found else len(self._tags)


@cache
def _start_tags(count: int) -> re.Pattern[str]:
    return re.compile(rf"(?:[^<]*+(?:<[^a-zA-Z<]?+(?<!<)[^<]*+)*+<){{{count}}}+")
