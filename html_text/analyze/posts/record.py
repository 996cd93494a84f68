"""The record of a post, as users get it."""

from dataclasses import dataclass

from ...records import Record


@dataclass(frozen=True)
class Post(Record):
    """A post in a thread, or a reader's comment under an article."""

    __module__ = "html_text"

    #: The name as the page shows it.
    author: str | None
    #: ISO 8601, or None if the page gives no more than "2 days ago".
    published: str | None
    #: The message with its quotes, and without signature, profile or buttons.
    text: str
    markdown: str
    #: The ``id`` or ``<a name>`` that a link to the post could jump to, if any.
    anchor: str | None
    #: The index of the post that it is nested under, if any.
    reply_to: int | None
