"""All pages to one file, which replaces an earlier one only if the run has something to show."""

from __future__ import annotations

import os
import re
from collections import Counter
from contextlib import nullcontext, suppress
from gzip import GzipFile
from typing import TYPE_CHECKING, BinaryIO

from .atomic import OWN_PREFIX, atomic_file
from .errors import Refused
from .journal import Entry, Journal, digest, fingerprint
from .output import SKIPPED, Outcome, failure
from .run import to_stream
from .sniff import Kind

if TYPE_CHECKING:
    from collections.abc import Generator

    from .inputs import Inputs
    from .output import Report
    from .settings import Settings

_DESCRIPTOR = re.compile(r"/dev/(?:fd/\d+|std(?:out|err))|/proc/\w+/fd/\d+")


class _NothingToKeep(Exception):
    pass


def to_file(inputs: Inputs, path: str, settings: Settings, *, resume: bool) -> Generator[Report]:
    if _is_already_open(path) or (os.path.exists(path) and not os.path.isfile(path)):
        with open(path, "ab") as file:
            yield from _write(inputs, file, path, settings)
    elif resume:
        yield from _resume(inputs, path, settings)
    else:
        yield from _replace(inputs, path, settings)


def _is_already_open(path: str) -> bool:
    """Tell a name for a file that the shell has opened, as in ``-o /dev/stdout >> log``."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(os.stat(path), os.fstat(descriptor)):
                return True
    return bool(_DESCRIPTOR.fullmatch(os.path.abspath(path)))


def _write(inputs: Inputs, file: BinaryIO, path: str, settings: Settings) -> Generator[Report]:
    with (
        GzipFile("", "wb", 6, file, mtime=0) if path.endswith(".gz") else nullcontext(file) as sink
    ):
        yield from to_stream(inputs, sink.write, settings)


def _replace(inputs: Inputs, path: str, settings: Settings) -> Generator[Report]:
    has_earlier = os.path.isfile(path) and os.path.getsize(path) > 0
    if has_earlier and any(argument.error for argument in inputs.arguments):
        for item in inputs:
            yield failure(item.source, item.error) if item.error else SKIPPED
        raise Refused(f"{path} is left as it was, since an input could not be opened")
    outcomes = set()
    with suppress(_NothingToKeep), atomic_file(os.path.realpath(path)) as file:
        for report in _write(inputs, file, path, settings):
            outcomes.add(report.outcome)
            yield report
        if not outcomes & {Outcome.CONVERTED, Outcome.EMPTY}:
            if has_earlier:
                raise Refused(f"{path} is left as it was, since no page was converted")
            if Outcome.FAILED in outcomes and not settings.jsonl:
                raise _NothingToKeep


def _resume(inputs: Inputs, path: str, settings: Settings) -> Generator[Report]:
    """Skip all, if this same run has made the file that is there. Otherwise start over."""
    folder, name = os.path.split(os.path.realpath(path))
    journal = Journal(os.path.join(folder, f"{OWN_PREFIX}journal-{name}"))
    pages = [
        (item.source, fingerprint(item, settings.deciding_output))
        for item in inputs
        if item.kind is not Kind.OTHER
    ]

    def with_file() -> str:
        status = os.stat(path)
        return digest(pages, status.st_size, status.st_mtime_ns)

    entry = journal.read().get(name)
    if entry and os.path.isfile(path) and entry.fingerprint == with_file():
        yield SKIPPED._replace(pages=entry.pages + _count_others(inputs))
        return
    counts: Counter[Outcome] = Counter()
    is_final = all(state for _, state in pages)
    for report in _replace(inputs, path, settings):
        counts[report.outcome] += report.pages
        is_final &= not report.transient
        yield report
    if is_final and not counts[Outcome.FAILED]:
        journal.add(Entry(name, "", with_file(), counts.total() - _count_others(inputs)))
        journal.tidy()


def _count_others(inputs: Inputs) -> int:
    return sum(item.kind is Kind.OTHER for item in inputs)
