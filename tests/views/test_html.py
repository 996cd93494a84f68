import re
from unicodedata import normalize

import pytest
from generated import document, hostile, seeded
from rendering import assert_clean_html

from html_text import Document

URL = "https://example.org/"

#: Each is written just as it is, but for newlines between its tags.
CLEAN = [
    "<h2>Tides &amp; <em>fees</em></h2><p>a &lt;b&gt;<br><strong>c <em>d</em></strong></p><hr>",
    '<p><a href="/a?b=1&amp;c" title="&quot;T&quot;"><code>x</code> <img src="/i.png" alt=""></a></p>',
    '<ol start="9"><li>a<ul><li>b</li><li>c</li></ul></li><li value="3">d</li></ol>',
    '<ol type="i" start="4"><li>a</li><li>b</li></ol>',
    '<ul><li><input type="checkbox" disabled checked> a</li><li>b</li></ul>',
    "<dl><dt>Beck</dt><dt>Brook</dt><dd>A stream.</dd><dt><code>f()</code></dt><dd>Fills.</dd></dl>",
    '<pre><code class="language-py">\nif a &lt; b:\n    go()\n\n</code></pre>',
    '<figure><img src="/i.png" alt="A gull"><figcaption>At the pier</figcaption></figure>',
    '<table><caption>Fares</caption><thead><tr><th colspan="2">A</th></tr></thead><tr><th>b</th><td align="right">1</td></tr></table>',
    '<table><tr><th rowspan="2">A</th><th>B</th></tr><tr><td>c</td></tr></table>',
    '<table role="presentation"><tr><td>Tax</td><td>$4</td></tr><tr><td>Total</td><td></td><td>$23</td></tr></table>',
    '<blockquote class="callout warning"><p><strong>Warning</strong></p><p>It dries.</p></blockquote>',
    r'<p>So <span class="math">\(a&lt;b\)</span>, and 10<sup>6</sup>.</p>',
    '<p>Oak.<sup><a href="#footnote-1">1</a></sup></p><ol><li id="footnote-1" value="1"><p>Wet.</p></li></ol>',
]  # fmt: skip


def assert_reads_back(page):
    again = Document(page.html())
    assert (again.text(), again.markdown()) == (page.text(), page.markdown()), page.html()


@pytest.mark.parametrize("markup", CLEAN)
def test_clean_markup_stays_as_it_is(markup):
    page = Document(markup)
    assert page.html().replace(">\n<", "><").replace("a\n<", "a<") == markup
    assert_reads_back(page)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<div class=a style="color:red"><p onclick="f()">Hi<script>f()</script><p hidden>x', "<p>Hi</p>"),
        ('<a href="a">b</a> <a href=" java\nscript:f()">c</a>', f'<p><a href="{URL}a">b</a> c</p>'),
        ('<img src="data:image/gif,x" data-src="a.png" onerror="f()">', f'<p><img src="{URL}a.png" alt=""></p>'),
        ('<img src="data:image/png,x" alt="A gull">', '<p><img alt="A gull"></p>'),
        ('<video src="v.mp4"></video>', f'<p><a href="{URL}v.mp4"><img alt="Video"></a></p>'),
        ('<span style="font-weight:700">a</span>', "<p><strong>a</strong></p>"),
        ("<script>f()</script>", ""),
    ],
)  # fmt: skip
def test_only_structure_text_links_and_images_remain(markup, expected):
    page = Document(markup, url=URL)
    assert page.html() == expected
    assert_reads_back(page)


@pytest.mark.parametrize(
    "markup",
    [
        "<p><code>a</code><br><code>b</code><br><code>c</code></p>",
        "<ol><li>a<li><img src=t.gif width=1 height=1><li>b</ol>",
        "<h2>A</h2><details><summary>b</summary><ol><li>c<h2>D</h2>e<li>f</ol></details>",
        '<p>Oak.<a href="#fn1">1</a></p><ol><li id="fn1">Wet.</li></ol>',
        "a<table><caption><p>B</p></caption><tr><th>C<tr><td>d</table>",
        "a<br><br>b<div>c</div><p>d</p>e",
        "<dl><dt>a</dt><dd>b<br><br></dd><dt>c</dt></dl>",
        "<ul><li>a<br><br><li>b<li><p>c</p></ul>",
        "<table role=none><tr><td>a<td><img src=i.png><td>b</table><br><table role=none><tr><td>c<td>d</table>",
        "<table><tr><th>A<tr><td><ul><li>b<li>c</ul><table><tr><th>D<tr><td>e</table></table>",
        '<p>Oak.<sup><a href="#fn1">*</a></sup></p><ul><li id="fn1">Wet.</li></ul>',
    ],
)
def test_gaps_and_nesting_read_back(markup):
    assert_reads_back(Document(markup))


def test_documents_read_back():
    for random in seeded(150):
        # Whether elements that touch get a space, and a bracket is raised, depends on their nesting.
        page = Document(re.sub("(</(?:a|b|code|del|em|sup)>)<", r"\1 <", document(random)))
        again = Document(page.html())
        assert again.markdown() == page.markdown()
        assert normalize("NFKC", again.text()) == normalize("NFKC", page.text())


def test_any_markup_gives_clean_html():
    for random in seeded(500):
        assert_clean_html(Document(hostile(random), url=random.choice((None, URL))).html())


@pytest.mark.parametrize(
    "markup",
    ["<script>f()</script>", "<p onclick=f()>", '<a href=" java\tscript:f()">', "<p style=x>"],
)
def test_the_check_of_clean_html_can_fail(markup):
    with pytest.raises(AssertionError):
        assert_clean_html(markup)


def test_it_follows_the_choice_of_content():
    page = Document("<p>a</p><div><p>b<i>c</i></p></div>", select="div", drop="i")
    assert page.html() == "<p>b</p>"
