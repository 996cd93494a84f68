"""The links and the images among blocks, as records."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..model.blocks import DataTable, Prose, runs_in
from ..model.inline import Embed
from ..parse.characters import one_line
from ..records import Image, Link
from .captions import captions
from .cells import table_runs
from .stretches import image_url, stretches

if TYPE_CHECKING:
    from ..model.blocks import PageBlock
    from ..model.page import Selection


def link_records(blocks: list[PageBlock], base: str | None) -> list[Link]:
    links = []
    for block in blocks:
        if isinstance(block, Prose | DataTable):
            runs = block.runs if isinstance(block, Prose) else table_runs(block)
            for stretch in stretches(runs, base):
                if stretch.url is not None:
                    text = one_line(stretch.text())
                    if text or stretch.has_image(base):
                        rel = stretch.link.rel if stretch.link else ()
                        links.append(Link(stretch.url, text, rel))
    return links


def image_records(selection: Selection, base: str | None) -> list[Image]:
    shown = {}
    for run in runs_in(selection.blocks):
        if isinstance(embed := run.content, Embed) and (media := embed.media):
            if url := image_url(media, base):
                shown[embed.element] = url, one_line(media.label)
    caption_of = captions(list(shown), selection.page.blocks)
    return [Image(url, alt, caption_of.get(element)) for element, (url, alt) in shown.items()]
