from unittest.mock import Mock

import pytest

import html_text.analyze.content
import html_text.document
from html_text import Document, extract_markdown, extract_visible_text

PAGE = """<nav>Menu</nav><main><h1>Pier</h1><p class="ad">Buy</p>
<p>Open <a href="hours">daily</a>.</p><div hidden id="old">Shut</div></main>"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"select": "main"}, "Pier\n\nBuy\n\nOpen daily."),
        ({"drop": "nav, .ad"}, "Pier\n\nOpen daily."),
        ({"select": "main, h1", "drop": ".ad"}, "Pier\n\nOpen daily."),
        ({"select": "a, nav"}, "Menu\ndaily"),
        ({"select": "p", "drop": "main"}, ""),
        ({"select": "#old"}, "Shut"),
        ({"select": "table"}, ""),
    ],
)
def test_select_and_drop(options, expected):
    assert extract_visible_text(PAGE, **options) == expected


def test_a_selection_keeps_the_pages_base():
    markup = f'<base href="https://example.org/pier/">{PAGE}'
    assert extract_markdown(markup, select="a") == "[daily](https://example.org/pier/hours)"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"select": "p["}, ValueError, "bad CSS selector"),
        ({"drop": "p::text"}, ValueError, "bad CSS selector"),
        ({"drop": ["p"]}, TypeError, "must be a str"),
        ({"favor": "speed", "main_content": True}, ValueError, "favor must be"),
        ({"favor": "recall"}, ValueError, "main_content=True"),
        ({"url": b"/"}, TypeError, "url must be"),
    ],
)
def test_bad_options_are_clear_errors(options, error, message):
    with pytest.raises(error, match=message):
        Document(PAGE, **options)


def test_all_outputs_share_one_parse_walk_and_classification(monkeypatch):
    steps = [
        (html_text.document, "read_trees"),
        (html_text.analyze.content.frame, "read_page"),
        (html_text.analyze.content, "main_content"),
    ]
    for module, name in steps:
        monkeypatch.setattr(module, name, Mock(wraps=getattr(module, name)))
    # A page with no running text is walked again, in case that is in what looked like its frame.
    prose = "<p>" + "The pier is open from dawn to dusk, all year round. " * 4
    page = Document(PAGE.replace("</main>", f"{prose}</main>"), main_content=True)
    assert all([page.text(), page.markdown(), page.chunks(), page.metadata.title])
    assert [getattr(module, name).call_count for module, name in steps] == [1, 1, 1]


def test_one_output_does_not_change_another():
    page = Document(PAGE)
    before = page.text(), page.markdown()
    page.markdown(links="reference", handlers={"p": lambda element, children: "x"})
    page.chunks(20)
    assert (page.text(), page.markdown()) == before
