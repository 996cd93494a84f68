"""A real Dask cluster, started as the manual says, with every port on 127.0.0.1."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from batch_support import (
    PATIENCE,
    PDF,
    eventually,
    hanging_page,
    is_gone,
    json_lines,
    open_when_read,
    page,
    posix_only,
    run_process,
    summary,
    tree,
    warc_response,
    write,
)
from changing_inputs import check_resumed_equals_fresh

from html_text.batch.cluster import PAGES_PER_TASK
from html_text.batch.plan import JOURNAL_NAME

pytest.importorskip("distributed")
pytestmark = posix_only

LOCAL = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self):
        details = self.folder / "scheduler.json"
        self.dask("scheduler", "--port", "0", "--scheduler-file", details)
        self.dask("worker", "--scheduler-file", details, "--nworkers", "2", "--nthreads", "1")
        eventually(lambda: details.exists() and details.read_text().rstrip().endswith("}"))
        self.address = json.loads(details.read_text())["address"]

    def dask(self, *arguments):
        settings = {
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
            # With this, one death makes Dask give up on a task, as several would by default.
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0",
        }
        self.processes.append(
            psutil.Popen(
                [sys.executable, "-m", "dask", *arguments, *LOCAL],
                cwd=self.folder,  # Not the command's, so that relative paths would fail.
                env=os.environ | settings,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
        )

    def family(self):
        living = [process for process in self.processes if not is_gone(process)]
        return [*living, *(child for p in living for child in p.children(recursive=True))]

    def stop(self):
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        for process in self.processes:
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.stop()


def write_site():
    for number in range(2 * PAGES_PER_TASK + 3):
        write(f"site/{number % 3}/{number}.html", page(f"<b>{number}</b>"))


def test_same_files_and_messages_as_a_local_run(cluster):
    write_site()
    write("site/0/0.htm", page("twin"))
    write("site/bad.html", PDF)
    write("a.warc", warc_response(page("a")) + warc_response(PDF, content_type="application/pdf"))
    write("b.jsonl", json_lines({"html": "b"}))
    write("site/style.css", "")
    write("here/1/1.md", "finished")
    write("there/1/1.md", "finished")
    arguments = ["site", "a.warc", "b.jsonl", "gone", "-f", "markdown", "--resume", "--summary"]
    here = run_process(*arguments, "-o", "here")
    there = run_process(*arguments, "-o", "there", "--scheduler", cluster.address)
    assert there.returncode == here.returncode == 1
    assert sorted(there.stderr.splitlines()) == sorted(here.stderr.splitlines())
    assert tree("there") == tree("here")
    assert tree("there")["2/5.md"] == "**5**\n"

    connections = [c for process in cluster.family() for c in process.net_connections()]
    assert {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_resumed_folder_equals_a_fresh_local_one(cluster, command):
    def on_cluster(*arguments):
        done = run_process(*arguments, "--scheduler", cluster.address, input="", text=True)
        return SimpleNamespace(err=done.stderr)

    check_resumed_equals_fresh(on_cluster, command, seed=5, runs=4)


def test_site_is_the_same_as_from_a_local_run(cluster, command):
    write("old/index.html", '<a href="a.html">a</a>')
    write("old/a.html", '<a href="/">home</a>')
    arguments = ["old", "-f", "markdown", "--front-matter", "-o"]
    command(*arguments, "here")
    assert run_process(*arguments, "there", "--scheduler", cluster.address).returncode == 0
    assert tree("there") == tree("here")
    assert "[a](a/)" in tree("there")["_index.md"]


def test_page_past_the_timeout_costs_only_itself(cluster):
    pages = [hanging_page("a.html"), write("b.html", page("b"))]
    done = run_process(*pages, "-o", "out", "--timeout", 1.5, "--scheduler", cluster.address)
    assert (done.returncode, done.stderr) == (1, b"html-text: a.html: timed out after 1.5 s\n")
    assert tree("out") == {"b.txt": "b\n"}


def holds(process, path):
    with suppress(OSError):
        return any(file.samefile(path) for file in Path(f"/proc/{process.pid}/fd").iterdir())
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")
@pytest.mark.parametrize("victim", ["dask worker", "its child"])
def test_killed_worker_loses_no_page(cluster, start, command, victim):
    write_site()
    slow = hanging_page("site/1/2-slow.html")
    process = start("site", "-o", "out", "--summary", "--scheduler", cluster.address)
    with open_when_read(slow):
        (reader,) = eventually(lambda: [p for p in cluster.family() if holds(p, slow)])
        write("replacement", page("slow")).replace(slow)
        (reader.parent() if victim == "dask worker" else reader).kill()
        eventually(lambda: is_gone(reader))
    _, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0
    assert err.decode() == command("site", "-o", "whole", "--summary").err
    assert tree("out") == tree("whole")
    assert tree("out")["1/2-slow.txt"] == "slow\n"


@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGTERM"])
def test_scheduler_that_dies_is_named_and_resuming_does_the_rest(
    tmp_path, start, command, signal_name
):
    write("first.jsonl", json_lines({"html": "a"}))
    slow = hanging_page("slow.html")
    arguments = ["first.jsonl", slow, "-o", "out", "--summary"]
    cluster = Cluster(tmp_path)
    try:
        cluster.start()
        impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "5s"}
        process = start(*arguments, "--scheduler", cluster.address, env=impatient)
        with open_when_read(slow):
            eventually(lambda: '"pages": 1' in Path("out", JOURNAL_NAME).read_text())
            cluster.processes[0].send_signal(getattr(signal, signal_name))
            _, err = process.communicate(timeout=PATIENCE)
    finally:
        cluster.stop()
    lost = f"html-text: lost the scheduler at {cluster.address}; --resume does the rest\n"
    assert (process.returncode, err.decode()) == (1, lost + summary(1, failed=1))
    slow.unlink()
    write(slow, page("slow"))
    assert command(*arguments, "--resume").err == summary(1, skipped=1)


def test_unreachable_scheduler():
    impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "100ms"}
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = run_process(write("a.html", "a"), "-o", "out", "--scheduler", address, env=impatient)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert f"cannot reach the scheduler at {address}" in done.stderr.decode()


def test_missing_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    finished = command(write("a.html", "a"), "-o", "out", "--scheduler", "tcp://127.0.0.1:1")
    assert finished.status == 1
    assert (
        finished.err
        == "html-text: a cluster needs an extra: in a clone, run pip install '.[dask]'\n"
    )
