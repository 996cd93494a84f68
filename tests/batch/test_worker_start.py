"""How workers start, in programs of their own: among threads, and leaving the caller as it is."""

import multiprocessing
import subprocess
import sys
from textwrap import dedent

import psutil
import pytest
from batch_support import PATIENCE, SAMPLE, eventually, hanging_page, is_gone, open_when_read, write

from html_text.batch import worker
from html_text.batch.conversion import Conversion
from html_text.batch.pages import TextPage
from html_text.batch.pool import Pool

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
#: Python 3.14 has another default, which a program may still set back.
PRELUDE = """
import multiprocessing, sys, threading
from pathlib import Path
from html_text import convert_many
if sys.version_info >= (3, 14) and sys.argv[1:] != ["unset"]:
    multiprocessing.set_start_method("fork")
def start_thread(before=lambda: None):
    started = threading.Event()
    threading.Thread(target=lambda: (before(), started.set(), threading.Event().wait()), daemon=True).start()
    started.wait()
"""


def script(code):
    return [sys.executable, write("script.py", PRELUDE + dedent(code))]


def run(code, *arguments):
    done = subprocess.run(
        [*script(code), *arguments], capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    return done.stdout + done.stderr


@linux_only
@pytest.mark.parametrize("when", ["before", "between two workers"])
def test_lock_that_another_thread_holds_stops_no_worker(when):
    write(
        "locked.py",
        "import threading\nlock = threading.Lock()\ndef length(text):\n with lock: return len(text)",
    )
    code = """
        import locked
        from html_text.batch import worker
        worker.PAGES_PER_PROCESS = 1
        def inputs():
            if sys.argv[1] != "before":
                yield "a"
            start_thread(locked.lock.acquire)
            yield from "bc"
        results = convert_many(inputs(), jobs=1, chunk_size=50, length=locked.length, timeout=20)
        print([result.error for result in results][-2:])
    """
    assert run(code, when) == "[None, None]\n"


@linux_only
def test_script_with_threads_needs_no_guard_and_may_pass_lambdas():
    code = """
        start_thread()
        print("once")
        (result,) = convert_many(["<a href=a>b</a>"], format="markdown", rewrite_url=lambda url: url * 2)
        print(result.content)
    """
    assert run(code) == "once\n[b](aa)\n"


@linux_only
def test_option_that_cannot_be_sent_among_threads_says_what_to_do():
    code = """
        lock = threading.Lock()
        start_thread()
        list(convert_many(["a"], chunk_size=50, length=lambda text: lock and len(text)))
    """
    assert "pass mp_context=" in run(code).splitlines()[-1]


@linux_only
def test_without_threads_workers_share_what_is_loaded():
    code = """
        sys.loaded = "shared"
        (result,) = convert_many(["<p>a"], format="markdown", handlers={"p": lambda *_: sys.loaded})
        print(result.content)
    """
    assert run(code, "unset") == "shared\n"


@linux_only
def test_model_is_loaded_once_before_workers_are_forked():
    code = """
        import os
        def hook(event, arguments):
            if event == "open" and "weights" in str(arguments[0]):
                print("parent" if os.getpid() == parent else "worker", flush=True)
        parent = os.getpid()
        sys.addaudithook(hook)
        list(convert_many([Path(sys.argv[2])] * 4, jobs=2, main_content=True))
    """
    assert set(run(code, "unset", SAMPLE).split()) == {"parent"}


@linux_only
def test_caller_is_left_as_it_was():
    code = """
        import gc, signal
        def state():
            return (gc.get_threshold(), gc.get_freeze_count(), gc.isenabled(), threading.active_count(),
                    signal.getsignal(signal.SIGINT), signal.pthread_sigmask(signal.SIG_BLOCK, []),
                    multiprocessing.get_start_method(allow_none=True))
        before = state()
        list(convert_many(["a", "b"], main_content=True, metadata=True))
        print(state() == before)
    """
    assert run(code, "unset") == "True\n"


@linux_only
def test_worker_of_another_pool_can_start_workers():
    code = """
        def convert(text):
            return next(convert_many([text])).content
        with multiprocessing.Pool(1) as pool:
            print(pool.apply(convert, ["a"]))
    """
    assert run(code) == "a\n"


@linux_only
def test_workers_started_among_threads_end_with_their_parent():
    hanging_page("a.html")
    command = script("start_thread()\nlist(convert_many([Path('a.html')]))")
    with psutil.Popen(command) as process, open_when_read("a.html"):
        (child,) = process.children()
        process.kill()
        eventually(lambda: is_gone(child))


def test_no_wait_has_more_handles_than_windows_takes(monkeypatch):
    sizes = []

    def wait(connections, timeout):
        sizes.append(len(connections))
        return multiprocessing.connection.wait(connections, timeout)

    assert worker._CONNECTIONS_PER_WAIT <= 61
    monkeypatch.setattr(worker, "_CONNECTIONS_PER_WAIT", 2)
    monkeypatch.setattr(worker, "wait", wait)
    with Pool(Conversion({}), 5, PATIENCE) as pool:
        results = pool.map(TextPage("", None, str(number)) for number in range(20))
        assert [result.content for result in results] == list(map(str, range(20)))
    assert max(sizes) == 2
