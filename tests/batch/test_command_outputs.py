"""-o: names, atomic writes, and what is never overwritten."""

import gzip
import os
import subprocess
from pathlib import Path

import pytest
from batch_support import (
    COMMAND,
    PDF,
    json_lines,
    page,
    posix_only,
    records,
    run_process,
    summary,
    tree,
    warc_response,
    write,
)

from html_text.batch import plan
from html_text.batch.atomic import atomic_file
from html_text.batch.errors import Refused


@pytest.mark.parametrize(("flags", "suffix"), [([], "txt"), (["-f", "markdown"], "md")])
def test_folder_is_mirrored(command, flags, suffix):
    write("site/a/b.html.gz", gzip.compress(page("b").encode()))
    write("site/v1.2.HTM", page("c"))
    write("site/empty.html", "")
    write("site/bad.html", PDF)
    assert command("site", "-o", "out", *flags)[:2] == (1, "")
    assert tree("out") == {f"a/b.{suffix}": "b\n", f"v1.2.{suffix}": "c\n", f"empty.{suffix}": ""}


def test_several_folders_or_files_keep_what_tells_them_apart(command):
    paths = [write(f"site/{name}/index.html", page(name)) for name in "ab"]
    command("site/a", "site/b/", "-o", "folders")
    command(*paths, "-o", "files")
    assert tree("folders") == tree("files") == {"a/index.txt": "a\n", "b/index.txt": "b\n"}


def test_input_from_above_stays_inside(command, tmp_path, monkeypatch):
    write("a.html", page("a"))
    monkeypatch.chdir(write("here/b.html", page("b")).parent)
    command("../a.html", tmp_path / "here/b.html", "-", "-o", "out", stdin=b"c")
    assert tree("out") == {"a.txt": "a\n", "here/b.txt": "b\n", "stdin.txt": "c\n"}


def test_archive_becomes_one_file_of_records(command):
    pytest.importorskip("warcio")
    write("a.warc.gz", gzip.compress(warc_response("<title>T</title>one") + warc_response(PDF)))
    write("b.jsonl", json_lines({"html": "two"}, {"html": "three"}))
    write("none.jsonl", "")
    write("z.html", page("z"))
    assert command("a.warc.gz", "b.jsonl", "none.jsonl", "z.html", "-o", "out").status == 1
    files = tree("out")
    assert files.keys() == {"a.jsonl", "b.jsonl", "none.jsonl", "z.txt"}
    good, bad = records(files["a.jsonl"])
    assert (good["content"], good["metadata"]["title"]) == ("one", "T")
    assert "PDF" in bad["error"]
    assert [record["content"] for record in records(files["b.jsonl"])] == ["two", "three"]
    assert (files["none.jsonl"], files["z.txt"]) == ("", "z\n")


def test_records_in_a_folder(command):
    command(write("a.html", page("a")), "--jsonl", "-o", "out")
    assert records(tree("out")["a.jsonl"])[0]["content"] == "a"


def test_one_file(command):
    write("site/a.html", page("a"))
    write("site/b.html", page("b"))
    command("site", "-o", "new/all.txt")
    command("site", "-o", "new/all.jsonl")
    command("site/a.html", "-o", "new/a.out")
    command("site", "-o", "all.jsonl.gz")
    expected = command("site", "--jsonl", "-o", "-").out
    assert tree("new") == {"all.txt": "a\n\nb\n", "all.jsonl": expected, "a.out": "a\n"}
    assert gzip.decompress(Path("all.jsonl.gz").read_bytes()).decode() == expected


def test_failure_leaves_the_earlier_file(command):
    write("out/a.txt", "earlier")
    assert command("gone.html", "-o", "out/a.txt").status == 1
    assert tree("out") == {"a.txt": "earlier"}


@posix_only
def test_device_is_written_not_replaced(command):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert command(write("a.html", page("a")), "-o", "pipe").status == 0
        assert reader.read() == b"a\n"


def test_no_output_overwrites_another(command):
    for name in ("a.htm", "a.html", "a.html.gz", "a.html.html"):
        write(f"site/{name}", page(name))
    assert command("site", "-o", "out").status == 0
    assert tree("out") == {
        "a.txt": "a.htm\n",
        "a.html.txt": "a.html\n",
        "a.html.2.txt": "a.html.gz\n",
        "a.html.html.txt": "a.html.html\n",
    }


def test_names_differ_by_more_than_case_where_the_disk_ignores_it(command, monkeypatch):
    monkeypatch.setattr(plan, "ignores_case", lambda folder: True)
    command(write("A.htm", page("1")), write("a.html", page("2")), "-o", "out")
    assert tree("out") == {"A.txt": "1\n", "a.html.txt": "2\n"}


def test_no_output_overwrites_an_input(command):
    inputs = {"a.html": page("a"), "a.txt": page("t"), "b.jsonl": json_lines({"html": "b"})}
    paths = [write(f"in/{name}", content) for name, content in inputs.items()]
    status, _, err = command(*paths, "-o", "in")
    assert (status, err.count("would overwrite an input")) == (1, 2)
    assert command("in", "-o", "in/a.html").status == 2
    assert command("in/b.jsonl", "-o", "in/../in/b.jsonl").status == 2
    assert tree("in").items() >= inputs.items()


@posix_only
def test_no_output_overwrites_an_input_behind_a_link_or_a_redirect(command):
    original = write("out/a.txt", page("z"))
    write("site/a.html", page("a"))
    Path("site/z.html").symlink_to(original.absolute())
    assert command("site", "-o", "out").status == 1
    with original.open("rb") as stdin:
        assert run_process("-o", original, input=None, stdin=stdin).returncode == 2
    assert tree("out") == {"a.txt": page("z"), "z.txt": "z\n"}


@posix_only
def test_links_do_not_lead_out_of_the_folder(command):
    for name in ("a", "sub/b", "sub/deeper/c"):
        write(f"site/{name}.html", page("new"))
    outside = write("outside/a.txt", "kept").absolute()
    Path("real").mkdir()
    Path("out").symlink_to("real")  # The folder itself may be a link.
    Path("out/a.txt").symlink_to(outside)
    Path("out/sub").symlink_to(outside.parent)
    status, _, err = command("site", "-o", "out", "--summary")
    assert (status, err.count("symbolic link")) == (1, 2)
    assert err.endswith("1 converted, 0 empty, 0 skipped, 2 failed\n")
    assert list(outside.parent.iterdir()) == [outside]
    assert (outside.read_text(), Path("real/a.txt").read_text()) == ("kept", "new\n")


def test_unwritable_output_costs_only_its_input(command):
    write("a.jsonl", json_lines({"html": "1"}, {"html": "2"}))
    Path("out/a.jsonl").mkdir(parents=True)
    status, _, err = command("a.jsonl", write("b.html", page("b")), "-o", "out")
    assert (status, err.count("\n")) == (1, 1)
    assert "a.jsonl: cannot write" in err
    assert tree("out") == {"b.txt": "b\n"}


def test_unwritable_folder(command):
    status, _, err = command(write("a.html", page("a")), "-o", "a.html/out")
    assert (status, err.count("\n")) == (1, 1)
    assert "cannot write a.html/out" in err


def test_file_appears_only_when_whole(tmp_path):
    target = write(tmp_path.resolve() / "a.txt", "old")
    with atomic_file(str(target)) as file:
        file.write(b"new")
        file.flush()
        assert target.read_text() == "old"
    assert tree(tmp_path) == {"a.txt": "new"}


@posix_only
def test_two_writers_of_one_file_do_not_mix(tmp_path):
    target = str(tmp_path.resolve() / "a.txt")
    first = atomic_file(target)
    first.__enter__().write(b"first")
    with atomic_file(target) as second:
        second.write(b"second")
        with pytest.raises(Refused, match="another run"):
            first.__exit__(None, None, None)
    assert tree(tmp_path) == {"a.txt": "second"}


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("output", ["out/", "out/a.txt"])
def test_replaced_file_keeps_its_mode(command, mode, output):
    write("out/a.txt", "earlier").chmod(mode)
    command(write("a.html", page("a")), "-o", output)
    assert tree("out") == {"a.txt": "a\n"}
    assert Path("out/a.txt").stat().st_mode & 0o777 == mode


@posix_only
def test_draft_is_as_private_as_the_file(tmp_path):
    target = write(tmp_path.resolve() / "a.txt", "old")
    target.chmod(0o600)
    with atomic_file(str(target)):
        assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600, 0o600]


def test_draft_is_closed_before_it_is_removed_as_windows_needs(tmp_path, monkeypatch):
    unlink, was_closed = os.unlink, []
    writer = atomic_file(str(tmp_path.resolve() / "a.txt"))
    file = writer.__enter__()
    monkeypatch.setattr(os, "unlink", lambda path: (was_closed.append(file.closed), unlink(path)))
    assert not writer.__exit__(KeyboardInterrupt, KeyboardInterrupt(), None)
    assert (was_closed, tree(tmp_path)) == ([True], {})


@pytest.mark.parametrize(
    "inputs", [["typo"], ["empty"], ["pdfs"], ["a.html", "typo"], ["no.jsonl"]]
)
@pytest.mark.parametrize("output", ["all.jsonl", "all.txt", "all.jsonl.gz"])
def test_run_with_nothing_to_show_leaves_the_earlier_file(command, inputs, output):
    Path("empty").mkdir()
    write("pdfs/a.html", PDF)
    write("a.html", page("a"))
    write("no.jsonl", "")
    write(f"out/{output}", "earlier")
    status, _, err = command(*inputs, "-o", f"out/{output}")
    assert (status, tree("out")) == (1, {output: "earlier"})
    assert f"{output} is left as it was" in err


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/stderr", "/dev/fd/3", "link"])
def test_file_that_the_shell_opened_is_added_to(name):
    log = write("log", "earlier\n")
    Path("link").symlink_to("/dev/stdout")
    number = {"/dev/stderr": 2, "/dev/fd/3": 3}.get(name, 1)
    shell = ["sh", "-c", f'"$@" {number}>>log', "sh"]
    subprocess.run([*shell, *COMMAND, write("a.html", "a"), "-o", name], check=True)
    assert log.read_text() == "earlier\na\n"


def test_pages_whose_file_cannot_be_written_all_count_as_failed(command):
    write("a.jsonl", json_lines({"html": "1"}, {"html": ""}, {"no": 1}, {"html": "4"}))
    Path("out/a.jsonl").mkdir(parents=True)
    assert command("a.jsonl", "-o", "out", "--summary").err.endswith(summary(failed=4))
