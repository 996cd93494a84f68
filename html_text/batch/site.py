"""Pages that move to a static site: their files, the links between them, their old addresses.

Hugo publishes ``a/b.md`` at ``a/b/``, below wherever the output folder is in the site. Links are
therefore relative.
"""

from __future__ import annotations

import os
import posixpath
import re
import unicodedata
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from .inputs import address_in_folder
from .journal import digest
from .names import stems
from .sniff import Kind

if TYPE_CHECKING:
    from .names import Named

_INDEX_NAMES = ("index", "_index")
_INDEX_FILE = re.compile(r"(?i)/(?:index\.(?:[sx]?html?|php)|default\.(?:html?|aspx?))?$")
_PAGE_SUFFIX = re.compile(r"(?i)\.x?html?$")
#: Hugo makes a file for each alias, and one that it cannot make fails the whole build.
_UNFIT_FOR_ALIAS = re.compile(r'[\0-\x1f<>:"\\|?*#%\ufffd]|[. ](?:/|$)|//')
_MAX_FILE_NAME = 255


class _Move(NamedTuple):
    old_address: str
    #: Where Hugo publishes the page, such as ``/a/b``.
    new_path: str


class NewSite:
    """Where each page was and will be."""

    def __init__(self, pages: list[Named], url: str | None) -> None:
        #: The file that each page becomes, in their order.
        self.names = _file_names(pages)
        moves = [
            _Move(_old_address(page, url, is_alone=len(pages) == 1), _published_path(name))
            for page, name in zip(pages, self.names, strict=True)
        ]
        #: Changes when any page moves, since each may link to any other.
        self.digest = digest(*moves)
        self._moves = {page.input.source: move for page, move in zip(pages, moves, strict=True)}
        self._new_paths: dict[str, str] = {}
        # A server gives "a/index.html" for "a/", and may give "a.html" for "a".
        for spelling in range(3):
            for move in moves:
                if keys := _keys(move.old_address):
                    self._new_paths.setdefault(keys[spelling], move.new_path)

    def link(self, source: str, url: str) -> str:
        """Return where a link on one of the pages must lead now."""
        if url.startswith("#"):
            return url
        move = self._moves[source]
        address, mark, fragment = url.partition("#")
        try:
            keys = _keys(urljoin(move.old_address, address))
        except ValueError:
            return url
        path = next(filter(None, map(self._new_paths.get, keys[:2])), None)
        if path is None:
            return url
        if path == move.new_path and fragment:
            return mark + fragment
        return f"{quote(posixpath.relpath(path, move.new_path))}/{mark}{fragment}"

    def aliases(self, source: str) -> list[str]:
        """Return a page's old path, if a static site can answer to it."""
        try:
            address = urlsplit(self._moves[source].old_address)
        except ValueError:
            return []
        path = unquote(address.path) or "/"
        too_long = any(len(part.encode()) > _MAX_FILE_NAME for part in path.split("/"))
        if address.query or too_long or _UNFIT_FOR_ALIAS.search(path):
            return []
        path += "index.html" if path.endswith("/") else ""
        # Hugo lets a page win over an alias, but would write this one over the new home page.
        return [] if path.lower() == "/index.html" else [path]


def _old_address(page: Named, url: str | None, *, is_alone: bool) -> str:
    if page.input.kind is Kind.URL:
        return page.input.source
    if url and is_alone and page.input.folder is None:
        return url
    return page.input.url or address_in_folder(url or "/", page.relative)


def _keys(address: str) -> tuple[str, ...]:
    """Return an address as it is, without an index's name, and without a page's suffix too."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ()
    if parts.scheme not in ("http", "https", ""):
        return ()
    # wget escapes the "?" in links to the files that it has saved.
    path, _, query = unquote(f"{parts.path or '/'}?{parts.query}").rstrip("?").partition("?")
    host, folder = parts.netloc.lower().removeprefix("www."), _INDEX_FILE.sub("", path)
    return (
        f"{host}{path}?{query}",
        f"{host}{folder}?{query}",
        f"{host}{_PAGE_SUFFIX.sub('', folder)}?{_PAGE_SUFFIX.sub('', query)}",
    )


def _file_names(pages: list[Named]) -> list[str]:
    """Give each page a path of its own. ``a.html``, ``A.html`` and ``a/index.html`` want one."""
    paths = [""] * len(pages)
    taken = set()
    for number in sorted(range(len(pages)), key=lambda n: not _is_index(pages[n].name)):
        page = pages[number]
        path = _plain_path(page.name.removesuffix(".md"))
        others = map(_plain_path, stems(page.relative))
        while _published_path(path) in taken:
            path = next(others)
        taken.add(_published_path(path))
        paths[number] = path
    sections = {folder for path in taken for folder in _folders_above(path)}
    return [_file_name(path, _published_path(path) in sections) for path in paths]


def _file_name(path: str, has_pages_under_it: bool) -> str:
    """``index.md`` would make its whole folder one page, and so hide the others."""
    if _is_index(path):
        path = os.path.join(os.path.dirname(path), "_index" if has_pages_under_it else "index")
    return path + ".md"


def _folders_above(path: str) -> list[str]:
    return [path[: slash.start()] or "/" for slash in re.finditer("/(?=.)", path)]


def _is_index(name: str) -> bool:
    return os.path.basename(name).removesuffix(".md").lower() in _INDEX_NAMES


def _plain_path(path: str) -> str:
    """Keep what Hugo takes into an address as it is. It reads ``a.en`` as ``a`` in English."""
    parts = ("".join(map(_plain_character, part)) for part in path.split(os.sep))
    plain = (re.sub(r"(?<!\d)\.|\.(?!\d)", " ", part).split() for part in parts)
    return os.sep.join("-".join(words) or "_" for words in plain)


def _plain_character(character: str) -> str:
    is_kept = character in "._-" or unicodedata.category(character).startswith(("L", "M", "Nd"))
    return character if is_kept else " "


def _published_path(name: str) -> str:
    path = os.path.dirname(name) if _is_index(name) else name.removesuffix(".md")
    # One character at a time, as Go does it.
    return "/" + "".join(character.lower()[0] for character in path.replace(os.sep, "/"))
