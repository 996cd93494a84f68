"""A block's runs as formatted text, with the addresses of their links."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from ..parse.urls import resolve
from ..read.spacing import UNSPACED
from .stretches import stretches

if TYPE_CHECKING:
    from ..model.inline import Run

LinkStyle: TypeAlias = Literal["reference", "inline", "text"]

_LINK_STYLES = get_args(LinkStyle)
_REST_OF_WORD = re.compile(rf"['’]?[^\W{UNSPACED}]+")
_WHITESPACE = re.compile(r"\s")


class LineWriter:
    def __init__(self, base: str | None, links: LinkStyle) -> None:
        if links not in _LINK_STYLES:
            choices = ", ".join(map(repr, _LINK_STYLES))
            raise ValueError(f"links must be one of {choices}, not {links!r}")
        self._base = base
        self._links = links
        self._numbers: dict[str, int] = {}

    def write(self, runs: list[Run]) -> str:
        """Return the text of some runs, with a newline for each line break."""
        if len(runs) == 1 and type((run := runs[0]).content) is str:  # As most blocks are.
            if run.link is None or run.link.href is None:
                return run.text
            return run.text + self._ending(resolve(self._base, run.link.href), run.text)
        parts: list[str] = []
        ending = held = ""  # Of the text so far, which both wait for the next text.
        for stretch in stretches(runs, self._base):
            spaced = stretch.text()
            text = spaced.strip()
            before, _, after = spaced.partition(text) if text else (spaced, "", spaced)
            gap = held if "\n" in held or not before else before
            own_ending = ""
            if stretch.url is not None and (text or stretch.has_image(self._base)):
                own_ending = self._ending(stretch.url, text)
            if not text and own_ending:  # A linked image with no description.
                text, own_ending, gap, after = own_ending.lstrip(), "", gap or " ", " "
            if not text:
                held = gap
                continue
            if ending and not gap:
                if stretch.url is not None:
                    gap = " "
                elif rest := _REST_OF_WORD.match(text):  # An address does not part a word.
                    parts.append(rest[0])
                    text = text[rest.end() :]
            parts += (ending, gap if parts else "", text)
            ending, held = own_ending, after
        parts.append(ending)
        return "".join(parts)

    def references(self) -> str:
        return "\n".join([f"[{number}] {url}" for url, number in self._numbers.items()])

    def _ending(self, url: str | None, label: str) -> str:
        """Return what follows a label. A place in a page of no known address is of no use."""
        if not url or url[0] == "#" or self._links == "text" or _is_spelled_out(url, label):
            return ""
        if " " in url or not url.isascii():
            url = _WHITESPACE.sub(_percent_encoded, url)
        if self._links == "inline":
            return f" <{url}>"
        return f" [{self._numbers.setdefault(url, len(self._numbers) + 1)}]"


def _is_spelled_out(url: str, label: str) -> bool:
    return label in url and url in (label, f"{label}/", f"mailto:{label}", f"tel:{label}")


def _percent_encoded(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode())
