"""What comes of one page, and its record."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

if TYPE_CHECKING:
    from ..analyze.metadata import Metadata
    from ..analyze.posts.record import Post
    from ..records import Block, Chunk, Dropped, Image, Link, Table

#: The lists of a `Document` that a result can include.
View: TypeAlias = Literal["tables", "links", "images", "posts", "blocks", "dropped"]
VIEWS: tuple[View, ...] = get_args(View)
#: Each page gives these a shape of its own, so a record holds them as JSON text.
_FREE_FORM_METADATA = ("json_ld", "meta")


@dataclass(frozen=True, slots=True)
class Result:
    """One page's content or, if it failed, the cause."""

    __module__ = "html_text"

    #: The path of a file. Other inputs are named by their position, from ``"<input 0>"``.
    source: str
    #: The address that the page came from, if that is known.
    url: str | None = None
    #: The page in the format that was asked for, or ``None`` if it failed.
    content: str | None = None
    #: What the page states about itself, with ``metadata=True``.
    metadata: Metadata | None = None
    #: The Markdown in chunks, with `chunk_size`.
    chunks: list[Chunk] | None = None
    #: Why the page failed, or ``None`` if it did not.
    error: str | None = None
    #: The page was cut short, and the content is what there was of it.
    truncated: bool = False
    #: `Document.tables`, if `include` names it, and likewise for the next ones.
    tables: list[Table] | None = None
    links: list[Link] | None = None
    images: list[Image] | None = None
    posts: list[Post] | None = None
    blocks: list[Block] | None = None
    dropped: list[Dropped] | None = None
    #: Another try may go better, as after a time-out or a download that broke off.
    transient: bool = field(default=False, compare=False)
    #: The fields that the page had in the archive from which the command read it.
    carried: dict[str, Any] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the record that the command's ``--jsonl`` writes, made of plain JSON types."""
        record: dict[str, Any] = {
            "source": self.source,
            "url": self.url,
            "content": self.content,
            "metadata": self.metadata and _with_fixed_types(self.metadata),
        }
        for name in ("chunks", *VIEWS):
            if (items := getattr(self, name)) is not None:
                record[name] = [item.to_dict() for item in items]
        record |= {"error": self.error, "truncated": self.truncated}
        return record | {self._free_name(name): value for name, value in self.carried.items()}

    def _free_name(self, name: str) -> str:
        """Keep an input's field apart from ours, whichever of those this record has."""
        if name in _OWN_FIELDS:
            while (name := f"input_{name}") in self.carried:
                pass
        return name


_OWN_FIELDS = Result.__dataclass_fields__.keys() - {"transient", "carried"}


def _with_fixed_types(metadata: Metadata) -> dict[str, Any]:
    import json

    fields = metadata.to_dict()
    return fields | {
        name: json.dumps(fields[name], ensure_ascii=False) for name in _FREE_FORM_METADATA
    }
