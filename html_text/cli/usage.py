"""From arguments to a request that makes sense, or else to exit status 2."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, NamedTuple

from ..batch.conversion import Conversion
from ..batch.inputs import STDIN, Inputs
from ..batch.pool import check_limits
from ..batch.result import VIEWS
from ..batch.settings import Settings
from ..batch.sniff import suffix_of
from .arguments import in_terms_of_flags, library_options, new_parser

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence

_JSONL_SUFFIXES = (".jsonl", ".ndjson")
_FILE_SUFFIXES = (".txt", ".md", ".markdown", ".json", *_JSONL_SUFFIXES)


class Request(NamedTuple):
    inputs: Inputs
    settings: Settings
    #: None for standard output.
    output: str | None
    output_is_folder: bool
    resume: bool
    scheduler: str | None
    summary: bool


class _WrongUsage(Exception):
    pass


def read_request(argv: Sequence[str] | None) -> Request:
    parser = new_parser()
    words = list(sys.argv[1:] if argv is None else argv)
    # Before Python 3.12, intermixed parsing takes a file named after `--` for a flag.
    parse = parser.parse_args if "--" in words else parser.parse_intermixed_args
    try:
        return _request(parse(words))
    except _WrongUsage as error:
        parser.error(str(error))


def _request(arguments: Namespace) -> Request:
    output = None if arguments.output == "-" else arguments.output
    if output == "":
        raise _WrongUsage("-o needs the name of a file or folder")
    if arguments.resume and not output:
        raise _WrongUsage("--resume needs -o")
    if not arguments.inputs and sys.stdin.isatty():
        raise _WrongUsage("give an input, or pipe a page in; --help has examples")
    if arguments.inputs.count(STDIN) > 1:
        raise _WrongUsage("standard input can be read only once")
    settings = _settings(arguments, output)

    inputs = Inputs(arguments.inputs or [STDIN], settings.options.get("url"), output)
    output_is_folder = output is not None and _is_folder(output, inputs, settings)
    if output and not output_is_folder:
        _check_output_file(output, inputs)
    if arguments.scheduler:
        if not output_is_folder:
            raise _WrongUsage("--scheduler needs -o with a folder that the workers can write to")
        if any(item.stream for item in inputs.arguments):
            raise _WrongUsage("the workers of a cluster cannot read standard input or a pipe")
        if arguments.jobs:
            raise _WrongUsage("-j does not apply with --scheduler: the cluster has its own size")
    return Request(
        inputs,
        settings,
        output,
        output_is_folder,
        arguments.resume,
        arguments.scheduler,
        arguments.summary,
    )


def _settings(arguments: Namespace, output: str | None) -> Settings:
    options = library_options(arguments)
    jsonl = arguments.jsonl or suffix_of(output or "") in _JSONL_SUFFIXES
    jsonl = options["metadata"] = jsonl or "chunk_size" in options or "include" in options
    if arguments.explain and options.get("format") == "all-text":
        raise _WrongUsage("--explain does not apply with --format all-text")
    if views := {*options.get("include", ()), *(["dropped"] if arguments.explain else [])}:
        options["include"] = [view for view in VIEWS if view in views]
    try:
        check_limits(arguments.jobs, arguments.timeout)
        Conversion(options)
    except ValueError as error:
        raise _WrongUsage(in_terms_of_flags(str(error))) from None
    return Settings(
        options, arguments.jobs, arguments.timeout, arguments.html_field, jsonl, arguments.explain
    )


def _is_folder(output: str, inputs: Inputs, settings: Settings) -> bool:
    if output.endswith(("/", os.sep)):
        return True
    if os.path.exists(output):
        return os.path.isdir(output)
    suffix = suffix_of(output)
    return not (suffix in (*_FILE_SUFFIXES, settings.suffix) or (suffix and inputs.is_one_page))


def _check_output_file(output: str, inputs: Inputs) -> None:
    from ..batch.plan import InputFiles

    if os.path.isfile(output) and output in InputFiles(inputs):
        raise _WrongUsage(f"-o {output} would overwrite an input")
