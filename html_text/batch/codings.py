"""Undoing HTTP's chunks and compression, keeping what there is of a body that was cut short.

The readers in urllib3 and warcio do not say whether a stream reached its end, so the
decompressors are called directly.
"""

from __future__ import annotations

import re
import sys
import zlib
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ..parse.limits import MAX_SIZE, check_size
from .errors import needs_extra
from .sniff import GZIP_SIGNATURE, HEAD_SIZE, is_binary

if TYPE_CHECKING:
    from collections.abc import Callable

_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?(\n|\Z)")
_ZSTD_SIGNATURE = b"\x28\xb5\x2f\xfd"
_STEP = 2**14


class Body(NamedTuple):
    data: bytes
    #: The data ends before its format says that it should.
    is_cut: bool = False


def without_chunks(data: bytes) -> Body:
    """Join a chunked body. Crawlers may store it joined, and keep the header."""
    first = _CHUNK_HEADER.match(data)
    if not (first and first[2]):
        return Body(data)
    joined, position = bytearray(), 0
    while header := _CHUNK_HEADER.match(data, position):
        if not (size := int(header[1], 16)):
            return Body(bytes(joined))
        position = min(header.end() + size, len(data))
        joined += data[header.end() : position]
    # If a chunk's size was wrong, the rest of the page is still here.
    return Body(bytes(joined) + data[position:].lstrip(b"\r\n"), is_cut=True)


def decompressed(data: bytes, content_encoding: str | None) -> Body:
    """Undo each coding that the header names, and gzip whether it is named or not."""
    body = Body(data)
    for name in reversed((content_encoding or "").lower().split(",")):
        if body.data.startswith(GZIP_SIGNATURE):
            body = _checked(_gzip(body.data), body)
        elif body.data and (decompress := _DECOMPRESSORS.get(name.strip())):
            body = _undo_unless_plain(decompress, body)
    return body


def unpacked_head(head: bytes) -> bytes:
    """Return what the first bytes of a file show of its content, which may be gzipped."""
    try:
        return decompressed(head, None).data[:HEAD_SIZE]
    except (EOFError, zlib.error):
        return b""


def _checked(body: Body, packed: Body) -> Body:
    if body.is_cut and not body.data:
        raise EOFError
    return Body(body.data, body.is_cut or packed.is_cut)


def _undo_unless_plain(decompress: Callable[[bytes], Body], packed: Body) -> Body:
    """Crawlers may store a body decompressed, and keep the header."""
    may_be_plain = b"<" in packed.data and not is_binary(packed.data)
    try:
        body = decompress(packed.data)
    except zlib.error:
        if may_be_plain:
            return packed
        raise
    return packed if may_be_plain and body.is_cut else _checked(body, packed)


def _streams(new_decompressor: Callable[[], Any], signature: bytes | None, data: bytes) -> Body:
    """Read streams for as long as they follow each other. Other bytes after one are ignored."""
    unpacked, position = bytearray(), 0
    while True:
        stream = new_decompressor()
        while not stream.eof and (piece := data[position : position + _STEP]):
            position += len(piece)
            unpacked += stream.decompress(piece, MAX_SIZE + 1 - len(unpacked))
            check_size(len(unpacked))
        position -= len(stream.unused_data)
        if not (stream.eof and signature and data.startswith(signature, position)):
            return Body(bytes(unpacked), is_cut=not stream.eof)


def _gzip(data: bytes) -> Body:
    return _streams(partial(zlib.decompressobj, 16 + zlib.MAX_WBITS), GZIP_SIGNATURE, data)


def _deflate(data: bytes) -> Body:
    """Servers send this with zlib's header, as the standard says, or without it."""
    has_header = data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    window = zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS
    return _streams(partial(zlib.decompressobj, window), None, data)


def _zstandard(data: bytes) -> Body:
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    except ImportError:
        raise needs_extra("reading Zstandard", "warc") from None
    try:
        return _streams(zstd.ZstdDecompressor, _ZSTD_SIGNATURE, data)
    except zstd.ZstdError as error:
        raise zlib.error(error) from None


def _brotli(data: bytes) -> Body:
    try:
        import brotli
    except ImportError:
        raise needs_extra("reading Brotli", "warc") from None
    stream, unpacked = brotli.Decompressor(), bytearray()
    try:
        while not stream.is_finished() and (
            piece := stream.process(data, output_buffer_limit=_STEP)
        ):
            data = b""  # The stream keeps what it has not yet read.
            unpacked += piece
            check_size(len(unpacked))
    except brotli.error as error:
        raise zlib.error(error) from None
    return Body(bytes(unpacked), is_cut=not stream.is_finished())


_DECOMPRESSORS = {"deflate": _deflate, "br": _brotli, "zstd": _zstandard}
