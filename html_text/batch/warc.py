"""Pages from a WARC file, or from its forerunner, an ARC file."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any

from ..parse.limits import MAX_SIZE, check_size
from .codings import Body, without_chunks
from .errors import Refused, needs_extra
from .marks import Mark
from .pages import PendingPage
from .sniff import is_html_type, starts_as_html
from .streams import BLOCK_SIZE
from .unpack import is_partial, load_body

try:
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.limitreader import LimitReader
    from warcio.recordloader import ArcWarcRecordLoader
    from warcio.statusandheaders import StatusAndHeadersParser
except ImportError:
    raise needs_extra("reading WARC files", "warc") from None

if TYPE_CHECKING:
    import io
    from collections.abc import Iterator

    from .result import Result
    from .unpack import Loaded

_MAX_HEADER_SIZE = 2**20

# Its warnings would put an archive's own bytes on the terminal.
logging.getLogger("warcio").addHandler(logging.NullHandler())


@dataclass
class WarcPage(PendingPage):
    record_id: str | None
    date: str | None
    #: The HTTP headers, by their names in lower case.
    headers: dict[str, str]
    #: The body as it is stored, or nothing if `size` is past the limit.
    data: bytes
    size: int
    said_to_be_cut: bool

    is_record = True

    def load(self) -> Loaded:
        check_size(self.size)
        if "chunked" in self.headers.get("transfer-encoding", "").lower():
            body = without_chunks(self.data)
        else:
            body = Body(self.data, self._is_shorter_than_promised())
        content_type = self.headers.get("content-type", "")
        return load_body(
            Body(body.data, body.is_cut or self.said_to_be_cut),
            # The page may be HTML whatever the server called it, but the charset still holds.
            "text/html;" + content_type.partition(";")[2],
            self.headers.get("content-encoding"),
        )

    def blank_result(self) -> Result:
        carried = {"warc_record_id": self.record_id, "warc_date": self.date}
        return replace(super().blank_result(), carried=carried)

    def _is_shorter_than_promised(self) -> bool:
        if "content-encoding" in self.headers and starts_as_html(self.data):
            return False  # It is stored decoded, so the length is that of other bytes.
        promised = self.headers.get("content-length", "")
        return promised.isdecimal() and self.size < float(promised)


def read_warc(stream: io.BufferedReader, name: str) -> Iterator[WarcPage | Mark]:
    """Yield a page or a mark for each record. Damage that hides the later records raises.

    warcio's own iterator is not used, as it takes an archive that is cut short for a whole one.
    """
    is_arc = False
    for number in count(1):
        head = LimitReader(stream, _MAX_HEADER_SIZE)
        while (first_line := head.readline()).isspace():
            pass
        if not first_line and head.limit:
            return
        # Files that were joined may change from one format to the other.
        is_arc = first_line.startswith(b"filedesc://") or (is_arc and first_line[:5] != b"WARC/")
        record = _record(head, first_line, number, is_arc=is_arc)
        if record.length is None or not (stream.peek(1) or (is_arc and not record.length)):
            raise Refused(f"cut short or damaged in the headers of record {number}")
        block = LimitReader(stream, record.length)
        page = _page(record, block, f"{name}:{number}")
        while block.read(BLOCK_SIZE):
            pass
        if block.limit:
            raise Refused(f"cut short in record {number}")
        yield page


def _record(head: Any, first_line: bytes, number: int, *, is_arc: bool) -> Any:
    try:
        record = ArcWarcRecordLoader().parse_record_stream(
            head, first_line, "arc" if is_arc else "warc", no_record_parse=True
        )
    except (ArchiveLoadFailed, ValueError):
        problem = f"cut short or damaged after record {number - 1}"
        raise Refused(problem if number > 1 else "not a WARC file") from None
    if is_arc:
        if not record.rec_headers["Content-Length"].isdecimal():
            raise Refused(f"cut short or damaged in the headers of record {number}")
        del record.rec_headers["WARC-Record-ID"]  # ARC has none, and warcio makes one up.
    return record


def _page(record: Any, block: Any, source: str) -> WarcPage | Mark:
    if record.rec_type not in ("response", "resource") or not record.length:
        return Mark.SKIPPED
    status, headers = 200, {"content-type": record.content_type or ""}
    if record.rec_type == "response" and not is_html_type(record.content_type):
        status, headers = _answer(block)
    warc = record.rec_headers
    types = headers.get("content-type"), warc["WARC-Identified-Payload-Type"]
    if status // 100 != 2 or not any(map(is_html_type, types)):
        return Mark.SKIPPED
    size = block.limit
    return WarcPage(
        source,
        warc["WARC-Target-URI"],
        warc["WARC-Record-ID"],
        warc["WARC-Date"],
        headers,
        block.read() if size <= MAX_SIZE else b"",
        size,
        said_to_be_cut="WARC-Truncated" in warc
        or "WARC-Segment-Number" in warc
        or is_partial(status, headers.get("content-range")),
    )


def _answer(block: Any) -> tuple[int, dict[str, str]]:
    """Read the status and headers of the last answer, which a 100 or 103 may come before."""
    head = LimitReader(block, _MAX_HEADER_SIZE)
    while line := head.readline():
        if line.isspace():
            continue
        http = StatusAndHeadersParser([], verify=False).parse(head, line)
        code = http.get_statuscode()
        if not (len(code) == 3 and code.isdecimal()):
            break
        if int(code) >= 200:
            return int(code), {name.lower(): value for name, value in reversed(http.headers)}
    return 0, {}
