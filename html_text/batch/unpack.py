"""Stored or downloaded bytes to markup, within the size limit."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Callable
from gzip import GzipFile
from typing import cast

from ..parse.limits import check_size
from ..parse.tree import decode
from .errors import Refused

BLOCK_SIZE = 2**16
WARC_SIGNATURE = b"WARC/"

_GZIP_SIGNATURE = b"\x1f\x8b"
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_OTHER_FORMATS = {
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF87a": "a GIF image",
    b"GIF89a": "a GIF image",
    b"RIFF": "a WebP image, or sound or video",
    b"PK\3\4": "a ZIP archive or an office document",
    b"BZh9": "bzip2 data",
    b"\xfd7zXZ": "xz data",
    b"\x28\xb5\x2f\xfd": "Zstandard data",
    _GZIP_SIGNATURE: "data that was gzipped twice",
    WARC_SIGNATURE: "a WARC archive",
}
#: The MIME Sniffing standard's "binary data bytes".
_BINARY = re.compile("[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]")


def gunzipped(stream: io.BufferedReader) -> io.BufferedReader:
    """Return a stream's content, unpacked on the fly if it is gzipped, whatever its name."""
    if not stream.peek().startswith(_GZIP_SIGNATURE):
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


def read_markup(stream: io.BufferedReader, content_type: str | None = None) -> str:
    """Read a page from a stream that `gunzipped` gave, or refuse what is no page."""
    data = read_within_limit(stream.read)
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Refused(f"not HTML, but {name}")
    markup = decode(data, content_type)
    sample = markup[:1024]
    # Real pages have a stray control character or two, and random bytes have one in ten.
    if len(_BINARY.findall(sample)) > 4 + len(sample) // 32:
        raise Refused("not HTML, but binary data, UTF-32, or UTF-16 with no byte-order mark")
    return markup


def body_markup(body: bytes, content_type: str | None, content_encoding: str | None) -> str:
    """Return the markup in an HTTP body, or in the bytes of a file."""
    # Some crawlers unpack gzip and keep the header, so for gzip the bytes decide.
    if content_encoding and content_encoding.lower() not in ("gzip", "x-gzip"):
        body = _decompress(body, content_encoding)
    return read_markup(gunzipped(io.BufferedReader(io.BytesIO(body))), content_type)


def _decompress(body: bytes, content_encoding: str) -> bytes:
    import urllib3

    try:
        response = urllib3.HTTPResponse(
            io.BytesIO(body), {"Content-Encoding": content_encoding}, preload_content=False
        )
        return read_within_limit(response.read)
    except urllib3.exceptions.DecodeError:
        raise zlib.error(f"Content-Encoding: {content_encoding}") from None


def media_type(content_type: str) -> str:
    return re.split("[;,]", content_type)[0].strip().lower()


def is_html_type(content_type: str | None) -> bool:
    return media_type(content_type or "") in _HTML_TYPES
