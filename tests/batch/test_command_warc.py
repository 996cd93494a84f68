"""WARC files."""

import gzip
import io
import random
import sys
import zlib

import pytest
from batch_support import (
    PDF,
    TOO_LARGE,
    page,
    records,
    run_process,
    summary,
    tree,
    warc_record,
    warc_response,
    write,
)

brotli = pytest.importorskip("brotli")
warcio = pytest.importorskip("warcio")

BODY = page("Grüße").encode()
GOOD = warc_response(page("good"))


def chunked(body):
    pieces = [body[start : start + 7] for start in range(0, len(body), 7)]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""])


def test_archive_from_a_real_writer(command):
    file = io.BytesIO()
    writer = warcio.WARCWriter(file, gzip=True)
    writer.write_record(writer.create_warcinfo_record("crawl.warc.gz", {"software": "test"}))
    headers = warcio.StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
    body = b'<a href="b">x</a>'
    record = writer.create_warc_record(
        "https://example.org/a", "response", io.BytesIO(body), len(body), http_headers=headers
    )
    writer.write_record(record)
    write("crawl.warc.gz", file.getvalue())
    (found,) = records(command("crawl.warc.gz", "--jsonl", "-f", "markdown").out)
    assert (found["source"], found["url"]) == ("crawl.warc.gz:2", "https://example.org/a")
    assert found["content"] == "[x](https://example.org/b)"


@pytest.mark.parametrize("data", [GOOD * 2, gzip.compress(GOOD) * 2, gzip.compress(GOOD * 2)])
def test_any_packing_under_any_name(command, data):
    finished = command(write("a.warc", data), write("crawl", data), "-", stdin=data)
    assert finished == (0, "\n".join(["good\n"] * 6), "")


def test_headers_decide_what_is_html_and_skips_are_counted(command):
    archive = [
        warc_response(page("one"), url="http://example.org/one.pdf"),
        warc_response(page("two"), content_type="Application/XHTML+XML; charset=utf-8"),
        warc_record(page("three").encode(), "resource", content_type="text/html"),
        warc_response(""),
        warc_response(page("no"), content_type="text/plain", url="http://example.org/a.html"),
        warc_response(page("no"), content_type=None),
        warc_response(PDF, content_type="application/pdf"),
        warc_response(page("no"), status="404 Not Found"),
        warc_response(page("no"), status="301 Moved Permanently"),
        warc_record(b"GET / HTTP/1.1\r\n\r\n", "request"),
        warc_record(b"example.org. 60 IN A 192.0.2.1", url="dns:a", content_type="text/dns"),
        warc_response("", kind="revisit"),
    ]
    finished = command(write("a.warc", b"".join(archive)), "--summary")
    assert finished == (0, "one\n\ntwo\n\nthree\n", "3 converted, 1 empty, 8 skipped, 0 failed\n")


def test_header_charset_beats_the_pages_own(command):
    body = '<meta charset="utf-8"><p>Привет'.encode("koi8-r")
    write("a.warc", warc_response(body, content_type="text/html; charset=KOI8-R"))
    assert command("a.warc").out == "Привет\n"


BODIES = {
    "chunked": (chunked(BODY), "transfer-encoding: Chunked"),
    "gzip": (gzip.compress(BODY), "Content-Encoding: gzip"),
    "both": (chunked(gzip.compress(BODY)), "Content-Encoding: gzip", "Transfer-Encoding: chunked"),
    "deflate": (zlib.compress(BODY), "Content-Encoding: deflate"),
    "raw-deflate": (zlib.compress(BODY, wbits=-15), "Content-Encoding: deflate"),
    "brotli": (brotli.compress(BODY), "Content-Encoding: br"),
    # A frame with one block, which is stored as it is.
    "zstd": (
        b"\x28\xb5\x2f\xfd\x20%c%s" % (len(BODY), (len(BODY) << 3 | 1).to_bytes(3, "little"))
        + BODY,
        "Content-Encoding: zstd",
    ),
    "already-unpacked": (BODY, "Content-Encoding: gzip", "Transfer-Encoding: chunked"),
    **{
        f"already-{name}": (BODY, f"Content-Encoding: {name}", "Content-Length: 900")
        for name in ("br", "deflate", "zstd")
    },
    "already-unpacked-fragment": ("Grüße<br>".encode(), "Content-Encoding: br"),
    "bytes-after-gzip": (gzip.compress(BODY) + b"\r\n<!-- 0.2 s -->", "Content-Encoding: gzip"),
    "twice": (brotli.compress(gzip.compress(BODY)), "Content-Encoding: gzip, br"),
    "chunk-extension-and-trailer": (
        b"%x;a=b\n%s\n0\r\nA: b\r\n\r\n" % (len(BODY), BODY),
        "Transfer-Encoding: chunked",
    ),
    "meaningless": (BODY, "Content-Encoding: UTF-8"),
}


@pytest.mark.parametrize("form", BODIES)
def test_compressed_and_chunked_bodies(command, form):
    write("a.warc", warc_response(*BODIES[form]))
    assert command("a.warc", "--summary") == (0, "Grüße\n", summary(1))


LONG = "".join(
    f"<p>Grüße {number}" for number in random.Random(0).sample(range(10**9), 30_000)
).encode()
HALF = LONG[: LONG.index("ü".encode(), len(LONG) // 2) + 1]  # It ends within a character.


def half(data):
    return data[: len(data) // 2]


def zstandard(data):
    return pytest.importorskip(
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    ).compress(data)


CUT_RECORDS = {
    "warc-truncated": lambda: warc_response(HALF, more=["WARC-Truncated: length"]),
    "first-segment": lambda: warc_response(HALF, more=["WARC-Segment-Number: 1"]),
    "206": lambda: warc_response(HALF, status="206 Partial Content"),
    "content-length": lambda: warc_response(HALF, f"Content-Length: {len(LONG)}"),
    "in-a-chunk": lambda: warc_response(b"%x\r\n%s" % (len(LONG), HALF), "Transfer-Encoding: chunked"),
    "no-last-chunk": lambda: warc_response(chunked(HALF)[:-5], "Transfer-Encoding: chunked"),
    "in-a-chunk-size": lambda: warc_response(chunked(HALF)[:-5] + b"1f", "Transfer-Encoding: chunked"),
    "gzip": lambda: warc_response(half(gzip.compress(LONG)), "Content-Encoding: gzip"),
    "deflate": lambda: warc_response(half(zlib.compress(LONG)), "Content-Encoding: deflate"),
    "brotli": lambda: warc_response(half(brotli.compress(LONG, quality=4)), "Content-Encoding: br"),
    "zstd": lambda: warc_response(half(zstandard(LONG)), "Content-Encoding: zstd"),
}  # fmt: skip


@pytest.mark.parametrize("form", CUT_RECORDS)
def test_cut_page_is_converted_marked_and_counted(command, form):
    write("a.warc", CUT_RECORDS[form]() + GOOD)
    status, out, err = command("a.warc", "--jsonl", "--summary")
    cut, whole = records(out)
    assert (status, err) == (0, summary(2, truncated=1))
    assert (cut["truncated"], whole["truncated"]) == (True, False)
    assert LONG.decode().replace("<p>", "\n\n").lstrip().startswith(cut["content"].rstrip("<p\n"))
    assert cut["content"].count("Grüße") > 5000


@pytest.mark.parametrize("name", ["gzip", "deflate", "br", "zstd"])
def test_long_compressed_body_is_read_to_its_end(command, name):
    pack = {"gzip": gzip.compress, "deflate": zlib.compress, "zstd": zstandard}.get(name)
    packed = pack(LONG) if pack else brotli.compress(LONG, quality=4)
    write("a.warc", warc_response(packed, f"Content-Encoding: {name}"))
    _, out, err = command("a.warc", "--summary")
    assert (out.count("Grüße"), err) == (30_000, summary(1))


def test_range_that_is_the_whole_page_is_not_cut(command):
    write("a.warc", warc_response("<p>a", "Content-Range: bytes 0-3/4", status="206 Partial"))
    assert command("a.warc", "--summary").err == summary(1)


@pytest.mark.parametrize("early", ["100 Continue", "103 Early Hints\r\nLink: </a.css>"])
def test_answer_after_an_interim_one(command, early):
    write("a.warc", warc_response(page("a"), status=f"{early}\r\n\r\nHTTP/1.1 200 OK"))
    assert command("a.warc") == (0, "a\n", "")


@pytest.mark.parametrize("content_type", [None, "application/octet-stream", "text/plain"])
def test_html_that_only_the_crawler_names(command, content_type):
    identified = ["WARC-Identified-Payload-Type: text/html"]
    write("a.warc", warc_response(page("a"), content_type=content_type, more=identified))
    assert command("a.warc") == (0, "a\n", "")


def test_record_has_the_id_and_date_even_if_it_fails(command):
    more = ["WARC-Record-ID: <urn:uuid:1>", "WARC-Date: 2021-05-03T10:00:00Z"]
    write("a.warc", warc_response(page("a"), more=more) + warc_response(PDF, more=more))
    found = records(command("a.warc", "--jsonl").out)
    assert [(r["warc_record_id"], r["warc_date"]) for r in found] == [
        ("<urn:uuid:1>", "2021-05-03T10:00:00Z")
    ] * 2


def arc_record(url, content_type, block):
    return f"{url} 192.0.2.1 20010503100000 {content_type} {len(block)}\n".encode() + block + b"\n"


ARC = [
    arc_record("filedesc://a.arc", "text/plain", b"1 0 Test\nURL IP-address Archive-date Content-type Archive-length\n"),
    arc_record("dns:example.org", "text/dns", b"20010503100000\nexample.org. 60 IN A 192.0.2.1"),
    arc_record("http://example.org/a", "text/html", b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>a"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "pack"), [("a.arc", bytes), ("a.arc.gz", gzip.compress), ("a", bytes)]
)
def test_arc_file(command, name, pack):
    _, out, err = command(write(name, b"".join(map(pack, ARC))), "--jsonl", "--summary")
    (record,) = records(out)
    assert (record["url"], record["content"], err) == (
        "http://example.org/a",
        "a",
        summary(1, skipped=2),
    )
    assert (record["warc_record_id"], record["warc_date"]) == (None, "2001-05-03T10:00:00Z")


def test_arc_file_cut_anywhere_in_a_record_fails(command):
    names = [write(f"{cut}.arc", b"".join(ARC)[:-cut]) for cut in range(2, len(ARC[-1]))]
    assert command(*names).err.count("cut short") == len(names)


BAD_RECORDS = {
    "gzip-bomb": lambda: (gzip.compress(b" " * 2**24) * 256, "Content-Encoding: gzip"),
    "brotli-bomb": lambda: (brotli.compress(b" " * TOO_LARGE, quality=1), "Content-Encoding: br"),
    "huge": lambda: (b" " * TOO_LARGE,),
    "cut": lambda: (gzip.compress(BODY)[:10], "Content-Encoding: gzip"),
    "damaged": lambda: (b"\xff" * 20, "Content-Encoding: deflate"),
    "pdf": lambda: (PDF,),
}


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        *[(form, "size limit") for form in ("gzip-bomb", "brotli-bomb", "huge")],
        ("cut", "cut short"),
        ("damaged", "damaged"),
        ("pdf", "PDF"),
    ],
)
def test_bad_record_costs_only_itself(command, form, cause):
    write("a.warc", GOOD + warc_response(*BAD_RECORDS[form]()) + GOOD)
    status, out, err = command("a.warc")
    assert (status, out, err.count("\n")) == (1, "good\n\ngood\n", 1)
    assert err.startswith("html-text: a.warc:2: ")
    assert cause in err


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_archive_cut_anywhere_keeps_its_whole_records(command, pack):
    last = pack(warc_response(page("last")))
    cuts = range(3, len(last) - len("\r\n\r\n"))
    names = [write(f"{cut}.warc", pack(GOOD) + last[:cut]) for cut in cuts]
    status, out, err = command(*names)
    assert (status, out.count("good")) == (1, len(names))
    assert set(out.split()) <= {"good", "last"}
    assert [line.split(": ")[1] for line in err.splitlines()] == [str(name) for name in names]
    assert err.count("cut short") == len(names)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PDF, "not a WARC file"),
        (GOOD + b"\x1b[2Jjunk\r\n" + GOOD, "damaged after record 1"),
        (GOOD.replace(b"Length: ", b"Length: -"), "record 1"),
        (GOOD.replace(b"</html>", b"</html> more than it says"), "record 1"),
        (gzip.compress(b"WARC/1.1\r\nA: " + b"a" * 2**22), "in the headers of record 1"),
    ],
    ids=range(5),
)
def test_damaged_archive_gets_one_line(command, data, cause):
    status, _, err = command(write("a.warc", data))
    assert (status, err.count("\n")) == (1, 1)
    assert cause in err


def test_reader_keeps_its_warnings_to_itself():
    done = run_process(input=warc_response("a", url="http://example.org/\x1b[2J a"))
    assert (done.stdout, done.stderr) == (b"a\n", b"")


def test_missing_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "warcio.recordloader", None)
    monkeypatch.delitem(sys.modules, "html_text.batch.warc", raising=False)
    status, _, err = command(write("a.warc", GOOD), write("b.html", page("b")), "-o", "out")
    assert status == 1
    assert "a.warc: reading WARC files needs an extra: in a clone, run pip install '.[warc]'" in err
    assert list(tree("out")) == ["b.txt"]
