"""All that a run of the command tells its workers, here or on a cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..render.style import DEFAULTS
from .output import JSONL_SUFFIX

if TYPE_CHECKING:
    from .conversion import Options

DEFAULT_HTML_FIELD = "html"
_SUFFIXES = {"markdown": ".md", "html": ".html"}


class Settings(NamedTuple):
    options: Options
    #: The number of local processes, or None for one on each core.
    jobs: int | None
    timeout: float
    #: The field of a JSON Lines record that holds the page.
    html_field: str
    #: Write records, and not bare content.
    jsonl: bool
    #: Report what each page left out.
    explain: bool

    @property
    def suffix(self) -> str:
        """That of a page's file in an output folder."""
        return JSONL_SUFFIX if self.jsonl else _SUFFIXES.get(self.options.get("format", ""), ".txt")

    @property
    def deciding_output(self) -> str:
        """The settings that decide what is written, the same whether defaults are given or not."""
        defaults = {**DEFAULTS, "format": "text", "html_field": DEFAULT_HTML_FIELD}
        if self.options.get("format") == "formatted":
            del defaults["links"]  # It has a default of its own.
        given = {**self.options, "html_field": self.html_field}
        return repr(sorted(pair for pair in given.items() if pair not in defaults.items()))
