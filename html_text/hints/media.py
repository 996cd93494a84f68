"""Images and players: the one real address behind lazy loading and its placeholders."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lxml.etree import _Element

_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload")
_LAZY_NAMES = frozenset(_LAZY_SOURCES)
_PLACEHOLDER_NAMES = tuple(
    "1x1 blank lazy lazyload loading pixel placeholder spacer transparent".split()
)
# An address may hold commas, but no whitespace.
_CANDIDATE = re.compile(r"[\s,]*+(\S+?)(?:,+(?=\s|$)|\s++(\d{0,9}(?:\.\d{1,9})?)[^,]*+|$)")
_PLAYER = re.compile(
    r"(?:https?:)?//(?:[\w-]+\.)*(?:youtube(?:-nocookie)?\.com|youtu\.be|vimeo\.com|loom\.com"
    r"|dailymotion\.com|wistia\.(?:com|net)|twitch\.tv|bilibili\.com|ted\.com|rumble\.com"
    r"|brightcove\.net|jwplayer\.com|videopress\.com|streamable\.com|soundcloud\.com)/"
)
_TINY = frozenset({"0", "1", "0px", "1px"})


@dataclass(slots=True)
class Media:
    is_image: bool
    url: str
    label: str
    title: str = ""


def describe(element: _Element) -> Media | None:
    """Return what an embedded element shows, or None for a tracking pixel or the like."""
    names = element.keys()
    title = element.get(b"title", "") if "title" in names else ""
    if element.tag != "img":
        url = _player_source(element)
        label = title or ("Audio" if element.tag == "audio" else "Video")
        return Media(False, url, label) if url else None
    url = element.get(b"src", "").strip()
    is_pixel = element.get(b"width") in _TINY and element.get(b"height", "0") in _TINY
    if is_pixel or _is_stand_in(url) or not _LAZY_NAMES.isdisjoint(names):
        real = filterfalse(_is_stand_in, _other_sources(element))
        url = next(real, "" if is_pixel else url)
    return Media(True, url, element.get(b"alt", ""), title) if url or not is_pixel else None


def image_in_noscript(noscript: _Element) -> _Element | None:
    """Return the image in a ``<noscript>``, unless a lazy twin beside it stands for it."""
    for sibling in (noscript.getprevious(), noscript.getnext()):
        if sibling is not None and "img" in (node.tag for node in islice(sibling.iter(), 8)):
            twin = sibling.tag in ("img", "picture") or sibling is noscript.getprevious()
            if twin and sibling.tag not in ("noscript", "p", "figure"):
                return None
    return _first_image(noscript)


def _first_image(parent: _Element) -> _Element | None:
    return next((node for node in islice(parent.iter(), 8) if node.tag == "img"), None)


def _is_stand_in(url: str) -> bool:
    if not url or url.startswith(("data:", "about:")):
        return True
    return url.partition("?")[0].rpartition(".")[0].lower().endswith(_PLACEHOLDER_NAMES)


def _other_sources(image: _Element) -> Iterator[str]:
    for name in _LAZY_SOURCES:
        yield image.get(name, "").strip()
    for name, value in image.items():  # Each lazy-loading script has a prefix of its own.
        if name.endswith("-src"):
            yield value.strip()
    yield _largest(image)
    for ancestor in islice(image.iterancestors("picture", "source"), 1):
        # libxml2 nests what follows a <source> inside it.
        for source in islice(ancestor.iter("source"), 8):
            yield _largest(source)
    for sibling in (image.getnext(), image.getprevious()):
        if sibling is not None and sibling.tag == "noscript":
            if (twin := _first_image(sibling)) is not None:
                yield twin.get("src", "").strip()


def _largest(element: _Element) -> str:
    for name, value in element.items():
        candidates = _CANDIDATE.findall(value.strip()) if name.endswith("srcset") else []
        if candidates and not _is_stand_in(candidates[0][0]):
            return str(max(candidates, key=lambda candidate: float(candidate[1] or 1))[0])
    return ""


def _player_source(element: _Element) -> str:
    if video_id := element.get("videoid"):
        return f"https://www.youtube.com/watch?v={video_id}"
    urls = [element.get(name, "").strip() for name in (*_LAZY_SOURCES, "src")]
    if element.tag in ("video", "audio"):
        urls += [source.get("src", "") for source in islice(element.iter("source"), 8)]
        return next((url for url in urls if url and not url.startswith("blob:")), "")
    return next(filter(_PLAYER.match, urls), "")
