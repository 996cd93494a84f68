"""The command's inputs: what each argument is, and the pages that it holds."""

from __future__ import annotations

import io
import os
import re
import stat
import sys
from contextlib import nullcontext
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import quote, urljoin

from .errors import describe
from .pages import FilePage, TextPage, source_name
from .result import Result
from .unpack import WARC_SIGNATURE, gunzipped, read_markup

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .pages import Page
    from .pool import Settled

STDIN = "-"
_SNIFFED = 512


class Kind(Enum):
    PAGE = auto()
    URL = auto()
    FOLDER = auto()
    WARC = auto()
    JSONL = auto()


_KIND_BY_SUFFIX = {
    ".html": Kind.PAGE,
    ".htm": Kind.PAGE,
    ".xhtml": Kind.PAGE,
    ".warc": Kind.WARC,
    ".jsonl": Kind.JSONL,
    ".ndjson": Kind.JSONL,
}
#: A line that opens an object, before any tag. A comment or a byte-order mark may come first.
_JSON_START = re.compile(rb'(?:[^<]*\n)?[ \t\xef\xbb\xbf\xfe\xff]*\[?\{\s*"')


class Input(NamedTuple):
    kind: Kind
    #: The path or URL, as the user would write it.
    name: str
    #: Where a file is, for a worker with any current folder.
    path: str = ""
    #: The folder argument under which a file was found.
    folder: str | None = None
    url: str | None = None
    #: A pipe, which is kept open since it can be read only once.
    stream: io.BufferedReader | None = None
    #: Why the input could not be opened.
    error: str | None = None

    @property
    def is_archive(self) -> bool:
        return self.kind in (Kind.WARC, Kind.JSONL)

    @property
    def source(self) -> str:
        return "<stdin>" if self.name == STDIN else source_name(self.name)

    def pages(self, html_field: str) -> Iterator[Page | Settled]:
        """Yield the pages and the failures. What is no archive has exactly one of them."""
        try:
            if self.error:
                yield Result(self.source, error=self.error)
            elif self.is_archive:
                yield from self._records(html_field)
            elif self.kind is Kind.URL:
                from .fetch import WebPage

                yield WebPage(self.source, self.source)
            elif self.stream:
                yield TextPage(self.source, None, read_markup(self.stream))
            else:
                yield FilePage(self.source, self.url, self.path)
        except Exception as error:
            yield Result(self.source, error=describe(error))

    def _records(self, html_field: str) -> Iterator[Page | Settled]:
        with nullcontext(self.stream) if self.stream else open(self.path, "rb") as file:
            stream = self.stream or gunzipped(file)
            if self.kind is Kind.WARC:
                from .warc import read_warc

                yield from read_warc(stream, self.source)
            else:
                from .jsonl import read_jsonl

                yield from read_jsonl(stream, self.source, html_field)


class Inputs:
    """The files and URLs that the arguments stand for. Folders are listed anew on each pass."""

    def __init__(self, arguments: Iterable[str], url: str | None) -> None:
        self.arguments = [_identify(argument) for argument in arguments]
        self._url = url

    @property
    def is_one_page(self) -> bool:
        return len(self.arguments) == 1 and self.arguments[0].kind in (Kind.PAGE, Kind.URL)

    @property
    def has_archive(self) -> bool:
        return any(argument.is_archive for argument in self.arguments)

    def count_pages(self) -> int | None:
        """Return the number of pages, unless it would take reading an archive."""
        return None if self.has_archive else sum(1 for _ in self)

    def __iter__(self) -> Iterator[Input]:
        for argument in self.arguments:
            if argument.kind is Kind.FOLDER:
                yield from self._walk(argument)
            else:
                yield argument

    def _walk(self, root: Input) -> Iterator[Input]:
        """Yield each folder's pages by name, then its subfolders'. Links to folders are left."""
        pending = [""]
        while pending:
            below = pending.pop()
            try:
                files, folders = _listing(os.path.join(root.path, below))
            except OSError as error:
                yield Input(Kind.PAGE, os.path.join(root.name, below), error=describe(error))
                continue
            for file in files:
                relative = os.path.join(below, file)
                name, path = os.path.join(root.name, relative), os.path.join(root.path, relative)
                yield Input(Kind.PAGE, name, path, root.path, self._address(relative))
            pending += (os.path.join(below, folder) for folder in reversed(folders))

    def _address(self, relative: str) -> str | None:
        if not self._url:
            return None
        path = quote(os.fsencode(without_gz(relative).replace(os.sep, "/")))
        return urljoin(self._url.removesuffix("/") + "/", path)


def _listing(folder: str) -> tuple[list[str], list[str]]:
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                folders.append(entry.name)
            elif _kind_by_name(entry.name) is Kind.PAGE:
                files.append(entry.name)
    return sorted(files), sorted(folders)


def _identify(name: str) -> Input:
    if name.lower().startswith(("http://", "https://")):
        return Input(Kind.URL, name)
    try:
        if name == STDIN:
            return _pipe(name, cast("io.BufferedReader", sys.stdin.buffer))
        mode = os.stat(name).st_mode
        path = os.path.join(os.getcwd(), name)
        if stat.S_ISDIR(mode):
            return Input(Kind.FOLDER, name, path)
        if kind := _kind_by_name(name):
            return Input(kind, name, path)
        if not stat.S_ISREG(mode):
            return _pipe(name, open(name, "rb"))
        with open(name, "rb") as file:
            return Input(_kind_by_content(gunzipped(file)), name, path)
    except Exception as error:
        return Input(Kind.PAGE, name, error=describe(error))


def _pipe(name: str, file: io.BufferedReader) -> Input:
    stream = gunzipped(file)
    return Input(_kind_by_content(stream), name, stream=stream)


def _kind_by_name(name: str) -> Kind | None:
    return _KIND_BY_SUFFIX.get(os.path.splitext(without_gz(name))[1].lower())


def _kind_by_content(stream: io.BufferedReader) -> Kind:
    start = stream.peek(_SNIFFED)[:_SNIFFED]
    if start.startswith(WARC_SIGNATURE):
        return Kind.WARC
    # Without its zero bytes, the start of JSON in UTF-16 is that of UTF-8.
    return Kind.JSONL if _JSON_START.match(start.replace(b"\0", b"")) else Kind.PAGE


def without_gz(name: str) -> str:
    return name[: -len(".gz")] if name.lower().endswith(".gz") else name
