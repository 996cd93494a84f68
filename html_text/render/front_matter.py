"""A page for a static site: YAML front matter, over Markdown that holds no shortcode."""

from __future__ import annotations

import re
from datetime import date, datetime
from typing import TYPE_CHECKING

import yaml

if TYPE_CHECKING:
    from ..analyze.metadata import Metadata

_SHORTCODE = re.compile(r"\{\{(?:<([^{}]*)>\}\}|%([^{}]*)%\}\}|(?=[<%]))")
_TEMPLATE_OPENER = re.compile(r"(?<=\{)[{%]")
_MAX_FOLDER_NAME = 255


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
    stated = {
        name: _Value(value) if isinstance(value, str) else list(map(_Value, value))
        for name, value in fields.items()
        if value
    }
    head = yaml.dump(stated, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
    head = _TEMPLATE_OPENER.sub(lambda found: f"\\x{ord(found[0]):X}", head)
    return f"---\n{head}---\n\n{_SHORTCODE.sub(_disarm, markdown)}".rstrip("\n")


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
