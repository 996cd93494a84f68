"""Files that appear whole or not at all."""

from __future__ import annotations

import os
import stat
import zlib
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

from .errors import Refused

if TYPE_CHECKING:
    from collections.abc import Iterator

#: How the names of the command's own hidden files start.
OWN_PREFIX = ".html-text-"


@contextmanager
def atomic_file(path: str) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` if the block ends without an error.

    `path` is absolute, with its links resolved. Links that have since appeared among its folders
    are refused, and one at `path` itself is replaced, so nothing is written anywhere else.
    """
    check_has_no_links(os.path.dirname(path))
    draft, earlier = _draft_of(path), _regular_file(path)
    # Until it has the earlier file's group and mode, the draft is for its owner alone.
    file = _create(draft, 0o600 if earlier else 0o666)
    ours = os.fstat(file.fileno())
    try:
        with file:  # Windows neither renames nor removes a file that is open.
            if earlier:
                _copy_access(earlier, file.fileno())
            yield file
        if not _is_still(draft, ours):
            raise Refused("another run is writing the same file")
        os.replace(draft, path)
    except BaseException:
        if _is_still(draft, ours):
            remove_draft(path)
        raise


def check_has_no_links(folder: str) -> None:
    if os.path.realpath(folder) != folder:
        raise Refused("a folder on the way to it is a symbolic link")


def remove_draft(path: str) -> None:
    """Remove what a run that was killed while writing `path` has left."""
    with suppress(FileNotFoundError):
        os.unlink(_draft_of(path))


def _draft_of(path: str) -> str:
    """The name is the same in every run, so that the next run finds it, and is never too long."""
    folder, name = os.path.split(path)
    return os.path.join(folder, f"{OWN_PREFIX}{zlib.crc32(os.fsencode(name)):08x}.part")


def _create(draft: str, mode: int) -> BinaryIO:
    opener = partial(os.open, mode=mode)
    try:
        return open(draft, "xb", opener=opener)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(draft), exist_ok=True)
    except FileExistsError:
        os.unlink(draft)
    return open(draft, "xb", opener=opener)


def _regular_file(path: str) -> os.stat_result | None:
    try:
        status = os.lstat(path)
    except FileNotFoundError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _copy_access(earlier: os.stat_result, descriptor: int) -> None:
    """Let those read the new file who could read the earlier one, and nobody else."""
    if os.name != "posix":
        return
    mode = earlier.st_mode & 0o777
    with suppress(OSError):  # Only root may give a file away.
        os.fchown(descriptor, earlier.st_uid, -1)
    try:
        os.fchown(descriptor, -1, earlier.st_gid)
    except OSError:
        mode &= ~stat.S_IRWXG  # These rights were meant for another group.
    with suppress(OSError):  # Some file systems have no modes.
        os.fchmod(descriptor, mode)


def _is_still(path: str, known: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.lstat(path), known)
    except FileNotFoundError:
        return False
