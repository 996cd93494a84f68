import lxml.etree
import lxml.html
import pytest

import html_text
from html_text import LimitExceeded

TREE_CALLS = [
    lambda source: html_text.etree_to_text(html_text.parse_html(source)),
    lambda source: html_text.selector_to_text(html_text.cleaned_selector(source)),
    html_text.extract_visible_text,
    lambda source: html_text.extract_visible_text(source, main_content=True),
    html_text.extract_markdown,
]
each_call = pytest.mark.parametrize("call", [html_text.extract_text, *TREE_CALLS])


@each_call
@pytest.mark.parametrize("unit", ["a", b"a", "éé"])
def test_input_past_the_size_limit_is_refused(call, unit):
    with pytest.raises(LimitExceeded, match="64 MiB"):
        call(unit * (2**26 // len(unit) ** 2 + 1))


def test_the_size_limit_can_be_changed():
    assert html_text.parse_html("<p>abc", max_size=6).text_content() == "abc"
    with pytest.raises(ValueError, match="5 bytes"):
        html_text.parse_html("<p>abc", max_size=5)


@each_call
@pytest.mark.parametrize("depth", [300, 3_000, 10_000])
@pytest.mark.parametrize("noise", ["", "</x>" * 200], ids=["clean", "after many errors"])
def test_deep_text_is_kept(call, depth, noise):
    markup = f"{noise}start{'<div>' * depth}deep{'</div>' * depth}end"
    assert call(markup).split() == ["start", "deep", "end"]


@each_call
def test_nesting_past_the_limit_is_refused(call):
    with pytest.raises(LimitExceeded, match="10,000 levels"):
        call("<div>" * 10_001)
    assert call("<p>next page") == "next page"


@each_call
def test_a_tree_may_be_of_any_depth(call):
    path = [lxml.html.Element("div")]
    for _ in range(12_000):
        path.append(lxml.etree.SubElement(path[-1], "div"))
    path[-1].text = "deep"
    assert call(path[0]) == "deep"
    while path:  # From the inside, or lxml takes quadratic time to free them.
        path.pop()


@each_call
def test_many_stray_end_tags_under_deep_nesting_are_refused(call):
    with pytest.raises(LimitExceeded, match="stray end tags"):
        call("<div>" * 5_000 + "</span>" * 100_000)


@pytest.mark.parametrize("call", TREE_CALLS)
@pytest.mark.parametrize("value", ["", '=">"'])
def test_too_many_attributes_on_a_tag_are_refused(call, value):
    def tag(count):
        return "<p " + " ".join(f"a{number}{value}" for number in range(count)) + ">text"

    assert call(tag(3_000)) == "text"
    with pytest.raises(LimitExceeded, match="10,000 attributes"):
        call(tag(10_001))


@pytest.mark.parametrize("call", [html_text.parse_html, html_text.extract_markdown])
@pytest.mark.parametrize("unit", ["<p>a", "<!---->"])
def test_too_many_elements_are_refused(call, unit):
    with pytest.raises(LimitExceeded, match="2,000,000 elements"):
        call(unit * 2_000_100)


def test_as_many_elements_as_the_limit_are_parsed():
    assert html_text.parse_html("<br>" * 2_000_000).xpath("count(//br)") == 2_000_000


def test_too_many_attributes_on_a_page_are_refused():
    tag = "<p " + " ".join(f"a{number}" for number in range(50)) + ">"
    with pytest.raises(LimitExceeded, match="2,000,000 attributes"):
        html_text.parse_html(tag * 40_001)


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote>a" * 2_000,
        "<ul><li>a" * 2_000,
        "<table><tr><th>a" + "<td colspan=1000 rowspan=1000>a" * 500 + "<tr><td>a" * 500,
        "<table><tr>" + "<th>a" * 1_000 + "<tr><td>a" * 1_000,
        "<p>" + "<code>`</code>*" * 2_000,
    ],
    ids=["quotes", "lists", "spans", "ragged rows", "backticks"],
)
def test_output_stays_in_proportion(markup):
    assert 0 < len(html_text.extract_markdown(markup)) < 8 * len(markup)
