"""Files, folders, standard input and JSON Lines, as people save them."""

import bz2
import codecs
import gzip
import io
import os
import random
import sys
import tracemalloc
from pathlib import Path

import pytest
from batch_support import (
    PDF,
    TOO_LARGE,
    json_lines,
    page,
    posix_only,
    records,
    run_process,
    summary,
    tree,
    warc_response,
    write,
)

from html_text.cli import main
from html_text.parse.limits import MAX_SIZE

WORDS = "Café crème – “déjà vu”"
PAGE = f"<html>\n<body>\n<p>{WORDS}</p>\n</body>\n</html>\n"
LINES = json_lines({"html": page(WORDS), "url": "https://example.org/a"}, {"html": page("two")})

SAVED_PAGES = {
    "utf-8": PAGE.encode(),
    "bom": PAGE.encode("utf-8-sig"),
    "utf-16-le": codecs.BOM_UTF16_LE + PAGE.encode("utf-16-le"),
    "utf-16-be": codecs.BOM_UTF16_BE + PAGE.encode("utf-16-be"),
    "crlf": PAGE.replace("\n", "\r\n").encode(),
    "declared": ('<meta charset="macintosh">' + PAGE).encode("mac-roman"),
    "undeclared": PAGE.encode("cp1252"),
    "stray-nul": PAGE.replace("<p>", "<p>\0").encode(),
    "gzip": gzip.compress(PAGE.encode()),
    "gzip-then-junk": gzip.compress(PAGE.encode()) + b"\r\n<!-- cached -->",
    "gzip-members": gzip.compress(PAGE[:9].encode()) + gzip.compress(PAGE[9:].encode()),
}
SAVED_LINES = {
    "utf-8": LINES.encode(),
    "bom": LINES.encode("utf-8-sig"),
    "joined": b"".join(line.encode("utf-8-sig") for line in LINES.splitlines(keepends=True)),
    "utf-16": LINES.encode("utf-16"),
    "crlf": LINES.replace("\n", "\r\n").encode(),
    "blank-lines": ("\n" + LINES.replace("\n", "\n \n\n")).encode(),
    "no-last-newline": LINES.rstrip().encode(),
    "gzip": gzip.compress(LINES.encode()),
}


@pytest.mark.parametrize("form", SAVED_PAGES)
def test_page_however_saved_and_named(command, form):
    for name in ("a.html", "a.HTML.GZ", "download"):
        assert command(write(name, SAVED_PAGES[form])) == (0, WORDS + "\n", "")
    assert command(stdin=SAVED_PAGES[form]) == (0, WORDS + "\n", "")


@pytest.mark.parametrize("form", SAVED_LINES)
def test_json_lines_however_saved_and_named(command, form):
    names = [write(name, SAVED_LINES[form]) for name in ("a.jsonl", "a.NDJSON.gz", "a.json")]
    expected = "\n".join([f"{WORDS}\n\ntwo\n"] * 4)
    assert command(*names, "-", stdin=SAVED_LINES[form]) == (0, expected, "")


def test_json_lines_bring_their_urls(command):
    write("a.jsonl", json_lines({"body": '<a href="b">x</a>', "url": "https://example.org/a"}))
    (record,) = records(command("a.jsonl", "--html-field", "body", "--jsonl", "-fmarkdown").out)
    assert record["source"] == "a.jsonl:1"
    assert record["url"] == "https://example.org/a"
    assert record["content"] == "[x](https://example.org/b)"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"html": "<p>cut', "not one whole JSON object"),
        (b"[1]", "not a JSON object"),
        (b'{"body": "x"}', "no field 'html'; name one with --html-field (it has body)"),
        (b'{"html": 3}', "not a string"),
        (b'{"html": "caf\xe9"}', "not valid UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_line_costs_only_itself(command, line, cause):
    write("a.jsonl", b'{"html": "a"}\n' + line + b'\n{"html": "b"}\n')
    status, out, err = command("a.jsonl")
    assert (status, out) == (1, "a\n\nb\n")
    assert err.startswith("html-text: a.jsonl:2: ")
    assert cause in err


def test_json_lines_under_a_comment_are_not_taken_for_a_page(command):
    status, out, err = command(stdin=b'// exported\n{"html": "<p>a"}')
    assert (status, out) == (1, "a\n")
    assert "<stdin>:1: not one whole JSON object" in err
    assert command(stdin=b'<pre>\n{"html": 1}').out == '{"html": 1}\n'


def test_line_past_the_limit(command):
    write("a.jsonl", gzip.compress(b'{"html": "' + b"a" * TOO_LARGE + b'"}\n{"html": "b"}', 1))
    status, out, err = command("a.jsonl")
    assert (status, out, err.count("\n")) == (1, "b\n", 1)
    assert "size limit" in err


def test_json_lines_cut_short_keep_their_whole_lines(command):
    write("a.jsonl.gz", gzip.compress(LINES.encode(), 0)[:-20])
    status, out, err = command("a.jsonl.gz")
    assert (status, out) == (1, WORDS + "\n")
    assert "a.jsonl.gz: cut short" in err


def test_folder_is_read_in_order_at_any_depth_and_in_any_case(command):
    names = ["a.html", "b.HTM", "c.xhtml", "d.html.gz", "x.html/y/e.Html", "z/f.htm"]
    for name in reversed(names):
        write(f"site/{name}", page(name))
    for name in ("style.css", "notes.txt", "data.jsonl"):
        write(f"site/{name}", page("other"))
    found = records(command("site", "--jsonl").out)
    assert [record["content"] for record in found] == names
    assert [Path(record["source"]) for record in found] == [Path("site", name) for name in names]


def test_pages_that_wget_saved_are_converted_and_the_rest_is_counted(command):
    outputs = {
        "about": "about.txt",
        "post.php": "post.txt",
        "a.aspx": "a.txt",
        "index.html?p=3" if os.name == "posix" else "index_p=3": "index_p=3.txt",
        "index.html.1": "index.html.1.txt",
        "x.shtml": "x.txt",
        "index.html": "index.txt",
        "wiki/Node.js": "wiki/Node.txt",
    }
    for name in outputs:
        write(f"site/{name}", "<!DOCTYPE html>" + page(name))
    others = {
        "README.md": '<p align="center">Logo</p>',
        "source.php": "<?php echo '<html>';",
        "feed": '<?xml version="1.0"?><!-- by a generator --><rss><title>News</title></rss>',
        "logo.svg": "<svg><title>Logo</title></svg>",
        "report": PDF,
        "nothing": "",
        "._index.html": b"\0\5\x16\7" + bytes(200),
        "crawl.warc": warc_response(page("a")),
    }
    for name, content in others.items():
        write(f"site/{name}", content)
    assert command("site", "-o", "out", "--summary") == (0, "", summary(8, skipped=8))
    assert tree("out") == {output: f"{name}\n" for name, output in outputs.items()}
    assert command("site", "--summary").err == summary(8, skipped=8)


@pytest.mark.parametrize("form", SAVED_PAGES)
def test_page_with_no_suffix_is_found_however_saved(command, form):
    write("site/about", SAVED_PAGES[form])
    assert command("site") == (0, WORDS + "\n", "")


@pytest.mark.parametrize(
    "start", ['<?xml version="1.0"?>\n', "\n" * 2000, f"<!--{'x' * 9000}-->"], ids=len
)
def test_page_with_no_suffix_is_found_after_a_prolog(command, start):
    write("site/about", start + page("a"))
    assert command("site").out == "a\n"


def test_page_named_html_keeps_its_output_name(command):
    write("site/about", page("1"))
    write("site/about.html", page("2"))
    command("site", "-o", "out")
    assert tree("out") == {"about.txt": "2\n", "about.2.txt": "1\n"}


def test_output_folder_among_the_inputs_is_not_read(command):
    write("site/a.html", "<pre>&lt;!doctype html>")
    for _ in range(2):
        assert command("site", "-o", "site/out", "--summary").err == summary(1)


@posix_only
def test_query_in_a_saved_name_is_part_of_the_address(command):
    write("site/index.html?p=3", page("a"))
    write("site/why?.html", page("a"))
    found = records(command("site", "--url", "https://example.org", "--jsonl").out)
    urls = [record["url"].removeprefix("https://example.org") for record in found]
    assert urls == ["/index.html?p=3", "/why%3F.html"]


class Trickle(io.RawIOBase):
    """A pipe whose writer is so slow that each read gets one byte."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self._data.readinto(memoryview(buffer)[:1])


TRICKLED = {
    **SAVED_LINES,
    "warc": warc_response(page(WORDS)) + warc_response(page("two")),
    "page": (PAGE + page("two")).encode(),
}


@pytest.mark.parametrize("form", TRICKLED)
def test_slow_pipe_is_read_as_a_quick_one(form, monkeypatch, capfd):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Trickle(TRICKLED[form]))))
    assert main([]) == 0
    assert capfd.readouterr() == (f"{WORDS}\n\ntwo\n", "")


def test_url_of_a_folder_gives_each_page_its_own(command):
    write("site/a b/c.html.gz", '<a href="d.html">d</a>')
    (record,) = records(command("site", "--url", "https://example.org/docs", "--jsonl").out)
    assert record["url"] == "https://example.org/docs/a%20b/c.html"


def test_folder_without_pages_says_so(command):
    write("crawl/a.warc", warc_response(page("a")))
    status, out, err = command("crawl")
    assert (status, out) == (0, "")
    assert "no pages found" in err


@posix_only
def test_link_to_a_folder_is_not_followed(command):
    write("site/a.html", page("a"))
    Path("site/loop").symlink_to(".")
    assert command("site") == (0, "a\n", "")


@posix_only
def test_pipe_named_as_an_argument():
    assert run_process("/dev/stdin", input=LINES.encode()).stdout == f"{WORDS}\n\ntwo\n".encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (PDF, "a PDF document"),
        (gzip.compress(PDF), "a PDF document"),
        (b"\x89PNG\r\n\x1a\n", "a PNG image"),
        (b"\xff\xd8\xff\xe0", "a JPEG image"),
        (b"GIF89a\1\0\1\0", "a GIF image"),
        (bz2.compress(PAGE.encode()), "bzip2"),
        (random.Random(0).randbytes(2000), "binary data"),
        (PAGE.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        (gzip.compress(PAGE.encode())[:-12], "cut short"),
        (gzip.compress(PAGE.encode())[:10] + b"\xff" * 40, "damaged"),
        (gzip.compress(PAGE.encode())[:-8] + bytes(8), "damaged"),
        (b"<div>" * 20_000, "nesting depth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("name", ["bad.html", "bad.bin"])
def test_bad_input_gets_one_line_and_the_rest_goes_on(command, name, content, cause):
    if content:
        write(name, content)
    status, out, err = command(write("a.html", page("a")), name, write("b.html", page("b")))
    assert (status, out, err.count("\n")) == (1, "a\n\nb\n", 1)
    assert err.startswith(f"html-text: {name}: ")
    assert cause in err
    assert command(name) == (1, "", err)


def test_unreadable_folder(command, monkeypatch):
    write("site/locked/a.html", page("a"))
    write("site/open/b.html", page("b"))
    scandir = os.scandir

    def refuse(path):  # File modes do not stop root, as whom tests may run.
        if path.endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        finished = command("site")
    assert finished == (1, "b\n", f"html-text: {Path('site/locked')}: Permission denied\n")


@posix_only
def test_unreadable_file_in_a_folder(command):
    write("site/b.html", page("b"))
    Path("site/a.html").symlink_to("a.html")
    status, out, err = command("site")
    assert (status, out) == (1, "b\n")
    assert err.startswith("html-text: site/a.html: Too many levels")


def test_bomb_is_unpacked_only_to_the_limit(command):
    bomb = gzip.compress(b" " * 2**24) * 256  # 4 GiB.
    status, _, err = command(write("bomb.html", bomb))
    assert status == 1
    assert "size limit" in err
    tracemalloc.start()
    try:
        status, _, err = command(stdin=bomb)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert status == 1
    assert err.startswith("html-text: <stdin>: ")
    assert peak < 2 * MAX_SIZE
