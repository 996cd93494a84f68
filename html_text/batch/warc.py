"""Pages from a WARC file."""

from __future__ import annotations

import logging
from itertools import count
from typing import TYPE_CHECKING, Any

from ..parse.limits import LimitExceeded, check_size
from .errors import Refused, describe, needs_extra
from .pages import BytesPage
from .pool import Mark
from .result import Result
from .unpack import BLOCK_SIZE, is_html_type

try:
    from warcio.bufferedreaders import ChunkedDataReader
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.limitreader import LimitReader
    from warcio.recordloader import ArcWarcRecordLoader
    from warcio.statusandheaders import StatusAndHeadersParser
except ImportError:
    raise needs_extra("reading WARC files", "warc") from None

if TYPE_CHECKING:
    import io
    from collections.abc import Iterator

_MAX_HEADER_SIZE = 2**20

# Its warnings would put an archive's own bytes on the terminal.
logging.getLogger("warcio").addHandler(logging.NullHandler())


def read_warc(stream: io.BufferedReader, name: str) -> Iterator[BytesPage | Result | Mark]:
    """Yield a page or a mark for each record. Damage that hides the later records raises.

    warcio's own iterator is not used, as it takes an archive that is cut short for a whole one.
    """
    for number in count(1):
        record = _next_record(stream, number)
        if record is None:
            return
        block = LimitReader(stream, record.length)
        page = _page(record, block, f"{name}:{number}")
        while block.read(BLOCK_SIZE):
            pass
        if block.limit:
            raise Refused(f"cut short in record {number}")
        yield page


def _next_record(stream: io.BufferedReader, number: int) -> Any:
    head = LimitReader(stream, _MAX_HEADER_SIZE)
    while (first_line := head.readline()).isspace():
        pass
    if not first_line and head.limit:
        return None
    try:
        record = ArcWarcRecordLoader().parse_record_stream(
            head, first_line, "warc", no_record_parse=True
        )
    except ArchiveLoadFailed:
        problem = f"cut short or damaged after record {number - 1}"
        raise Refused(problem if number > 1 else "not a WARC file") from None
    if record.length is None or not stream.peek(1):
        raise Refused(f"cut short or damaged in the headers of record {number}")
    return record


def _page(record: Any, block: Any, source: str) -> BytesPage | Result | Mark:
    if record.rec_type not in ("response", "resource") or not record.length:
        return Mark.SKIPPED
    url = record.rec_headers.get_header("WARC-Target-URI")
    body, content_type, content_encoding = block, record.content_type, None
    if record.rec_type == "response" and not is_html_type(content_type):
        http = StatusAndHeadersParser([], verify=False).parse(LimitReader(block, _MAX_HEADER_SIZE))
        if not http.get_statuscode().startswith("2"):
            return Mark.SKIPPED
        content_type = http.get_header("Content-Type")
        content_encoding = http.get_header("Content-Encoding")
        if http.get_header("Transfer-Encoding", "").lower() == "chunked":
            body = ChunkedDataReader(block)
    if not is_html_type(content_type):
        return Mark.SKIPPED
    try:
        check_size(block.limit)
    except LimitExceeded as error:
        return Result(source, url, error=describe(error))
    return BytesPage(source, url, body.read(), content_type, content_encoding)
