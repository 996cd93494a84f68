"""Downloading a page that the user named. Nothing that a page names is ever fetched."""

from __future__ import annotations

import http.client
import string
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote, urljoin
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import HTTPError, LocationValueError, ProtocolError
from urllib3.util import parse_url

from .. import __version__
from ..parse.formats import media_type
from ..parse.logins import basic_authorization, without_login
from .codings import Body
from .errors import Refused, Unavailable
from .pages import PendingPage
from .sniff import is_html_type
from .streams import read_within_limit
from .unpack import Loaded, is_partial, load_body

#: For a server that has gone silent. The page's own time-out stops one that only dawdles.
SILENCE_TIMEOUT = 30.0
MAX_REDIRECTS = 10

_HEADERS = {
    "Accept": "text/html, application/xhtml+xml, */*;q=0.1",
    "Accept-Encoding": "gzip",
    "User-Agent": f"html-text/{__version__}",
}


@dataclass
class WebPage(PendingPage):
    url: str

    def load(self) -> Loaded:
        try:
            return _follow(self.url)
        except (HTTPError, UnicodeError) as error:
            raise Unavailable(f"cannot be fetched: {_root_cause(error)}") from None


def _follow(given: str) -> Loaded:
    """Follow redirects, choosing the proxy and the login anew for each address."""
    url = first = without_login(given)
    login = basic_authorization(given)
    for _ in range(MAX_REDIRECTS + 1):
        headers = {"Authorization": login} if login and _is_same_server(first, url) else {}
        with _connections_to(url) as connections, _get(connections, url, headers) as response:
            if not (location := response.get_redirect_location()):
                return _page(response)._replace(url=url)
        # Headers are read as Latin-1, which gives back the bytes that the server sent.
        url = without_login(urljoin(url, quote(location, string.punctuation, "latin-1")))
    raise Unavailable("cannot be fetched: too many redirects")


def _is_same_server(first: str, later: str) -> bool:
    """A login may follow its host from http to https, and go nowhere else."""
    old, new = parse_url(first), parse_url(later)
    return (old.host, old.port) == (new.host, new.port) and new.scheme in (old.scheme, "https")


def _connections_to(url: str) -> urllib3.PoolManager:
    """Follow ``http_proxy``, ``https_proxy``, ``all_proxy`` and ``no_proxy``, as curl does."""
    address, proxies = parse_url(url), getproxies()
    if address.scheme not in ("http", "https"):
        raise LocationValueError(f"{url} is no http or https address")
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager()
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = basic_authorization(proxy)
    headers = {"Proxy-Authorization": login} if login else {}
    return urllib3.ProxyManager(without_login(proxy), proxy_headers=headers)


class _FinalAnswer(http.client.HTTPResponse):
    """The standard library reads past a 100, but takes a 103 for the answer."""

    def begin(self) -> None:
        super().begin()
        while self.status < http.client.OK:
            self.headers = None  # type: ignore[assignment]  # Or `begin` would do nothing.
            super().begin()


@cache
def _with_final_answers(connection: type) -> Any:
    return type(connection.__name__, (connection,), {"response_class": _FinalAnswer})


def _get(
    connections: urllib3.PoolManager, url: str, headers: dict[str, str]
) -> urllib3.BaseHTTPResponse:
    pool = connections.connection_from_url(url)
    pool.ConnectionCls = _with_final_answers(pool.ConnectionCls)
    return connections.request(
        "GET",
        url,
        headers=_HEADERS | headers,
        timeout=SILENCE_TIMEOUT,
        retries=False,
        redirect=False,
        preload_content=False,
        decode_content=False,
    )


def _page(response: urllib3.BaseHTTPResponse) -> Loaded:
    if response.status // 100 != 2:
        raise Unavailable(f"the server answered {response.status} {response.reason}")
    content_type = response.headers.get("Content-Type")
    if content_type and not is_html_type(content_type):
        raise Refused(f"not HTML, but {media_type(content_type)}")
    is_cut = is_partial(response.status, response.headers.get("Content-Range"))

    def read(size: int) -> bytes:
        nonlocal is_cut
        try:
            return response.read1(size)
        except ProtocolError:
            is_cut = True
            return b""

    data = read_within_limit(read)
    return load_body(Body(data, is_cut), content_type, response.headers.get("Content-Encoding"))


def _root_cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return getattr(error, "strerror", None) or str(error)
