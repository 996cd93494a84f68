"""Posts as records."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..analyze.bylines import DateReader
from ..analyze.posts.anchors import post_anchors
from ..analyze.posts.record import Post
from .markdown import MarkdownWriter
from .style import complete
from .text import render_text

if TYPE_CHECKING:
    from ..analyze.declared import Declared
    from ..analyze.posts import FoundPost
    from ..model.page import Page


def post_records(
    page: Page, posts: list[FoundPost], declared: Declared, base: str | None
) -> list[Post]:
    if not posts:
        return []
    dates = DateReader(declared.language, declared.url)
    dates.learn([post.date.text for post in posts if post.date])
    dates.learn([post.stamp for post in posts if post.stamp])
    return [
        Post(
            author=post.name.text if post.name else None,
            published=_published(post, dates),
            text=render_text(post.message),
            markdown=_markdown(post, base),
            anchor=anchor,
            reply_to=post.reply_to,
        )
        for post, anchor in zip(posts, post_anchors(page, posts), strict=True)
    ]


def _published(post: FoundPost, dates: DateReader) -> str | None:
    shown = dates.read(post.date.text) if post.date else None
    stamped = dates.read(post.stamp) if post.stamp else None
    if not (shown and stamped):
        return shown or stamped
    # A stamp may say less than the text does, or be another number altogether.
    return (
        shown
        if shown.startswith(stamped) or abs(int(shown[:4]) - int(stamped[:4])) > 1
        else stamped
    )


def _markdown(post: FoundPost, base: str | None) -> str:
    writer = MarkdownWriter(complete({}), base)
    writer.allow_footnotes(post.message)
    return writer.document(writer.parts(post.message))
