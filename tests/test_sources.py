"""Every call takes every kind of source, however it was saved, and changes none."""

import codecs
import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import lxml.etree
import lxml.html
import pytest
from generated import document, hostile, seeded
from parsel import Selector

import html_text

PAGE = """<html lang="fr"><head><title>Le café</title><style>p {}</style></head>
<body><h1>Le café</h1>
<p>« Déjà » <!-- note --><b>ouvert</b>,<br/>à 5 € <a href="/carte">ici</a>.</p>
<pre>a
  b</pre>
<table><tr><th>Jour</th><th>Heure</th></tr><tr><td>lundi</td><td>8</td></tr></table>
<script>go()</script></body></html>"""
XHTML = PAGE.replace("<html", '<html xmlns="http://www.w3.org/1999/xhtml"')
CALLS = {
    "text": html_text.extract_text,
    "cleaned": lambda source: html_text.selector_to_text(html_text.cleaned_selector(source)),
    "parsed": lambda source: html_text.extract_text(html_text.parse_html(source)),
    "visible": html_text.extract_visible_text,
    "markdown": partial(html_text.extract_markdown, url="https://example.org/"),
    "main": partial(html_text.extract_visible_text, main_content=True),
    "selected": partial(html_text.extract_visible_text, select="p", drop="b"),
    "chunks": partial(html_text.extract_chunks, max_size=60, url="https://example.org/"),
    "title": lambda source: html_text.extract_metadata(source).title,
}
SOURCES = {
    "utf-8": PAGE.encode(),
    "utf-8 with a BOM": PAGE.encode("utf-8-sig"),
    "utf-16le": codecs.BOM_UTF16_LE + PAGE.encode("utf-16-le"),
    "utf-16be": codecs.BOM_UTF16_BE + PAGE.encode("utf-16-be"),
    "latin-1 label": PAGE.replace("<head>", '<head><meta charset="latin1">').encode("cp1252"),
    "xml declaration": f'<?xml version="1.0" encoding="iso-8859-15"?>{XHTML}'.encode("iso-8859-15"),
    "text with a BOM": "\ufeff" + PAGE,
    "text with a wrong label": PAGE.replace("<head>", '<head><meta charset="koi8-r">'),
    "text with a declaration": f'<?xml version="1.0" encoding="utf-16"?>\n{XHTML}',
    "crlf": PAGE.replace("\n", "\r\n"),
    "cr": PAGE.replace("\n", "\r"),
    "upper case": re.sub(r"</?\w+| \w+=", lambda found: found[0].upper(), PAGE),
    "lxml.html element": lxml.html.fromstring(PAGE),
    "lxml.html tree": lxml.html.fromstring(PAGE).getroottree(),
    "etree element": lxml.etree.HTML(PAGE),
    "xhtml element": lxml.etree.XML(XHTML),
    "selector": Selector(PAGE),
    "selector list": Selector(PAGE).css("html"),
    "list of selectors": list(Selector(PAGE).css("html")),
    "tuple of elements": (lxml.html.fromstring(PAGE),),
    "response": SimpleNamespace(
        url="https://example.org/", body=PAGE.encode("cp1252"), encoding="cp1252"
    ),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@each_call
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_the_same_page_gives_the_same_result(call, source):
    assert call(source) == call(PAGE)
    assert call(source)


@each_call
@pytest.mark.parametrize("source", [None, "", b"", " \n", "<!-- -->", Selector("<p>").css("a"), []])
def test_nothing_gives_nothing(call, source):
    assert not call(source)


@each_call
@pytest.mark.parametrize("source", [3, ["<p>"], object()])
def test_other_types_are_refused(call, source):
    with pytest.raises(TypeError, match="str or bytes, an lxml element"):
        call(source)


@each_call
@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"%PDF-1.7\n<</Type/Page>>", "a PDF document"),
        (b"\r\n%PDF-1.4\n", "a PDF document"),
        (b"\x89PNG\r\n\x1a\n", "a PNG image"),
        (b"\xff\xd8\xff\xe0", "a JPEG image"),
        (b"GIF89a\1\0\1\0", "a GIF image"),
        (b"RIFF\n\0\0\0WEBP", "a WebP image"),
        (b"\0\0\0\x1cftypavif", "an AVIF or HEIF image"),
        (gzip.compress(PAGE.encode(), mtime=0), "gzip data"),
    ],
    ids=range(8),
)
def test_other_formats_are_refused_by_name(call, data, name):
    with pytest.raises(ValueError, match=f"not HTML, but {name}"):
        call(data)


@pytest.mark.parametrize(
    "text", ["RIFF raff", "GIF89a is a format", "BMW cars", "ID3 tags", "A %PDF-1.7 file"]
)
def test_text_that_starts_like_another_format_is_read(text):
    assert html_text.extract_text(text.encode()) == text


def test_a_list_is_read_in_its_order():
    root = lxml.html.fromstring("<div><p>a</p><p><b>b</b></p></div>")
    items = [root[1], Selector("<i>c</i>"), root[0]]
    assert html_text.extract_text(items) == "b c a"
    assert html_text.extract_visible_text(items).split() == ["b", "c", "a"]
    assert html_text.extract_text(root.xpath("//text()")) == "a b"


@each_call
@pytest.mark.parametrize("parse", [lxml.html.fromstring, lxml.etree.HTML, lxml.etree.XML])
def test_a_tree_is_left_as_it_was(call, parse):
    tree = parse(XHTML)
    before = lxml.etree.tostring(tree)
    call(tree)
    assert lxml.etree.tostring(tree) == before


@pytest.mark.parametrize("name", ["text", "cleaned", "visible", "markdown"])
def test_an_elements_tail_is_left_out(name):
    assert CALLS[name](lxml.html.fromstring("<div><p>a</p>tail</div>")[0]) == "a"


@each_call
def test_any_markup_is_read_the_same_by_eight_threads(call):
    pages = [hostile(random) + document(random, depth=2) for random in seeded(100)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(call, pages)) == list(map(call, pages))
