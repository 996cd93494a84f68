"""Stored or downloaded bytes to markup."""

from __future__ import annotations

import re
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import NamedTuple

from ..parse.tree import decode
from .codings import Body, decompressed
from .errors import Refused
from .sniff import is_binary, is_message

WEB_ARCHIVE = "Safari's .webarchive files cannot be read: save the page as HTML or MHTML"


class Loaded(NamedTuple):
    markup: str
    #: The page's address, if loading it has brought one to light.
    url: str | None = None
    truncated: bool = False


def load_file(name: str, data: bytes) -> Loaded:
    """Return the page in the bytes of a file, which may be gzipped, and may be a message."""
    body = decompressed(data, None)
    if body.is_cut:  # No server cut this off. The copy is broken, and a whole one can be had.
        raise EOFError
    if body.data.startswith(b"bplist00"):
        raise Refused(WEB_ARCHIVE)
    if not is_message(name, body.data):
        return Loaded(_markup(body, None))
    from .mime import read_message

    message = read_message(body.data)
    markup = "".join(_markup(part.body, part.content_type) for part in message.parts)
    return Loaded(markup, message.url, any(part.body.is_cut for part in message.parts))


def load_body(packed: Body, content_type: str | None, content_encoding: str | None) -> Loaded:
    """Return the page in an HTTP body, or as much as there is of it."""
    data, is_cut = decompressed(packed.data, content_encoding)
    body = Body(data, is_cut or packed.is_cut)
    if body.is_cut and not data:
        raise Refused("cut short before the page begins")
    return Loaded(_markup(body, content_type), truncated=body.is_cut)


def _markup(body: Body, content_type: str | None) -> str:
    data = _without_cut_character(body.data) if body.is_cut else body.data
    markup = decode(data, content_type)  # This refuses the formats that it can name.
    if is_binary(data):
        raise Refused("not HTML, but binary data, UTF-32, or UTF-16 with no byte-order mark")
    return markup


def _without_cut_character(data: bytes) -> bytes:
    """Half a character at the end would make UTF-8 look like some other encoding."""
    with suppress(UnicodeDecodeError):
        return getincrementaldecoder("utf-8")().decode(data).encode()
    return data


def is_partial(status: int, content_range: str | None) -> bool:
    """Tell whether an answer holds only a part of its page."""
    span = re.fullmatch(r"bytes 0-(\d{1,18})/(\d{1,18})", content_range or "")
    return status == 206 and not (span and int(span[1]) + 1 == int(span[2]))
