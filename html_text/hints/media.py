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
_USUAL_NAMES = frozenset(
    """alt border class decoding fetchpriority height id loading sizes src srcset style title
    width""".split()
)
_PLACEHOLDER_NAMES = tuple(
    "1x1 blank lazy lazyload loading pixel placeholder spacer transparent".split()
)
#: Real pictures have such names too, so these count only where an attribute offers another.
_LIKELY_PLACEHOLDER = re.compile(
    r"placeholder|lazy|loader|loading|spinner|spacer|lqip|missing-?image|no-?image"
    r"|(?<![a-z])(?:1x1|blank|clear|default|dummy|empty|gr[ae]y|none|pixel|trans(?:parent)?)(?![a-z])"
)
#: Attributes that hold a picture to show later, by the words that scripts name them with.
_SOURCE_NAME = re.compile(r"src|lazy|load|original|url|file|im(?:g|age)|echo|defer|full|large")
#: Attributes that hold some other picture, or a page.
_OTHER_NAME = re.compile(
    r"^(?:on|aria-)|^(?:alt|class|id|longdesc|name|src|style|title|usemap)$|srcset"
    r"|caption|desc|title|link|href|error|fallback|placeholder|hover|blur|lqip|lowsrc|template"
)
_IMAGE_FILE = re.compile(r"[^\s{}<>\"']+\.(?:avif|gif|jpe?g|png|svg|webp)(?:[?#!@/]\S*)?", re.I)
_ADDRESS = re.compile(r"(?:https?:/|\.{0,2})/[^\s{}<>]+")
_LEAST_WIDTH = re.compile(r"(?:min-width\s*:|width\s*>=?)\s*(\d{1,6})[\d.]*(r?em)?")
_SPECIAL_MEDIA = re.compile(r"max-width|width\s*<|dark|print|portrait|reduce")
_MAX_SOURCES = 24
# An address may hold commas, but no whitespace.
_CANDIDATE = re.compile(r"[\s,]*+(\S+?)(?:,+(?=\s|$)|\s++(\d{0,9}(?:\.\d{1,9})?)(w?)[^,]*+|$)")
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
    if is_pixel or _is_stand_in(url):
        url = next(filterfalse(_is_stand_in, _other_sources(element)), "" if is_pixel else url)
    elif not _USUAL_NAMES.issuperset(names):
        url = next(filterfalse(_is_stand_in, _lazy_sources(element, url)), url)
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
    if not url or url.startswith(("data:", "about:", "#")):
        return True
    return url.partition("?")[0].rpartition(".")[0].lower().endswith(_PLACEHOLDER_NAMES)


def _lazy_sources(image: _Element, shown: str) -> Iterator[str]:
    """Yield the addresses that a script may put in the place of the one that is `shown`."""
    attributes = dict(image.items())
    for name in _LAZY_SOURCES:
        if name in attributes:
            yield attributes[name].strip()
    file_name = shown.partition("?")[0].rpartition("/")[2].lower()
    if _LIKELY_PLACEHOLDER.search(file_name) or "lazy" in attributes.get("class", ""):
        yield from _in_attributes(image, is_lazy_only=True)


def _other_sources(image: _Element) -> Iterator[str]:
    """Yield the addresses that an image with no real ``src`` may have, the best first."""
    for name in _LAZY_SOURCES:
        yield image.get(name, "").strip()
    # libxml2 does not know that <source> is empty, and nests what follows inside it.
    for parent in islice(image.iterancestors(), _MAX_SOURCES):
        if parent.tag == "picture":
            sources = [*islice(parent.iter("source"), _MAX_SOURCES), image]
            yield max(map(_offer, sources), key=_Offer.rank).url
        if parent.tag != "source":
            break
    yield from _in_attributes(image)
    around = next(islice(image.iterancestors(), 1), image)
    for element in (image, around) if around.tag == "picture" else (image,):
        for sibling in (element.getnext(), element.getprevious()):
            if sibling is not None and sibling.tag == "noscript":
                if (twin := _first_image(sibling)) is not None:
                    yield twin.get("src", "").strip()


def _in_attributes(image: _Element, is_lazy_only: bool = False) -> Iterator[str]:
    """Yield addresses in attributes of any name, since each lazy-loading script has its own."""
    others = [
        (name, value.strip()) for name, value in image.items() if not _OTHER_NAME.search(name)
    ]
    yield from (value for name, value in others if name.endswith("-src") and "{" not in value)
    if not is_lazy_only or any(name.endswith("-srcset") for name in image.attrib):
        yield _offer(image).url
    named = [value for name, value in others if _SOURCE_NAME.search(name)]
    yield from filter(_IMAGE_FILE.fullmatch, named)
    if not is_lazy_only:
        yield from (value for _, value in others if _IMAGE_FILE.fullmatch(value))
    yield from filter(_ADDRESS.fullmatch, named)


@dataclass(slots=True)
class _Offer:
    """The largest picture that a ``<source>`` or an ``<img>`` has in its ``srcset``."""

    url: str = ""
    width: float = 0
    media: str = ""

    def rank(self) -> tuple[bool, bool, float, float]:
        """Prefer what a wide, light screen shows. Of equals, a browser takes the first."""
        least = _LEAST_WIDTH.search(self.media)
        screen = int(least[1]) * (16 if least[2] else 1) if least else 0
        return bool(self.url), not _SPECIAL_MEDIA.search(self.media), self.width, screen


def _offer(element: _Element) -> _Offer:
    for name, value in element.items():
        candidates = _CANDIDATE.findall(value.strip()) if name.endswith("srcset") else []
        sizes = {url: (float(size or 1), unit) for url, size, unit in candidates}
        if real := list(filterfalse(_is_stand_in, sizes)):
            url = max(real, key=sizes.__getitem__)
            size, unit = sizes[url]
            return _Offer(url, size if unit else 0, element.get("media", ""))
    return _Offer()


def _player_source(element: _Element) -> str:
    if video_id := element.get("videoid"):
        return f"https://www.youtube.com/watch?v={video_id}"
    urls = [element.get(name, "").strip() for name in (*_LAZY_SOURCES, "src")]
    if element.tag in ("video", "audio"):
        urls += [source.get("src", "") for source in islice(element.iter("source"), 8)]
        return next((url for url in urls if url and not url.startswith("blob:")), "")
    return next(filter(_PLAYER.match, urls), "")
