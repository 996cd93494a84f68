"""Downloading a page that the user named. Nothing that a page names is ever fetched."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urljoin

from .. import __version__
from .errors import Refused
from .pages import Loaded
from .unpack import body_markup, is_html_type, media_type, read_within_limit

if TYPE_CHECKING:
    import urllib3

#: For a server that has gone silent. The page's own time-out stops one that only dawdles.
SILENCE_TIMEOUT = 30.0
MAX_REDIRECTS = 10

_HEADERS = {
    "Accept": "text/html, application/xhtml+xml, */*;q=0.1",
    "Accept-Encoding": "gzip",
    "User-Agent": f"html-text/{__version__}",
}


class WebPage(NamedTuple):
    source: str
    url: str

    def load(self) -> Loaded:
        from urllib3.exceptions import HTTPError

        try:
            with _connections_to(self.url) as connections, _get(connections, self.url) as response:
                return Loaded(_markup(response), _last_address(self.url, response))
        except HTTPError as error:
            raise Refused(f"cannot be fetched: {_root_cause(error)}") from None


def _connections_to(url: str) -> urllib3.PoolManager:
    """Follow ``http_proxy``, ``https_proxy`` and ``no_proxy``, as other commands do."""
    from urllib.request import getproxies, proxy_bypass

    import urllib3

    address = urllib3.util.parse_url(url)
    proxy = getproxies().get(address.scheme or "")
    if not proxy or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager()
    login = urllib3.util.parse_url(proxy).auth
    headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
    return urllib3.ProxyManager(proxy, proxy_headers=headers)


def _get(connections: urllib3.PoolManager, url: str) -> urllib3.BaseHTTPResponse:
    from urllib3 import Retry

    return connections.request(
        "GET",
        url,
        headers=_HEADERS,
        timeout=SILENCE_TIMEOUT,
        retries=Retry(
            None, 0, 0, redirect=MAX_REDIRECTS, other=0, respect_retry_after_header=False
        ),
        preload_content=False,
        decode_content=False,
    )


def _markup(response: urllib3.BaseHTTPResponse) -> str:
    if response.status // 100 != 2:
        raise Refused(f"the server answered {response.status} {response.reason}")
    content_type = response.headers.get("Content-Type")
    if content_type and not is_html_type(content_type):
        raise Refused(f"not HTML, but {media_type(content_type)}")
    body = read_within_limit(response.read)
    return body_markup(body, content_type, response.headers.get("Content-Encoding"))


def _last_address(url: str, response: urllib3.BaseHTTPResponse) -> str:
    history = response.retries.history if response.retries else ()
    return reduce(urljoin, (step.redirect_location or "" for step in history), url)


def _root_cause(error: BaseException) -> str:
    from http.client import IncompleteRead

    while error.__cause__:
        error = error.__cause__
    if isinstance(error, IncompleteRead):
        return "the answer was cut short"
    return getattr(error, "strerror", None) or str(error)
