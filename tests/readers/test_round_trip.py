import re

import pytest
from generated import document, hostile, seeded
from rendering import RENDERERS, assert_harmless, canonical, github, tree

from html_text import Document, extract_markdown
from html_text.render.inline import InlineWriter

STYLES = [
    {},
    {"links": "reference", "bullet": "*"},
    {"raw_html": False, "tables": False, "images": "alt"},
    {"emphasis": False, "links": "text"},
]


def characters(html):
    return "".join(tree(html).text_content().split())


@pytest.mark.parametrize("style", STYLES[:2], ids=["inline", "reference"])
def test_markdown_renders_back_to_the_page(style):
    for random in seeded(300):
        page = document(random)
        markdown = extract_markdown(page, **style)
        for render in RENDERERS:
            assert canonical(render(markdown)) == canonical(page), (page, markdown)
        assert characters(github(markdown)) == characters(page), (page, markdown)


def test_no_trailing_spaces_or_runs_of_blank_lines():
    for random in seeded(300):
        markdown = extract_markdown(document(random))
        assert not re.search(r"[ \t]$|\n\n\n|\A\n|\n\Z", markdown, re.M), markdown


@pytest.mark.parametrize("style", STYLES)
def test_no_page_renders_to_anything_harmful(style):
    for random in seeded(700):
        page = Document(hostile(random), url="https://example.org/")
        assert_harmless(page.markdown(**style))
        assert not re.search("[\0-\x08\x0b-\x1f\x7f-\x9f]", page.text())


@pytest.mark.parametrize("style", STYLES)
def test_the_shortcut_for_simple_lines_changes_nothing(style, monkeypatch):
    pages = [Document(document(random)) for random in seeded(300)]
    expected = [page.markdown(**style) for page in pages]
    monkeypatch.setattr(InlineWriter, "write", InlineWriter._write_any)
    assert [page.markdown(**style) for page in pages] == expected


def test_a_line_that_is_written_in_parts_renders_back_too(monkeypatch):
    monkeypatch.setattr("html_text.render.inline._LONG_LINE", 2)
    for random in seeded(300):
        page = document(random)
        markdown = extract_markdown(page)
        for render in RENDERERS:
            assert canonical(render(markdown)) == canonical(page), (page, markdown)
