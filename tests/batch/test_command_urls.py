"""URLs as arguments, from a server on this machine."""

import socket
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote

import pytest
from batch_support import json_lines, records, summary, tree, write

from html_text import Document
from html_text.batch import fetch


def serve(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "requests"
    script = Path(__file__).with_name("batch_server.py")
    with subprocess.Popen([sys.executable, script, log], stdout=subprocess.PIPE) as process:
        yield f"http://127.0.0.1:{int(process.stdout.readline())}", log
        process.kill()


@pytest.fixture(scope="module")
def _server(tmp_path_factory):
    yield from serve(tmp_path_factory)


@pytest.fixture(scope="module")
def _other_server(tmp_path_factory):
    yield from serve(tmp_path_factory)


@pytest.fixture
def other_site(_other_server):
    return _other_server[0]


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


@pytest.mark.parametrize(
    "path", ["/koi8.pdf", "/gzip", "/deflate", "/untyped", "/hints", "/to-utf8", "/echo/Привет"]
)
def test_headers_decide_type_charset_and_packing(command, site, path):
    assert command(site + path) == (0, "Привет\n", "")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "404 Not Found"),
        ("/plain.html", "not HTML, but text/plain"),
        ("/bomb", "size limit"),
        ("/endless", "size limit"),
        ("/cut-at-once", "cut short"),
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


@pytest.mark.parametrize("path", ["/cut", "/cut-chunk", "/cut-gzip", "/partial"])
def test_download_that_breaks_off_is_converted_marked_and_tried_again(command, site, path):
    for _ in range(2):
        status, _, err = command(site + path, "--jsonl", "--summary", "-o", "out", "--resume")
        assert (status, err) == (
            0,
            f"html-text: {site}{path}: cut short; converted what there is\n{summary(1, truncated=1)}",
        )
    ((record,),) = map(records, tree("out").values())
    assert (record["content"], record["truncated"]) == ("Привет", True)


def test_resume_fetches_no_page_twice(command, site, requests_seen):
    for _ in range(2):
        command(f"{site}/echo/a", "-o", "out", "--resume")
    assert requests_seen() == ["/echo/a"]


def with_login(site, login="wren:s3cr%40t"):
    return site.replace("://", f"://{login}@")


@pytest.mark.parametrize("login", ["wren:s3cr%40t", "wren:s3cr@t", "wren:s3cr/t?#"])
def test_login_is_sent_to_its_server_alone(command, site, other_site, login):
    header = "Basic " + b64encode(unquote(login).encode()).decode()
    start = with_login(site, login)
    assert command(f"{start}/login").out == f"{header}, none\n"
    assert command(f"{start}/to?{site}/login").out == f"{header}, none\n"
    assert command(f"{start}/to?{other_site}/login").out == "none, none\n"


def test_at_sign_after_the_host_is_no_login(command, site):
    (record,) = records(command(f"{site}/echo/a:b@c", "--jsonl").out)
    assert (record["url"], record["content"]) == (f"{site}/echo/a:b@c", "a:b@c")


@pytest.mark.parametrize("flags", [["--jsonl"], ["-o", "out/"], ["-o", "out/", "--jsonl"]])
def test_password_is_written_nowhere(command, site, flags):
    secret = with_login(site)
    link = "<a href=next>next</a>"
    write("saved/a.html", link)
    write("b.jsonl", json_lines({"html": link, "url": secret}, {"html": 1, "url": secret}))
    urls = [f"{secret}/login", f"{secret}/missing", f"{secret}x/", secret.replace("http", "ftp")]
    arguments = [*urls, "saved", write("c.html", link), "b.jsonl", "--url", secret]
    _, out, err = command(*arguments, "-f", "markdown", "--front-matter", *flags)
    files = [
        f"{path} {path.read_text('utf-8')}" for path in Path("out").rglob("*") if path.is_file()
    ]
    written = "".join([out, err, *files])
    assert written.count(f"]({site}/next)") == 4
    assert "s3cr" not in written


def test_library_writes_no_password_either():
    document = Document("<a href=next>next</a>", url="https://wren:s3cret@example.org/")
    assert "s3cret" not in document.markdown(front_matter=True)
    assert document.links[0].url == "https://example.org/next"


def test_proxy_is_chosen_anew_after_a_redirect(
    command, site, other_site, requests_seen, monkeypatch
):
    monkeypatch.setenv("http_proxy", with_login(site))
    monkeypatch.setenv("no_proxy", other_site.removeprefix("http://"))
    assert command(f"{site}/to?{other_site}/login").out == "none, none\n"
    assert command(f"{other_site}/to?{site}/login").out == "none, Basic d3JlbjpzM2NyQHQ=\n"
    assert requests_seen() == [f"{site}/to?{other_site}/login", f"{site}/login"]


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_proxy_from_the_environment(command, site, requests_seen, monkeypatch, scheme):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", scheme + site.removeprefix("http://"))
    assert command(f"{site}/echo/a").out == "a\n"
    assert requests_seen() == [f"{site}/echo/a"]


def test_names_in_a_folder(command, site):
    paths = ["/echo/a.html", "/echo/b/", "/echo/c?p=1", "/echo/c?p=2", "/echo/x/../../echo/d"]
    assert command(*(site + path for path in paths), "-o", "out").status == 0
    host = site.removeprefix("http://").replace(":", "_")
    names = ["a.txt", "b/index.txt", "c_p=1.txt", "c_p=2.txt", "x/_/_/echo/d.txt"]
    assert sorted(tree("out")) == [f"{host}/echo/{name}" for name in names]
