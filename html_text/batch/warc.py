"""Pages from a WARC file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._limits import LimitExceeded, check_size
from .errors import Refused, describe, needs_extra
from .pages import BytesPage
from .pool import Mark
from .result import Result
from .unpack import is_html_type

if TYPE_CHECKING:
    import io
    from collections.abc import Iterator

_MAX_HEADER_SIZE = 2**20
_BLOCK_SIZE = 2**16


def read_warc(stream: io.BufferedReader, name: str) -> Iterator[BytesPage | Result | Mark]:
    """Yield a page or a mark for each record. Damage that hides the later records raises."""
    try:
        from warcio.archiveiterator import WARCIterator
        from warcio.exceptions import ArchiveLoadFailed
    except ImportError:
        raise needs_extra("reading WARC files", "warc") from None

    feed = _Feed(stream)
    number = 0
    try:
        records = WARCIterator(feed, no_record_parse=True)
        for number, record in enumerate(records, 1):
            if record.length is None:
                raise Refused(f"cut short or damaged in the headers of record {number}")
            feed.allow(record.length + _MAX_HEADER_SIZE)
            page = _page(record, f"{name}:{number}")
            while record.raw_stream.read(_BLOCK_SIZE):
                pass
            if record.raw_stream.tell() < record.length:
                raise Refused(f"cut short in record {number}")
            yield page
    except ArchiveLoadFailed:
        problem = f"damaged after record {number}" if number else "not a WARC file"
        raise Refused(problem) from None


def _page(record: Any, source: str) -> BytesPage | Result | Mark:
    from warcio.bufferedreaders import ChunkedDataReader
    from warcio.limitreader import LimitReader
    from warcio.statusandheaders import StatusAndHeadersParser

    if record.rec_type not in ("response", "resource") or not record.length:
        return Mark.SKIPPED
    url = record.rec_headers.get_header("WARC-Target-URI")
    body, content_type, content_encoding = record.raw_stream, record.content_type, None
    if record.rec_type == "response" and not is_html_type(content_type):
        head = LimitReader(body, _MAX_HEADER_SIZE)
        try:
            http = StatusAndHeadersParser([], verify=False).parse(head)
        except EOFError:
            return Mark.SKIPPED  # The caller finds that the record is cut short.
        if not http.get_statuscode().startswith("2"):
            return Mark.SKIPPED
        content_type = http.get_header("Content-Type")
        content_encoding = http.get_header("Content-Encoding")
        if http.get_header("Transfer-Encoding", "").lower() == "chunked":
            body = ChunkedDataReader(body)
    if not is_html_type(content_type):
        return Mark.SKIPPED
    try:
        check_size(record.length - record.raw_stream.tell())
    except LimitExceeded as error:
        return Result(source, url, error=describe(error))
    return BytesPage(source, url, body.read(), content_type, content_encoding)


class _Feed:
    """The stream as warcio needs it, since it takes an early end for the archive's own end,
    and reads headers of any length.
    """

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream
        self._allowance = _MAX_HEADER_SIZE

    def allow(self, size: int) -> None:
        self._allowance = size

    def read(self, size: int) -> bytes:
        if self._allowance < 0:
            raise Refused("damaged: a record's headers have no end")
        try:
            data = self._stream.read1(size)  # A full read would drop what precedes any damage.
        except EOFError as error:
            raise Refused(describe(error)) from None
        self._allowance -= len(data)
        return data
