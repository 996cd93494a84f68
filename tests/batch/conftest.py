import gc
import io
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil
import pytest
from batch_support import COMMAND

from html_text.cli import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def command(capfd, monkeypatch):
    """Run the command in this process, which is much quicker than starting another."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        gc.unfreeze()
        return Finished(status, *capfd.readouterr())

    return run


@pytest.fixture
def start():
    """Start the command in the background, and end it after the test."""
    started = []

    def run(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(psutil.Popen([*COMMAND, *map(str, arguments)], **pipes | options))
        return started[-1]

    yield run
    for process in started:
        with process, suppress(psutil.NoSuchProcess):
            process.kill()
