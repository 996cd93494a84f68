"""Starting a worker process in the quickest way that is safe.

A fork is ready at once, and shares the modules and the model that are loaded. But it also
inherits each lock that another thread holds, and no thread to release it. So we fork only when
there is no other thread.
"""

from __future__ import annotations

import multiprocessing
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from .child import serve

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from .conversion import Conversion

_FRESH_START = f"""\
import sys
sys.path[:] = sys.argv[2:]
from {serve.__module__} import serve_fresh
serve_fresh(int(sys.argv[1]))
"""


class Process(Protocol):
    @property
    def exitcode(self) -> int | None: ...

    def kill(self) -> None: ...

    def join(self, timeout: float | None = None) -> None: ...


class Child(NamedTuple):
    process: Process
    connection: Connection


def start_child(conversion: Conversion, context: Any) -> Child:
    """Start a process with a ``multiprocessing`` context or, given None, as is best just now."""
    context = context or _safe_context()
    ours, theirs = multiprocessing.Pipe()
    with theirs:
        if context is None:
            return Child(_FreshProcess(theirs, conversion), ours)
        if context.get_start_method() == "fork":
            conversion.warm_up()
        process = context.Process(target=serve, args=(theirs, conversion), daemon=True)
        process.start()
    return Child(process, ours)


def _safe_context() -> Any:
    """Return None if ``multiprocessing`` would fork among threads. Its settings are only read."""
    usual = multiprocessing.get_all_start_methods()[0]
    method = multiprocessing.get_start_method(allow_none=True) or usual
    if os.name == "posix" and multiprocessing.current_process().daemon:
        return None  # It would refuse to start anything.
    if method in (usual, "fork") and _is_only_thread():
        return multiprocessing.get_context("fork")
    # Linux's default from Python 3.14 is a fork server, whose environment may be out of date.
    is_fresh = method == "fork" or method == usual == "forkserver"
    return None if is_fresh else multiprocessing.get_context(method)


def _is_only_thread() -> bool:
    """Ask Linux, which also knows of the threads of compiled libraries."""
    try:
        return len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


class _FreshProcess:
    """A new interpreter that asks no more of the program than a fork does.

    Unlike the spawn method, it does not run the main script again, and it takes lambdas.
    """

    def __init__(self, connection: Connection, conversion: Conversion) -> None:
        from multiprocessing.spawn import get_executable
        from subprocess import PIPE, Popen

        pickled = _pickled(conversion)
        python = [get_executable(), f"-Xutf8={sys.flags.utf8_mode}", "-c", _FRESH_START]
        self._popen = Popen(
            [*python, str(connection.fileno()), *map(str, sys.path)],
            stdin=PIPE,
            pass_fds=[connection.fileno()],
        )
        assert self._popen.stdin is not None
        self._stdin = self._popen.stdin
        with suppress(BrokenPipeError):  # Its death will be seen on the connection.
            self._stdin.write(pickled)
            self._stdin.flush()

    @property
    def exitcode(self) -> int | None:
        return self._popen.poll()

    def kill(self) -> None:
        self._popen.kill()
        with suppress(BrokenPipeError):
            self._stdin.close()

    def join(self, timeout: float | None = None) -> None:
        from subprocess import TimeoutExpired

        with suppress(TimeoutExpired):
            self._popen.wait(timeout)


def _pickled(conversion: Conversion) -> bytes:
    from pickle import PicklingError

    import cloudpickle

    try:
        pickled: bytes = cloudpickle.dumps(conversion)
    except (PicklingError, TypeError) as error:
        raise TypeError(
            f"an option cannot be sent to a worker ({error}), and forking is not safe among "
            "threads; to fork all the same, pass mp_context=multiprocessing.get_context('fork')"
        ) from error
    return pickled
