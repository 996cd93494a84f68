"""The command's inputs: what each argument is, and the pages that it holds."""

from __future__ import annotations

import io
import os
import stat
import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import quote, urljoin

from ..parse.logins import without_login
from .atomic import OWN_PREFIX
from .codings import unpacked_head
from .errors import describe
from .marks import Mark
from .pages import BytesPage, FilePage, source_name
from .result import Result
from .sniff import (
    HEAD_SIZE,
    Kind,
    is_page,
    kind_by_content,
    kind_by_name,
    suffix_of,
    without_gz,
)
from .streams import gunzipped, read_within_limit, with_head
from .unpack import WEB_ARCHIVE

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .marks import Settled
    from .pages import PendingPage

STDIN = "-"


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
    def is_convertible(self) -> bool:
        return self.kind is not Kind.OTHER and not self.error

    @property
    def source(self) -> str:
        return "<stdin>" if self.name == STDIN else source_name(without_login(self.name))

    def pages(self, html_field: str) -> Iterator[PendingPage | Settled]:
        """Yield pages, failures and marks. What is no archive has exactly one of them."""
        try:
            if self.error:
                yield Result(self.source, error=self.error, transient=True)
            elif self.kind is Kind.OTHER:
                yield Mark.SKIPPED
            elif self.is_archive:
                yield from self._records(html_field)
            elif self.kind is Kind.URL:
                from .fetch import WebPage

                yield WebPage(self.source, source_name(self.name))
            elif self.stream:
                yield BytesPage(self.source, None, read_within_limit(self.stream.read))
            else:
                yield FilePage(self.source, self.url, self.path)
        except Exception as error:
            yield Result(self.source, error=describe(error), transient=True)

    def _records(self, html_field: str) -> Iterator[PendingPage | Settled]:
        with nullcontext(self.stream) if self.stream else open(self.path, "rb") as file:
            stream = gunzipped(file)
            if self.kind is Kind.WARC:
                from .warc import read_warc

                yield from read_warc(stream, self.source)
            else:
                from .jsonl import read_jsonl

                yield from read_jsonl(stream, self.source, html_field)


class Inputs:
    """The files and URLs that the arguments stand for. Folders are listed anew on each pass."""

    def __init__(self, arguments: Iterable[str], url: str | None, output: str | None) -> None:
        self.arguments = [_identify(argument) for argument in arguments]
        self._url = url
        self._output = output and os.path.realpath(output)

    @property
    def is_one_page(self) -> bool:
        return len(self.arguments) == 1 and self.arguments[0].kind in (Kind.PAGE, Kind.URL)

    @property
    def has_archive(self) -> bool:
        return any(argument.is_archive for argument in self.arguments)

    def count(self) -> int | None:
        """Return the number of things to report on, unless it would take reading an archive."""
        return None if self.has_archive else sum(1 for _ in self)

    def __iter__(self) -> Iterator[Input]:
        for argument in self.arguments:
            if argument.kind is Kind.FOLDER:
                yield from self._walk(argument)
            else:
                yield argument

    def _walk(self, root: Input) -> Iterator[Input]:
        """Yield each folder's files by name, then its subfolders'. Links to folders are left."""
        real_root = os.path.realpath(root.path)
        pending = [""]
        while pending:
            below = pending.pop()
            folder = os.path.join(root.path, below)
            try:
                files, folders = _listing(folder)
            except OSError as error:
                name = os.path.join(root.name, below)
                yield Input(Kind.PAGE, name, folder, root.path, error=describe(error))
                continue
            yield from (self._found(root, os.path.join(below, file)) for file in files)
            subfolders = (os.path.join(below, name) for name in reversed(folders))
            pending += (sub for sub in subfolders if os.path.join(real_root, sub) != self._output)

    def _found(self, root: Input, relative: str) -> Input:
        name, path = os.path.join(root.name, relative), os.path.join(root.path, relative)
        url = self._url and address_in_folder(self._url, relative)
        try:
            return Input(_kind_in_folder(path), name, path, root.path, url, error=_refusal(name))
        except OSError as error:
            return Input(Kind.PAGE, name, path, root.path, url, error=describe(error))


def address_in_folder(folder_url: str, relative: str) -> str:
    """Return a saved page's address. wget keeps the query in the file's name."""
    name = os.fsencode(without_gz(relative).replace(os.sep, "/"))
    path, mark, query = name.partition(b"?")
    if b"=" not in query or b"/" in query:  # As in "Why?.html".
        path, mark, query = name, b"", b""
    address = quote(path) + mark.decode() + quote(query, "=&%+")
    return urljoin(folder_url.removesuffix("/") + "/", address)


def _listing(folder: str) -> tuple[list[str], list[str]]:
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                folders.append(entry.name)
            elif not entry.name.startswith(OWN_PREFIX):
                files.append(entry.name)
    return sorted(files), sorted(folders)


def _kind_in_folder(path: str) -> Kind:
    # macOS keeps the attributes of "a.html" in "._a.html".
    if kind_by_name(path) is Kind.PAGE and not os.path.basename(path).startswith("._"):
        return Kind.PAGE
    if not os.path.isfile(path):
        return Kind.OTHER
    with open(path, "rb") as file:
        head = unpacked_head(file.read(HEAD_SIZE))
    return Kind.PAGE if is_page(path, head) else Kind.OTHER


def _refusal(name: str) -> str | None:
    return WEB_ARCHIVE if suffix_of(name) == ".webarchive" else None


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
        if kind := kind_by_name(name):
            return Input(kind, name, path, error=_refusal(name))
        if not stat.S_ISREG(mode):
            return _pipe(name, open(name, "rb"))
        with open(name, "rb") as file:
            return Input(_pipe(name, file).kind, name, path)
    except Exception as error:
        return Input(Kind.PAGE, name, error=describe(error))


def _pipe(name: str, file: io.BufferedReader) -> Input:
    def kind_of(head: bytes) -> Kind | None:
        return kind_by_content(unpacked_head(head))

    stream = with_head(file, kind_of)
    return Input(kind_of(stream.peek()[:HEAD_SIZE]) or Kind.PAGE, name, stream=stream)
