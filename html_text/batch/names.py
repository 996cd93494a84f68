"""The name of each input's output. The same inputs give the same names, and no two share one."""

from __future__ import annotations

import os
import re
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from .atomic import OWN_PREFIX
from .inputs import STDIN
from .output import JSONL_SUFFIX
from .sniff import HTML_SUFFIXES, Kind, suffix_of, without_gz

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .inputs import Input

_UNSAFE_IN_NAME = re.compile(r"[^\w.=&%+,@~-]")
_SUFFIX = re.compile(r"(?<=[^/\\.])\.[^\W\d_][^\W_]*$")  # "index.html.1" and "v1.2" have none.
_LONGEST_URL_PART = 60  # At four bytes a character, this still leaves room for a suffix.


class Named(NamedTuple):
    input: Input
    #: The input's path from the folder that all inputs share, or its address made a path.
    relative: str
    #: The output's path from the output folder.
    name: str
    #: Other inputs want the same name, so who has it depends on which are there.
    is_contested: bool


def named(items: list[Input], arguments: list[Input], suffix: str, *, fold: bool) -> list[Named]:
    """Name each item, in their order. With `fold`, names differ by more than letter case."""
    key = str.casefold if fold else str
    relatives = list(_relative_names(items, arguments))
    names = [""] * len(items)
    taken, contested = set(), set()
    # "about.html" has the first right to "about.md", before "about" and "about.php".
    for number in sorted(range(len(items)), key=lambda n: _is_found_by_content(items[n])):
        own_suffix = JSONL_SUFFIX if items[number].is_archive else suffix
        for stem in stems(relatives[number]):
            if key(name := stem + own_suffix) not in taken:
                break
            contested.add(key(name))
        taken.add(key(name))
        names[number] = name
    return [
        Named(item, relative, name, key(name) in contested)
        for item, relative, name in zip(items, relatives, names, strict=True)
    ]


def stems(relative: str) -> Iterator[str]:
    """Yield ``a``, ``a.html``, ``a.html.2`` and so on, of which the first that is free is used."""
    folder, file = os.path.split(relative)
    if "?" in file and suffix_of(file) not in HTML_SUFFIXES:
        relative = os.path.join(folder, _with_query(*file.split("?", 1)))
    return chain((_SUFFIX.sub("", relative), relative), (f"{relative}.{n}" for n in count(2)))


def _is_found_by_content(item: Input) -> bool:
    return item.folder is not None and suffix_of(item.name) not in HTML_SUFFIXES


def _relative_names(items: list[Input], arguments: list[Input]) -> Iterator[str]:
    on_disk = [item for item in arguments if item.path]
    root_of_folders = _common(item.path for item in on_disk if item.kind is Kind.FOLDER)
    root_of_files = _common(
        os.path.dirname(item.path) for item in on_disk if item.kind is not Kind.FOLDER
    )
    for item in items:
        if item.kind is Kind.URL:
            yield _name_for_url(item.source)
        elif item.stream:
            yield "stdin" if item.name == STDIN else os.path.basename(item.name)
        elif root := root_of_folders if item.folder else root_of_files:
            yield without_gz(os.path.abspath(item.path)[len(root) :].lstrip(os.sep))
        else:
            yield without_gz(os.path.splitdrive(os.path.abspath(item.path))[1].lstrip(os.sep))


def _common(folders: Iterable[str]) -> str:
    try:
        return os.path.commonpath(list(map(os.path.abspath, folders)))
    except ValueError:  # There are none, or they are on several of Windows's drives.
        return ""


def ignores_case(folder: str) -> bool:
    probe = f"{OWN_PREFIX}{os.urandom(4).hex()}.probe"
    open(os.path.join(folder, probe), "xb").close()
    try:
        return os.path.exists(os.path.join(folder, probe.upper()))
    finally:
        os.unlink(os.path.join(folder, probe))


def _with_query(file: str, query: str) -> str:
    return f"{os.path.splitext(file or 'index')[0]}_{query.replace('.', '_')}"


def _name_for_url(url: str) -> str:
    """Turn ``https://example.org/a/`` into ``example.org/a/index``."""
    address, _, query = url.partition("://")[2].partition("#")[0].partition("?")
    host, _, path = address.partition("/")
    *folders, file = path.split("/")
    parts = (host, *filter(None, folders), _with_query(file, query) if query else file or "index")
    safe = (_UNSAFE_IN_NAME.sub("_", part)[:_LONGEST_URL_PART].strip(".") for part in parts)
    return os.sep.join(part or "_" for part in safe)
