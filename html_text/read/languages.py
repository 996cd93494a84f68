"""The language of a code block."""

from __future__ import annotations

import re
from itertools import chain, islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element

_LANGUAGE_CLASS = re.compile(
    r"(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+)(\S[^\s;]*)"
)
_NO_LANGUAGE = frozenset(
    """auto default none nohighlight null plain plaintext rouge undefined unknown wrap
    wrapper""".split()
)
# GitHub names the language in `lang`, which on other pages names a human one.
_HUMAN_LANGUAGE = re.compile(r"(?!go|js|md|py|rb|rs|sh|ts)[a-z]{2}(?:-.*)?", re.I)
_is_language = re.compile(r"[\w+#.;/-]{1,40}").fullmatch


def language_of(block: _Element) -> str:
    inner = islice(block.iterdescendants("code", "pre"), 3)
    for element in chain(inner, (block,), islice(block.iterancestors(), 4)):
        names = [element.get("data-lang"), element.get("data-language")]
        names += _LANGUAGE_CLASS.findall(element.get("class", ""))
        if element is block and not _HUMAN_LANGUAGE.fullmatch(lang := element.get("lang", "")):
            names.append(lang)
        if element.tag in ("body", "html"):  # Here such a class names a human language.
            break
        for name in names:
            if name and name.lower() not in _NO_LANGUAGE and _is_language(name):
                return name
    return ""
