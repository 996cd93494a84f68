"""What runs in a worker process."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from .conversion import Conversion

#: More than a page makes, so that the collector does not go through blocks that are soon freed.
_OBJECTS_PER_COLLECTION = 20_000


def serve(connection: Connection, conversion: Conversion) -> None:
    """Serve a parent that has used ``multiprocessing``."""
    parent = parent_process()
    assert parent is not None
    _serve(connection, conversion, parent.join)


def serve_fresh(descriptor: int) -> None:
    """Serve a parent that sends the conversion to standard input, and then holds that open."""
    _serve(Connection(descriptor), pickle.load(sys.stdin.buffer), lambda: os.read(0, 1))


def _serve(
    connection: Connection, conversion: Conversion, wait_for_parent: Callable[[], object]
) -> None:
    def exit_with_parent() -> None:
        """Leave no orphan, even if the parent is killed while a page hangs."""
        wait_for_parent()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork inherits the program's handler.
    conversion.warm_up()
    gc.freeze()  # What was inherited or imported is no garbage, and its memory stays shared.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    gc.enable()
    threading.Thread(target=exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        connection.send(None)
        while True:
            connection.send(conversion(connection.recv()))
