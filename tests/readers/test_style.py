import lxml.etree
import pytest

from html_text import extract_markdown

LINK = '<a href="/x" title="T">one</a>'
IMAGE = '<img src="i.png" alt="Quay">'
TABLE = "<table><tr><th>A<th>B<tr><td>1<br>2<td>3</table>"


@pytest.mark.parametrize(
    ("style", "markup", "expected"),
    [
        ({}, LINK, '[one](/x "T")'),
        ({"links": "text"}, LINK, "one"),
        (
            {"links": "reference"},
            f"{LINK}, {LINK} [1]",
            '[one][1], [one][1] \\[1\\]\n\n[1]: /x "T"',
        ),
        ({"images": False}, f"a {IMAGE} b", "a b"),
        ({"images": "alt"}, IMAGE, "Quay"),
        ({"tables": False}, TABLE, "A, B\\\n1\\\n2, 3"),
        ({"emphasis": False}, "<b>a</b> <i>b</i> <del>c</del> <code>d</code>", "a b c `d`"),
        ({"bullet": "*"}, "<ul><li>a<li>b", "* a\n* b"),
        ({"heading_shift": 2}, "<h1>a</h1><h5>b</h5>", "### a\n\n###### b"),
        ({"heading_shift": -1}, "<h1>a</h1><h3>b</h3>", "# a\n\n## b"),
        ({"raw_html": False}, "x<sup>2</sup> y<sub>max</sub> <b>S:</b>m", "x² y_(max) S:m"),
        ({"raw_html": False}, TABLE, "| A | B |\n| --- | --- |\n| 1 2 | 3 |"),
        ({"rewrite_url": str.upper}, f"{LINK} {IMAGE}", '[one](/X "T") ![Quay](I.PNG)'),
        ({"rewrite_url": lambda url: None}, LINK, "one"),
        ({"rewrite_url": lambda url: "javascript:go()"}, LINK, "one"),
    ],
)
def test_style(style, markup, expected):
    assert extract_markdown(markup, **style) == expected


@pytest.mark.parametrize(
    ("style", "error", "message"),
    [
        ({"link": "text"}, TypeError, "unknown option 'link'"),
        ({"links": "none"}, ValueError, "links must be one of"),
        ({"tables": "no"}, TypeError, "tables must be"),
        ({"rewrite_url": "/"}, TypeError, "rewrite_url must be"),
        ({"handlers": {"p": "x"}}, TypeError, "handlers must map"),
        ({"handlers": {"p[": len}}, ValueError, r"bad CSS selector 'p\['"),
        ({"handlers": {"p": lambda element, children: 1}}, TypeError, "must return str or None"),
    ],
)
def test_bad_options_are_clear_errors(style, error, message):
    with pytest.raises(error, match=message):
        extract_markdown("<p>a</p>", **style)


def test_a_handler_gets_its_element_and_its_childrens_markdown():
    handlers = {
        ".note": lambda element, children: f"> [!{element.get('title')}]\n> {children}",
        "mark": lambda element, children: f"=={element.text_content()}==",
    }
    markup = '<ul><li><div class="note" title="TIP"><b>Mind</b> the <mark>step</mark></div></ul>'
    expected = "- > [!TIP]\n  > **Mind** the ==step=="
    assert extract_markdown(markup, handlers=handlers) == expected


def test_a_handler_may_keep_the_default_or_drop_its_element():
    handlers = {"a": lambda element, children: None, "img": lambda element, children: ""}
    assert extract_markdown(f"{LINK} {IMAGE} end", handlers=handlers) == '[one](/x "T") end'


def test_a_handler_of_code_gets_its_source():
    handlers = {"pre": lambda element, source: f"~~~\n{source}\n~~~"}
    assert extract_markdown("<pre> a *b*</pre>", handlers=handlers) == "~~~\n a *b*\n~~~"


def test_a_handler_sees_the_page_around_its_element():
    tree = lxml.etree.HTML('<div id="outer"><p>a</p></div>')
    handlers = {"p": lambda element, children: element.getparent().get("id")}
    assert extract_markdown(tree, handlers=handlers) == "outer"


def test_handlers_work_on_a_page_with_odd_names():
    handlers = {"li": lambda element, children: element.text_content()}
    assert extract_markdown("<li><t} }=>a", handlers=handlers) == "a"
