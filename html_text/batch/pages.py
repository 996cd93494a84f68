"""Pages that are still to be read. They are small to send, and a worker does the reading."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from typing import ClassVar

from ..parse.logins import without_login
from .result import Result
from .sniff import GZIP_SIGNATURE
from .streams import gunzipped, read_within_limit
from .unpack import Loaded, load_file

#: No page of this size takes more than a moment.
_SMALL = 2**16


@dataclass
class PendingPage:
    #: The page's name in records and messages.
    source: str
    #: The page's address, as far as it is known before `load`.
    url: str | None

    #: It is in an archive, where it is as whole as it will ever be.
    is_record: ClassVar[bool] = False

    def load(self) -> Loaded:
        raise NotImplementedError

    def is_small(self) -> bool:
        return False

    def blank_result(self) -> Result:
        """Return what tells this page's result from others, however its conversion ends."""
        return Result(self.source, self.url and without_login(self.url))

    def failure(self, cause: str, *, transient: bool) -> Result:
        return replace(self.blank_result(), error=cause, transient=transient)


@dataclass
class FilePage(PendingPage):
    path: str

    def load(self) -> Loaded:
        with open(self.path, "rb") as file:
            return load_file(self.path, read_within_limit(file.read))

    def is_small(self) -> bool:
        if not os.path.isfile(self.path):  # A named pipe may block, and can be read only once.
            return False
        try:
            with open(self.path, "rb") as file:
                return len(gunzipped(file).read(_SMALL + 1)) <= _SMALL
        except Exception:  # `load` will meet this again, where it is reported.
            return False


@dataclass
class TextPage(PendingPage):
    markup: str

    def load(self) -> Loaded:
        return Loaded(self.markup)


@dataclass
class BytesPage(PendingPage):
    data: bytes

    def load(self) -> Loaded:
        return load_file(self.source, self.data)

    def is_small(self) -> bool:
        return len(self.data) <= _SMALL and not self.data.startswith(GZIP_SIGNATURE)


def source_name(path: str) -> str:
    """Return a file's name as valid Unicode, the same in every locale."""
    return os.fsencode(path).decode(errors="backslashreplace")
