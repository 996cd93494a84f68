"""Parsing JSON-LD into objects that are safe to serialise."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...parse.characters import without_controls
from ...parse.tree import without_surrogates

Node = dict[str, Any]

#: Far past real data, and shallow enough for all that recurses: pickle, json, ``==``.
MAX_DEPTH = 64

_DECODER = json.JSONDecoder(strict=False)  # Raw newlines in strings are common.
# What may come before a value: comments, CDATA markers and separators.
_PADDING = re.compile(r"(?:[\s,;\ufeff]|<!--|<!\[CDATA\[|/\*.*?\*/|//)*+(?=[\[{])", re.S)
_STRING_OR_SLIP = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[\]}])', re.S)
_ESCAPE_OR_SLIP = re.compile(r'(\\["\\/bfnrtu])|\\')


def parse_json_ld(scripts: Iterable[str]) -> tuple[Node, ...]:
    """Return the objects in these scripts. A broken script costs only what was in it."""
    nodes: list[Node] = []
    for script in scripts:
        values = list(_decode(script)) or list(_decode(_mend(script)))
        for value in values:
            nodes += _members(_sanitise([value])[0])
    return tuple(nodes)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _decode(script: str) -> Iterator[Any]:
    position = 0
    while padding := _PADDING.match(script, position):
        try:
            value, position = _DECODER.raw_decode(script, padding.end())
        except (ValueError, RecursionError):
            return
        yield value


def _mend(script: str) -> str:
    """Remove the slips that templates make: trailing commas and needless backslashes."""
    return _ESCAPE_OR_SLIP.sub(r"\1", _STRING_OR_SLIP.sub(r"\1", script))


def _members(value: Any) -> Iterator[Node]:
    for node in as_list(value):
        if not isinstance(node, dict):
            continue
        if node.keys() - {"@context", "@graph", "@id"}:
            yield {key: item for key, item in node.items() if key != "@graph"}
        yield from (item for item in as_list(node.get("@graph")) if isinstance(item, dict))


def _sanitise(values: list[Any]) -> list[Any]:
    """Replace, in place, what strict JSON or UTF-8 cannot hold and what is nested too deeply."""
    stack: list[tuple[Any, int]] = [(values, 0)]
    while stack:
        container, depth = stack.pop()
        if isinstance(container, dict) and not "".join(container).isprintable():
            renamed = {_storable(key): item for key, item in container.items()}
            container.clear()
            container.update(renamed)
        for key, item in container.items() if isinstance(container, dict) else enumerate(container):
            if isinstance(item, str):
                if not item.isprintable():
                    container[key] = _storable(item)
            elif isinstance(item, (dict, list)):
                if depth < MAX_DEPTH:
                    stack.append((item, depth + 1))
                else:
                    container[key] = None
            elif isinstance(item, float) and not math.isfinite(item):
                container[key] = None
    return values


def _storable(text: str) -> str:
    return without_controls(without_surrogates(text))
