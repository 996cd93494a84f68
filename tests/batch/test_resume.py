"""--resume skips what was finished, from the same input, with the same options, and no more."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from batch_support import (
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
    summary,
    tree,
    warc_response,
    write,
)
from changing_inputs import check_resumed_equals_fresh

from html_text.batch.plan import JOURNAL_NAME

ROUNDS = int(os.environ.get("HTML_TEXT_ROUNDS", "1"))


@pytest.fixture
def resume(command):
    return lambda *arguments, to="out": command(*arguments, "-o", to, "--resume", "--summary")


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_resumed_folder_equals_a_fresh_one(command, seed):
    check_resumed_equals_fresh(command, command, seed, runs=12)


def test_finished_is_skipped_with_its_edits_and_failed_is_tried_again(command, resume):
    write("site/a.html", page("a"))
    write("site/b.html", PDF)
    write("c.jsonl", json_lines({"html": "c"}, {"no": "html"}, {"html": "d"}))
    command("site", "c.jsonl", "-o", "out")
    write("out/a.txt", "edited")
    write("out/c.jsonl", "edited")
    write("site/b.html", page("b"))
    assert resume("site", "c.jsonl") == (0, "", summary(1, skipped=4))
    assert tree("out") == {"a.txt": "edited", "b.txt": "b\n", "c.jsonl": "edited"}


def test_what_does_not_change_the_output_changes_nothing(resume, tmp_path):
    write("site/a.html", page("a"))
    resume("site")
    flags = ["-f", "text", "-j", 1, "--timeout", 99, "--links", "inline", "--html-field", "html"]
    assert resume(tmp_path / "site", *flags).err == summary(skipped=1)


def test_changed_flags_convert_again(resume):
    write("a.html", "<nav>menu</nav><p>a")
    resume("a.html", to="out/")
    assert resume("a.html", "--drop", "nav", to="out/").err == summary(1)
    assert tree("out") == {"a.txt": "a\n"}


def test_default_of_one_format_is_a_change_for_another(resume):
    write("site/a.html", '<a href="b">a</a>')
    resume("site", "-f", "formatted")
    assert resume("site", "-f", "formatted", "--links", "inline").err == summary(1)


@posix_only
def test_input_that_changed_with_the_same_size_and_date(resume):
    before = write("site/a.html", page("a")).stat()
    resume("site")
    os.utime(write("site/a.html", page("b")), ns=(before.st_atime_ns, before.st_mtime_ns))
    resume("site")
    assert tree("out") == {"a.txt": "b\n"}


def test_archive_that_was_cut_and_is_now_whole(resume):
    whole = warc_response(page("a")) + warc_response(page("b"))
    write("a.warc", whole[:-20])
    assert resume("a.warc").status == resume("a.warc").status == 1
    write("a.warc", whole)
    assert resume("a.warc") == (0, "", summary(2))
    assert [record["content"] for record in records(tree("out")["a.jsonl"])] == ["a", "b"]


def test_new_page_that_takes_the_name_of_another(resume):
    write("site/a.html", page("old"))
    resume("site")
    write("site/a.htm", page("new"))
    resume("site")
    assert tree("out") == {"a.txt": "new\n", "a.html.txt": "old\n"}


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="the patch reaches only a fork")
def test_record_whose_worker_was_killed():
    write("a.jsonl", json_lines({"html": "a", "id": 1}, {"html": "kill", "id": 2}))
    code = (
        "import os, sys; from html_text import Document; from html_text.cli import main;"
        "text = Document.text;"
        "Document.text = lambda page: os._exit(3) if text(page) == 'kill' else text(page);"
        "main(['a.jsonl', '-o', 'out'])"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    lost = records(tree("out")["a.jsonl"])[1]
    assert (lost["id"], lost["error"]) == (2, "its worker exited with status 3")
    assert run_process("a.jsonl", "-o", "out", "--resume").returncode == 0
    assert records(tree("out")["a.jsonl"])[1]["content"] == "kill"


def test_standard_input_is_never_taken_for_the_same(command):
    for word in (b"a", b"b"):
        command("-o", "out/", "--resume", stdin=word)
    assert tree("out") == {"stdin.txt": "b\n"}


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("")])
def test_output_that_was_lost_is_made_again(resume, damage):
    write("site/a.html", page("a"))
    resume("site")
    damage(Path("out/a.txt"))
    resume("site")
    assert tree("out") == {"a.txt": "a\n"}


def test_file_that_no_run_wrote_is_not_trusted(resume):
    write("site/a.html", page("a"))
    resume("site")
    write("site/b.html", page("b"))
    write("out/b.txt", "someone else's")
    resume("site")
    assert tree("out")["b.txt"] == "b\n"


def test_damaged_journal_costs_only_time(resume):
    write("site/a.html", page("a"))
    write("site/b.html", page("b"))
    resume("site")
    journal = Path("out", JOURNAL_NAME)
    journal.write_bytes(b"\xff\n[1]\n" + journal.read_bytes()[:-9])
    assert resume("site").err == summary(1, skipped=1)
    assert resume("site").err == summary(skipped=2)


def test_journal_leads_to_nothing_outside_the_folder(resume):
    write("site/a.html", page("a"))
    outside = write("outside.txt", "kept")
    entry = {
        "output": "../outside.txt",
        "input": "../site/a.html",
        "fingerprint": None,
        "pages": 1,
        "size": 4,
    }
    write(f"out/{JOURNAL_NAME}", json.dumps(entry))
    resume("site")
    assert outside.read_text() == "kept"


def test_output_whose_page_is_gone_is_hidden_and_not_lost(resume):
    write("site/a.html", page("a"))
    gone = write("site/b.html", page("b"))
    resume("site")
    gone.unlink()
    assert "b.txt: no input gives this any more, so it is now .b.txt.old" in resume("site").err
    assert tree("out") == {"a.txt": "a\n", ".b.txt.old": "b\n"}


def test_output_in_another_format_is_removed_unless_it_was_edited(resume):
    write("site/a.html", page("a"))
    write("site/b.html", page("b"))
    resume("site")
    write("out/b.txt", "edited")
    resume("site", "-f", "markdown")
    assert tree("out") == {"a.md": "a\n", "b.md": "b\n", ".b.txt.old": "edited"}


def test_outputs_of_other_or_missing_inputs_stay(command, resume):
    pages = [write(f"{name}/{name}.html", page(name)) for name in "abc"]
    write("out/notes.txt", "mine")
    for name in "abc":
        resume(name)
    pages[0].unlink()  # As when its disk is not mounted.
    resume("a")
    resume("typo")
    command("b", "-f", "markdown", "-o", "out")
    assert tree("out").keys() == {"a.txt", "b.txt", "b.md", "c.txt", "notes.txt"}


def test_one_file_is_skipped_only_if_all_is_as_it_was(resume):
    write("site/a.html", page("a"))
    write("site/b.html", PDF)
    write("site/c.css", "")
    for _ in range(2):
        assert resume("site", to="all.txt").err.endswith(summary(1, skipped=1, failed=1))
    write("site/b.html", page("b"))
    assert resume("site", to="all.txt").err == summary(2, skipped=1)
    assert resume("site", to="all.txt").err == summary(skipped=3)
    assert resume("site", "--jsonl", to="all.txt").err == summary(2, skipped=1)
    write("all.txt", "another run's")
    assert resume("site", "--jsonl", to="all.txt").err == summary(2, skipped=1)
    write("site/d.html", page("d"))
    assert resume("site", "--jsonl", to="all.txt").err == summary(3, skipped=1)


@posix_only
def test_run_with_other_flags_that_was_killed_leaves_no_false_claim(start, resume):
    write("site/a.html", "<nav>menu</nav><p>a")
    resume("site")
    process = start("site", hanging_page("b.html"), "--drop", "nav", "-o", "out")
    eventually(lambda: Path("out/a.txt").read_text() == "a\n")
    process.kill()
    process.wait()
    resume("site")
    assert tree("out") == {"a.txt": "menu\n\na\n"}


@posix_only
def test_run_killed_midway_and_resumed_ends_with_the_same_files(command, start):
    for name in ("a.htm", "a.html", "b/c.html"):
        write(f"site/{name}", page(name))
    lines = json_lines(*({"html": f"line {number}"} for number in range(20)))
    arguments = ["site", hanging_page("slow.jsonl"), write("z.html", page("z")), "-o"]
    process = start(*arguments, "out", "-j", 2)
    with open_when_read("slow.jsonl") as archive:

        def is_under_way():
            # The command takes no results while it waits for a line, so lines must keep coming.
            archive.write(json_lines({"html": "more"}).encode())
            archive.flush()
            return Path("out/b/c.txt").exists() and any(Path("out").glob(".*.part"))

        archive.write(lines.encode())
        eventually(is_under_way)
        workers = process.children(recursive=True)
        process.kill()
        process.wait()
        eventually(lambda: all(map(is_gone, workers)))
    assert not Path("out/slow.jsonl").exists()

    Path("slow.jsonl").unlink()
    write("slow.jsonl", lines)
    assert command(*arguments, "out", "--resume").status == 0
    assert command(*arguments, "whole").status == 0
    assert tree("out") == tree("whole")
    assert len(tree("out")) == 5
