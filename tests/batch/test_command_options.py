"""Flags, formats, records and wrong usage."""

import re
import subprocess
import sys
from importlib.metadata import entry_points

import pytest
from batch_support import SAMPLE, THREAD, page, records, run_process, tree, write

import html_text
from html_text import Document, extract_chunks, extract_markdown, extract_text, extract_visible_text
from html_text.batch.result import VIEWS
from html_text.cli import main
from html_text.cli.arguments import new_parser

RICH = """<title>T</title><nav><a href="/">Home</a></nav><h1>Title</h1><p hidden>secret</p>
<ul><li><b>bold</b> <a href="x">link</a> <img src="i.png" alt="picture"> H<sub>2</sub>O</ul>
<table><tr><th>a<th>b<tr><td>1<td>2</table>"""


def test_default_is_the_visible_text(command):
    assert command(write("a.html", RICH)) == (0, extract_visible_text(RICH) + "\n", "")


def test_all_text_is_extract_text(command):
    assert command(write("a.html", RICH), "-f", "all-text").out == extract_text(RICH) + "\n"


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--select ul", {"select": "ul"}),
        ("--drop nav", {"drop": "nav"}),
        ("--url https://example.org/a/", {"url": "https://example.org/a/"}),
        ("--front-matter", {"front_matter": True}),
        ("--links reference", {"links": "reference"}),
        ("--links text", {"links": "text"}),
        ("--images alt", {"images": "alt"}),
        ("--no-images", {"images": False}),
        ("--no-tables", {"tables": False}),
        ("--no-emphasis", {"emphasis": False}),
        ("--bullet *", {"bullet": "*"}),
        ("--heading-shift 2", {"heading_shift": 2}),
        ("--no-raw-html", {"raw_html": False}),
    ],
)
def test_flag_is_the_library_option(command, flags, options):
    expected = extract_markdown(RICH, **options)
    assert expected != extract_markdown(RICH)
    assert command(write("a.html", RICH), "-f", "markdown", *flags.split()).out == expected + "\n"


@pytest.mark.parametrize("favor", [None, "precision", "recall"])
def test_main_content_of_the_sample(command, favor):
    out = command(SAMPLE, "--main-content", *(["--favor", favor] if favor else [])).out
    assert out == extract_visible_text(SAMPLE.read_bytes(), main_content=True, favor=favor) + "\n"
    assert "chart datum" in out
    assert "Privacy" not in out


@pytest.mark.parametrize("form", ["text", "all-text", "formatted", "markdown", "html"])
def test_records(command, form):
    write("a.html", RICH)
    url = "https://example.org/"
    good, bad = records(command("a.html", "gone.html", "--jsonl", "-f", form, "--url", url).out)
    assert list(good) == list(bad) == ["source", "url", "content", "metadata", "error", "truncated"]
    assert (good["source"], good["url"], good["error"]) == ("a.html", url, None)
    assert good["content"] + "\n" == command("a.html", "-f", form, "--url", url).out
    assert (good["metadata"]["title"], good["metadata"]["url"]) == (
        html_text.extract_metadata(RICH).title,
        url,
    )
    assert (bad["source"], bad["content"]) == ("gone.html", None)
    assert "No such file" in bad["error"]


@pytest.mark.parametrize(
    ("flags", "options"),
    [("", {}), ("--width 12", {"width": 12}), ("--links inline", {"links": "inline"})],
)
def test_formatted_text(command, flags, options):
    out = command(write("a.html", RICH), "-f", "formatted", *flags.split()).out
    assert out == Document(RICH).formatted_text(**options) + "\n"


def test_html_goes_to_html_files_but_not_over_its_input(command):
    write("site/a.html", RICH)
    command("site", "-f", "html", "--drop", "nav", "-o", "out")
    command("site", "-f", "html", "--drop", "nav", "-o", "out/all.html")
    assert tree("out") == dict.fromkeys(
        ["a.html", "all.html"], Document(RICH, drop="nav").html() + "\n"
    )
    assert "would overwrite an input" in command("site", "-f", "html", "-o", "site").err
    assert tree("site") == {"a.html": RICH}


@pytest.mark.parametrize("view", VIEWS)
def test_with_adds_a_list_to_records(command, view):
    markup = RICH + THREAD
    _, out, err = command(write("a.html", markup), "--with", view)
    (record,) = records(out)
    assert record[view] == [item.to_dict() for item in getattr(Document(markup), view)] != []
    assert (record.keys() & VIEWS, err) == ({view}, "")


def test_with_takes_several_and_may_be_repeated(command):
    (record,) = records(command(SAMPLE, "--with", "links, tables", "--with", "images").out)
    assert record.keys() & VIEWS == {"tables", "links", "images"}


def test_chunks_imply_records(command):
    (record,) = records(
        command(SAMPLE, "--chunk-size", 200, "--overlap", 60, "--links", "text").out
    )
    chunks = extract_chunks(SAMPLE.read_bytes(), max_size=200, overlap=60, links="text")
    assert len(chunks) > 1
    assert record["chunks"] == [chunk.to_dict() for chunk in chunks]


def test_explain_lists_what_was_left_out_beside_the_same_content(command):
    write("a.html", "<p>Kept</p><p hidden>Was<br>7\u202e</p><aside>Advert</aside>")
    status, out, err = command("a.html", "--drop", "aside", "--explain")
    assert (status, out) == (0, "Kept\n")
    assert err.splitlines() == [
        "html-text: a.html: left out (hidden): Was 7\\u202e",
        "html-text: a.html: left out (drop): Advert",
    ]


def test_explain_in_a_batch_and_in_records(command):
    pages = [write("a.html", "<p hidden>secret"), write("b.html", page("b"))]
    _, out, err = command(*pages, "--explain", "--jsonl")
    assert [record["dropped"] for record in records(out)] == [
        [{"text": "secret", "reason": "hidden"}],
        [],
    ]
    assert err == "html-text: a.html: left out (hidden): secret\n"
    assert command(*pages, "--explain", "-o", "out").err == err


def test_a_record_is_one_line_for_any_reader(command):
    write("a.html", "<pre>a\u2028b\u2029c</pre>")
    (record,) = records(command("a.html", "--jsonl").out)
    assert record["content"] == extract_visible_text("<pre>a\u2028b\u2029c</pre>")


def test_flags_may_stand_between_inputs(command):
    write("a.html", page("a"))
    write("-b.html", page("b"))
    assert command("a.html", "-j", 1, "a.html").out == "a\n\na\n"
    assert command("-j", 1, "--", "-b.html").out == "b\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--nonsense", "unrecognized arguments"),
        ("-f pdf", "invalid choice"),
        ("-j 0", "--jobs must be 1 or more"),
        ("--timeout 0", "--timeout must be more than 0"),
        ("--timeout nan", "--timeout must be more than 0"),
        ("--select a[", "bad CSS selector 'a['"),
        ("--favor recall", "--favor applies only with --main-content"),
        ("--front-matter", "--front-matter applies only with --format markdown"),
        ("--no-tables", "--no-tables applies only with --format markdown or --chunk-size"),
        ("--bullet *", "--bullet * applies only"),
        ("-f all-text --main-content", "--main-content does not apply with --format all-text"),
        ("-f all-text --explain", "--explain does not apply with --format all-text"),
        ("--with tables,chairs", "'chairs' is none of tables, links"),
        ("-f all-text --with links", "--with does not apply"),
        ("--width 40", "--width applies only with --format formatted"),
        ("-f formatted --width 0", "--width must be 1 or more"),
        ("-f formatted --no-tables", "--no-tables applies only"),
        ("--overlap 9", "--overlap applies only with --chunk-size"),
        ("--chunk-size 50 --overlap 50", "--overlap must be from 0 to 49"),
        ("--chunk-size 0", "--chunk-size 0 is too small"),
        ("--resume", "--resume needs -o"),
        ("- -", "only once"),
        ("--scheduler tcp://127.0.0.1:1", "--scheduler needs -o"),
        ("- -o out --scheduler tcp://127.0.0.1:1", "cannot read standard input"),
        ("-j 2 -o out --scheduler tcp://127.0.0.1:1", "-j does not apply"),
    ],
)
def test_wrong_usage(command, flags, message):
    status, out, err = command(SAMPLE, *flags.split())
    assert (status, out) == (2, "")
    assert message in err


def test_version(command):
    assert command("--version") == (0, f"html-text {html_text.__version__}\n", "")


def test_help_has_examples_that_parse(command):
    status, out, _ = command("--help")
    examples = re.findall(r"^  (?:cat .*\| )?html-text ([^>\n]*)", out, re.MULTILINE)
    assert status == 0
    assert len(examples) >= 5
    for example in examples:
        new_parser().parse_intermixed_args(example.split())


def test_every_flag_is_documented(command):
    manual = (SAMPLE.parent / "cli.rst").read_text("utf-8")
    assert [f for f in re.findall(r"--[a-z-]+", command("--help").out) if f not in manual] == []


def test_script_and_module():
    (script,) = entry_points(group="console_scripts", name="html-text")
    assert script.load() is main
    assert run_process(input=b"<p>a").stdout == b"a\n"


def test_one_small_page_imports_nothing_heavy():
    heavy = "asyncio distributed multiprocessing parsel tqdm urllib3 warcio yaml".split()
    code = (
        "import sys; from html_text.cli import main; main(sys.argv[1:]);"
        f"sys.exit(sorted(sys.modules.keys() & {heavy}) or None)"
    )
    done = subprocess.run([sys.executable, "-c", code, SAMPLE], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
