"""Folders and records that version 1.0.0 wrote. The JSON file has them, with their inputs."""

import json
import os
from pathlib import Path

import pytest
from batch_support import page, records, summary, tree, warc_response, write

STORED = json.loads(Path(__file__).with_name("written_by_1.0.json").read_text("utf-8"))
ARGUMENTS = ["site", "whole.warc", "cut.warc", "lines.jsonl", "slow.jsonl", "-f", "markdown"]
RESUME = ["--resume", "--summary"]


@pytest.fixture(autouse=True)
def _stored(_in_scratch_folder):
    for name, content in STORED.items():
        written = 10**9 + name.startswith(("out/", "posts/"))
        os.utime(write(name, content), (written, written))


def test_folder_resumes_and_only_what_was_unfinished_is_done(command):
    Path("out/sub/b.md").unlink()
    # The whole archive has the date that its server gave it.
    os.utime(write("cut.warc", warc_response(page("one")) + warc_response(page("two"))), (1, 1))
    assert command(*ARGUMENTS, "-o", "out", *RESUME) == (0, "", summary(4, skipped=8))
    files = tree("out")
    for name in ("index.md", "a.md", "empty.md", "sub/b.md", "whole.jsonl", "lines.jsonl"):
        assert files[name] == STORED[f"out/{name}"]
    assert [record["content"] for record in records(files["cut.jsonl"])] == ["one", "two"]
    assert records(files["slow.jsonl"])[0]["error"] is None
    assert command(*ARGUMENTS, "-o", "out", *RESUME).err == summary(skipped=12)


def test_changes_that_show_are_not_skipped(command):
    write("site/sub/b.html", page("changed"))
    os.utime(write("site/a.htm", page("new")), (1, 1))
    command(*ARGUMENTS, "--chunk-size", 99, "-o", "out", *RESUME)
    assert "chunks" in records(tree("out")["lines.jsonl"])[0]
    command("site", "-f", "markdown", "-o", "posts", *RESUME)
    assert (tree("posts")["a.md"], tree("posts")["sub/b.md"]) == ("new\n", "changed\n")
    assert not tree("posts")["index.md"].startswith("---")


def test_new_page_does_not_inherit_the_file_of_another(command):
    os.utime(write("site/a.htm", page("new")), (1, 1))
    write("site/sub/b.html", page("changed"))
    assert command("site", "-f", "markdown", "-o", "out", *RESUME).err == summary(3, skipped=2)
    assert (tree("out")["a.md"], tree("out")["a.html.md"]) == ("new\n", "a\n")


@pytest.mark.parametrize("flags", [[], ["--resume"]])
@pytest.mark.parametrize("has_both", [False, True])
def test_index_that_hid_the_posts_is_renamed(command, flags, has_both):
    if has_both:
        write("posts/_index.md", "")
    command("site", "-f", "markdown", "--front-matter", "-o", "posts", *flags)
    assert tree("posts").keys() == {"_index.md", "a.md", "empty.md", "sub/b.md"}


def test_records_are_read_whole(command):
    old = records(STORED["out/whole.jsonl"])
    new = records(command("out/whole.jsonl", "--html-field", "content", "--jsonl").out)
    for before, after in zip(old, new, strict=True):
        assert (after["url"], after["content"]) == (before["url"], before["content"] or "")
        assert all(
            after[f"input_{name}"] == before[name] for name in ("source", "metadata", "error")
        )


def test_upgrade_step_gives_the_json_ld_that_records_had(command):
    old = records(STORED["out/whole.jsonl"])[0]
    new = records(command("whole.warc", "--jsonl").out)[0]
    assert json.loads(new["metadata"]["json_ld"]) == old["metadata"]["json_ld"] != []
    assert new.keys() >= old.keys()
