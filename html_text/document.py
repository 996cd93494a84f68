"""`Document`, which parses a page once for all its outputs, and the one-liners over it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from .model.page import Selection
from .parse import selectors
from .parse.sources import Source, read_trees, url_of
from .parse.urls import base_url
from .read import read_page
from .render.style import Style, complete
from .render.text import render_text

if TYPE_CHECKING:
    from collections.abc import Callable

    from lxml.etree import _Element

    from .analyze.declared import Declared
    from .analyze.excerpts import Excerpts
    from .analyze.headline import Headline
    from .analyze.metadata import Metadata
    from .model.reasons import Reason
    from .parse.selectors import Favor
    from .parse.twins import Twins
    from .records import Block, Dropped, Span
    from .render.chunks import Chunk
    from .render.containers import Part
    from .render.markdown import MarkdownWriter


class Document:
    """A page, parsed once, from which text, Markdown, chunks and metadata can all be had.

    >>> page = Document("<title>Pier</title><h1>Pier</h1><p>Open <b>daily</b>.</p>")
    >>> page.text()
    'Pier\\n\\nOpen daily.'
    >>> page.markdown()
    '# Pier\\n\\nOpen **daily**.'

    :param url: The page's address, against which links are resolved. A response brings its own.
    :param main_content: Leave out menus, banners, adverts, related links and reader comments.
    :param favor: With `main_content`, keep less (``"precision"``) or more (``"recall"``).
    :param select: A CSS selector: read only the elements that match.
    :param drop: A CSS selector: leave out the elements that match.
    """

    __module__ = "html_text"

    def __init__(
        self,
        source: Source,
        *,
        url: str | None = None,
        main_content: bool = False,
        favor: Favor = None,
        select: str | None = None,
        drop: str | None = None,
    ) -> None:
        if favor not in ("precision", "recall", None):
            raise ValueError(f"favor must be 'precision', 'recall' or None, not {favor!r}")
        if favor and not main_content:
            raise ValueError("favor applies only with main_content=True")
        self._url = _address(source, url)
        self._trees = read_trees(source)
        self._main_content, self._favor = main_content, favor
        unwanted = [] if drop is None else selectors.matching(drop, self._trees)
        self._unwanted: dict[_Element, Reason] = dict.fromkeys(unwanted, "drop")
        self._roots = self._trees
        if select is not None:
            selected = selectors.matching(select, self._trees)
            self._roots = selectors.outermost(selected, but_not_in=unwanted)
        self._chosen: Selection | None = None

    def text(self) -> str:
        """Return the text that a reader sees, in the lines that a browser gives it."""
        return render_text(self._selection().blocks)

    def markdown(self, *, front_matter: bool = False, **style: Unpack[Style]) -> str:
        """Return GitHub Flavored Markdown.

        :param front_matter: Start with the page's metadata as YAML, for Hugo or Jekyll.
        :param style: The :ref:`style options <style-options>`.
        """
        writer, parts = self._write(complete(style), for_site=front_matter, footnotes=True)
        markdown = writer.document(parts)
        if not front_matter:
            return markdown
        from .render.front_matter import with_front_matter

        return with_front_matter(markdown, self.metadata, self._url)

    def chunks(
        self, max_size: int = 2000, length: Callable[[str], int] = len, **style: Unpack[Style]
    ) -> list[Chunk]:
        """Return the Markdown in chunks, each valid on its own.

        :param max_size: The largest size of a chunk's text.
        :param length: What measures a text: characters by default, or a tokenizer's count.
        :param style: The :ref:`style options <style-options>`.
        """
        from .render.chunks import check_max_size, render_chunks

        check_max_size(max_size, length)
        writer, parts = self._write(complete(style), for_site=False, footnotes=False)
        return render_chunks(parts, writer, max_size, length)

    @cached_property
    def blocks(self) -> list[Block]:
        """The paragraphs, headings and the like that `text` is made of."""
        from .render.offsets import block_records

        return block_records(self._selection(), self.text(), self._twins)

    @cached_property
    def dropped(self) -> list[Dropped]:
        """All text of the body that is not in `blocks`, each piece with the reason for that."""
        from .render.dropped import dropped_records

        return dropped_records(self._selection(), self._trees, self._twins)

    def spans(self, selector: str) -> list[Span]:
        """Return the offsets in `text` of each match of a CSS selector that has text there."""
        from .render.offsets import span_records

        elements = selectors.matching(selector, self._trees)
        return span_records(self._selection(), self.text(), elements, self._twins)

    @cached_property
    def metadata(self) -> Metadata:
        """What the page states about itself, whatever part of it was chosen."""
        from .analyze.metadata import read_metadata

        return read_metadata(self._declared, self._headline, self._excerpts)

    @cached_property
    def _declared(self) -> Declared:
        from .analyze.declared import Declared

        return Declared(self._trees[0], self._url)

    @cached_property
    def _headline(self) -> Headline:
        from .analyze.headline import find_headline

        return find_headline(self._declared, self._excerpts)

    @cached_property
    def _excerpts(self) -> Excerpts:
        from .analyze.excerpts import Excerpts

        return Excerpts(self._trees[0])

    @cached_property
    def _twins(self) -> Twins:
        from .parse.twins import Twins

        return Twins()

    def _selection(self) -> Selection:
        if self._chosen is None and self._main_content:
            from .analyze.content import main_content, read_without_frame

            page = read_without_frame(self._roots, self._unwanted)
            self._chosen = main_content(page, self._declared, self._headline, self._favor)
        elif self._chosen is None:
            page = read_page(self._roots, self._unwanted)
            self._chosen = Selection(page, page.blocks)
        return self._chosen

    def _write(
        self, style: Style, *, for_site: bool, footnotes: bool
    ) -> tuple[MarkdownWriter, list[Part]]:
        from .render.markdown import MarkdownWriter

        selection = self._selection()
        blocks = selection.blocks
        writer = MarkdownWriter(style, base_url(self._trees[0], self._url), for_site=for_site)
        if footnotes:
            writer.allow_footnotes(blocks)
        if handlers := style["handlers"]:
            from .render.handlers import handled_blocks

            blocks = handled_blocks(selection, handlers, writer, self._twins)
        return writer, writer.parts(blocks)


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
    *,
    max_size: int = 2000,
    length: Callable[[str], int] = len,
    url: str | None = None,
    main_content: bool = False,
    favor: Favor = None,
    select: str | None = None,
    drop: str | None = None,
    **style: Unpack[Style],
) -> list[Chunk]:
    """Return Markdown in chunks. `Document` and `Document.chunks` describe the options.

    >>> extract_chunks("<h1>Pier</h1><p>Open daily.</p>")
    [Chunk(text='# Pier\\n\\nOpen daily.', headings=('Pier',))]
    """
    page = Document(
        source, url=url, main_content=main_content, favor=favor, select=select, drop=drop
    )
    return page.chunks(max_size, length, **style)


def extract_metadata(source: Source, *, url: str | None = None) -> Metadata:
    """Return what a page states about itself.

    >>> extract_metadata('<html lang="en"><title>Pier</title>').language
    'en'
    """
    return Document(source, url=url).metadata


def _address(source: Source, url: str | None) -> str | None:
    if not (url is None or isinstance(url, str)):
        raise TypeError(f"url must be a str or None, not {type(url).__name__}")
    return url or url_of(source)
