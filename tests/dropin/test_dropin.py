import importlib
import subprocess
import sys

import lxml.etree
import lxml.html
import pytest
from lxml_html_clean import Cleaner
from parsel import Selector

import html_text
from html_text import cleaned_selector, etree_to_text, extract_text, parse_html, selector_to_text

PAGE = (
    "<h1>Pier</h1><nav>Menu</nav><p>Open (<b>daily</b>), at<!-- c --> 8<script>go()</script>.</p>"
)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Pier\n\nMenu\n\nOpen (daily), at 8."),
        ({"guess_layout": False}, "Pier Menu Open (daily), at 8."),
        ({"guess_punct_space": False}, "Pier\n\nMenu\n\nOpen ( daily ), at 8."),
        ({"newline_tags": ["b"], "double_newline_tags": ()}, "Pier Menu Open (\ndaily\n), at 8."),
    ],
)
def test_options(options, expected):
    assert extract_text(PAGE, **options) == expected
    assert selector_to_text(Selector(PAGE), **options) == expected
    assert etree_to_text(cleaned_selector(PAGE).root, **options) == expected


def test_the_names_are_in_both_modules():
    module = importlib.import_module("html_text.html_text")
    assert len(module.__all__) == 8
    assert all(getattr(module, name) is getattr(html_text, name) for name in module.__all__)
    assert set(html_text.__all__) <= set(dir(html_text))


def test_import_loads_nothing_that_extract_text_does_not_need():
    program = "import sys, html_text; html_text.extract_text('<p>a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages.isdisjoint(
        "cssselect dateparser lxml_html_clean parsel selectolax tinycss2 tqdm urllib3 w3lib wcwidth yaml".split()
    )
    assert {"html_text.document", "lxml.html"}.isdisjoint(loaded)


def test_hidden_text_is_kept():
    assert extract_text('<p hidden>a</p><p style="display:none">b</p>') == "a\n\nb"


def test_etree_to_text_cleans_nothing_and_keeps_the_text_after_comments():
    assert etree_to_text(parse_html(PAGE)) == "Pier\n\nMenu\n\nOpen (daily), at 8 go().".strip()


@pytest.mark.parametrize(
    ("query", "expected"),
    [("script", "go()"), ("h1, nav", "Pier Menu"), ("b::text", "daily"), ("table", "")],
)
def test_selector_to_text(query, expected):
    assert selector_to_text(Selector(PAGE).css(query)) == expected


def test_selector_to_text_takes_results_that_are_not_elements():
    selector = Selector('<a href=" /a  b ">x</a>')
    assert selector_to_text(selector.css("a::attr(href)")) == "/a b"
    assert selector_to_text(selector.xpath("count(//a)")) == "1.0"


def test_parse_html_gives_the_whole_document_as_lxml_html_does():
    root = parse_html("<!-- a --><form><input name=q value=1><!-- b --></form></html><p>after")
    assert (type(root), root.tag) == (lxml.html.HtmlElement, "html")
    assert root.forms[0].form_values() == [("q", "1")]
    assert [comment.text for comment in root.iter(lxml.etree.Comment)] == [" b "]
    assert root.findtext(".//p") == "after"


@pytest.mark.parametrize("noise", ["", "</x>" * 200], ids=["alone", "after many errors"])
def test_a_br_end_tag_breaks_the_line_only_where_it_is_a_tag(noise):
    markup = f"{noise}<p>a</BR>b<script>c</br></script><i title='</br>'>"
    assert extract_text(markup) == extract_text(parse_html(markup)) == "a\nb"
    assert parse_html(markup).xpath("//script/text() | //@title") == ["c</br>", "</br>"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>a<SCRIPT src='b'/>c('<p>')</script>d", "ad"),
        ("<p>a<style/>b {}</style>c", "ac"),
        ("<p>a<script/>b<script>c</script></script>", "ab"),
        ("</x><p>a</html><p>b", "a\n\nb"),
        ("<html lang='en'/><p>a", "a"),
        ("<3 you", "<3 you"),
        ("<p>a<!-->b<!--->c", "abc"),
        ("<p>" + "a<wbr>" * 12_000, " ".join("a" * 12_000)),
    ],
    ids=range(8),
)
def test_no_version_of_libxml2_loses_text_or_leaks_code(markup, expected):
    assert extract_text(markup) == selector_to_text(cleaned_selector(markup)) == expected


def test_a_changed_cleaner_is_followed(monkeypatch):
    monkeypatch.setattr(html_text.cleaner, "kill_tags", ["nav"])
    assert extract_text(PAGE) == "Pier\n\nOpen (daily), at 8."
    assert not cleaned_selector(PAGE).css("nav")
    monkeypatch.undo()
    assert "Menu" in extract_text(PAGE)


@pytest.mark.parametrize("name", ["html_text", "html_text.html_text"])
def test_a_replaced_cleaner_is_followed(monkeypatch, name):
    cleaner = Cleaner(scripts=False, javascript=False, page_structure=False)
    monkeypatch.setitem(vars(sys.modules[name]), "cleaner", cleaner)
    assert "go()" in extract_text(PAGE)


def test_a_changed_cleaner_keeps_the_repairs(monkeypatch):
    monkeypatch.setattr(html_text.cleaner, "kill_tags", ["nav"])
    markup = "<applet>a</applet><noscript><img {{b}}></noscript><iframe><img src=c></iframe>\x01"
    assert extract_text(markup) == "a"


def test_a_page_with_very_much_to_clean_is_cleaned_alike():
    unit = 'a<!---->b<script>c</script><object>d<b style="top:0">e</b></object>f'
    cleaned = cleaned_selector(f"<p>{unit * 1_000}").css("p").get()
    assert cleaned == f"<p>{'abd<b>e</b>f' * 1_000}</p>"
