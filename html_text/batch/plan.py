"""Which file each input becomes, so that none overwrites an input or another output."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from .atomic import remove_draft
from .inputs import STDIN, Input, Inputs, Kind, without_gz

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

JSONL_SUFFIX = ".jsonl"
_UNSAFE_IN_NAME = re.compile(r"[^\w.=&%+,@~-]")
_LONGEST_URL_PART = 60  # At four bytes a character, this still leaves room for a suffix.


class Job(NamedTuple):
    """One input, and the file that it becomes."""

    input: Input
    #: None if there is nothing to do, since an earlier run wrote the file or the input is bad.
    target: str | None


class InputFiles:
    """Tells whether a path leads to an input, by whatever name or link."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        self._identities = set()
        for item in inputs:
            with suppress(OSError):
                if item.name == STDIN:
                    self._identities.add(_identity(sys.stdin.fileno()))
                elif item.path:
                    self._identities.add(_identity(item.path))

    def __contains__(self, path: str) -> bool:
        try:
            return _identity(path) in self._identities
        except OSError:
            return False


def _identity(file: str | int) -> tuple[int, int]:
    status = os.stat(file)
    return status.st_dev, status.st_ino


class Plan:
    """A job for each input. The same inputs give the same names, which resuming relies on."""

    def __init__(self, inputs: Inputs, folder: str, suffix: str, *, resume: bool) -> None:
        os.makedirs(folder, exist_ok=True)
        self._inputs, self._suffix, self._resume = inputs, suffix, resume
        self._folder = os.path.realpath(folder)
        self._ignores_case = _ignores_case(self._folder)
        # A folder's pages have suffixes that no output has, so only its links can be at risk.
        self._input_files = InputFiles(
            item for item in inputs if item.folder is None or os.path.islink(item.path)
        )
        on_disk = [item for item in inputs.arguments if item.path]
        self._root_of_folders = _common(item.path for item in on_disk if item.kind is Kind.FOLDER)
        self._root_of_files = _common(
            os.path.dirname(item.path) for item in on_disk if item.kind is not Kind.FOLDER
        )

    def __iter__(self) -> Iterator[Job]:
        taken: set[str] = set()
        for item in self._inputs:
            if item.error:
                yield Job(item, None)
                continue
            target = os.path.join(self._folder, self._claim_name(item, taken))
            if target in self._input_files:
                error = f"its output would overwrite an input, {target}"
                yield Job(item._replace(error=error), None)
            elif self._resume and os.path.isfile(target):
                with suppress(OSError):
                    remove_draft(target)
                yield Job(item, None)
            else:
                yield Job(item, target)

    def _claim_name(self, item: Input, taken: set[str]) -> str:
        """Take the first that is free of ``a.md``, ``a.html.md``, ``a.html.2.md`` and so on."""
        whole = self._relative_name(item)
        stem = os.path.splitext(whole)[0]
        suffix = JSONL_SUFFIX if item.is_archive else self._suffix
        for candidate in chain((stem, whole), (f"{whole}.{number}" for number in count(2))):
            name = candidate + suffix
            key = name.casefold() if self._ignores_case else name
            if key not in taken:
                break
        taken.add(key)
        return name

    def _relative_name(self, item: Input) -> str:
        if item.kind is Kind.URL:
            return _name_for_url(item.name)
        if item.stream:
            return "stdin" if item.name == STDIN else os.path.basename(item.name)
        root = self._root_of_folders if item.folder else self._root_of_files
        return without_gz(os.path.abspath(item.path)[len(root) :].lstrip(os.sep))


def _common(folders: Iterable[str]) -> str:
    absolute = list(map(os.path.abspath, folders))
    return os.path.commonpath(absolute) if absolute else ""


def _ignores_case(folder: str) -> bool:
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile(dir=folder, prefix=".html-text-") as probe:
        return os.path.exists(os.path.join(folder, os.path.basename(probe.name).upper()))


def _name_for_url(url: str) -> str:
    """Turn ``https://example.org/a/`` into ``example.org/a/index``."""
    address, _, query = url.partition("://")[2].partition("#")[0].partition("?")
    host, _, path = address.partition("/")
    *folders, file = path.split("/")
    file = file or "index"
    if query:
        file = f"{os.path.splitext(file)[0]}_{query.replace('.', '_')}"
    parts = (host.rpartition("@")[2], *filter(None, folders), file)
    safe = (_UNSAFE_IN_NAME.sub("_", part)[:_LONGEST_URL_PART].strip(".") for part in parts)
    return os.sep.join(part or "_" for part in safe)
