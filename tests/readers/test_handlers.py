import pytest
from generated import document, hostile, seeded

from html_text import Document, extract_markdown

PROSE = "The pier is open from dawn to dusk, all year round, whatever the weather. " * 3


def in_braces(element, children):
    return f"{{{children}}}"


@pytest.mark.parametrize(
    ("selector", "markup", "expected"),
    [
        ("b", "<p>a <b>b <i>c</i></b> d", "a {b *c*} d"),
        ("i", "<p><b>a <i>b</i></b>", "**a {b}**"),
        ("a", '<p>a <a href="/x">b</a>', "a {b}"),
        ("b", '<p><a href="/x">a <b>b</b></a>', "[a {b}](/x)"),
        ("h2", "<h2>a</h2>b", "{a}\n\nb"),
        ("span", "<h2>a <span>b</span></h2>", "## a {b}"),
        ("li", "<blockquote><ul><li>a<li>b</ul>", "> {a}\n>\n> {b}"),
        ("ol", "<ol><li>a<li>b</ol>", "{1. a\n2. b}"),
        ("div", "<div>a<div>b</div></div>", "{a\n\n{b}}"),
        ("dt", "<dl><dt>a<dd>b", "{a}\n\nb"),
        ("td", "<table><tr><th>a<th>b<tr><td>c<td></table>", "| a | b |\n| --- | --- |\n| {c} | {} |"),
        ("table", "<table><tr><th>a<tr><td>b</table>", "{a\n\nb}"),
        ("div", "<div><table><tr><th>a<tr><td>b</table></div>", "{| a |\n| --- |\n| b |}"),
        ("br", "<p>a<br>b", "a{}b"),
        ("br", "<p><b>a<br></b>b", "<strong>a{}</strong>b"),
        ("img", "<p>a <img src=b.png>", "a {}"),
        ("i", "<p>a <b><i></i></b>", "a **{}**"),
        ("input", "<p>a <input> b", "a {} b"),
        ("x-map", "<ul><li><x-map></x-map></ul>", "- {}"),
        ("div", "<p>a</p><div></div><p>b</p>", "a\n\n{}\n\nb"),
        ("b", "<p>a<span hidden><b>b</b></span><b hidden>c</b>", "a"),
    ],
)  # fmt: skip
def test_what_a_handler_gets_and_where_its_result_goes(selector, markup, expected):
    assert extract_markdown(markup, handlers={selector: in_braces}) == expected


def test_a_handler_brings_back_nothing_that_is_not_main_content():
    markup = f'<p>{PROSE}</p><div class="cookie-banner">Accept <b></b> cookies</div>'
    handlers = {"div, b": in_braces}
    assert extract_markdown(markup, main_content=True, handlers=handlers) == PROSE.strip()


@pytest.mark.parametrize("selector", ["x-absent", "*"])
def test_a_handler_that_matches_nothing_or_declines_changes_nothing(selector):
    post = '<div class="post"><div class="author">Ann</div><div class="message"><p>{}{}</p></div></div>'
    thread = "<title>Forum</title>" + "".join(post.format(PROSE, number) for number in range(3))
    pages = [thread, *(random.choice((document, hostile))(random) for random in seeded(200))]
    for number, markup in enumerate(pages):
        page = Document(markup, main_content=number % 2 == 0)
        assert page.markdown(handlers={selector: lambda element, children: None}) == page.markdown()
