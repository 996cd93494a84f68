"""A line's runs, divided where links start and end."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..model.blocks import runs_in
from ..model.containers import Item
from ..model.inline import Embed, NoteMark
from ..parse.characters import one_line
from ..parse.urls import resolve

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..hints.media import Media
    from ..model.blocks import PageBlock, Prose
    from ..model.containers import Note
    from ..model.inline import Hyperlink, Run


@dataclass(slots=True)
class Stretch:
    """Runs that lead to one address, or to none."""

    runs: list[Run]
    #: Resolved and safe.
    url: str | None
    #: None for a player, which stands for a link to what it plays.
    link: Hyperlink | None

    @property
    def is_player(self) -> bool:
        return self.url is not None and self.link is None

    def has_image(self, base: str | None) -> bool:
        embedded = (run.content.media for run in self.runs if isinstance(run.content, Embed))
        return any(image_url(media, base) for media in embedded if media)

    def text(self) -> str:
        """Return the plain text, with images as their descriptions and the gaps at its ends."""
        parts: list[str] = []
        held = ""  # The widest gap since the last text.
        for run in self.runs:
            if run.gap and held != "\n":
                held = run.gap
            text, after = run.text, ""
            if isinstance(content := run.content, Embed):
                media = content.media
                if media and (media.is_image or self.is_player) and (text := one_line(media.label)):
                    held, after = held or " ", " "
            elif isinstance(content, NoteMark):
                text = mark_text(text)
            if text and text != " ":
                parts += (held, text)
                held = after
            else:
                held = held or text
        return "".join(parts) + held


def stretches(runs: list[Run], base: str | None) -> Iterator[Stretch]:
    """Divide runs as Markdown does: neighbours with one address are one link."""
    current: Stretch | None = None
    link = url = None
    for run in runs:
        if run.link is not link:
            link = run.link
            url = None if link is None or link.href is None else resolve(base, link.href)
        if url is None and isinstance(run.content, Embed) and run.content.element.tag != "img":
            media = run.content.media
            if media and not media.is_image and (played := resolve(base, media.url)) is not None:
                if current:
                    yield current
                yield Stretch([run], played, None)
                current = None
                continue
        if current and current.url == url and (url is None or _is_alike(current.link, link)):
            current.runs.append(run)
        else:
            if current:
                yield current
            current = Stretch([run], url, None if url is None else link)
    if current:
        yield current


def _is_alike(one: Hyperlink | None, other: Hyperlink | None) -> bool:
    return one is other or bool(one and other and (one.title or "") == (other.title or ""))


def image_url(media: Media, base: str | None) -> str | None:
    return resolve(base, media.url) if media.is_image and media.url else None


def labelled_item(block: Prose) -> Item | None:
    """Return the list item whose label is a block's first run, if there is one."""
    item = block.path[-1] if block.path else None
    return item if isinstance(item, Item) and item.label == block.runs[0].content else None


def mark_text(text: str) -> str:
    """Return a footnote's mark such that it passes neither for a digit nor for a link's number."""
    return f"[^{text.strip('[^]')}]" if text.isascii() else text


def note_marks(blocks: Iterable[PageBlock]) -> dict[Note, str]:
    """Return the plain text of each footnote's first mark."""
    marks: dict[Note, str] = {}
    for run in runs_in(blocks):
        if isinstance(run.content, NoteMark):
            marks.setdefault(run.content.note, run.text)
    return marks
