import json
import pickle

import lxml.etree
import lxml.html
import pytest
from accounting import assert_accounted_for
from generated import document, hostile, seeded
from parsel import Selector

from html_text import Document, extract_markdown, extract_visible_text, parse_html

PROSE = "The pier is open from dawn to dusk, all year round, whatever the weather. " * 3
PAGE = """<h1 id="top">Harbour</h1><p>Open <b>daily</b>, at <a href="/x">the <i>north</i> gate</a>.</p>
<section id="fees"><h2>Fees</h2><ul><li>Rope</li></ul><blockquote>Pay first</blockquote></section>
<a name="api"></a><h2>Calls</h2><dl><dt id="moor">moor()</dt><dd><pre>x = <span>1</span></pre></dd></dl>
<table><tr><th>Day<th>Tide<tr><td>Mon<td><b>six</b></table>"""


def test_blocks():
    found = [(b.kind, b.text, b.headings[:2], b.anchor) for b in Document(PAGE).blocks]
    assert found == [
        ("heading", "Harbour", ("Harbour",), "top"),
        ("paragraph", "Open daily, at the north gate.", ("Harbour",), "top"),
        ("heading", "Fees", ("Harbour", "Fees"), "fees"),
        ("item", "Rope", ("Harbour", "Fees"), "fees"),
        ("quote", "Pay first", ("Harbour", "Fees"), "fees"),
        ("heading", "Calls", ("Harbour", "Calls"), "api"),
        ("term", "moor()", ("Harbour", "Calls"), "moor"),
        ("code", "x = 1", ("Harbour", "Calls"), "moor"),
        ("table", "Day\tTide\nMon\tsix", ("Harbour", "Calls"), "api"),
    ]


def test_a_repeated_id_is_the_anchor_only_of_its_first_element():
    blocks = Document('<h2 id="a">One</h2><h2 id="a">Two</h2>').blocks
    assert [block.anchor for block in blocks] == ["a", None]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("b", ["daily", "six"]),
        ("a", ["the north gate"]),
        ("section", ["Fees\nRope\nPay first"]),
        ("pre span", ["1"]),
        ("tr", ["Day\tTide", "Mon\tsix"]),
        ("nav", []),
    ],
)
def test_spans(selector, expected):
    page = Document(PAGE)
    assert [page.text()[start:end] for start, end, _ in page.spans(selector)] == expected


def test_spans_follow_the_choice_of_parts():
    page = Document("<p>a <b>a</b></p><div><b>x</b> a <b hidden>y</b><b>a</b></div>", select="div")
    assert [(span.start, span.end) for span in page.spans("b")] == [(0, 1), (4, 5)]


@pytest.mark.parametrize(
    ("markup", "options", "expected"),
    [
        ("<div>a<span hidden>b<p>c</p><script>d</script></span>", {}, [("b c", "hidden")]),
        ("<p>a</p><p class=x>b</p>", {"drop": ".x"}, [("b", "drop")]),
        ("<title>t</title><p>a</p>b<main>c</main>", {"select": "main"}, [("b", "select"), ("a", "select")]),
        ('<h2>a<a href="#a">¶</a></h2>', {}, [("¶", "control")]),
        ('<pre><span class="lineno">1</span>a</pre>', {}, [("1", "line-numbers")]),
        ("<video src=a.mp4>b</video>", {}, [("b", "not-rendered")]),
        ('<p style="visibility:hidden">a <b style="visibility:visible">b</b> c', {}, [("a c", "hidden")]),
        ('<p style="mso-list:l0 level1">1. a', {}, [("1.", "marker")]),
        (f"<nav>Menu</nav><p>{PROSE}</p>", {"main_content": True}, [("Menu", "frame")]),
    ],
)  # fmt: skip
def test_dropped(markup, options, expected):
    assert [(each.text, each.reason) for each in Document(markup, **options).dropped] == expected


@pytest.mark.parametrize("options", [{}, {"main_content": True}, {"select": "p, li", "drop": "b"}])
def test_all_text_is_in_a_block_or_dropped(options):
    for random in seeded(400):
        tree = parse_html(random.choice((hostile, hostile, document))(random))
        assert_accounted_for(Document(tree, **options), tree)


def test_elements_are_the_callers_own():
    tree, selector = lxml.html.fromstring(PAGE), Selector(PAGE)
    assert Document(tree).blocks[0].element is tree.find("h1")
    assert Document(selector).spans("h1")[0].element is selector.css("h1")[0].root


@pytest.mark.parametrize("source", [PAGE, lxml.etree.HTML(PAGE)], ids=["markup", "plain tree"])
def test_elements_are_lxml_html_elements_of_one_tree(source):
    page = Document(source)
    assert page.blocks[3].element.getparent().getparent() is page.spans("section")[0].element
    assert page.blocks[0].element.text_content() == "Harbour"


def test_records_pickle_and_turn_into_json():
    page = Document(f"{PAGE}<p hidden>Shut")
    for record in (page.blocks[0], page.dropped[0], page.spans("b")[0]):
        copy = pickle.loads(pickle.dumps(record))
        assert copy.element is None
        assert copy.to_dict() == json.loads(json.dumps(record.to_dict()))
        with pytest.raises(AttributeError):
            record.element = None
    assert page.dropped[0].to_dict() == {"text": "Shut", "reason": "hidden"}


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="body-copy"><p>Extra</p></div><pre>rm x</pre>',
        '<div class="copy">Extra</div><pre>rm x</pre>',
        "<table><tr><td><pre>200</pre><td>Extra<tr><td><pre>404</pre><td>Gone</table>",
    ],
)
def test_look_alikes_of_decorations_are_spared(markup):
    page = Document(markup)
    assert "Extra" in page.text()
    assert page.dropped == []


def test_a_footnote_before_its_mark_is_found():
    markup = '<ol><li id="fn1">Not on Sundays.</ol><p>Open daily.<sup><a href="#fn1">1</a></sup>'
    assert extract_markdown(markup) == "[^1]: Not on Sundays.\n\nOpen daily.[^1]"
    assert extract_visible_text(markup) == "Not on Sundays.\n\nOpen daily.¹"
