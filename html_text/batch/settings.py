"""All that a run of the command tells its workers, here or on a cluster."""

from typing import NamedTuple

from .conversion import Options


class Settings(NamedTuple):
    options: Options
    #: The number of local processes, or None for one on each core.
    jobs: int | None
    timeout: float
    #: The field of a JSON Lines record that holds the page.
    html_field: str
    #: Write records, and not bare content.
    jsonl: bool
