"""A page for a static site: YAML front matter, over Markdown in which nothing is a command."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date, datetime
from typing import TYPE_CHECKING

import yaml

from ..analyze.short_texts import fingerprint
from ..model.blocks import heading_level

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from ..analyze.metadata import Metadata
    from ..model.page import Selection

_SHORTCODE = re.compile(r"\{\{(?:<([^{}]*)>\}\}|%([^{}]*)%\}\}|(?=[<%]))")
_TEMPLATE_OPENER = re.compile(r"(?<=\{)[{%]")
_MAX_FOLDER_NAME = 255
_NO_FIELDS = "{}\n"
#: Hugo ends the summary at the first of these, even in code, and takes it out.
_SUMMARY_DIVIDER = "<!--more-->"

#: What may stand before a block on its line: the marks of quotes, list items and footnotes.
_CONTAINERS = r"(?:[ >]|[-+*] |\d+[.)] |\[\^[^]\n]*\]: )*+"
_FENCED_CODE = re.compile(rf"(?m)^{_CONTAINERS}(?P<fence>`{{3,}}+)[^`\n]*\n(?s:.*?)(?P=fence)$")
#: Hugo and Jekyll take the braces that end a heading for its attributes.
_HEADING_WITH_BRACES = re.compile(rf"(?m)^({_CONTAINERS}#{{1,6}} .*)\}}$")
#: Jekyll's Markdown knows no ``\%``. Other escapes and code are matched only to be passed over.
_ESCAPED_LIQUID = re.compile(r"(?P<tag>\{\\%(?!\}))|\\.|(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)")


class _Dumper(yaml.SafeDumper):
    """Quotes every value, since YAML's versions differ over what ``1e3`` or ``no`` is."""

    def represent_value(self, value: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", str(value), style='"')


class _Value(str):
    __slots__ = ()


_Dumper.add_representer(_Value, _Dumper.represent_value)


def with_front_matter(markdown: str, metadata: Metadata, url: str | None) -> str:
    fields = {
        "title": metadata.title,
        "date": _timestamp(metadata.published),
        "lastmod": _timestamp(metadata.modified),
        "authors": metadata.authors,
        "description": metadata.description,
        "tags": tuple(filter(_can_name_folder, metadata.tags)),
        "source": metadata.url or url,
    }
    head = _as_yaml(fields)
    body = _SHORTCODE.sub(_disarm, _with_safe_braces(markdown))
    if _TEMPLATE_OPENER.search(body):  # Code has no escape that Liquid and Hugo would both drop.
        head += "render_with_liquid: false\n"
    if _SUMMARY_DIVIDER in body:
        body = f"{_SUMMARY_DIVIDER}\n\n{body}"
    return f"---\n{head or _NO_FIELDS}---\n\n{body}".rstrip("\n")


def with_aliases(page: str, aliases: Sequence[str]) -> str:
    """Add the paths from which Hugo is to redirect, to what `with_front_matter` returned."""
    head, _, body = page.removeprefix("---\n").partition("\n---")
    head = f"{head}\n".removeprefix(_NO_FIELDS) + _as_yaml({"aliases": aliases})
    return f"---\n{head or _NO_FIELDS}---{body}"


def _as_yaml(fields: Mapping[str, str | Sequence[str] | None]) -> str:
    stated = {
        name: _Value(value) if isinstance(value, str) else list(map(_Value, value))
        for name, value in fields.items()
        if value
    }
    if not stated:
        return ""
    head = yaml.dump(stated, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
    return _TEMPLATE_OPENER.sub(lambda found: f"\\x{ord(found[0]):X}", head)


def _with_safe_braces(markdown: str) -> str:
    if "{" not in markdown:
        return markdown
    pieces: list[str] = []
    position = 0
    for code in _FENCED_CODE.finditer(markdown):
        pieces += _safe_prose(markdown[position : code.start()]), code[0]
        position = code.end()
    return "".join((*pieces, _safe_prose(markdown[position:])))


def _safe_prose(prose: str) -> str:
    if "{\\%" in prose:
        prose = _ESCAPED_LIQUID.sub(lambda found: "{&#37;" if found["tag"] else found[0], prose)
    return _HEADING_WITH_BRACES.sub(r"\1\\}", prose)


def without_title(selection: Selection, title: str | None) -> Selection:
    """Leave out the heading that only repeats the title, which a site's theme shows above it."""
    wanted = fingerprint(title or "")
    headings = (block for block in selection.blocks if heading_level(block))
    heading = next(
        (block for block in headings if wanted and fingerprint(block.text) == wanted), None
    )
    return replace(selection, blocks=[block for block in selection.blocks if block is not heading])


def _timestamp(iso: str | None) -> str | None:
    """Return a date as Hugo and Jekyll need it. They refuse one that has no day."""
    if iso is None or len(iso) < len("2000-01-01"):
        return None
    return (datetime if "T" in iso else date).fromisoformat(iso).isoformat()


def _can_name_folder(tag: str) -> bool:
    """Hugo makes a folder for each tag, and one that it cannot make fails the whole build."""
    has_names = all(any(map(str.isalnum, part)) for part in re.split(r"[/\\]", tag))
    return has_names and len(tag.encode()) <= _MAX_FOLDER_NAME


def _disarm(shortcode: re.Match[str]) -> str:
    """Hugo runs shortcodes even in code, where a backslash is no escape. It has its own."""
    if shortcode[1] is not None:
        return f"{{{{</*{shortcode[1]}*/>}}}}"
    if shortcode[2] is not None:
        return f"{{{{%/*{shortcode[2]}*/%}}}}"
    return "{{\u2060"  # Its escape needs a closer, so an invisible character has to do.
