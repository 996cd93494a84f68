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

_RISKY_ESCAPE = re.compile(r"\\(?:[bfr]|u(?:00[01789]|[dD][89a-fA-F]))")
# What may come before a value: comments, CDATA markers and separators.
_PADDING = re.compile(r"(?:[\s,;\ufeff]|<!--|<!\[CDATA\[|/\*.*?\*/|//)*+(?=[\[{])", re.S)
_STRING_OR_SLIP = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[\]}])', re.S)
_ESCAPE_OR_SLIP = re.compile(r'(\\["\\/bfnrtu])|\\')


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


# Not strict, since raw newlines in strings are common.
_DECODER = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite)


def parse_json_ld(scripts: Iterable[str]) -> tuple[Node, ...]:
    """Return the objects in these scripts. A broken script costs only what was in it."""
    nodes: list[Node] = []
    for script in scripts:
        if not (values := list(_decode(script))):
            script = _mend(script)
            values = list(_decode(script))
        for value in values if _is_storable(script) else _sanitise(values):
            nodes += _members(value)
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
    """Remove the slips that templates make: trailing commas, needless backslashes, entities."""
    if '"' not in script:
        script = script.replace("&quot;", '"')
    return _ESCAPE_OR_SLIP.sub(r"\1", _STRING_OR_SLIP.sub(r"\1", script))


def _members(value: Any) -> Iterator[Node]:
    for node in as_list(value):
        if not isinstance(node, dict):
            continue
        if node.keys() - {"@context", "@graph", "@id"}:
            yield {key: item for key, item in node.items() if key != "@graph"}
        yield from (item for item in as_list(node.get("@graph")) if isinstance(item, dict))


def _is_storable(script: str) -> bool:
    """Tell from its text, which is far quicker, that `_sanitise` has nothing to do for a script."""
    return (
        script.count("{") + script.count("[") < MAX_DEPTH
        and not _RISKY_ESCAPE.search(script)
        and script.replace("\n", "").replace("\t", "").isprintable()
    )


def _sanitise(values: list[Any]) -> list[Any]:
    """Replace, in place, control characters, lone surrogates and what is nested too deeply."""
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
    return values


def _storable(text: str) -> str:
    return without_controls(without_surrogates(text))
