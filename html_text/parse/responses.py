"""HTTP responses of Scrapy, requests, httpx and web-poet, known by their attributes."""

from __future__ import annotations

from typing import Any, Protocol

from .formats import as_markup, check_format
from .limits import check_size
from .tree import decode


class Response(Protocol):
    """A response has an address, and its bytes in ``body`` or ``content``, or else ``text``."""

    @property
    def url(self) -> object: ...


def markup_of(response: Any, max_size: int) -> str | None:
    """Return the markup in a response, or None if this is no response."""
    if not (hasattr(type(response), "url") or hasattr(response, "url")):
        return None
    inner = getattr(response, "response", None)  # web-poet wraps responses in others, and in pages.
    if inner is not None and not hasattr(response, "body"):
        response = inner
    content_type = _content_type(response)
    if isinstance(body := getattr(response, "body", None), bytes):
        check_size(len(body), max_size)
        check_format(body)
        # Scrapy and web-poet decode as we do, and the text is what their selectors see.
        if isinstance(text := getattr(response, "text", None), str):
            return as_markup(text, content_type)
    elif not isinstance(body := getattr(response, "content", None), bytes):
        text = getattr(response, "text", None)
        return text if isinstance(text, str) and address_of(response) else None
    if encoding := _chosen_encoding(response, content_type):
        content_type = f"{content_type.partition(';')[0] or 'text/html'}; charset={encoding}"
    return decode(body, content_type, max_size)


def address_of(response: object) -> str | None:
    try:
        url = getattr(response, "url", None)
    except RuntimeError:  # From an httpx response that was made without a request.
        return None
    return str(url) if url else None


def _content_type(response: Any) -> str:
    headers = getattr(response, "headers", None) or {}
    value = headers.get("Content-Type") or headers.get("content-type") or ""
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _chosen_encoding(response: Any, content_type: str) -> str | None:
    """Return the response's encoding, unless it is a default that never looked at the page."""
    encoding = getattr(response, "encoding", None)
    if "charset" in content_type.lower():
        return encoding
    is_requests_default = encoding == "ISO-8859-1" and "text" in content_type
    is_httpx_default = encoding == "utf-8" == getattr(response, "default_encoding", None)
    return None if is_requests_default or is_httpx_default else encoding
