"""Reading files and pipes: their first bytes, through gzip, and within the size limit."""

from __future__ import annotations

import io
from gzip import GzipFile
from typing import TYPE_CHECKING, Any, cast

from ..parse.limits import check_size
from .sniff import GZIP_SIGNATURE, HEAD_SIZE

if TYPE_CHECKING:
    from collections.abc import Callable

BLOCK_SIZE = 2**18


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back."""

    def __init__(self, head: bytes, rest: io.BufferedReader) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._head.readinto(buffer):
            return size
        # `readinto1` may wait for a pipe though it has bytes to give.
        data = self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def with_head(stream: io.BufferedReader, is_enough: Callable[[bytes], object]) -> io.BufferedReader:
    """Return the same stream, where `peek` gives enough even if a pipe brings a byte at a time."""
    if is_enough(stream.peek(HEAD_SIZE)[:HEAD_SIZE]):
        return stream
    head = b""
    while len(head) < HEAD_SIZE and not is_enough(head):
        if not (more := stream.read1(HEAD_SIZE - len(head))):
            break
        head += more
    return io.BufferedReader(_Rewound(head, stream))


def gunzipped(stream: io.BufferedReader) -> io.BufferedReader:
    """Return a stream's content, unpacked on the fly if it is gzipped, whatever its name."""
    stream = with_head(stream, lambda head: len(head) >= len(GZIP_SIGNATURE))
    if not stream.peek().startswith(GZIP_SIGNATURE):
        return stream
    return cast("io.BufferedReader", GzipFile(fileobj=stream))


def read_within_limit(read: Callable[[int], bytes]) -> bytes:
    """Read to the end in blocks, so that no more is unpacked or fetched than a page may hold."""
    blocks, size = [], 0
    while block := read(BLOCK_SIZE):
        blocks.append(block)
        size += len(block)
        check_size(size)
    return b"".join(blocks)
