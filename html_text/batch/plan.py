"""What a run does in an output folder: which files it makes, keeps and clears away."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from .atomic import OWN_PREFIX, check_has_no_links, remove_draft
from .errors import Refused
from .inputs import STDIN
from .jobs import Job, Written
from .journal import Entry, Journal, fingerprint
from .names import ignores_case, named
from .output import JSONL_SUFFIX, SKIPPED, Report, failure
from .sniff import Kind
from .unrecorded import finished_pages

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .inputs import Input, Inputs
    from .names import Named
    from .settings import Settings
    from .site import NewSite

JOURNAL_NAME = f"{OWN_PREFIX}journal"


class InputFiles:
    """Tells whether a path leads to an input, by whatever name or link."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        self._identities = set()
        for item in inputs:
            with suppress(OSError):
                if item.name == STDIN:
                    self._identities.add(_identity(sys.stdin.fileno()))
                elif item.path and item.kind is not Kind.OTHER:
                    self._identities.add(_identity(item.path))

    def __contains__(self, path: str) -> bool:
        try:
            return _identity(path) in self._identities
        except OSError:
            return False


def _identity(file: str | int) -> tuple[int, int]:
    status = os.stat(file)
    return status.st_dev, status.st_ino


class Plan:
    """Call `prepare`, pass what comes of `jobs` through `recorded`, and call `finish`."""

    def __init__(self, inputs: Inputs, folder: str, settings: Settings, *, resume: bool) -> None:
        os.makedirs(folder, exist_ok=True)
        self._folder = os.path.realpath(folder)
        self._settings, self._resume = settings, resume
        self._deciding_output = settings.deciding_output
        self._journal = Journal(os.path.join(self._folder, JOURNAL_NAME))
        self._items = list(inputs)
        self._input_files = InputFiles(self._items)
        fold = ignores_case(self._folder)
        self._key = str.casefold if fold else str
        convertible = [item for item in self._items if item.is_convertible]
        self._outputs = named(convertible, inputs.arguments, settings.suffix, fold=fold)
        self.site: NewSite | None = None
        if settings.options.get("front_matter") and not settings.jsonl:
            self._make_site()
        self._to_do: list[Named] = []
        #: By target, the entries that jobs under way will earn.
        self._under_way: dict[str, Entry] = {}
        #: The outputs that this run has written or found finished.
        self._current: set[str] = set()

    def prepare(self) -> Iterator[Report]:
        """Report on all that needs no job."""
        for item in self._items:
            if not item.is_convertible:
                yield failure(item.source, item.error) if item.error else SKIPPED
        if self._resume and not self._journal.exists():
            self._adopt_unrecorded()
        entries = self._journal.read() if self._resume else {}
        for output in self._outputs:
            target = self._path(output.name)
            if target in self._input_files:
                yield failure(output.input.source, f"its output would overwrite an input, {target}")
            elif (entry := entries.get(output.name)) and self._is_finished(output, entry):
                self._current.add(self._key(output.name))
                yield SKIPPED._replace(pages=entry.pages)
            else:
                self._to_do.append(output)

    def jobs(self) -> Iterator[Job]:
        for output in self._to_do:
            entry, target = self._entry(output), self._path(output.name)
            self._journal.add(entry._replace(fingerprint=None))
            self._under_way[target] = entry
            yield Job(output.input, target)

    def recorded(self, events: Iterable[Report | Written]) -> Iterator[Report]:
        for event in events:
            if isinstance(event, Report):
                yield event
                continue
            entry = self._under_way.pop(event.target)._replace(pages=event.pages, size=event.size)
            self._journal.add(entry if event.is_final else entry._replace(fingerprint=None))
            self._current.add(self._key(entry.output))

    def finish(self) -> Iterator[Report]:
        """On resuming, clear away the outputs of these inputs that a fresh run would not have."""
        cleared = set()
        if self._resume:
            present = {self._origin(item) for item in self._items if item.kind is not Kind.OTHER}
            remade = {
                self._origin(output.input)
                for output in self._outputs
                if self._key(output.name) in self._current
            }
            folders, unread = self._folders_read()
            for entry in self._journal.read().values():
                if self._key(entry.output) in self._current:
                    continue
                was_at = os.path.normpath(self._path(entry.input))
                is_gone = was_at.startswith(folders) and not was_at.startswith(unread)
                if entry.input in present or is_gone:
                    with suppress(OSError, Refused):
                        yield from self._clear_away(entry, is_remade=entry.input in remade)
                        cleared.add(entry.output)
        self._journal.tidy(without=frozenset(cleared))

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, name)

    def _origin(self, item: Input) -> str:
        """Name an input in a way that does not depend on the current folder."""
        if not item.path:
            return item.source
        folder, name = os.path.split(item.path)
        return os.path.join(_way_to(folder, self._folder), name)

    def _entry(self, output: Named) -> Entry:
        item = output.input
        source = item.source if output.name.endswith(JSONL_SUFFIX) else None
        settings = f"{self._deciding_output} {source} {self.site and self.site.digest}"
        return Entry(output.name, self._origin(item), fingerprint(item, settings))

    def _is_finished(self, output: Named, entry: Entry) -> bool:
        now, target = self._entry(output), self._path(output.name)
        if not now.fingerprint or (now.input, now.fingerprint) != (entry.input, entry.fingerprint):
            return False
        # The user's edits stay, but a file that a power cut has emptied does not.
        return os.path.isfile(target) and (os.path.getsize(target) > 0 or not entry.size)

    def _adopt_unrecorded(self) -> None:
        for output in self._outputs:
            job = Job(output.input, self._path(output.name))
            pages = None if output.is_contested else finished_pages(job, self._settings.options)
            if pages is not None:
                remove_draft(job.target)
                size = os.path.getsize(job.target)
                self._journal.add(self._entry(output)._replace(pages=pages, size=size))

    def _make_site(self) -> None:
        from .site import NewSite

        pages = [output for output in self._outputs if not output.input.is_archive]
        self.site = NewSite(pages, self._settings.options.get("url"))
        names = iter(self.site.names)
        self._outputs = [
            output if output.input.is_archive else output._replace(name=next(names))
            for output in self._outputs
        ]
        # A file under a page's plain name would stand in the way, as ``index.md`` does.
        wanted = {self._key(output.name) for output in self._outputs}
        for page, name in zip(pages, self.site.names, strict=True):
            if self._key(page.name) not in wanted:
                with suppress(OSError, Refused):
                    self._rename(page, name)

    def _rename(self, page: Named, name: str) -> None:
        old, new = self._path(page.name), self._path(name)
        if os.path.isfile(old) and old not in self._input_files and new not in self._input_files:
            check_has_no_links(os.path.dirname(old))
            check_has_no_links(os.path.dirname(new))
            if self._journal.exists():
                self._journal.add(Entry(name, self._origin(page.input)))
            os.makedirs(os.path.dirname(new), exist_ok=True)
            os.replace(old, new)

    def _folders_read(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the folder arguments that hold pages, and what in them could not be read."""
        folders = {item.folder for item in self._items if item.folder and item.is_convertible}
        unread = [item.path for item in self._items if item.folder and item.error]
        return tuple(map(_as_prefix, folders)), tuple(map(_as_prefix, unread))

    def _clear_away(self, entry: Entry, *, is_remade: bool) -> Iterator[Report]:
        """Remove an output. If it may hold what nothing else does, only hide it."""
        path = os.path.normpath(self._path(entry.output))
        folder, name = os.path.split(path)
        if not path.startswith(_as_prefix(self._folder)) or path in self._input_files:
            return
        check_has_no_links(folder)
        remove_draft(path)
        if os.path.isfile(path):
            if is_remade and os.path.getsize(path) == entry.size:
                os.unlink(path)
            else:
                hidden = f".{name}.old"
                os.replace(path, os.path.join(folder, hidden))
                message = f"{path}: no input gives this any more, so it is now {hidden}"
                yield SKIPPED._replace(messages=(message,), pages=0)
        with suppress(OSError):
            while folder != self._folder:
                os.rmdir(folder)
                folder = os.path.dirname(folder)


@lru_cache(maxsize=1)  # Pages come folder by folder, and this costs as much as writing one.
def _way_to(folder: str, start: str) -> str:
    try:
        return os.path.relpath(folder, start)
    except ValueError:  # On Windows, it is on another drive.
        return folder


def _as_prefix(folder: str) -> str:
    return os.path.join(os.path.normpath(folder), "")
