"""URLs as arguments, from a server on this machine."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from batch_support import records, tree, write

from html_text.batch import fetch


@pytest.fixture(scope="module")
def _server(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "requests"
    script = Path(__file__).with_name("batch_server.py")
    with subprocess.Popen([sys.executable, script, log], stdout=subprocess.PIPE) as process:
        yield f"http://127.0.0.1:{int(process.stdout.readline())}", log
        process.kill()


@pytest.fixture
def site(_server):
    return _server[0]


@pytest.fixture
def requests_seen(_server):
    log = write(_server[1], "")
    return lambda: log.read_text().split()


def test_redirects_give_the_address_for_links(command, site):
    (record,) = records(command(f"{site}/old", "--jsonl", "-f", "markdown").out)
    assert (record["source"], record["url"]) == (f"{site}/old", f"{site}/new/links")
    assert f"[next]({site}/new/next)" in record["content"]


def test_nothing_that_a_page_names_is_fetched(command, site, requests_seen):
    write("a.html", f'<link rel=stylesheet href="{site}/s"><img src="{site}/i">a')
    assert command(f"{site}/new/links", "a.html", "--jsonl", "-f", "markdown").status == 0
    assert requests_seen() == ["/new/links"]


@pytest.mark.parametrize("path", ["/koi8.pdf", "/gzip", "/deflate", "/untyped", "/echo/Привет"])
def test_headers_decide_type_charset_and_packing(command, site, path):
    assert command(site + path) == (0, "Привет\n", "")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "404 Not Found"),
        ("/plain.html", "not HTML, but text/plain"),
        ("/bomb", "size limit"),
        ("/endless", "size limit"),
        ("/cut", "cut short"),
        ("/loop", "too many redirects"),
        ("/to-file", "cannot be fetched"),
    ],
)
def test_bad_answer_costs_only_itself(command, site, path, cause):
    status, out, err = command(site + path, f"{site}/echo/next")
    assert (status, out, err.count("\n")) == (1, "next\n", 1)
    assert err.startswith(f"html-text: {site}{path}: ")
    assert cause in err


def test_server_that_dawdles_is_timed_out(command, site):
    assert command(f"{site}/drip", "--timeout", 0.2) == (
        1,
        "",
        f"html-text: {site}/drip: timed out after 0.2 s\n",
    )


def test_server_that_is_silent_is_timed_out(monkeypatch):
    monkeypatch.setattr(fetch, "SILENCE_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        with pytest.raises(fetch.Refused, match="timed out"):
            fetch.WebPage(url, url).load()


def test_refused_connection_and_malformed_address(command):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        status, _, err = command(f"http://127.0.0.1:{closed.getsockname()[1]}/", "http://")
    assert status == 1
    assert err.count("cannot be fetched") == 2
    assert "refused" in err


def test_proxy_from_the_environment(command, site, requests_seen, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", site)
    assert command(f"{site}/echo/a").out == "a\n"
    assert requests_seen() == [f"{site}/echo/a"]


def test_names_in_a_folder(command, site):
    paths = ["/echo/a.html", "/echo/b/", "/echo/c?p=1", "/echo/c?p=2", "/echo/x/../../echo/d"]
    assert command(*(site + path for path in paths), "-o", "out").status == 0
    host = site.removeprefix("http://").replace(":", "_")
    names = ["a.txt", "b/index.txt", "c_p=1.txt", "c_p=2.txt", "x/_/_/echo/d.txt"]
    assert sorted(tree("out")) == [f"{host}/echo/{name}" for name in names]
