"""How links end: their addresses resolved, rewritten, and written inline or as references."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..parse.characters import one_line
from ..parse.urls import resolve
from .escape import escape_url, quote_title

if TYPE_CHECKING:
    from ..model.inline import Hyperlink
    from .style import Style

_REFERENCE = re.compile(r"\]\[(\d{1,9})\]")


class Addresses:
    def __init__(self, style: Style, base: str | None) -> None:
        self._base = base
        self._links = style["links"]
        self._rewrite = style["rewrite_url"]
        self._is_usual = self._links == "inline" and self._rewrite is None
        self._numbers: dict[str, int] = {}
        self._destinations: list[str] = []

    def url(self, href: str) -> str | None:
        """Return the address to write, or None if there is none that is safe."""
        url = resolve(self._base, href)
        if url is not None and self._rewrite is not None:
            url = self._rewrite(url)
            return None if url is None else resolve(None, url)
        return url

    def ending(self, link: Hyperlink) -> str | None:
        """Return what follows the label of an ``<a>``, or None to write the label alone."""
        href, title = link.href, link.title
        if href is None:
            return None
        if self._is_usual and not title:
            url = resolve(self._base, href)
            return None if url is None else f"({escape_url(url)})"
        return self.ending_for(href, title)

    def ending_for(self, href: str, title: str | None = None) -> str | None:
        if self._links == "text" or (url := self.url(href)) is None:
            return None
        ending = self.inline_ending(url, title)
        if self._links == "inline" or not url:
            return ending
        if ending not in self._numbers:
            self._destinations.append(ending[1:-1])
            self._numbers[ending] = len(self._destinations)
        return f"[{self._numbers[ending]}]"

    @staticmethod
    def inline_ending(url: str, title: str | None) -> str:
        if title and (title := one_line(title)):
            return f"({escape_url(url) or '<>'} {quote_title(title)})"
        return f"({escape_url(url)})"

    def with_definitions(self, markdown: str) -> str:
        """Add the definitions of the references in some Markdown."""
        if not self._destinations:
            return markdown
        numbers = sorted(set(map(int, _REFERENCE.findall(markdown))))
        known = range(1, len(self._destinations) + 1)
        lines = [f"[{n}]: {self._destinations[n - 1]}" for n in numbers if n in known]
        return "\n".join((markdown, "", *lines)) if lines else markdown
