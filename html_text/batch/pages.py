"""Pages that are still to be read. They are small to send, and a worker does the reading."""

from __future__ import annotations

import os
from typing import NamedTuple, Protocol

from .unpack import body_markup, gunzipped, read_markup

#: No page of this size takes more than a moment.
_SMALL = 2**16


class Loaded(NamedTuple):
    markup: str
    url: str | None


class Page(Protocol):
    @property
    def source(self) -> str:
        """The page's name in records and messages."""

    @property
    def url(self) -> str | None:
        """The page's address, as far as it is known before `load`."""

    def load(self) -> Loaded: ...


class FilePage(NamedTuple):
    source: str
    url: str | None
    path: str

    def load(self) -> Loaded:
        with open(self.path, "rb") as file:
            return Loaded(read_markup(gunzipped(file)), self.url)

    def is_small(self) -> bool:
        if not os.path.isfile(self.path):  # A named pipe may block, and can be read only once.
            return False
        try:
            with open(self.path, "rb") as file:
                return len(gunzipped(file).read(_SMALL + 1)) <= _SMALL
        except Exception:  # `load` will meet this again, where it is reported.
            return False


class TextPage(NamedTuple):
    source: str
    url: str | None
    markup: str

    def load(self) -> Loaded:
        return Loaded(self.markup, self.url)

    def is_small(self) -> bool:
        return len(self.markup) <= _SMALL


class BytesPage(NamedTuple):
    source: str
    url: str | None
    body: bytes
    content_type: str | None = None
    content_encoding: str | None = None

    def load(self) -> Loaded:
        return Loaded(body_markup(self.body, self.content_type, self.content_encoding), self.url)


def source_name(path: str) -> str:
    """Return a file's name as valid Unicode, the same in every locale."""
    return os.fsencode(path).decode(errors="backslashreplace")
