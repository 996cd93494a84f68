"""What a page's ``<head>`` says about it, and which of its headings is its title."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lxml.etree import _Element

    from .outline import Passage

#: Chinese and Japanese put no spaces between words, so each character stands for one.
words = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+").findall

_MAX_LENGTH = 300
_MAX_METAS = 100
_MIN_HEADLINE_FIT = 0.3


class Head(NamedTuple):
    title: str = ""
    address: str = ""
    #: Its Open Graph type, such as "article" or "product".
    type: str = ""


def read_head(roots: Sequence[_Element]) -> Head:
    """Read the head of a whole page. A part of a page has none."""
    head = next(roots[0].iterchildren("head"), None) if roots else None
    if head is None:
        return Head()
    stated = {}
    for meta in islice(head.iter("meta"), _MAX_METAS):
        if (name := meta.get(b"property")) in ("og:title", "og:type", "og:url"):
            stated[name] = meta.get(b"content", "")
    if "og:url" not in stated:
        links = (link for link in head.iter("link") if link.get(b"rel") == "canonical")
        stated["og:url"] = next((link.get(b"href", "") for link in links), "")
    title = stated.get("og:title") or next((e.text for e in head.iter("title")), None) or ""
    parts = (title, stated["og:url"], stated.get("og:type", ""))
    return Head(*(part[:_MAX_LENGTH].lower() for part in parts))


def find_headline(passages: list[Passage], title: str) -> tuple[int | None, float]:
    """Return the number of the heading that best fits as the page's title, and its fit."""
    title_words = set(words(title))
    best, best_fit = None, _MIN_HEADLINE_FIT
    for number, passage in enumerate(passages):
        if not 0 < passage.level < 5:
            continue
        # A site's own name is often an <h1> too, but one that links to the front page.
        fit = 0.45 * (passage.level == 1) - 0.1 * (number / len(passages) + bool(passage.linked))
        if fit + 1 > best_fit:
            own = set(words(passage.text[:_MAX_LENGTH].lower()))
            fit += 2 * len(own & title_words) / (len(own) + len(title_words) + 1)
            if fit > best_fit:
                best, best_fit = number, fit
    return best, best_fit
