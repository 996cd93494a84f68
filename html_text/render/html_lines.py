"""A block's runs as HTML."""

from __future__ import annotations

from functools import reduce
from html import escape
from operator import and_
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..hints.styles import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT
from ..model.inline import Embed, Math, NoteMark
from ..parse.characters import one_line
from ..parse.urls import resolve
from .stretches import image_url, stretches

if TYPE_CHECKING:
    from collections.abc import Collection

    from ..model.containers import Note
    from ..model.inline import Hyperlink, Run
    from .stretches import Stretch

_TAGS = {
    BOLD: "strong",
    ITALIC: "em",
    STRUCK: "del",
    SUPERSCRIPT: "sup",
    SUBSCRIPT: "sub",
    CODE: "code",
}


def escaped(text: str) -> str:
    return escape(text, quote=False) if "&" in text or "<" in text or ">" in text else text


def attribute(name: str, value: str | None) -> str:
    return f' {name}="{escape(text)}"' if value and (text := one_line(value)) else ""


def note_id(note: Note) -> str:
    return f"footnote-{quote(note.label)}"


class HtmlLineWriter:
    def __init__(self, base: str | None, notes: Collection[Note]) -> None:
        self._base = base
        self._notes = notes

    def write(self, runs: list[Run], implied_style: int = 0) -> str:
        """Return the markup of some runs, in an element that gives them `implied_style`."""
        if len(runs) == 1 and type(text := (run := runs[0]).content) is str:
            if run.style == implied_style and text == run.text:  # As most blocks are.
                link = run.link
                url = None if link is None or link.href is None else resolve(self._base, link.href)
                return (
                    escaped(text) if url is None else f"{_link_tag(link, url)}{escaped(text)}</a>"
                )
        parts: list[str] = []
        styles: list[int] = []  # Those that are open, outermost first.
        held = ""
        for stretch in stretches(runs, self._base):
            tag = "" if stretch.url is None else _link_tag(stretch.link, stretch.url)
            around_link = None  # The styles that are open around the link, once that is.
            for run in stretch.runs:
                if run.gap and held != "<br>":
                    held = "<br>" if run.gap == "\n" else " "
                if not (markup := self._content(run, stretch)):
                    continue
                style = run.style & ~implied_style
                opens_link = tag and around_link is None
                if styles and held == "<br>":  # Lines in one <code> would be read as a block.
                    _close(styles, ~CODE if around_link is None else ~0, parts)
                if styles:
                    _close(styles, _common_style(stretch) if opens_link else style, parts)
                if parts:
                    parts.append(held)
                if opens_link:
                    parts.append(tag)
                    around_link = sum(styles)
                if style:
                    _open(styles, style, parts)
                parts.append(markup)
                held = ""
            if around_link is not None:
                _close(styles, around_link, parts)
                parts.append("</a>")
        _close(styles, 0, parts)
        return "".join(parts)

    def _content(self, run: Run, stretch: Stretch) -> str:
        content = run.content
        if isinstance(content, str):
            indent = len(run.text) - len(run.text.lstrip())
            return "&nbsp;" * indent + escaped(content)
        if isinstance(content, Embed):
            media = content.media
            if media is None or not (media.is_image or stretch.is_player):
                return ""
            # A browser shows the description of an image that has no address.
            alt = attribute("alt", media.label)
            if url := image_url(media, self._base):
                alt = alt or ' alt=""'
                return f'<img src="{escape(url)}"{alt}{attribute("title", media.title)}>'
            return alt and f"<img{alt}>"
        if isinstance(content, Math):
            tex = rf"\[{content.tex}\]" if content.display else rf"\({content.tex}\)"
            return f'<span class="math">{escaped(tex)}</span>'
        if isinstance(content, NoteMark):
            mark = escaped(content.label)
            if stretch.url is None and content.note in self._notes:
                mark = f'<a href="#{note_id(content.note)}">{mark}</a>'
            is_raised = run.text != content.label and not run.style & SUPERSCRIPT
            return f"<sup>{mark}</sup>" if is_raised else mark
        return ""


def _link_tag(link: Hyperlink | None, url: str) -> str:
    title = link.title if link else None
    return f'<a href="{escape(url)}"{attribute("title", title) if title else ""}>'


def _common_style(stretch: Stretch) -> int:
    return reduce(and_, [run.style for run in stretch.runs])


def _close(styles: list[int], wanted: int, parts: list[str]) -> None:
    """Close tags until all that are open are `wanted`."""
    while styles and sum(styles) & ~wanted:
        parts.append(f"</{_TAGS[styles.pop()]}>")


def _open(styles: list[int], wanted: int, parts: list[str]) -> None:
    for style, tag in _TAGS.items():
        if style & wanted and style not in styles:
            styles.append(style)
            parts.append(f"<{tag}>")
