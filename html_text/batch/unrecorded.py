"""Folders with no journal, as version 1.0 wrote them, whose files must speak for themselves."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

from .output import JSONL_SUFFIX
from .sniff import Kind

if TYPE_CHECKING:
    from .conversion import Options
    from .jobs import Job

#: How version 1.0 began the errors that another try may mend.
_TRANSIENT_ERRORS = ("timed out", "its worker", "MemoryError")


def finished_pages(job: Job, options: Options) -> int | None:
    """Return the number of pages in a job's file, unless anything shows that it is not finished."""
    try:
        if not os.path.isfile(job.target) or not _is_newer_than_input(job):
            return None
        if job.target.endswith(JSONL_SUFFIX):
            return _finished_records(job, options)
        with open(job.target, "rb") as file:
            has_front_matter = options.get("format") == "markdown" and file.read(4) == b"---\n"
        return 1 if has_front_matter == options.get("front_matter", False) else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _is_newer_than_input(job: Job) -> bool:
    if job.input.kind is Kind.URL:
        return True
    return os.path.getmtime(job.input.path) <= os.path.getmtime(job.target)


def _finished_records(job: Job, options: Options) -> int | None:
    pages = 0
    with open(job.target, "rb") as file:
        for record in map(json.loads, file):
            pages += 1
            if error := record["error"]:
                is_on_whole_input = not record["source"].rpartition(":")[2].isdecimal()
                if is_on_whole_input or error.startswith(_TRANSIENT_ERRORS):
                    return None
            elif ("chunks" in record) != ("chunk_size" in options):
                return None
    return pages
