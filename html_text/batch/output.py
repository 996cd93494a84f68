"""Results to bytes, which are UTF-8 whatever the locale, and to reports of how they went."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from ..parse.tree import without_surrogates
from .result import Result

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .marks import Settled

JSONL_SUFFIX = ".jsonl"


class Outcome(StrEnum):
    CONVERTED = auto()
    EMPTY = auto()
    SKIPPED = auto()
    FAILED = auto()


class Report(NamedTuple):
    """How a page went, without its content."""

    outcome: Outcome
    #: Lines for the user, each with the page's name: why it failed, or what it left out.
    messages: tuple[str, ...] = ()
    #: The number of pages that went this way. A negative one takes earlier reports back.
    pages: int = 1
    truncated: bool = False
    #: Another try may go better.
    transient: bool = False


SKIPPED = Report(Outcome.SKIPPED)


def failure(source: str, cause: str) -> Report:
    return Report(Outcome.FAILED, (f"{source}: {cause}",), transient=True)


def report_on(result: Settled, *, explain: bool = False) -> Report:
    if not isinstance(result, Result):
        return SKIPPED
    if result.error is not None:
        return failure(result.source, result.error)._replace(transient=result.transient)
    messages = [
        f"{result.source}: left out ({piece.reason}): {' '.join(piece.text.split())}"
        for piece in (explain and result.dropped) or ()
    ]
    if result.truncated and result.transient:  # In a crawl this is routine, and only counted.
        messages.append(f"{result.source}: cut short; converted what there is")
    outcome = Outcome.CONVERTED if result.content else Outcome.EMPTY
    return Report(outcome, tuple(messages), truncated=result.truncated, transient=result.transient)


def write_results(
    results: Iterable[Settled], write: Callable[[bytes], object], *, jsonl: bool, explain: bool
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
        yield report_on(result, explain=explain)


def _as_json(result: Result) -> str:
    import json

    record = json.dumps(result.to_dict(), ensure_ascii=False)
    for line_break in "\x85\u2028\u2029":  # Valid JSON, but some readers split lines at them.
        record = record.replace(line_break, f"\\u{ord(line_break):04x}")
    return record


def _as_line(text: str) -> bytes:
    try:
        return f"{text}\n".encode()
    except UnicodeEncodeError:  # JSON can escape a lone surrogate, but pyarrow refuses that.
        return f"{without_surrogates(text)}\n".encode()
