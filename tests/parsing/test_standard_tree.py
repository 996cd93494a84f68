"""The readers see the page that a browser shows, whichever parser builds its tree."""

import json
import re
import subprocess
import sys
from pathlib import Path

import lxml.etree
import pytest
from generated import SOUP_TAGS, document, seeded, soup
from test_cases import test_case as check_case

from html_text import extract_markdown, extract_text, extract_visible_text
from html_text.parse import libxml2
from html_text.parse.lexbor import lexbor_tree
from html_text.parse.tree import parse_for_reading, prepare

CASES = list(map(json.loads, Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()))
#: libxml2 ignores this end tag, so lexbor parses a page that holds it.
FAULT = "<nav><div></nav>"
with_either_parser = pytest.mark.parametrize("fault", ["", FAULT], ids=["alone", "with a fault"])
new_libxml2 = pytest.mark.skipif(libxml2.IS_OLD, reason="lexbor parses every page")


def body_of(markup):
    body = parse_for_reading(markup).find("body")
    return lxml.etree.tostring(body, encoding=str).removeprefix("<body>").removesuffix("</body>")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    check_case(case)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<header><div>a</header>b", "<header><div>a</div></header>b"),
        ("<dl><dd><div>a</dd><dt>b</dl>", "<dl><dd><div>a</div></dd><dt>b</dt></dl>"),
        ("<dl><dd>a<dd>b</dl>", "<dl><dd>a</dd><dd>b</dd></dl>"),
        ("<dl><dt>a<dt>b<dd>c</dl>", "<dl><dt>a</dt><dt>b</dt><dd>c</dd></dl>"),
        ("<ul><li><span>a<li>b</ul>", "<ul><li><span>a</span></li><li>b</li></ul>"),
        ("<ul><li>a<wbr>b<li>c</ul>", "<ul><li>a<wbr/>b</li><li>c</li></ul>"),
        ("<p>a<wbr>b<wbr>c<p>d", "<p>a<wbr/>b<wbr/>c</p><p>d</p>"),
        ("<picture><source a=1><source><img></picture>a", '<picture><source a="1"/><source/><img/></picture>a'),
        ("<video><track>a</track>b</video>", "<video><track/>ab</video>"),
        ("<p id=a><span>b<figure>c", '<p id="a"><span>b</span></p><figure>c</figure>'),
        ("<p><span hidden>a<p>b", '<p><span hidden="">a</span></p><p>b</p>'),
        ("<svg hidden><g/><p>a", '<svg hidden=""><g/></svg><p>a</p>'),
        ("<h1>a<h2>b</h2>c", "<h1>a</h1><h2>b</h2>c"),
        ("<h1><p>a</p></h1>b", "<h1><p>a</p></h1>b"),
        ("<b><p>a</p></b>b", "<b><p>a</p></b>b"),
        ("<p><i>a<p>b</i>c", "<p><i>a</i></p><p><i>b</i>c</p>"),
        ("<p><em>a</p>b", "<p><em>a</em></p><em>b</em>"),
        ("<p><a id=a>b</p>c</a>", '<p><a id="a">b</a></p><a id="a">c</a>'),
        ("<a id=a />b</a>", '<a id="a">b</a>'),
        ("<a><span>a<a>b</a>c</span></a>", "<a><span>a</span></a><a>b</a>c"),
        ("<a><table><tr><td>a</table></a>", "<a><table><tbody><tr><td>a</td></tr></tbody></table></a>"),
        ("<table><td>a<td>b</table>", "<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table>"),
        ("<table><tr><td>b</td>a</table>", "a<table><tbody><tr><td>b</td></tr></tbody></table>"),
        ("<div>a</br>b</p>c</div>", "<div>a<br/>b<p/>c</div>"),
        ("<div><div>a</div><b>b</b></p>c</div>", "<div><div>a</div><b>b</b><p/>c</div>"),
        ("<title>a</title><main>b</main>", "<main>b</main>"),
        ("<p>a</p><style media=a />b {}</style>", '<p>a</p><style media="a">b {}</style>'),
        ("</x>" * 100 + "<h1>a</h2>b", "<h1>a</h1>b"),
    ],
)  # fmt: skip
def test_where_libxml2_goes_its_own_way(markup, expected):
    assert body_of(markup) == expected


@with_either_parser
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("it&#146;s &check; &notit; &#x1F600;", "it’s ✓ ¬it; 😀"),
        ('<p @click="a>b hidden c" {{d}} :e=f>text', "text"),
        ("<p>a<!-->b<![CDATA[c]]>d<?e?>f", "abdf"),
        ("<p title='\x01'>a\x0cb<x\ufffe>c", "a bc"),
        ("<script><!--<script>a</script>b--></script>c", "c"),
        ("<script>'<title/></br>'</script>a", "a"),
        ("<div><template shadowrootmode=open><p>a</p></template></div><template>b</template>", "a"),
        ("<p>a</html><p>b", "a\n\nb"),
        ("<p>a<noscript>b</body>c</noscript>d", "ad"),
    ],
)
def test_tokens_are_the_standards(markup, fault, expected):
    assert extract_visible_text(fault + markup) == expected


@with_either_parser
@pytest.mark.parametrize(
    "tag", "script style title textarea iframe noscript template video".split()
)
def test_a_self_closed_tag_with_no_end_tag_is_empty(tag, fault):
    text = extract_visible_text(f"<{tag} id='a>b'/><p>kept</p><{tag}></{tag}>{fault}")
    assert text == "kept"


@with_either_parser
@pytest.mark.parametrize(
    "start", ['<?xml version="1.0"?>', '<html xmlns="http://www.w3.org/1999/xhtml">', "<title/>"]
)
def test_in_xhtml_every_self_closed_tag_is_empty(start, fault):
    body = f'<div><div hidden=""/>a</div><p><a href="b"/><b/>c</p>{fault}'
    assert extract_markdown(start + body) == "a\n\nc"


@with_either_parser
@pytest.mark.parametrize(
    "rows", ["<td>a<td>b</td>", "<!-- c -->\n<TR><th>a<td>b</TR>", "<tbody><tr><td>a<td>b</tbody>"]
)
def test_bare_rows_keep_their_cells(rows, fault):
    root = parse_for_reading(f"{rows}<p>c</p>{fault}")
    assert [element.text for element in root.iter("td", "th", "p")] == ["a", "b", "c"]


@with_either_parser
def test_the_content_of_a_noscript_is_elements(fault):
    root = parse_for_reading(
        f"<noscript>a &amp; <picture><source><img src=b></picture></noscript>{fault}"
    )
    noscript = lxml.etree.tostring(root.find(".//noscript"), with_tail=False)
    assert noscript == b'<noscript>a &amp; <picture><source/><img src="b"/></picture></noscript>'


@with_either_parser
def test_a_page_of_frames_keeps_its_other_text(fault):
    assert extract_visible_text(f"<frameset><frame></frameset><body><p>a{fault}") == "a"


@with_either_parser
def test_only_the_first_newline_of_a_pre_is_dropped(fault):
    assert extract_markdown(f"{fault}<pre>\n\n a</pre>") == "```\n\n a\n```"


def test_a_late_html_tag_gives_the_root_its_attributes():
    assert parse_for_reading("<script></script><html lang=de><p>a").get("lang") == "de"


def test_optional_end_tags_change_nothing():
    optional = re.compile(r"</(?:li|td|th|tr|thead|tbody)>|</p>(?=<[a-z]|</[lb])")
    for random in seeded(300):
        markup = document(random)
        shorter = optional.sub(lambda tag, random=random: random.choice(("", tag[0])), markup)
        assert extract_markdown(shorter) == extract_markdown(markup), shorter


def test_a_fault_does_not_change_how_the_rest_reads():
    for random in seeded(200):
        markup = document(random)
        assert extract_markdown(FAULT + markup) == extract_markdown(markup), markup


@new_libxml2
def test_reparsing_gives_the_tree_that_copying_does():
    def outline(root):
        return [(e.tag, e.items(), e.text or "", e.tail or "", len(e)) for e in root.iter()]

    tags = [tag for tag in SOUP_TAGS if tag != "noscript"] + [
        "plaintext",
        "wbr",
        "math",
        "ruby",
        "rt",
    ]
    for random in seeded(3000):
        markup = prepare(soup(random, tags, ["a", " ", "\n", "&amp;", "< ", "é"]))
        assert outline(lexbor_tree(markup, shortcut=True)) == outline(lexbor_tree(markup)), markup


@new_libxml2
def test_harmless_faults_do_not_load_lexbor():
    markup = "<p><div>a</div></p></div></span></i><img></img><picture><source><img></picture></a>"
    program = f"import sys, html_text; html_text.extract_markdown({markup!r}); print(*sys.modules)"
    assert "selectolax" not in subprocess.check_output([sys.executable, "-c", program], text=True)


@pytest.mark.parametrize("call", [extract_text, extract_visible_text])
@pytest.mark.parametrize("node", ["<script>{}</script>", "<!--{}-->", "<img src='{}'>"])
def test_text_after_a_huge_node_is_kept(call, node):
    assert call(f"<p>a{FAULT}{node.format('x' * 11_000_000)}<p>b").split() == ["a", "b"]
