"""The ``html-text`` command."""

from __future__ import annotations

import gc
import io
import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from ..batch import run
from ..batch.errors import Refused, describe
from ..batch.output import Outcome
from ..batch.sniff import Kind
from .messages import Progress, without_controls
from .usage import Request, read_request

if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from ..batch.output import Report

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The command was started with this stream closed.
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        request = read_request(argv)
        gc.freeze()  # What is imported lives on, so the workers and the exit need not scan it.
        return _carry_out(request)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _carry_out(request: Request) -> int:
    progress = Progress()
    on_terminal = sys.stderr.isatty()
    summary = on_terminal or request.summary
    shows_content = request.output is None and sys.stdout.isatty()
    try:
        if on_terminal and not shows_content and not request.inputs.is_one_page:
            progress.show_bar(request.inputs.count())
        with closing(_start(request)) as reports:
            for report in reports:
                progress.add(report)
        if progress.counts.keys() <= {Outcome.SKIPPED} and _has_no_pages(request):
            progress.say("no pages found; an archive in a folder must be named to be read")
    except BrokenPipeError:  # The reader has all that it wants.
        summary = False
    except Refused as error:
        progress.say(str(error))
        return 1
    except OSError as error:
        progress.say(f"cannot write {request.output or 'the output'}: {describe(error)}")
        return 1
    finally:
        progress.close(summary=summary)
    return 1 if progress.counts[Outcome.FAILED] else 0


def _has_no_pages(request: Request) -> bool:
    return all(item.kind is Kind.OTHER for item in request.inputs)


def _start(request: Request) -> Generator[Report]:
    inputs, output, settings = request.inputs, request.output, request.settings
    if output is None:
        return run.to_stream(inputs, _write_stdout, settings)
    if not request.output_is_folder:
        from ..batch.one_file import to_file

        return to_file(inputs, output, settings, resume=request.resume)
    return run.to_folder(
        inputs, output, settings, resume=request.resume, scheduler=request.scheduler
    )


def _write_stdout(data: bytes) -> None:
    if sys.stdout.isatty():
        data = without_controls(data)
    # With PYTHONUNBUFFERED, `sys.stdout.buffer` may write only a part.
    with open(sys.stdout.fileno(), "wb", closefd=False) as stdout:
        stdout.write(data)
