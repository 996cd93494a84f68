"""The language of a code block."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

_LANGUAGE_CLASS = re.compile(
    r"""(?:^|\s) (?: (?:mw-highlight-)?lang(?:uage)?[-:] | highlight-(?:source-|text-)? | brush:\s*
    | sourceCode\s+(?:numberSource\s+)? | src\s+src- | ltx_lst_language_ ) (\S[^\s;]*)""",
    re.X,
)
_LANGUAGE_ATTRIBUTE = re.compile(r"(?:data-(?:[a-z-]{1,20}-)?)?(?:lang|language|lexer|syntax)")
_CODE_CLASS = re.compile(r"code|highlight|hljs|syntax|source", re.I)
_NO_LANGUAGE = frozenset(
    """auto block box code container default false generic line lines none nohighlight null plain
    plaintext rouge true undefined unknown wrap wrapper""".split()
)
# GitHub names the language in `lang`, which on other pages names a human one.
_HUMAN_LANGUAGE = re.compile(r"(?!go|js|md|py|rb|rs|sh|ts)[a-z]{2}(?:[-_].*)?", re.I)
_is_language = re.compile(r"[\w+#.;/-]{1,40}").fullmatch
#: The languages that a bare word can name, each with its other names.
_KNOWN = {
    name: names.partition("=")[0]
    for names in """bash=sh=shell=zsh=console c cpp=c++ csharp=cs=c# clojure cmake cmd=bat css dart
    diff dockerfile elixir erlang fortran fsharp=f# go=golang graphql groovy haskell hcl html http
    ini java javascript=js json=jsonc jsx julia kotlin=kt latex=tex lisp lua makefile markdown=md
    matlab nginx nix objectivec=objective-c=objc ocaml perl php powershell protobuf
    python=py=python3 r ruby=rb rust=rs scala scheme scss solidity sql svelte swift toml tsx
    typescript=ts vbnet verilog vue xml yaml=yml zig""".split()
    for name in names.split("=")
}
#: How many levels of wrappers a block can have, and among how many elements it can share one.
_LEVELS, _SHARERS = 8, 32
_MAX_CLASS_LENGTH = 1_000


def known_language(word: str) -> str | None:
    """Return the usual name of the language that a word names, if any."""
    return _KNOWN.get(word.lower())


def language_of(block: _Element, body: _Element | None = None) -> str:
    """Return the language that the markup in or around a block names. `body` holds its code."""
    inner = [*islice(block.iterdescendants("code", "pre"), 4)] if len(block) else []
    if block.tag not in ("code", "pre"):
        inner += islice(block.iterdescendants("div", "span"), 2)
    for element in (*inner, block) if body is None else (body, *inner, block):
        if name := own_language(element, is_code=element.tag in ("code", "pre")):
            return name
    for wrapper in wrappers_of(block):
        # Around a block, "lang-de" is more likely to be the language of the prose.
        if (name := own_language(wrapper)) and (
            known_language(name) or not _HUMAN_LANGUAGE.fullmatch(name)
        ):
            return name
    return ""


def wrappers_of(block: _Element, levels: int = _LEVELS) -> Iterator[_Element]:
    """Yield the ancestors that hold little else. So none is looked at for many blocks."""
    sharers = 1
    for _ in range(levels):
        if (wrapper := block.getparent()) is None or wrapper.tag in ("body", "html"):
            return
        if block.getnext() is not None or block.getprevious() is not None:
            # A slice of an element would count all of its children first.
            sharers *= len(list(islice(wrapper, _SHARERS + 1)))
        if sharers > _SHARERS:
            return
        yield (block := wrapper)


def own_language(element: _Element, is_code: bool = False) -> str:
    """Return the language in an element's own attributes."""
    by_class = ""
    for name, value in element.items():
        if name in ("class", "data-syntaxhighlighter-params"):
            by_class = _in_classes(value[:_MAX_CLASS_LENGTH], is_code) or by_class
        elif name == "lang":
            if is_code and not _HUMAN_LANGUAGE.fullmatch(value) and _is_name(value):
                by_class = by_class or value
        elif ("l" in name or "syntax" in name) and _LANGUAGE_ATTRIBUTE.fullmatch(name):
            if _is_name(value):
                return value
    return by_class


@lru_cache(maxsize=512)
def _in_classes(classes: str, is_code: bool) -> str:
    if named := next(filter(_is_name, _LANGUAGE_CLASS.findall(classes)), ""):
        return str(named)
    if not (is_code or _CODE_CLASS.search(classes)):
        return ""
    names = classes.split()
    # Among many generated classes, one will be "r" or "go" by chance.
    shortest = 1 if len(names) <= 3 else 3
    return next((name for name in names if len(name) >= shortest and name in _KNOWN), "")


def _is_name(name: str) -> bool:
    return bool(_is_language(name)) and name.lower() not in _NO_LANGUAGE
