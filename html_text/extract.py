"""The one-liners over `Document`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from .document import Document

if TYPE_CHECKING:
    from collections.abc import Callable

    from .analyze.metadata import Metadata
    from .parse.selectors import Favor
    from .parse.sources import Source
    from .records import Chunk
    from .render.formatted_lines import LinkStyle
    from .render.style import Style


def extract_visible_text(
    source: Source,
    *,
    main_content: bool = False,
    favor: Favor = None,
    select: str | None = None,
    drop: str | None = None,
) -> str:
    """Return the text that a reader sees. `Document` describes the options.

    >>> extract_visible_text("<p>Now $<b>19</b>.99</p><p hidden>Was $25</p>")
    'Now $19.99'
    """
    return Document(source, main_content=main_content, favor=favor, select=select, drop=drop).text()


def extract_formatted_text(
    source: Source,
    *,
    url: str | None = None,
    width: int | None = None,
    links: LinkStyle = "reference",
    main_content: bool = False,
    favor: Favor = None,
    select: str | None = None,
    drop: str | None = None,
) -> str:
    """Return text for a fixed-width font. `Document` and its `formatted_text` describe the options.

    >>> extract_formatted_text('<ul><li><a href="https://example.org/">Tides</a></ul>')
    '- Tides [1]\\n\\n[1] https://example.org/'
    """
    page = Document(
        source, url=url, main_content=main_content, favor=favor, select=select, drop=drop
    )
    return page.formatted_text(width, links)


def extract_markdown(
    source: Source,
    *,
    url: str | None = None,
    main_content: bool = False,
    favor: Favor = None,
    select: str | None = None,
    drop: str | None = None,
    front_matter: bool = False,
    **style: Unpack[Style],
) -> str:
    """Return GitHub Flavored Markdown. `Document` and `Document.markdown` describe the options.

    >>> extract_markdown('<a href="/tides">Tides</a>', url="https://example.org/")
    '[Tides](https://example.org/tides)'
    """
    page = Document(
        source, url=url, main_content=main_content, favor=favor, select=select, drop=drop
    )
    return page.markdown(front_matter=front_matter, **style)


def extract_chunks(
    source: Source,
    max_size: int = 2000,
    length: Callable[[str], int] = len,
    overlap: int = 0,
    *,
    url: str | None = None,
    main_content: bool = False,
    favor: Favor = None,
    select: str | None = None,
    drop: str | None = None,
    **style: Unpack[Style],
) -> list[Chunk]:
    """Return Markdown in chunks. `Document` and `Document.chunks` describe the options.

    >>> extract_chunks("<h1 id=pier>Pier</h1><p>Open daily.</p>")
    [Chunk(text='# Pier\\n\\nOpen daily.', headings=('Pier',), anchor='pier')]
    """
    page = Document(
        source, url=url, main_content=main_content, favor=favor, select=select, drop=drop
    )
    return page.chunks(max_size, length, overlap, **style)


def extract_metadata(source: Source, *, url: str | None = None) -> Metadata:
    """Return what a page states about itself.

    >>> extract_metadata('<html lang="en"><title>Pier</title>').language
    'en'
    """
    return Document(source, url=url).metadata
