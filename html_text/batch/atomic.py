"""Files that appear whole or not at all."""

from __future__ import annotations

import os
import zlib
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, BinaryIO

from .errors import Refused

if TYPE_CHECKING:
    from collections.abc import Iterator


@contextmanager
def atomic_file(path: str) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` if the block ends without an error.

    `path` is absolute, with its links resolved. Links that have since appeared among its folders
    are refused, and one at `path` itself is replaced, so nothing is written anywhere else.
    """
    folder = os.path.dirname(path)
    if os.path.realpath(folder) != folder:
        raise Refused("a folder on the way to it is a symbolic link")
    os.makedirs(folder, exist_ok=True)
    draft = _draft_of(path)
    remove_draft(path)
    with open(draft, "xb") as file:
        ours = os.fstat(file.fileno())
        try:
            yield file
            file.close()
            if not _is_still(draft, ours):
                raise Refused("another run is writing the same file")
            os.replace(draft, path)
        except BaseException:
            if _is_still(draft, ours):
                remove_draft(path)
            raise


def remove_draft(path: str) -> None:
    """Remove what a run that was killed while writing `path` has left."""
    with suppress(FileNotFoundError):
        os.unlink(_draft_of(path))


def _draft_of(path: str) -> str:
    """The name is the same in every run, so that the next run finds it, and is never too long."""
    folder, name = os.path.split(path)
    return os.path.join(folder, f".html-text-{zlib.crc32(os.fsencode(name)):08x}.part")


def _is_still(path: str, known: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.lstat(path), known)
    except FileNotFoundError:
        return False
