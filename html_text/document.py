"""`Document`, which parses a page once for all its outputs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from .lazy import cached_property
from .model.page import Selection
from .parse import selectors
from .parse.logins import without_login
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
    from .analyze.posts.record import Post
    from .model.reasons import Reason
    from .parse.selectors import Favor
    from .parse.twins import Twins
    from .records import Block, Chunk, Dropped, Image, Link, Span, Table
    from .render.containers import Part
    from .render.formatted_lines import LinkStyle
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

        :param front_matter: Start with the page's metadata as YAML, for Hugo or Jekyll. The
            title is then in that, and no longer a heading.
        :param style: The :ref:`style options <style-options>`.
        """
        writer, parts = self._write(complete(style), for_site=front_matter, footnotes=True)
        markdown = writer.document(parts)
        if not front_matter:
            return markdown
        from .render.front_matter import with_front_matter

        return with_front_matter(markdown, self.metadata, self._url)

    def formatted_text(self, width: int | None = None, links: LinkStyle = "reference") -> str:
        """Return text for a fixed-width font, as in the plain part of an e-mail.

        :param width: The number of columns at which prose is wrapped.
        :param links: ``"reference"`` lists addresses at the end, ``"inline"`` puts each after its
            label, and ``"text"`` leaves them out.
        """
        from .render.formatted import render_formatted

        return render_formatted(self._selection().blocks, self._base(), width, links)

    def html(self) -> str:
        """Return small, clean HTML, with only structure, text, links and images."""
        from .render.html import render_html

        return render_html(self._selection(), self._base())

    def chunks(
        self,
        max_size: int = 2000,
        length: Callable[[str], int] = len,
        overlap: int = 0,
        **style: Unpack[Style],
    ) -> list[Chunk]:
        """Return the Markdown in chunks, each valid on its own.

        :param max_size: The largest size of a chunk's text.
        :param length: What measures a text: characters by default, or a tokenizer's count.
        :param overlap: How much of the chunk before it, at most, a chunk repeats within a section.
        :param style: The :ref:`style options <style-options>`.
        """
        from .render.chunks import Sizes, render_chunks

        sizes = Sizes(max_size, length, overlap)
        writer, parts = self._write(complete(style), for_site=False, footnotes=False)
        return render_chunks(parts, self._selection().page, writer, sizes)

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

    @cached_property
    def tables(self) -> list[Table]:
        """The tables of data. Those that only lay a page out are not among them."""
        from .read.tables_only import read_tables
        from .render.tables import table_records

        if self._chosen is None and not self._main_content:
            if page := read_tables(self._roots, self._unwanted):
                return table_records(page.blocks, page, self._twins)
        return table_records(self._selection().blocks, self._selection().page, self._twins)

    @cached_property
    def links(self) -> list[Link]:
        """The links that `markdown` writes, in their order and with their addresses resolved."""
        from .render.references import link_records

        return link_records(self._selection().blocks, self._base())

    @cached_property
    def images(self) -> list[Image]:
        """The images that `markdown` writes, in their order and with their addresses resolved."""
        from .render.references import image_records

        return image_records(self._selection(), self._base())

    def spans(self, selector: str) -> list[Span]:
        """Return the offsets in `text` of each match of a CSS selector that has text there."""
        from .render.offsets import span_records

        elements = selectors.matching(selector, self._trees)
        return span_records(self._selection(), self.text(), elements, self._twins)

    @cached_property
    def metadata(self) -> Metadata:
        """What the page states about itself, whatever part of it was chosen."""
        from .analyze.metadata import Metadata, read_metadata, states_nothing

        if not self._url and states_nothing(self._trees[0]):
            return Metadata()
        return read_metadata(self._declared, self._headline, self._excerpts)

    @cached_property
    def posts(self) -> list[Post]:
        """A thread's posts, or the comments under an article, whatever part was chosen."""
        from .analyze.posts import find_posts
        from .render.posts import post_records

        is_whole = not (self._main_content or self._unwanted) and self._roots is self._trees
        page = self._selection().page if is_whole else read_page(self._trees, {})
        return post_records(page, find_posts(page), self._declared, self._base())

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

    def _base(self) -> str | None:
        return base_url(self._trees[0], self._url)

    def _selection(self) -> Selection:
        if self._chosen is None and self._main_content:
            from .analyze.content import main_content, read_without_frame

            page = read_without_frame(self._roots, self._unwanted, self._headline)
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
        if for_site:
            from .render.front_matter import without_title

            selection = without_title(selection, self._headline.text)
        blocks = selection.blocks
        writer = MarkdownWriter(style, self._base(), for_site=for_site)
        if footnotes:
            writer.allow_footnotes(blocks)
        if handlers := style["handlers"]:
            from .render.handlers import handled_blocks

            blocks = handled_blocks(selection, handlers, writer, self._twins)
        return writer, writer.parts(blocks)


def _address(source: Source, url: str | None) -> str | None:
    if not (url is None or isinstance(url, str)):
        raise TypeError(f"url must be a str or None, not {type(url).__name__}")
    url = url or url_of(source)
    return url and without_login(url)
