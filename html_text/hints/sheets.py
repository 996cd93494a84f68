"""The simple class and id rules of a page's own ``<style>`` elements.

Sheets are large and few of their rules matter, so they are searched and not parsed. A rule counts
only if it is outside any ``@media`` or the like, and no other rule could undo it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from .styles import BOLD, ITALIC, NO_EFFECT, STRUCK, SUBSCRIPT, SUPERSCRIPT, Css, read_css

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from lxml.etree import _Element


class _Effect(NamedTuple):
    #: Searches for the declarations that have the effect, and for those that undo it.
    given: re.Pattern[str]
    undone: re.Pattern[str]


def _effect(name: str, values: str) -> _Effect:
    start = rf"{name}\s*+:\s*+"
    return _Effect(re.compile(rf"{start}(?:{values})"), re.compile(rf"{start}(?!{values})"))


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
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_SIMPLE_SELECTOR = re.compile(r"(?:^|,)\s*+([a-z][a-z\d]*+)?([.#][\w-]++)\s*+(?=,|$)")
_CLASS_OR_ID = re.compile(r"[.#](?:[\w-]++|\\.)++")
# Tabs and folds that need no script: "input:checked + div".
_OPENED_TAG = re.compile(r":(?:checked|target)[^,]{0,200}?[\s>+~]([a-z]\w*+)\s*+(?=,|$)")


class _Rule(NamedTuple):
    tag: str
    declarations: str


class Sheets:
    def __init__(self, styles: Iterable[_Element], *, with_emphasis: bool) -> None:
        self._css = "\n".join(map(_text_of, styles))
        #: By ".class" or "#id".
        self._rules: dict[str, set[_Rule]] = defaultdict(set)
        self._undoing: dict[_Effect, set[str]] = {}
        self._known: dict[tuple[object, str, str], Css] = {}
        self._with_emphasis = with_emphasis
        for effect in (_HIDING, *_EMPHASES.values()) if with_emphasis else (_HIDING,):
            self._gather(effect)
        self.classes = {name[1:] for name in self._rules if name[0] == "."}
        self.ids = {name[1:] for name in self._rules if name[0] == "#"}

    def css_of(self, element: _Element) -> Css:
        classes, identifier = element.get(b"class", ""), element.get(b"id", "")
        if identifier not in self.ids and self.classes.isdisjoint(classes.split()):
            return NO_EFFECT
        key = (element.tag, classes, identifier)
        if key not in self._known:
            names = {f"#{identifier}", *(f".{name}" for name in classes.split())}
            self._known[key] = self._combine(str(element.tag), names)
        return self._known[key]

    def _combine(self, tag: str, names: set[str]) -> Css:
        rules = {rule for name in names for rule in self._rules.get(name, ())}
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
            selectors = ",".join([self._css[a:b] for a, b, _ in self._blocks(effect.undone)])
            mentioned = " ".join(_CLASS_OR_ID.findall(selectors)).replace("\\", "").split()
            self._undoing[effect] = {*mentioned, *_OPENED_TAG.findall(selectors)}
        return self._undoing[effect].isdisjoint(names)

    def _gather(self, effect: _Effect) -> None:
        css = self._css
        depth = position = 0
        for start, brace, end in self._blocks(effect.given):
            depth += css.count("{", position, start) - css.count("}", position, start)
            position = start
            if depth == 0:
                selectors = css[start:brace].rpartition(";")[2]  # After any @import.
                for tag, name in () if "(" in selectors else _SIMPLE_SELECTOR.findall(selectors):
                    self._rules[name].add(_Rule(tag, css[brace + 1 : end]))

    def _blocks(self, declaration: re.Pattern[str]) -> Iterator[tuple[int, int, int]]:
        """Yield where the selectors start, and both braces, of each rule with a declaration."""
        css, end = self._css, 0
        while found := declaration.search(css, end):
            previous, brace = end, css.rfind("{", end, found.start())
            end = css.find("}", found.end()) + 1 or len(css) + 1
            if brace >= 0:
                edge = max(css.rfind("}", previous, brace), css.rfind("{", previous, brace))
                yield max(edge + 1, previous), brace, end - 1


def _text_of(style: _Element) -> str:
    """Return a sheet without comments, and inside a condition if it does not always apply."""
    css = (style.text or "").strip().removeprefix("<!--").removesuffix("-->")
    if "/*" in css:
        css = _COMMENT.sub("", css)
    parent = style.getparent()
    is_usual = style.get(b"media", "").strip() in ("", "all", "screen")
    if is_usual and (parent is None or parent.tag not in ("noscript", "template")):
        return css
    return f"@media{{{css}}}"
