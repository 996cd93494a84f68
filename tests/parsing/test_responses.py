"""Each library's response brings its address, its charset and its type."""

import io
import pickle

import httpx
import pytest
import requests
import scrapy.http
import urllib3
import web_poet
from parsel import Selector
from scrapy.responsetypes import responsetypes

from html_text import Document, extract_markdown, extract_text, extract_visible_text

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:web_poet")

URL = "https://example.org/a/page.html"
PAGE = '<a href="b">Причал</a>'
MARKDOWN = "[Причал](https://example.org/a/b)"


def of_requests(body, headers):
    raw = urllib3.HTTPResponse(io.BytesIO(body), headers, 200, preload_content=False)
    return requests.adapters.HTTPAdapter().build_response(
        requests.Request("GET", URL).prepare(), raw
    )


def of_httpx(body, headers):
    return httpx.Response(200, headers=headers, content=body, request=httpx.Request("GET", URL))


def of_scrapy(body, headers):
    kind = responsetypes.from_args(scrapy.http.Headers(headers), URL, body=body)
    return kind(URL, headers=headers, body=body)


def of_web_poet(body, headers):
    return web_poet.HttpResponse(URL, body, headers=headers)


def of_any_response(body, headers):
    return web_poet.AnyResponse(of_web_poet(body, headers))


def of_page_object(body, headers):
    return web_poet.WebPage(of_web_poet(body, headers))


each_library = pytest.mark.parametrize(
    "response", [of_requests, of_httpx, of_scrapy, of_web_poet, of_any_response, of_page_object]
)


@each_library
@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (PAGE.encode(), None),
        (PAGE.encode(), "text/html"),
        (PAGE.encode("koi8-r"), "text/html; charset=KOI8-R"),
        (PAGE.encode("koi8-r"), 'text/html; charset="koi8-r"'),
        (f"<meta charset=koi8-r>{PAGE}".encode("koi8-r"), "text/html"),
        (f"<meta charset=koi8-r>{PAGE}".encode(), "text/html; charset=utf-8"),
        (PAGE.encode("utf-8-sig"), "text/html; charset=iso-8859-1"),
    ],
    ids=range(7),
)
def test_address_and_charset(response, body, content_type):
    source = response(body, {"Content-Type": content_type} if content_type else {})
    assert extract_markdown(source) == MARKDOWN
    assert extract_text(source) == "Причал"
    assert URL in Document(source).markdown(front_matter=True)


@pytest.mark.parametrize("response", [of_requests, of_httpx])
def test_an_encoding_that_the_program_set_is_followed(response):
    source = response(PAGE.encode("koi8-r"), {"Content-Type": "text/html"})
    source.encoding = "koi8-r"
    assert extract_markdown(source) == MARKDOWN


@each_library
def test_plain_text_is_text(response):
    text = "if a <b and c:\n    print('&amp; <script> é')"
    source = response(text.encode(), {"Content-Type": "Text/Plain; charset=utf-8"})
    assert extract_visible_text(source) == text
    assert extract_text(source) == " ".join(text.split())
    assert text in extract_markdown(source)


@each_library
@pytest.mark.parametrize("content_type", ["application/pdf", "text/html"])
def test_a_pdf_is_refused(response, content_type):
    with pytest.raises(ValueError, match="PDF"):
        extract_text(response(b"%PDF-1.7\n", {"Content-Type": content_type}))


def test_a_browsers_response():
    response = web_poet.BrowserResponse(URL, PAGE)
    assert (
        extract_markdown(response) == extract_markdown(web_poet.AnyResponse(response)) == MARKDOWN
    )


def test_a_soup_is_not_taken_for_a_response():
    class Soup:  # Beautiful Soup's trees answer None to any other name.
        text = "a <b"

        def __getattr__(self, name):
            return None

    with pytest.raises(TypeError, match="not Soup"):
        extract_text(Soup())


def test_a_response_with_no_address():
    assert extract_markdown(httpx.Response(200, html=PAGE)) == "[Причал](b)"


@pytest.mark.parametrize(
    ("base", "expected"),
    [("c/", "/a/c/b"), ("../c/d/", "/c/d/b"), ("/c/", "/c/b"), ("https://example.org/c/", "/c/b")],
)
@pytest.mark.parametrize(
    "source",
    [
        lambda body: of_scrapy(body, {}),
        lambda body: of_scrapy(body, {}).selector,
        lambda body: of_scrapy(body, {}).css("a"),
        lambda body: list(of_scrapy(body, {}).css("body").css("a")),
        lambda body: of_web_poet(body, {}).css("a"),
        lambda body: Selector(body=body, base_url=URL).css("a")[0],
    ],
)
def test_the_base_is_applied_once(source, base, expected):
    page = Document(source(f'<base href="{base}">{PAGE}'.encode()))
    assert page.markdown() == f"[Причал](https://example.org{expected})"
    assert "python" not in page.markdown(front_matter=True)
    assert b"BaseApplied" not in pickle.dumps(page.metadata)
