"""Addresses: the page's base, joining, and the schemes that are never written."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lxml.etree import _Element

_SCHEME = r"[a-zA-Z][a-zA-Z0-9+.-]*:"
_has_scheme = re.compile(_SCHEME).match
_PARTS = re.compile(rf"({_SCHEME})?(//[^/?#]*)?([^?#]*)(\?[^#]*)?(#.*)?", re.S)
_UNSAFE = re.compile(r"(?:javascript|vbscript|data):", re.I)
# Browsers drop tabs and newlines anywhere in an address. No other control is valid in one.
_IGNORED = re.compile("[\0-\x1f\x7f-\x9f]")
#: With these schemes, a browser takes a backslash before the query for a slash.
_WEB_SCHEMES = ("http:", "https:", "ftp:", "file:")


class BaseApplied(str):
    """A page's address after its ``<base>`` was applied, which is all that some selectors know."""

    __slots__ = ()


class _Parts(NamedTuple):
    """The parts of an address, each with its punctuation, or empty."""

    scheme: str
    host: str
    path: str
    query: str
    fragment: str


def base_url(root: _Element, url: str | None) -> str | None:
    """Return what the addresses in `root`'s document are relative to."""
    if isinstance(url, BaseApplied):
        return str(url)
    for base in root.getroottree().iter("base"):
        if href := base.get("href"):
            return resolve(url, href) or url
    return url


def resolve(base: str | None, href: str) -> str | None:
    """Return `href` joined to `base` as a browser would, or None if it could run code."""
    if not href.isprintable():
        href = _IGNORED.sub("", href)
    href = href.strip()
    if "\\" in href and (href if _has_scheme(href) else base or "").lower().startswith(
        _WEB_SCHEMES
    ):
        parts = _split(href)
        before_query = parts.scheme + parts.host + parts.path
        href = before_query.replace("\\", "/") + parts.query + parts.fragment
    if href.startswith(("https://", "http://") if base else ("/", "https://", "http://", "#")):
        return href
    if base and not _has_scheme(href):
        href = _join(_split_base(base), href)
    return None if _UNSAFE.match(href) else href


def _split(address: str) -> _Parts:
    found = _PARTS.match(address)
    assert found  # Every part is optional.
    return _Parts(*found.groups(""))


_split_base = lru_cache(maxsize=16)(_split)


def _join(base: _Parts, href: str) -> str:
    """Join as RFC 3986 says. `urljoin` drops empty segments, as in ``/copy/https://a.org``."""
    if href[:1] in ("#", ""):
        return base.scheme + base.host + base.path + base.query + href
    if base.scheme and not base.host and base.path[:1] != "/":  # Such as about:blank.
        return href
    if href[0] == "/" and href[1:2] != "/" and "/." not in href:
        return base.scheme + base.host + href
    _, host, path, query, fragment = _split(href)
    if host:
        return base.scheme + href
    if not path:
        path = base.path
    elif path[0] != "/":
        path = (base.path[: base.path.rfind("/") + 1] or ("/" if base.host else "")) + path
    return base.scheme + base.host + _without_dots(path) + query + fragment


def _without_dots(path: str) -> str:
    if "/." not in path and path[:1] != ".":
        return path
    root = "/" if path[0] == "/" else ""
    segments = path.removeprefix(root).split("/")
    kept: list[str] = []
    for segment in segments:
        if segment == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif segment != "." and not (segment == ".." and root):
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")
    return root + "/".join(kept)
