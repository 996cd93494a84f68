"""The hidden file that tells ``--resume`` which outputs are finished, and from what.

Each line is a JSON object on one output, and the last line on an output counts. A line is added
before an output is touched and another when it is in place, so a kill at any moment leaves no
false claim.
"""

from __future__ import annotations

import json
import os
import stat
from contextlib import suppress
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from .atomic import atomic_file
from .errors import Refused
from .sniff import Kind

if TYPE_CHECKING:
    from .inputs import Input


class Entry(NamedTuple):
    #: The output's path from the journal's folder.
    output: str
    #: The input's path from there, or its URL.
    input: str
    #: A digest of all that decided the output, or None if it is not finished.
    fingerprint: str | None = None
    #: How many reports the input gave.
    pages: int = 0
    #: The output's size when it was written.
    size: int | None = None


class Journal:
    def __init__(self, path: str) -> None:
        self._path = path
        self._added = 0

    def exists(self) -> bool:
        return os.path.lexists(self._path)

    def read(self) -> dict[str, Entry]:
        """Return the entry on each output. Without one, an output is simply made again."""
        with suppress(FileNotFoundError), open(self._path, "rb", opener=_not_a_link) as file:
            return {entry.output: entry for line in file if (entry := _parse(line))}
        return {}

    def add(self, entry: Entry) -> None:
        # Opened each time, since another run in the same folder may have tidied it.
        descriptor = _not_a_link(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        try:
            self._added += os.write(descriptor, _as_line(entry))
        finally:
            os.close(descriptor)

    def tidy(self, *, without: frozenset[str] = frozenset()) -> None:
        """Keep one line on each output, in order, unless that is much work for little gain."""
        with suppress(OSError, Refused):  # It is just as true untidied.
            size = os.path.getsize(self._path)
            if not without and self._added * 100 < size:
                return
            entries = self.read()
            with atomic_file(self._path) as file:
                file.writelines(
                    _as_line(entries[name]) for name in sorted(entries.keys() - without)
                )
                if os.path.getsize(self._path) != size:
                    raise Refused("another run is adding to it")


def _not_a_link(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0), 0o666)


def _as_line(entry: Entry) -> bytes:
    """The line break comes first, so that a line which a kill has cut spoils no other."""
    return f"\n{json.dumps(entry._asdict())}".encode()


def _parse(line: bytes) -> Entry | None:
    try:
        fields = json.loads(line)
        entry = Entry(*(fields[name] for name in Entry._fields))
    except (ValueError, TypeError, KeyError):
        return None
    return entry if type(entry.output) is type(entry.input) is str else None


def fingerprint(item: Input, settings: str) -> str | None:
    """Return a digest of an input as it is now, or None if only reading it could tell."""
    if item.kind is Kind.URL:
        return digest(settings, item.source)
    try:
        status = os.stat(item.path)
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    # Downloads and copies set the time of modification at will, but not the time of change.
    return digest(settings, item.url, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def digest(*facts: object) -> str:
    return blake2b(ascii(facts).encode(), digest_size=12).hexdigest()
