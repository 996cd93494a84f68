"""Text, Markdown, main content, metadata and chunks from HTML."""

from importlib import import_module
from typing import TYPE_CHECKING

from .html_text import (
    DOUBLE_NEWLINE_TAGS,
    NEWLINE_TAGS,
    cleaned_selector,
    etree_to_text,
    extract_text,
    parse_html,
    selector_to_text,
)
from .parse.limits import LimitExceeded

__version__ = "1.1.0"

__all__ = [
    "DOUBLE_NEWLINE_TAGS",
    "NEWLINE_TAGS",
    "Block",
    "Chunk",
    "Document",
    "Dropped",
    "Image",
    "LimitExceeded",
    "Link",
    "Metadata",
    "Post",
    "Result",
    "Span",
    "Table",
    "aconvert_many",
    "cleaned_selector",
    "cleaner",
    "convert_many",
    "etree_to_text",
    "extract_chunks",
    "extract_formatted_text",
    "extract_markdown",
    "extract_metadata",
    "extract_text",
    "extract_visible_text",
    "parse_html",
    "selector_to_text",
]

# Imported on first use, so that a program pays only for what it calls.
_LATE_NAMES = {
    "Block": ".records",
    "Chunk": ".records",
    "Document": ".document",
    "Dropped": ".records",
    "Image": ".records",
    "Link": ".records",
    "Metadata": ".analyze.metadata",
    "Post": ".analyze.posts.record",
    "Result": ".batch.result",
    "Span": ".records",
    "Table": ".records",
    "aconvert_many": ".batch.many_async",
    "cleaner": ".html_text",
    "convert_many": ".batch.many",
    "extract_chunks": ".extract",
    "extract_formatted_text": ".extract",
    "extract_markdown": ".extract",
    "extract_metadata": ".extract",
    "extract_visible_text": ".extract",
}

if TYPE_CHECKING:
    from .analyze.metadata import Metadata
    from .analyze.posts.record import Post
    from .batch.many import convert_many
    from .batch.many_async import aconvert_many
    from .batch.result import Result
    from .document import Document
    from .extract import (
        extract_chunks,
        extract_formatted_text,
        extract_markdown,
        extract_metadata,
        extract_visible_text,
    )
    from .html_text import cleaner
    from .records import Block, Chunk, Dropped, Image, Link, Span, Table
else:

    def __getattr__(name: str) -> object:
        if name not in _LATE_NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(import_module(_LATE_NAMES[name], __name__), name)
        if name != "cleaner":  # Stored here only by a program that replaces it.
            globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
