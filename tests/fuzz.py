"""Coverage-guided fuzzing of every entry point: ``tox -e fuzz -- -max_total_time=1200``.

The only exception allowed is LimitExceeded. No text may go missing without a reason, and no
Markdown, HTML or address may be harmful.
"""

import json
import pickle
import pkgutil
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris
from accounting import assert_accounted_for, letters
from generated import SIGNS, SOUP_TAGS, document, hostile, seeded
from rendering import assert_clean_html, assert_harmless, assert_safe_address

with atheris.instrument_imports(include=["html_text"]):
    import html_text

    # What the library imports late must be imported here to be instrumented.
    for module in pkgutil.walk_packages(html_text.__path__, "html_text."):
        if module.name.split(".")[1] not in ("__main__", "batch", "cli"):
            import_module(module.name)
    from html_text.parse.sources import read_trees

CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
STYLES = [
    {},
    {"links": "reference"},
    {"raw_html": False, "tables": False},
    {"images": "alt", "emphasis": False, "handlers": {"b, li": lambda element, children: None}},
]


def read_every_way(source, choice):
    html_text.extract_text(source)
    html_text.selector_to_text(html_text.cleaned_selector(source))
    json.dumps(html_text.extract_metadata(source).to_dict(), allow_nan=False)
    url = "https://example.org/a/b" if choice & 2 else None
    page = html_text.Document(source, url=url, main_content=bool(choice & 4))
    tables = page.tables  # Before all else, they take a shortcut.
    assert not CONTROLS.search(page.text())
    assert_accounted_for(page, read_trees(source)[0])
    check_markdown(page, STYLES[choice >> 3 & 3], overlap=choice >> 5 << 3)
    check_formatted_text(page, choice)
    assert_clean_html(page.html())
    del page.tables
    assert page.tables == tables
    check_records(page)


def check_markdown(page, style, overlap):
    assert_harmless(page.markdown(**style))
    page.markdown(front_matter=True).encode()
    for chunk in page.chunks(60, overlap=overlap, **style):
        assert 0 < len(chunk.text) <= 60
        assert_harmless(chunk.text)


def check_formatted_text(page, choice):
    width, links = (None, 1, 30, 72)[choice >> 3 & 3], ("reference", "inline", "text")[choice % 3]
    text = page.formatted_text(width, links)
    assert not CONTROLS.search(text)
    assert not letters([page.text()]) - letters([text])


def check_records(page):
    spans = page.spans("*")
    assert all(0 <= start < end <= len(page.text()) for start, end, _ in spans)
    for each in page.links + page.images:
        assert_safe_address(each.url)
    for table in page.tables:
        assert all(len(record) == len(table.header) for record in table.records())
    for number, post in enumerate(page.posts):
        assert post.reply_to is None or 0 <= post.reply_to < number
        assert_harmless(post.markdown)
    records = [*page.blocks, *page.dropped, *page.tables]
    assert all(record.element is not None for record in records)
    records += [*page.links, *page.images, *page.posts, *page.chunks()]
    assert pickle.loads(pickle.dumps(records)) == records
    json.dumps([each.to_dict() for each in records + spans], ensure_ascii=False).encode()


def test_one_input(data):
    choice, markup = sum(data[:1]), data[1:]
    try:
        read_every_way(markup if choice & 1 else markup.decode(errors="surrogateescape"), choice)
    except html_text.LimitExceeded:
        return


def write_seeds(folder):
    cases = Path(__file__).parent.glob("**/*.jsonl")
    seeds = [
        json.loads(line).get("html", "")
        for path in cases
        for line in path.read_bytes().splitlines()
    ]
    seeds += [make(random) for random in seeded(100) for make in (hostile, document)]
    for number, seed in enumerate(seeds):
        data = bytes([number % 256]) + seed.encode(errors="replace")
        Path(folder, str(number)).write_bytes(data)


def write_dictionary(path):
    words = [*SIGNS, *(f"<{end}{tag}>" for tag in SOUP_TAGS for end in ("", "/"))]
    words += ["&lt;script>", "&lt;img src=x onerror=f()>", "](javascript:f())", "javascript:"]
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    path.write_text("".join(f'"{word}"\n' for word in escaped))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as dictionary:
        write_seeds(folder)
        write_dictionary(Path(dictionary.name))
        # The renderers that check the Markdown leak, so the default memory limit would end a run.
        limits = ["-max_len=2000", "-timeout=20", "-rss_limit_mb=4000"]
        options = [*limits, f"-dict={dictionary.name}", *sys.argv[1:]]
        atheris.Setup([sys.argv[0], folder, *options], test_one_input)
        atheris.Fuzz()
