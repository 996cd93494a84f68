"""The recipes in the docs, each with the library that it is for."""

import asyncio
import email.policy
import json
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import content_spider
import pandas
import pytest
from article_loader import load_article
from article_page import ArticlePage
from chunk_loader import ChunkLoader
from data_frames import data_frames
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from plain_part import text_of, with_plain_part
from scrapy.http import HtmlResponse
from token_tagger import features, tagged_tokens, train
from web_poet import HttpResponse

SAMPLE = (Path(content_spider.__file__).parents[1] / "sample.html").read_text(encoding="utf-8")
URL = "https://example.org/guides/tide-tables"


@pytest.fixture
def site(tmp_path):
    links = '<a href="datum.html">chart datum</a> or <a href="ad.html" rel="nofollow">a map</a>'
    first = SAMPLE.replace(
        '<a href="https://example.org/guides/chart-datum">chart datum</a>', links
    )
    (tmp_path / "index.html").write_text(first, encoding="utf-8")
    for name in ("datum.html", "ad.html", "about"):
        (tmp_path / name).write_text("<h1>Chart datum</h1><p>It is the level of the lowest tide.")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_spider_follows_the_links_in_the_content(site, tmp_path):
    items = tmp_path / "items.json"
    command = [sys.executable, "-m", "scrapy", "runspider", content_spider.__file__, "-O", items]
    settings = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "HTTPPROXY_ENABLED=0"]
    subprocess.run([*command, *settings, "-a", f"start_url={site}"], check=True, timeout=120)
    first, second = json.loads(items.read_bytes())
    assert first["title"] == "How to read a tide table"
    assert f"[chart datum]({site}datum.html)" in first["markdown"]
    assert "Privacy" not in first["markdown"]
    assert first["tables"][0][0] == {"Tide": "Low", "Time": "06:10", "Height": "0.8 m"}
    assert (second["url"], second["title"]) == (f"{site}datum.html", "Chart datum")


@pytest.mark.parametrize(("head", "folder"), [("", "guides"), ('<base href="/maps/">', "maps")])
def test_the_item_loader_keeps_links_resolved(head, folder):
    body = f'{head}<h1>Caf<i>é</i></h1><article>See <a href="ayr">Ayr</a>.</article>'
    assert load_article(HtmlResponse(URL, body=body, encoding="latin-1")) == {
        "headline": "Café",
        "body": f"See [Ayr](https://example.org/{folder}/ayr).",
    }


def test_the_page_object_gives_an_item():
    body = SAMPLE.replace("<h2>", '<img src="pier.jpg" alt="A pier"><h2>').encode()
    item = asyncio.run(ArticlePage(HttpResponse(URL, body)).to_item())
    assert item["headline"] == "How to read a tide table"
    assert "<h2>Before you set out</h2>" in item["body_html"]
    assert [image["url"] for image in item["images"]] == ["https://example.org/guides/pier.jpg"]


def test_tables_become_data_frames():
    (frame,) = data_frames("<table><tr><th>Berth<th>Fee<tr><td>007<td>9.5<tr><td>8<td>3</table>")
    assert list(frame["Berth"]) == ["007", "8"]
    assert pandas.to_numeric(frame["Fee"]).sum() == 12.5


def test_a_message_has_a_plain_part_and_can_be_read():
    html = '<p>Grüße.</p><ul><li><a href="https://example.org/r">Reset it</a></ul>'
    sent = with_plain_part(html).as_bytes()
    message = email.message_from_bytes(sent, policy=email.policy.default)
    expected = "Grüße.\n\n- Reset it [1]\n\n[1] https://example.org/r"
    assert message.get_content_type() == "multipart/alternative"
    assert text_of(message.get_body(("plain",))) == expected + "\n"
    assert text_of(message) == expected


def test_spans_train_a_tagger():
    offer = "<p>A <i>{}</i> costs <span class=price><b>{}</b> euros</span> today.</p>".format
    selectors = {"PRICE": ".price"}
    tokens, tags = tagged_tokens(offer("rope", 9), selectors)
    assert tokens == ["A", "rope", "costs", "9", "euros", "today", "."]
    assert tags == ["O", "O", "O", "B-PRICE", "I-PRICE", "O", "O"]
    tagger = train([offer(f"net{number}", number) for number in range(20)], selectors)
    found = tagger.predict(features(["Tea", "costs", "75", "euros"]))
    assert list(found) == ["O", "O", "B-PRICE", "I-PRICE"]


def test_the_langchain_loader_links_to_sections():
    body = "<p>The wind and the air pressure move the water too, so leave a margin.</p>"
    sections = "".join(
        f'<h2 id="no {n}">Part {n}</h2>{body.replace("too", str(n))}' for n in (1, 2)
    )
    long = sections.replace("</p>", " It may be half a metre, or more in a gale." * 25 + "</p>")
    chunks = ChunkLoader([(f"{URL}#top", f"<article><h1>Tides</h1>{long}</article>")]).load()
    store = InMemoryVectorStore.from_documents(chunks, DeterministicFakeEmbedding(size=8))
    (found,) = store.similarity_search(chunks[1].page_content, k=1)
    assert found.metadata == {
        "source": f"{URL}#no%202",
        "title": "Tides",
        "section": "Tides > Part 2",
    }
