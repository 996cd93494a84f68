"""The simple class and id rules of a page's own ``<style>`` elements.

Sheets are large and few of their rules matter, so they are searched and not parsed. A rule counts
only if it is outside any ``@media`` or the like, and no other rule could undo it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .styles import BOLD, ITALIC, NO_EFFECT, STRUCK, SUBSCRIPT, SUPERSCRIPT, Css, read_css

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Iterator

    from lxml.etree import _Element


class _Effect(NamedTuple):
    name: str
    #: Searches for the declarations that have the effect, and for those that undo it.
    given: re.Pattern[str]
    undone: re.Pattern[str]


def _effect(name: str, values: str) -> _Effect:
    start = rf"{name}\s*+:\s*+"
    return _Effect(
        start + values, re.compile(rf"{start}(?:{values})"), re.compile(rf"{start}(?!{values})")
    )


_HIDING = _effect("display", "none")
_EMPHASES = {
    BOLD: _effect("font-weight", "bold|[6-9]00"),
    ITALIC: _effect("font-style", "italic|oblique"),
    STRUCK: _effect("text-decoration(?:-line)?", r"[^;}]{0,40}line-through"),
    SUPERSCRIPT: _effect("vertical-align", "super"),
    SUBSCRIPT: _effect("vertical-align", "sub"),
}
#: A class on one of these styles words. On a wrapper, the rules for what is inside would matter.
_EMPHASISED_TAGS = frozenset({"a", "font", "p", "span"})
_COMMENT = re.compile(r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_SIMPLE_SELECTOR = re.compile(r"(?:^|,)\s*+([a-z][a-z\d]*+)?([.#][\w-]++)\s*+(?=,|$)")
_CLASS_OR_ID = re.compile(r"[.#](?:[\w-]++|\\.)++")
# Tabs and folds that need no script: "input:checked + div".
_OPENED_TAG = re.compile(r":(?:checked|target)[^,]{0,200}?[\s>+~]([a-z]\w*+)\s*+(?=,|$)")
#: The longest rule that is read, and the most rules for one name.
_MAX_DECLARATIONS, _MAX_RULES = 2_000, 20
_SMALL_SHEET = 2_000
#: The largest result of a search that is remembered.
_MAX_FINDINGS = 500
_T = TypeVar("_T")


class _Rule(NamedTuple):
    #: ".class" or "#id", and the tag before it, if any.
    name: str
    tag: str
    declarations: str


class Sheets:
    def __init__(self, styles: list[_Element], *, with_emphasis: bool) -> None:
        self._sheets = list(_texts(styles))
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self._undoing: dict[_Effect, set[str]] = {}
        self._known: dict[tuple[object, str, str], Css] = {}
        self._with_emphasis = with_emphasis
        effects = (_HIDING, *_EMPHASES.values()) if with_emphasis else (_HIDING,)
        for css, always_applies in self._sheets:
            if always_applies:
                for rule in _search(_simple_rules, css, effects):
                    self._rules[rule.name].append(rule)
        self.classes = {name[1:] for name in self._rules if name[0] == "."}
        self.ids = {name[1:] for name in self._rules if name[0] == "#"}

    def css_of(self, element: _Element) -> Css:
        if not self._rules:
            return NO_EFFECT
        classes, identifier = element.get(b"class", ""), element.get(b"id", "")
        if identifier not in self.ids and self.classes.isdisjoint(classes.split()):
            return NO_EFFECT
        key = (element.tag, classes, identifier)
        if key not in self._known:
            names = {f"#{identifier}", *(f".{name}" for name in classes.split())}
            self._known[key] = self._combine(str(element.tag), names)
        return self._known[key]

    def _combine(self, tag: str, names: set[str]) -> Css:
        rules = [rule for name in names for rule in self._rules.get(name, [])[-_MAX_RULES:]]
        found = [read_css(rule.declarations) for rule in rules if rule.tag in ("", tag)]
        names.add(tag)
        if any(css.display == "none" for css in found) and self._holds(_HIDING, names):
            return Css(display="none")
        adds = 0
        if self._with_emphasis and tag in _EMPHASISED_TAGS:
            for style, effect in _EMPHASES.items():
                if any(css.adds & style for css in found) and self._holds(effect, names):
                    adds |= style
        return Css(adds=adds) if adds else NO_EFFECT

    def _holds(self, effect: _Effect, names: set[str]) -> bool:
        """Tell whether no rule that undoes an effect mentions any of these names."""
        if effect not in self._undoing:
            found = (_search(_undoing_names, css, (effect,)) for css, _ in self._sheets)
            self._undoing[effect] = set().union(*found)
        return self._undoing[effect].isdisjoint(names)


def _texts(styles: list[_Element]) -> Iterator[tuple[str, bool]]:
    """Yield each sheet, and whether it always applies. Small ones are searched together."""
    small: dict[bool, list[str]] = {True: [], False: []}
    for style in styles:
        if len(css := style.text or "") < _SMALL_SHEET:
            small[_always_applies(style)].append(
                css.strip().removeprefix("<!--").removesuffix("-->")
            )
        else:
            yield css, _always_applies(style)
    yield from (("\n".join(sheets), applies) for applies, sheets in small.items() if sheets)


def _always_applies(style: _Element) -> bool:
    parent = style.getparent()
    is_usual = style.get(b"media", "").strip() in ("", "all", "screen")
    return is_usual and (parent is None or parent.tag not in ("noscript", "template"))


def _search(
    find: Callable[[str, _Effect], Iterable[_T]], css: str, effects: tuple[_Effect, ...]
) -> list[_T]:
    """Search a sheet, or recall the result: a site's pages share their sheets."""
    memory = _memory_of((find, hash(css), len(css), effects[0].name, len(effects)))
    found: list[_T]
    if memory:
        found = memory[0]
    else:
        css = _COMMENT.sub("", css.strip().removeprefix("<!--"))
        found = [each for effect in effects for each in find(css, effect)]
        if len(found) <= _MAX_FINDINGS:
            memory.append(found)
    return found


@lru_cache(maxsize=1_000)
def _memory_of(search: Hashable) -> list[Any]:
    """Return the place for a search's result. Its key does not hold the sheet, which is large."""
    return []


def _simple_rules(css: str, effect: _Effect) -> Iterator[_Rule]:
    depth = position = 0
    for start, brace, end in _blocks(css, effect.given):
        depth += css.count("{", position, start) - css.count("}", position, start)
        position = start
        selectors = css[start:brace].rpartition(";")[2]  # After any @import.
        if depth == 0 and "(" not in selectors and end - brace < _MAX_DECLARATIONS:
            declarations = css[brace + 1 : end]
            for tag, name in _SIMPLE_SELECTOR.findall(selectors):
                yield _Rule(name, tag, declarations)


def _undoing_names(css: str, effect: _Effect) -> set[str]:
    selectors = ",".join([css[start:brace] for start, brace, _ in _blocks(css, effect.undone)])
    mentioned = " ".join(_CLASS_OR_ID.findall(selectors)).replace("\\", "").split()
    return {*mentioned, *_OPENED_TAG.findall(selectors)}


def _blocks(css: str, declaration: re.Pattern[str]) -> Iterator[tuple[int, int, int]]:
    """Yield where the selectors start, and both braces, of each rule with a declaration."""
    end = 0
    while found := declaration.search(css, end):
        previous, brace = end, css.rfind("{", end, found.start())
        end = css.find("}", found.end()) + 1 or len(css) + 1
        if brace >= 0:
            edge = max(css.rfind("}", previous, brace), css.rfind("{", previous, brace))
            yield max(edge + 1, previous), brace, end - 1
