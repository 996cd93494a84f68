"""The command as a process: terminals, locales, pipes, signals and lost workers."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from batch_support import (
    COMMAND,
    PATIENCE,
    PDF,
    eventually,
    hanging_page,
    is_gone,
    json_lines,
    open_when_read,
    page,
    posix_only,
    records,
    run_process,
    tree,
    write,
)

pytestmark = posix_only
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files and names")


@pytest.fixture
def on_terminal(start):
    """Run the command with the named streams on a terminal, and return what that shows."""
    import termios

    def run(streams, *arguments):
        screen, terminal = os.openpty()
        termios.tcsetwinsize(terminal, (24, 80))
        process = start(*arguments, **dict.fromkeys(streams, terminal))
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while data := os.read(screen, 4096):
                shown += data
        os.close(screen)
        return process.wait(PATIENCE), shown.decode()

    return run


def test_terminal_gets_a_bar_and_a_last_line(on_terminal):
    for name, content in {"a": page("a"), "b": "", "c": PDF, "d": page("d")}.items():
        write(f"site/{name}.html", content)
    assert run_process("site/d.html", "-o", "out/").returncode == 0
    status, shown = on_terminal(["stderr"], "site", "-o", "out", "--resume")
    assert status == 1
    assert "0/4" in shown
    assert "\rhtml-text: site/c.html: not HTML" in shown
    assert shown.splitlines()[-1] == "1 converted, 1 empty, 1 skipped, 1 failed"


def test_no_input_on_a_terminal_is_wrong_usage(on_terminal):
    status, shown = on_terminal(["stdin", "stderr"])
    assert status == 2
    assert "give an input" in shown


def test_page_cannot_command_the_terminal(on_terminal):
    write("a.html", "<pre>a\x1b[2Jb\x9bc</pre>")
    _, shown = on_terminal(["stdout"], "a.html", "-f", "all-text")
    assert "[2Jb" in shown
    assert shown.strip().isprintable()


@pytest.mark.parametrize("prefix", ["", "--"])
def test_name_cannot_command_the_terminal(command, prefix):
    err = command(prefix + "a\x1b[2J\n\x9b\u202e.html").err
    assert "a\\x1b[2J\\n\\x9b\\u202e.html" in err
    assert all(line.isprintable() for line in err.split("\n"))


def test_cause_cannot_command_the_terminal(command):
    err = command(write("a.jsonl", json_lines({"\x1b[2J": 1}))).err
    assert "\\x1b[2J" in err


@linux_only
def test_output_is_utf8_whatever_the_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment = os.environ | ascii_only | {"PYTHONIOENCODING": "ascii"}
    write("é.html", page("日本"))
    done = run_process("é.html", "ü.html", "--jsonl", env=environment)
    assert '"source": "é.html", "url": null, "content": "日本"' in done.stdout.decode()
    assert done.stderr.decode().startswith("html-text: ü.html: ")
    run_process("é.html", "-o", "out", env=environment)
    assert tree("out") == {"é.txt": "日本\n"}


@linux_only
def test_name_that_is_not_utf8(command):
    write(os.fsdecode(b"site/caf\xe9.html"), page("a"))
    assert records(command("site", "--jsonl").out)[0]["source"] == "site/caf\\xe9.html"
    command("site", "-o", "out")
    assert tree("out") == {os.fsdecode(b"caf\xe9.txt"): "a\n"}


def test_closed_pipe_ends_it_quietly(start):
    write("a.jsonl", json_lines({"html": "word " * 5000}) * 200)
    process = start("a.jsonl")
    process.stdout.read(10)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait(PATIENCE) == 0


def test_runs_with_its_streams_closed():
    shell = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh"]
    subprocess.run([*shell, *COMMAND, write("a.html", "a"), "gone", "-o", "out"], check=False)
    assert tree("out") == {"a.txt": "a\n"}


@linux_only
def test_full_disk_is_reported():
    with Path("/dev/full").open("wb") as full:
        done = run_process(input=b"a", capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"html-text: cannot write the output: No space left on device\n"


def test_ctrl_c_leaves_no_traceback_worker_or_draft(start):
    write("a.html", page("a"))
    # A shell starts background jobs with Ctrl-C ignored, which the command would inherit.
    as_on_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    arguments = ["a.html", hanging_page("b.html"), "-o", "out/all.txt"]
    process = start(*arguments, process_group=0, preexec_fn=as_on_a_terminal)
    with open_when_read("b.html"):
        workers = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)  # A terminal signals the whole group.
        assert process.communicate(timeout=PATIENCE) == (b"", b"")
        eventually(lambda: all(map(is_gone, workers)))
    assert process.returncode == 130
    assert tree("out") == {}


@pytest.mark.parametrize("jobs", [1, 2])
def test_page_past_the_timeout_costs_only_itself(command, jobs):
    pages = [write("a.html", page("a")), hanging_page("b.html"), write("c.html", page("c"))]
    finished = command(*pages, "-j", jobs, "--timeout", 1.5)
    assert finished == (1, "a\n\nc\n", "html-text: b.html: timed out after 1.5 s\n")


def test_lone_page_is_timed_out_too(command):
    assert "timed out" in command(hanging_page("a.html"), "--timeout", 0.05).err


@linux_only
def test_killed_worker_costs_only_its_page(start):
    pages = [write("a.html", page("a")), hanging_page("b.html"), write("c.html", page("c"))]
    process = start(*pages, "-j", 1)
    with open_when_read("b.html"):
        process.children(recursive=True)[-1].kill()
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out) == (1, b"a\n\nc\n")
    assert err == b"html-text: b.html: its worker was killed by signal 9 (Killed)\n"


def test_records_keep_their_order_and_stream(start):
    pages = [write("a.html", page("a")), hanging_page("b.html"), hanging_page("c.html")]
    process = start(*pages, "--jsonl", "-j", 3)
    assert b'"content": "a"' in process.stdout.readline()
    for name in "cb":
        with open_when_read(f"{name}.html") as file:
            file.write(name.encode())
    assert [record["content"] for record in records(process.stdout.read().decode())] == ["b", "c"]
