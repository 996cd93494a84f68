"""What comes of one page."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..analyze.metadata import Metadata
    from ..records import Chunk, Dropped


@dataclass(frozen=True, slots=True)
class Result:
    """One page's content or, if it failed, the cause."""

    __module__ = "html_text"

    #: The path of a file. Other inputs are named by their position, from ``"<input 0>"``.
    source: str
    #: The address that the page came from, if that is known.
    url: str | None = None
    #: The text or Markdown, or ``None`` if the page failed.
    content: str | None = None
    #: What the page states about itself, with ``metadata=True``.
    metadata: Metadata | None = None
    #: The Markdown in chunks, with `chunk_size`.
    chunks: list[Chunk] | None = None
    #: Why the page failed, or ``None`` if it did not.
    error: str | None = None
    #: What was left out and why, with ``explain=True``.
    dropped: list[Dropped] | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the record that the command's ``--jsonl`` writes, made of plain JSON types."""
        record: dict[str, Any] = {
            "source": self.source,
            "url": self.url,
            "content": self.content,
            "metadata": self.metadata and self.metadata.to_dict(),
        }
        if self.chunks is not None:
            record["chunks"] = [
                {"text": chunk.text, "headings": list(chunk.headings)} for chunk in self.chunks
            ]
        if self.dropped is not None:
            record["dropped"] = [piece.to_dict() for piece in self.dropped]
        return record | {"error": self.error}
