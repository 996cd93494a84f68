import json
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html
from metadata_pages import HEADLINE, article, meta, page, read, script
from parsel import Selector

from html_text import extract_metadata

URL = "https://example.org/steg"
PAGE = page(
    "<p>Von <!-- -->Jörg Muster, 17.<!-- --> März 2021</p>",
    head=meta("og:image", "/oak.jpg"),
    after='<p itemprop="keywords">oak</p>',
    lang="de",
)
XHTML = etree.tostring(html.fromstring(PAGE)).replace(
    b"<html", b'<html xmlns="http://www.w3.org/1999/xhtml"'
)
SOURCES = {
    "bytes": PAGE.encode(),
    "utf-16": PAGE.encode("utf-16"),
    "latin-1": PAGE.replace("<head>", '<head><meta charset="latin-1">').encode("latin-1"),
    "upper case": re.sub(r"</?\w+| \w+=", lambda name: name[0].upper(), PAGE),
    "element": html.fromstring(PAGE),
    "tree": etree.HTML(PAGE).getroottree(),
    "xhtml": etree.fromstring(XHTML),
    "selector": Selector(text=PAGE),
    "response": SimpleNamespace(url=URL, body=PAGE.encode()),
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_every_source_gives_the_same(source):
    expected = read(PAGE, URL)
    assert (expected.authors, expected.published) == (("Jörg Muster",), "2021-03-17")
    assert extract_metadata(source, url=URL) == expected


def test_tree_is_left_as_it_is():
    tree = html.fromstring(PAGE)
    before = html.tostring(tree)
    extract_metadata(tree)
    assert html.tostring(tree) == before


@pytest.mark.parametrize(
    "wrapper", ["<!--{}-->", "<script>'{}'</script>", "<textarea>{}</textarea>"]
)
def test_markup_that_is_only_text(wrapper):
    found = read(page(above=wrapper.format(meta("author", "Wren Sampleby") + "<h1>Oak</h1>")))
    assert (found.title, found.authors) == (HEADLINE, ())


def test_threads_agree():
    dates = ["3. März 2021", "03/04/2021", "2021年5月3日", "3 juin 2021 à 9h30"] * 10
    pages = [page(f"<p>{date}</p>") for date in dates]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(extract_metadata, pages)) == list(map(extract_metadata, pages))


def test_iso_dates_do_not_load_the_date_library():
    code = (
        "import sys, html_text;"
        f"assert html_text.extract_metadata({meta('date', '2021-03-17')!r}).published;"
        "print('dateparser' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def assert_clean(found):
    fields = found.to_dict()
    json.dumps(fields, allow_nan=False, ensure_ascii=False).encode()
    assert pickle.loads(pickle.dumps(found)) == found
    del fields["json_ld"]
    assert not re.search(
        "[\0-\x08\x0b-\x1f\x7f-\x9f]", "".join(map("".join, fields["meta"].values()))
    )
    texts = [*found.authors, *found.tags, *(v for v in fields.values() if isinstance(v, str))]
    assert all(texts)
    assert not re.search("[\0-\x1f\x7f-\x9f]", "".join(texts))
    assert not any(re.match("(?i)javascript:", url or "") for url in (found.url, found.image))


LARGE = {
    "nested JSON-LD": script('{"a":' * 900 + "1" + "}" * 900),
    "references": article(author=[{"@id": "a"}] * 5000) + script({"@id": "a", "name": "a," * 9000}),
    "reference to itself": article(**{"@id": "a", "author": {"@id": "a"}}),
    "meta tags": meta("date", "3 Foo 2021") * 5000,
    "deep tree": '<div itemprop="author">' * 5000,
    "nested properties": '<i itemprop="keywords">' * 200 + "a, " * 50_000,
    "roles": article(author=[{"author": [{"@id": "a"}] * 200}] * 200),
    "bylines": '<p class="author">By Ann Lee, 03/04/2021</p>' * 5000,
    "tag links": '<a rel="tag" href="/t">oak</a>' * 5000,
    "open tags": "<link <meta <svg " * 3000,
}


@pytest.mark.parametrize("markup", LARGE.values(), ids=LARGE)
def test_large_input(markup):
    found = read(page(markup))
    assert found.title == HEADLINE
    assert_clean(found)


TEXTS = st.lists(
    st.text(st.characters(), max_size=3)
    | st.sampled_from(
        [
            *"By , and | - 2021 03 17 1 . / : T Z +01:00 May 年 ２０ ² &#1; &#xD800;".split(),
            *(" ", "\ud800", "javascript:", "http://[", "9:30", "2021-03-17", "Updated "),
        ]
    ),
    max_size=7,
).map("".join)
KEYS = "@id @graph @type @value name url author headline image datePublished dateModified".split()
JSON = st.recursive(
    TEXTS | st.floats() | st.integers() | st.none() | st.just("Article"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=6,
)
TEMPLATES = [
    *(meta(name, "{}") for name in "author date og:title og:url og:image keywords".split()),
    *"<h1>{}</h1> <h2>{} <title>{}</title> <p>{} <!--{} <svg>{} </div>{} <body>{}".split(),
    *('<time datetime="{}">', '<p class="author">{}', '<base href="{}">', '<html lang="{}">'),
]
PIECES = st.builds(str.format, st.sampled_from(TEMPLATES), TEXTS) | st.dictionaries(
    st.sampled_from(KEYS), JSON, max_size=4
).map(lambda properties: article(**properties))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(PIECES, max_size=6).map("".join), st.none() | TEXTS)
def test_any_page_gives_a_clean_result(markup, url):
    assert_clean(extract_metadata(markup, url=url))


SNIPPET_TAGS = """<p> </p> <b> </b> <br> <li> <h2> <h1> <time> <i~hidden> <p~lang=de> <a~href=/x>
    <a~href=/author/ann> <b~class=author> <h2~class=post-title> <b~itemprop=author> <img~alt=Oak>
    <i~title=2021-03-17> <a~rel=tag~href=/t>""".split()
SNIPPET_WORDS = "Oak~ Ann~Lee By~ B y~ Author: 3~May~ 20 21 3.5.21".split()
SNIPPETS = st.lists(st.sampled_from(SNIPPET_TAGS + 2 * SNIPPET_WORDS), max_size=5)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(SNIPPETS)
def test_snippet_gives_what_the_full_search_does(pieces):
    markup = "".join(pieces).replace("~", " ")
    with patch("html_text.analyze.metadata.states_nothing", return_value=False):
        expected = extract_metadata(markup)
    assert extract_metadata(markup) == expected


def test_threads_do_not_wait_for_each_other():
    both_are_reading = Barrier(2, timeout=30)

    def read_metadata(*_):
        both_are_reading.wait()
        return "done"

    with (
        patch("html_text.analyze.metadata.read_metadata", read_metadata),
        ThreadPoolExecutor(2) as pool,
    ):
        assert list(pool.map(extract_metadata, [PAGE, PAGE])) == ["done", "done"]
