"""`convert_many`, and all that `aconvert_many` has in common with it."""

import asyncio
import gzip
import itertools
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from batch_support import (
    PATIENCE,
    PDF,
    SAMPLE,
    eventually,
    hanging_page,
    is_gone,
    page,
    posix_only,
    workers,
    write,
)
from lxml import html

from html_text import Document, Result, aconvert_many, convert_many
from html_text.batch import worker
from html_text.batch.conversion import Conversion
from html_text.batch.pages import TextPage
from html_text.batch.pool import BACKLOG_PER_WORKER, Pool
from html_text.batch.result import VIEWS


def through_async(inputs, **options):
    with asyncio.Runner() as runner:
        results = aconvert_many(inputs, **options)

        async def step():
            return await anext(results, None)

        while result := runner.run(step()):
            yield result


@pytest.fixture(params=[convert_many, through_async])
def convert(request):
    yield request.param
    assert workers() == []


def obey(element, markdown):
    """A handler that does to its worker what the page says."""
    if markdown == "exit":
        os._exit(3)
    if markdown == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if markdown == "raise":
        raise KeyError("from a handler")
    return str(os.getpid()) if markdown == "pid" else markdown


OBEDIENT = {"format": "markdown", "handlers": {"p": obey}}


def contents(results):
    return [result.content for result in results]


def test_every_kind_of_input(convert):
    response = SimpleNamespace(url="http://example.org/", body=b"\xf0", encoding="koi8-r")
    path = write("a.html.gz", gzip.compress(b"file"))
    assert list(convert([path, "a.html.gz", b"bytes", None, response])) == [
        Result("a.html.gz", content="file"),
        Result("<input 1>", content="a.html.gz"),
        Result("<input 2>", content="bytes"),
        Result("<input 3>", content=""),
        Result("<input 4>", "http://example.org/", "П"),
    ]


def test_bad_inputs_are_results(convert):
    inputs = [Path("gone.html"), Path(), PDF, 3, html.fromstring("<p>a"), "good"]
    *bad, good = convert(inputs)
    causes = ["No such file", "directory", "PDF", "not int", "cannot be sent"]
    for result, cause in zip(bad, causes, strict=True):
        assert result.content is None
        assert cause in result.error
    assert good.content == "good"


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_same_as_a_document_under_each_start_method(convert, method):
    which = {"url": "https://example.org/", "main_content": True, "drop": "table"}
    (result,) = convert(
        [SAMPLE],
        mp_context=multiprocessing.get_context(method),
        format="markdown",
        links="text",
        metadata=True,
        chunk_size=150,
        include=VIEWS,
        **which,
    )
    document = Document(SAMPLE.read_bytes(), **which)
    assert result.content == document.markdown(links="text")
    assert result.metadata == document.metadata
    assert result.chunks == document.chunks(150, links="text")
    assert [getattr(result, view) for view in VIEWS] == [getattr(document, view) for view in VIEWS]
    assert pickle.loads(pickle.dumps(result)) == result


def test_order_with_pages_larger_than_a_pipe(convert):
    words = [f"{number}" * (200_000 if number % 7 == 0 else 1) for number in range(60)]
    inputs = [write(f"{n}.html", word) if n % 3 else word for n, word in enumerate(words)]
    assert contents(convert(inputs, jobs=3)) == words


def test_no_inputs(convert):
    assert list(convert([])) == []


def test_endless_inputs_stream_and_closing_ends_the_workers(convert):
    with closing(convert(map(str, itertools.count()), jobs=2)) as results:
        assert contents(itertools.islice(results, 3)) == ["0", "1", "2"]


@posix_only
def test_little_is_read_ahead_of_a_slow_page(convert):
    taken = itertools.count()
    inputs = itertools.chain([hanging_page("a.html")], map(str, taken))
    with closing(convert(inputs, jobs=2, timeout=0.5)) as results:
        assert "timed out" in next(results).error
    assert next(taken) <= 2 * (BACKLOG_PER_WORKER + 2)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("as_files", [False, True])
def test_page_that_ends_its_worker_costs_only_itself(convert, jobs, as_files):
    words = ["a", "kill", "exit", "b", "raise", "c", "kill"]
    inputs = [write(f"{word}.html", page(word)) if as_files else page(word) for word in words]
    results = list(convert(inputs, jobs=jobs, **OBEDIENT))
    assert contents(results) == ["a", None, None, "b", None, "c", None]
    assert "killed by signal 9" in results[1].error
    assert results[2].error == "its worker exited with status 3"
    assert results[4].error == "KeyError: 'from a handler'"


@posix_only
def test_retries_end():
    pages = [TextPage(word, None, page(word)) for word in ("kill", "a", "exit", "b")]
    with Pool(Conversion(OBEDIENT), 1, PATIENCE, retries=1) as pool:
        assert contents(pool.map(pages)) == [None, "a", None, "b"]


def test_worker_killed_between_pages_costs_nothing():
    def inputs():
        yield page("pid")
        yield from [3] * BACKLOG_PER_WORKER  # These fill the backlog, so that one is done by now.
        child = psutil.Process(int(pids[0]))
        child.kill()
        # Its pipe stays open until its last thread has ended.
        eventually(lambda: not child.is_running() or (is_gone(child) and child.num_threads() <= 1))
        yield "b"

    pids = []
    for result in convert_many(inputs(), jobs=1, **OBEDIENT):
        pids.append(result.content)  # noqa: PERF401
    assert pids[-1] == "b"


@pytest.mark.parametrize("as_files", [False, True])
def test_workers_are_recycled(convert, monkeypatch, as_files):
    monkeypatch.setattr(worker, "PAGES_PER_PROCESS", 3)
    inputs = [write("a.html", page("pid")) if as_files else page("pid")] * 8
    pids = contents(convert(inputs, jobs=1, **OBEDIENT))
    assert [len(list(run)) for _, run in itertools.groupby(pids)] == [3, 3, 2]


def test_answer_that_the_caller_collects_late_is_not_timed_out():
    lone = worker.Worker(Conversion({}), PATIENCE, None, retries=0)
    lone.convert(TextPage("a", None, "a"))
    lone.add(TextPage("b", None, "b"))
    lone.connection.poll(PATIENCE)
    lone.deadline = 0
    assert lone.advance().content == "b"
    lone.stop()


def test_error_of_the_inputs_comes_after_the_earlier_results(convert):
    def inputs():
        yield from "ab"
        raise LookupError

    results = convert(inputs())
    assert contents(itertools.islice(results, 2)) == ["a", "b"]
    with pytest.raises(LookupError):
        next(results)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"format": "pdf"}, ValueError, "format must be one of"),
        ({"colour": True}, TypeError, "unknown option 'colour'"),
        ({"select": "a["}, ValueError, "bad CSS selector"),
        ({"format": "markdown", "links": "no"}, ValueError, "links must be one of"),
        ({"format": "all-text", "drop": "a"}, ValueError, "drop does not apply"),
        ({"include": "tables"}, TypeError, "include must be a list"),
        ({"include": ["text"]}, ValueError, "each of include must be one of"),
        ({"jobs": 0}, ValueError, "jobs must be"),
        ({"timeout": -1}, ValueError, "timeout must be"),
    ],
)
def test_wrong_options_raise(convert, options, error, message):
    with pytest.raises(error, match=message):
        list(convert([], **options))


@pytest.mark.parametrize("one", ["<p>a", b"<p>a", Path("a.html")])
def test_one_input_is_not_taken_for_many(convert, one):
    with pytest.raises(TypeError, match="iterable of inputs"):
        list(convert(one))


def test_spawning_from_a_script_without_a_guard_says_what_is_wrong():
    script = write(
        "script.py",
        "import multiprocessing, html_text\n"
        "spawn = multiprocessing.get_context('spawn')\n"
        "list(html_text.convert_many(['a'], mp_context=spawn))",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert "a worker process could not start" in done.stderr.splitlines()[-1]
