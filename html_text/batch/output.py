"""Results to bytes, which are UTF-8 whatever the locale, and to reports of how they went."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from .result import Result

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .pool import Settled


class Outcome(StrEnum):
    CONVERTED = auto()
    EMPTY = auto()
    SKIPPED = auto()
    FAILED = auto()


class Report(NamedTuple):
    """How one page went, without its content."""

    outcome: Outcome
    #: Lines for the user, each with the page's name: why it failed, or what it left out.
    messages: tuple[str, ...] = ()


SKIPPED = Report(Outcome.SKIPPED)


def failure(source: str, cause: str) -> Report:
    return Report(Outcome.FAILED, (f"{source}: {cause}",))


def report_on(result: Settled) -> Report:
    if not isinstance(result, Result):
        return SKIPPED
    if result.error is not None:
        return failure(result.source, result.error)
    left_out = tuple(
        f"{result.source}: left out ({piece.reason}): {' '.join(piece.text.split())}"
        for piece in result.dropped or ()
    )
    return Report(Outcome.CONVERTED if result.content else Outcome.EMPTY, left_out)


def write_results(
    results: Iterable[Settled], write: Callable[[bytes], object], *, jsonl: bool
) -> Iterator[Report]:
    """Write a record for each page, or else the pages' contents with blank lines between."""
    gap = ""
    for result in results:
        if isinstance(result, Result):
            if jsonl:
                write(_as_line(_as_json(result)))
            elif result.content:
                write(_as_line(gap + result.content))
                gap = "\n"
        yield report_on(result)


def _as_json(result: Result) -> str:
    import json

    record = json.dumps(result.to_dict(), ensure_ascii=False)
    for line_break in "\x85\u2028\u2029":  # Valid JSON, but some readers split lines at them.
        record = record.replace(line_break, f"\\u{ord(line_break):04x}")
    return record


def _as_line(text: str) -> bytes:
    return f"{text}\n".encode(errors="backslashreplace")  # A lone surrogate becomes JSON's escape.
