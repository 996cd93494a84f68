"""The parts of a page that metadata is read from, for a page that is still markup.

Building the tree of a real page takes longer than reading its metadata, which sits in a small
share of the elements. So those are cut out of the markup and parsed alone.
"""

from __future__ import annotations

import re
from functools import cache, cached_property
from itertools import islice
from typing import TYPE_CHECKING

from ...parse.tree import parse_for_reading as parse
from .page import LOOK_BACK, MAX_LANDMARKS, body_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element

_ATTRIBUTES = r"""(?=[\s/>]) (?: [^>=]++ | =\s*+"[^"]*+" | =\s*+'[^']*+' | = )*+ >?"""
_RAW_TEXT_TAGS = "script style textarea iframe noembed noframes xmp".split()


def _raw_text(tag: str) -> str:
    rest = rf"(?: (?<=/>) | [^<]*+ (?: <(?!/{tag}) [^<]*+ )*+ (?: </[^>]*+>? )? )"
    return f"{tag} {_ATTRIBUTES} {rest}"


def _initials(index: int) -> str:
    """Return a class of the characters that a tag of interest has at this index."""
    names = "!-- meta base link title h1 time body svg".split() + _RAW_TEXT_TAGS
    letters = "".join(name[index] for name in names)
    return f"[{re.escape(letters + letters.upper())}]"


def _with_value(tag: str, start: str) -> str:
    return rf"""(?= {tag} (?:[^<>=]*+=)+? ["'\s]*+ (?:{start}) )"""


# So that no text is searched twice, a branch runs to the end of the input rather than fail. The
# lookahead on the first line only saves time, by turning most tags away at their first letters.
_SPECIAL = re.compile(
    rf"""(?xa) < (?= {_initials(0)} {_initials(1)} ) (?i:
      (?P<declaration>
          (?: meta | base | {_with_value("link", "canonical|image_src")} link ) {_ATTRIBUTES}
        | {_with_value("script", "application[^<>]{1,6}?ld")} {_raw_text("script")}
        | {_raw_text("title")} )
    | (?P<landmark> h1 | time | body ) (?=[\s/>])
    | (?P<comment> !-- ) (?: -?> | (?: [^-]++ | -(?!-!?>) )*+ (?:--!?>)? )
    | svg [\s>] (?: [^<]++ | <(?!/?svg) )*+ </svg>
    | {"|".join(map(_raw_text, _RAW_TEXT_TAGS))}
    )"""
)
#: Takes the place of an element whose content is of no use, so that elements count the same.
_STUB = "<style></style>"
#: The parser ignores an ``<html>`` tag that comes after any other.
_ROOT_TAG = re.compile(rf"(?xai) (?: [\s\ufeff] | <[!?][^>]*+> )*+ <html {_ATTRIBUTES}")
_TAG_NAME = re.compile(r"<\w+")
_ITEMPROP = re.compile(r"""\s*=\s*["']?([\w\s]{0,80})""")
_MAX_LANDMARK_LENGTH = 50_000
_OFFSET = "data-html-text-offset"
#: Stands in for the elements that a stretch starts inside, so that their end tags still end lines.
_ANCESTORS = "<body>" + "<div>" * 8
# Where a cut falls inside an element, the parser may leave a few of its neighbours out.
_SPARE_TAGS = 4


class SkimmedPage:
    def __init__(self, markup: str) -> None:
        self._starts: dict[str, list[int]] = {"h1": [], "time": [], "body": []}
        declarations = []
        pieces = iter(_SPECIAL.split(markup))
        kept = [next(pieces)]
        size = len(kept[0])
        for declaration, landmark, comment, text in zip(*[pieces] * 4, strict=True):
            stand_in = "" if comment else _STUB
            if landmark:
                self._starts[landmark.lower()].append(size)
                stand_in = f"<{landmark}"
            elif declaration:
                declarations.append(declaration)
                if declaration[0] in "mM":  # A <meta> may hold microdata.
                    stand_in = f"<{declaration}"
            kept += stand_in, text
            size += len(stand_in) + len(text)
        #: The markup without comments, drawings or raw text: each "<" and letter starts a tag.
        self._tags = "".join(kept)
        root_tag = _ROOT_TAG.match(self._tags)
        self.head: _Element = parse("<".join((root_tag[0] if root_tag else "", *declarations)))

    def landmarks(self, tag: str) -> Iterator[_Element]:
        starts: Iterable[int] | None = self._starts.get(tag)
        if starts is None:
            starts = map(re.Match.start, re.finditer(rf"<(?i:{tag})[\s/>]", self._tags))
        end_tag = re.compile(rf"(?i)</{tag}\s*>")
        for start in islice(starts, MAX_LANDMARKS):
            limit = start + _MAX_LANDMARK_LENGTH
            end = end_tag.search(self._tags, start, limit)
            _, landmark = self._parse("", start, start, end.end() if end else limit)
            if landmark is not None:
                yield landmark

    def around(self, landmark: _Element | None, reach: int) -> tuple[_Element, _Element]:
        if landmark is None:
            bodies = self._starts["body"]
            root = parse(self._tags[: self._after(bodies[0], reach)]) if bodies else self._tree
            return root, body_of(root)
        at = int(landmark.attrib[_OFFSET])
        root, found = self._parse(_ANCESTORS, self._before(at), at, self._after(at, reach))
        return (landmark, landmark) if found is None else (root, found)

    def tree_with(self, itemprop: str) -> _Element | None:
        return self._tree if itemprop in self._itemprops else None

    @cached_property
    def _tree(self) -> _Element:
        return parse(self._tags)

    @cached_property
    def _itemprops(self) -> set[str]:
        names: set[str] = set()
        # A search in any case takes many times as long. React writes "itemProp".
        for spelling in ("itemprop", "ITEMPROP" if self._is_upper_case else "itemProp"):
            position = 0
            while (position := self._tags.find(spelling, position) + 1) > 0:
                if value := _ITEMPROP.match(self._tags, position - 1 + len(spelling)):
                    names.update(value[1].split())
        return names

    @property
    def _is_upper_case(self) -> bool:
        return any(self._tags.startswith("<BODY", start) for start in self._starts["body"])

    def _parse(self, lead: str, start: int, at: int, end: int) -> tuple[_Element, _Element | None]:
        """Parse a stretch of the page, and find in it the element whose tag starts `at`."""
        opening = _TAG_NAME.match(self._tags, at)
        assert opening
        before, after = self._tags[start : opening.end()], self._tags[opening.end() : end]
        root = parse(f'{lead}{before} {_OFFSET}="{at}"{after}')
        alike = root.iter(opening[0][1:].lower())
        return root, next((found for found in alike if found.get(_OFFSET) == str(at)), None)

    def _before(self, position: int) -> int:
        """Return the position of a start tag at least `LOOK_BACK` of them earlier."""
        wanted = LOOK_BACK + _SPARE_TAGS
        while wanted and position:
            position = max(self._tags.rfind("<", 0, position), 0)
            wanted -= self._tags[position + 1 : position + 2].isalpha()
        return position

    def _after(self, position: int, reach: int) -> int:
        found = _start_tags(reach + _SPARE_TAGS).match(self._tags, position)
        return found.end() - 1 if found else len(self._tags)


@cache
def _start_tags(count: int) -> re.Pattern[str]:
    return re.compile(rf"(?:[^<]*+(?:<(?![a-zA-Z])[^<]*+)*+<){{{count}}}+")
