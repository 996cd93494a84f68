"""The options of a batch, and what a worker does with each page."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast, get_args

from ..document import Document
from ..html_text import extract_text
from ..parse.logins import without_login
from ..parse.selectors import Favor
from ..render.style import DEFAULTS, Style, complete
from .errors import describe, is_transient
from .pages import BytesPage
from .result import VIEWS, View

if TYPE_CHECKING:
    from .pages import PendingPage
    from .result import Result
    from .site import NewSite

Format: TypeAlias = Literal["text", "all-text", "formatted", "markdown", "html"]
FORMATS: tuple[Format, ...] = get_args(Format)


class Options(Style, total=False):
    """What to make of each page. `Document` describes those that have no comment."""

    #: ``"text"``, the default, is the visible text, and ``"all-text"`` is `extract_text`.
    format: Format
    #: The address of each page that does not bring its own.
    url: str | None
    main_content: bool
    favor: Favor
    select: str | None
    drop: str | None
    front_matter: bool
    #: The columns at which ``"formatted"`` text is wrapped.
    width: int | None
    #: Fill `Result.metadata`.
    metadata: bool
    #: Fill `Result.chunks`, with chunks of at most this size.
    chunk_size: int | None
    #: How much of the chunk before it, at most, a chunk repeats.
    overlap: int
    #: What measures a chunk: characters by default, or a tokenizer's count.
    length: Callable[[str], int]
    #: The lists to fill in `Result`, such as ``["tables", "links"]``.
    include: Collection[View]


_TYPICAL_PAGE = b"""<title>Tides</title><style>.x {display: none}</style>
<div class="menu"><a href="/">Home</a></div><h1>Tides</h1><p style="color: red">By the sea</p>
<p>High water is at noon, and low water is at six, as the table for the harbour shows.</p>
<ul><li>Ebb<li>Flood</ul><pre>tide()</pre><div>More to <a href="/read">read</a></div>"""
_WHICH = ("main_content", "favor", "select", "drop")


class Conversion:
    """A checked set of options. Calling it converts a page, and never raises."""

    def __init__(self, options: Options, site: NewSite | None = None) -> None:
        self.options, self._site = options, site
        self._format = options.get("format", "text")
        self._which = _only(options, _WHICH)
        self._style = cast("Style", _only(options, tuple(DEFAULTS)))
        _check(options)
        # A trial page brings out the library's own errors before any input is read.
        self._convert(BytesPage("", None, b"<p>A page.</p>"), None)

    def __reduce__(self) -> tuple[type[Conversion], tuple[Options, NewSite | None]]:
        return Conversion, (self.options, self._site)

    def __call__(self, page: PendingPage) -> Result:
        try:
            return self._convert(page, self._site)
        except Exception as error:
            return page.failure(describe(error), transient=is_transient(error))

    def warm_up(self) -> None:
        """Load the modules and the model that real pages need, calling no function of the user's.

        Workers that are forked later share them, and no page's time-out pays for them.
        """
        if self._format != "all-text":
            document = Document(_TYPICAL_PAGE, main_content=self.options.get("main_content", False))
            document.markdown() if self._format == "markdown" else document.text()

    def _convert(self, page: PendingPage, site: NewSite | None) -> Result:
        options = self.options
        markup, found_url, truncated = page.load()
        result = page.blank_result()
        url = found_url or result.url or options.get("url")
        url = url and without_login(url)
        result = replace(
            result, url=url, truncated=truncated, transient=truncated and not page.is_record
        )
        if self._format == "all-text":
            metadata = Document(markup, url=url).metadata if options.get("metadata") else None
            return replace(result, content=extract_text(markup), metadata=metadata)
        document = Document(markup, url=url, **self._which)
        if site and not page.is_record:
            content = self._for_site(document, site, page.source)
        else:
            content = self._content(document)
        chunks = None
        if (chunk_size := options.get("chunk_size")) is not None:
            length, overlap = options.get("length", len), options.get("overlap", 0)
            chunks = document.chunks(chunk_size, length, overlap, **self._style)
        return replace(
            result,
            content=content,
            metadata=document.metadata if options.get("metadata") else None,
            chunks=chunks,
            **{name: getattr(document, name) for name in options.get("include", ())},
        )

    def _content(self, document: Document) -> str:
        if self._format == "markdown":
            front_matter = self.options.get("front_matter", False)
            return document.markdown(front_matter=front_matter, **self._style)
        if self._format == "formatted":
            return document.formatted_text(**_only(self.options, ("width", "links")))
        return document.html() if self._format == "html" else document.text()

    def _for_site(self, document: Document, site: NewSite, source: str) -> str:
        from ..render.front_matter import with_aliases

        style = self._style | {"rewrite_url": partial(site.link, source)}
        return with_aliases(document.markdown(front_matter=True, **style), site.aliases(source))


def _check(options: Options) -> None:
    """Refuse an option that is unknown, or that would have no effect beside the others."""
    if unknown := sorted(options.keys() - Options.__optional_keys__):
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"unknown option {unknown[0]!r}; the options are {known}")
    format_ = options.get("format", "text")
    _check_choice("format", format_, FORMATS)
    if isinstance(include := options.get("include", ()), str) or not isinstance(
        include, Collection
    ):
        raise TypeError(f"include must be a list of names, not {include!r}")
    for view in include:
        _check_choice("each of include", view, VIEWS)
    for name in (*_WHICH, "chunk_size", "include"):
        if options.get(name) and format_ == "all-text":
            raise ValueError(f"{name} does not apply with format='all-text'")
    if options.get("front_matter") and format_ != "markdown":
        raise ValueError("front_matter applies only with format='markdown'")
    if options.get("width") is not None and format_ != "formatted":
        raise ValueError("width applies only with format='formatted'")
    has_chunks = options.get("chunk_size") is not None
    if options.get("overlap") and not has_chunks:
        raise ValueError("overlap applies only with chunk_size")
    for name, value in complete(cast("Style", _only(options, tuple(DEFAULTS)))).items():
        applies = has_chunks or format_ == "markdown" or (name, format_) == ("links", "formatted")
        if value != DEFAULTS.get(name) and not applies:
            raise ValueError(f"{name}={value!r} applies only with format='markdown' or chunk_size")


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def _only(options: Options, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in names}
