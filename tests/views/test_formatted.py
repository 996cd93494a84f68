import re
from collections import Counter

import pytest
from generated import document, hostile, seeded
from wcwidth import wcswidth

from html_text import Document, extract_formatted_text

URL = "https://example.org/"
FARES = "<table><tr><th>Route<th>Fare<tr><td>To the islands<td>9 euros<tr><td>Across<td></table>"
NOTE = '<ol><li id="fn1">If kept wet.</li></ol>'

CASES = {
    "<h1>Pier</h1><div>Open</div><hr><p><s>daily</s></p>": "Pier\n\nOpen\n\n---\n\ndaily",
    "<ul><li><p>a</p><p>b</p><li>c</ul><ul><li>d</ul>": "- a\n\n  b\n\n- c\n\n- d",
    "<ul><li>a<br>b<pre>x\n\n  y</pre></ul>": "- a\n  b\n\n  x\n\n    y",
    "<ul><li><input type=checkbox checked>Moor<li><input type=checkbox>Pay</ul>": "- [x] Moor\n- [ ] Pay",
    "<ol type=i start=3><li>a<br>b<li><pre>c</pre></ol>": "iii. a\n     b\niv. c",
    "<ol type=a><li><img src=i.png><li><table role=none><tr><td>Tax<td>$4</table></ol>": "a.\nb. Tax  $4",
    "<blockquote><pre>a\n\nb</pre><ul><li>c</ul></blockquote>": "> a\n>\n> b\n>\n> - c",
    "<pre>  indented</pre>": "  indented",
    # Links and images.
    '<a href="a">One</a>, <a href="b">two</a>, <a href="a">three</a>': f"One [1], two [2], three [1]\n\n[1] {URL}a\n[2] {URL}b",
    '<a href="mailto:a@b.org">a@b.org</a> <a href="https://b.org/">https://b.org</a>': "a@b.org https://b.org",
    '<p><a href="a">Boat</a>s sail.</p>': f"Boats [1] sail.\n\n[1] {URL}a",
    '<a href="a b">x</a>': f"x [1]\n\n[1] {URL}a%20b",
    '<a href="javascript:f()">Go</a>': "Go",
    '<a href="a"><img src="b.png" alt="Pay now"></a>': f"Pay now [1]\n\n[1] {URL}a",
    'Pay<a href="a"><img src="b.png"></a>now': f"Pay [1] now\n\n[1] {URL}a",
    '<a href="a"><img src="t.gif" width=1 height=1></a>Hi': "Hi",
    'A<img src="b.png" alt="gull">flew<br><img src="c.png">off': "A gull flew\noff",
    '<video src="v.mp4"></video>': f"Video [1]\n\n[1] {URL}v.mp4",
    # A footnote's mark is not a link's number.
    f'<p>Oak lasts.<sup><a href="#fn1">[1]</a></sup></p>{NOTE}': "Oak lasts.[^1]\n\n[^1] If kept wet.",
    f'<p>Oak lasts.<sup><a href="#fn1">1</a></sup></p>{NOTE}': "Oak lasts.¹\n\n¹ If kept wet.",
    # Tables.
    "<table><tr><th>Item<th align=right>Sum<tr><td>Rope<br>(blue)<td align=right>12.50</table>": "Item      Sum\n------  -----\nRope    12.50\n(blue)",
    "<table><tr><th rowspan=2>Port<th colspan=2>Water level<tr><th>Low<th>High<tr><td>Ayr<td>1<td>4</table>": "Port  Water level\n      Low  High\n----  ---  ------\nAyr   1    4",
    "<table><tr><td>Oak<td>1<tr><td>Willow<td>2</table>": "Oak     1\nWillow  2",
    "<table role=presentation><tr><td>Subtotal<td>$19<tr><td><p>Tax</p><td><p>$4</p></table>": "Subtotal  $19\nTax       $4",
    f"<table role=presentation><tr><td>{'long ' * 50}<td>side</table>": f"{'long ' * 49}long\n\nside",
    f"<table role=presentation><tr><td>{'long ' * 20}<td>$4</table>": f"{'long ' * 20} $4",
}  # fmt: skip


@pytest.mark.parametrize(("markup", "expected"), CASES.items())
def test_case(markup, expected):
    assert extract_formatted_text(markup, url=URL) == expected


@pytest.mark.parametrize(
    ("markup", "width", "expected"),
    [
        ("<blockquote>one two three</blockquote>", 9, "> one two\n> three"),
        ("a well-known abbreviation b", 6, "a\nwell-known\nabbreviation\nb"),
        ("港の門は朝に開く。「船」は出る。", 16, "港の門は朝に開\nく。「船」は出\nる。"),
        ("항구의 문은 아침에", 8, "항구의\n문은\n아침에"),
        (FARES, 21, "Route: To the islands\nFare: 9 euros\n\nRoute: Across"),
        ("<table><tr><th>Route<th>Remarks<tr><td>Across<td></table>", 14, "Remarks\n\nRoute: Across"),
        ("<table><tr><td>Mooring fee:<td>9<tr><td>Tax<td>1.80 euros</table>", 16, "Mooring fee: 9\nTax: 1.80 euros"),
        ("<table role=none><tr><td>Mooring fee<td>9<tr><td>Tax<td>1.80 euros</table>", 16, "Mooring fee  9\nTax  1.80 euros"),
    ],
)  # fmt: skip
def test_width(markup, width, expected):
    assert extract_formatted_text(markup, width=width) == expected


def test_links_as_text_and_places_in_a_page_of_no_address():
    assert extract_formatted_text('<a href="/a">Tides</a>', links="text") == "Tides"
    assert extract_formatted_text('<a href="#top">Back to the top</a>') == "Back to the top"


def test_it_follows_the_choice_of_content():
    markup = '<p><a href="/a">a</a></p><div><a href="/b">b</a><i>c</i></div>'
    assert extract_formatted_text(markup, select="div", drop="i") == "b [1]\n\n[1] /b"


def test_one_wide_cell_does_not_pad_every_row():
    markup = f"<table><tr><th>{'a' * 5000}<th>b{'<tr><td>c<td>d' * 5000}</table>"
    assert len(extract_formatted_text(markup)) < 2 * len(markup)


@pytest.mark.parametrize(
    ("options", "error"),
    [({"width": 0}, ValueError), ({"width": "72"}, TypeError), ({"links": "end"}, ValueError)],
)
def test_bad_options_are_named(options, error):
    with pytest.raises(error, match=next(iter(options))):
        extract_formatted_text("a", **options)


def test_no_character_is_lost():
    for random in seeded(300):
        page = Document(random.choice((document, hostile))(random))
        text = page.formatted_text(random.choice((None, 10, 40)))
        assert not Counter(filter(str.isalnum, page.text())) - Counter(text), page.html()


def test_only_single_words_pass_the_width():
    for random in seeded(150):
        markup = re.sub("<pre>.*?</pre>", "", document(random), flags=re.S)
        for line in extract_formatted_text(markup, width=30, links="inline").split("\n"):
            words = re.sub(r"^(?:[ >]|- |\d+\. )*", "", line)
            assert wcswidth(line) <= 30 or " " not in words, markup
