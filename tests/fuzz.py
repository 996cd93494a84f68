"""Coverage-guided fuzzing of every entry point: ``tox -e fuzz -- -max_total_time=1200``.

The only exception allowed is LimitExceeded, and Markdown must render to nothing harmful.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

import atheris
from generated import SIGNS, SOUP_TAGS, document, hostile, seeded
from rendering import assert_harmless

with atheris.instrument_imports(include=["html_text"]):
    import html_text
    import html_text.analyze.content
    import html_text.analyze.metadata
    import html_text.document
    import html_text.render.chunks
    import html_text.render.front_matter
    import html_text.render.handlers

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
    assert not re.search("[\0-\x08\x0b-\x1f\x7f-\x9f]", page.text())
    style = STYLES[choice >> 3 & 3]
    assert_harmless(page.markdown(**style))
    page.markdown(front_matter=True).encode()
    for chunk in page.chunks(60, **style):
        assert len(chunk.text) <= 60
        assert_harmless(chunk.text)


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
        data = bytes([number % 32]) + seed.encode(errors="replace")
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
