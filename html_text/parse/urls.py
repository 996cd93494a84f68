"""Addresses: the page's base, joining, and the schemes that are never written."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urljoin

if TYPE_CHECKING:
    from lxml.etree import _Element

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_UNSAFE = re.compile(r"(?:javascript|vbscript|data):", re.I)
# Browsers drop tabs and newlines anywhere in an address. No other control is valid in one.
_IGNORED = re.compile("[\0-\x1f\x7f-\x9f]")


def base_url(root: _Element, url: str | None) -> str | None:
    """Return what the addresses in `root`'s document are relative to."""
    for base in root.getroottree().iter("base"):
        if href := base.get("href"):
            return resolve(url, href) or url
    return url


def resolve(base: str | None, href: str) -> str | None:
    """Return `href` joined to `base`, or None if it is broken or could run code."""
    if not href.isprintable():
        href = _IGNORED.sub("", href)
    href = href.strip()
    if href.startswith(("https://", "http://") if base else ("/", "https://", "http://", "#")):
        return href
    if base:
        try:
            if href[:1] == "/" and href[1:2] != "/" and "/." not in href:
                href = _origin(base) + href  # The usual case, ten times as fast as a join.
            elif not _SCHEME.match(href):
                href = urljoin(base, href)
        except ValueError:
            return None
    return None if _UNSAFE.match(href) else href


@lru_cache(maxsize=16)
def _origin(base: str) -> str:
    return urljoin(base, "/").removesuffix("/")
