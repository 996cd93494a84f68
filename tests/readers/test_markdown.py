import pytest

from html_text import extract_markdown

NOTE_LINK = '<sup class="reference"><a href="#cite_note-1"><span>[</span>1<span>]</span></a></sup>'
WORD_ITEM = '<p class=MsoListParagraph style="{}"><span>{}<span>&nbsp; </span></span>{}</p>'

TEXT = [
    ("<p>snake_case, 2 * 3, a &lt; b, AT&amp;T, [note], C#, a|b", "snake_case, 2 * 3, a < b, AT&T, [note], C#, a|b"),
    ("<p>1986. A year<p># no<p>+ x", "1986\\. A year\n\n\\# no\n\n\\+ x"),
    ("<p>H<sub>2</sub>O <del>old</del> <kbd>Ctrl</kbd>", "H<sub>2</sub>O ~~old~~ `Ctrl`"),
    ("<p>He said <q>go</q>.", "He said “go”."),
    ("<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>字", "漢(kan)字"),
    ("<h3>a<br>b</h3><h2></h2>", "### a b"),
    ("<h2><p>Wrapped</p></h2>", "## Wrapped"),
    ("<p>a __b <i>_ c</i>", "a \\_\\_b *\\_ c*"),
]  # fmt: skip
LISTS = [
    ("<ul><li><input type=checkbox checked> a<li><input type=checkbox> b", "- [x] a\n- [ ] b"),
    ("<ol><li>a<li value=7>b<li>c", "1. a\n\n7) b\n8) c"),
    ("<dl><dt>Sluice<dd>gate", "**Sluice**\n\ngate"),
    ("<details><summary>More</summary><p>Inside", "**More**\n\nInside"),
    ("<figure><img src=a.png alt=A><figcaption>Quay", "![A](a.png)\n\nQuay"),
    (
        WORD_ITEM.format("mso-list:l0 level1", "·", "a")
        + WORD_ITEM.format("mso-list:l0 level2", "o", "b"),
        "- a\n  - b",
    ),
    (
        WORD_ITEM.format("text-indent:-.25in", "3.", "a")
        + WORD_ITEM.format("margin-left:1.0in;text-indent:-.25in", "a.", "b")
        + WORD_ITEM.format("text-indent:-.25in", "4.", "c"),
        "3. a\n   - a. b\n4. c",
    ),
    ('<p style="text-indent:-2em">A. Hanging entry', "A. Hanging entry"),
]
CODE = [
    ('<pre class="brush: js; gutter: true">a</pre>', "```js\na\n```"),
    ('<div class="highlight-python"><div><pre><span></span>a\n</pre>', "```python\na\n```"),
    ('<pre><code data-lang="go"><span class="ln">1</span>a\n<span class="ln">2</span> b', "```go\na\n b\n```"),
    ('<pre><span class="line">a</span>\n<span class="line"></span>\n<span class="line">b', "```\na\n\nb\n```"),
    ('<div><pre>a</pre><div class="toolbar"><button>Copy</button></div></div>', "```\na\n```"),
    ('<div class="language-js"><span class="lang">js</span><pre>a</pre></div>', "```js\na\n```"),
    ('<div class="highlight-source-shell"><pre>ls</pre><clipboard-copy>x</clipboard-copy>', "```shell\nls\n```"),
    ('<table><tr><td data-line-number=1><td>if a:<tr><td data-line-number=2><td>&nbsp; b', "```\nif a:\n  b\n```"),
    ("<p><code>a\n  b\nc</code></p><p>or <code>a\nb\nc</code>", "```\na\n  b\nc\n```\n\nor `a b c`"),
    ("<pre>\n\n a\tb  \n\n</pre>", "```\n\n a\tb  \n\n```"),
    ("<p>Copy the file:</p><pre>cp a b</pre><div>Copy</div>", "Copy the file:\n\n```\ncp a b\n```\n\nCopy"),
]  # fmt: skip
TABLES = [
    ("<table><caption>Fares</caption><tr><th>A<th>B<tr><td>1<tr><td>1<td>2<td>3",
     "Fares\n\n| A | B | |\n| --- | --- | --- |\n| 1 | | |\n| 1 | 2 | 3 |"),
    ("<table><tr><th>A<th>B<tr><td><ul><li>x<li>y</ul><td><p>p</p><pre>c|d\ne</pre>",
     "| A | B |\n| --- | --- |\n| • x<br>• y | p<br>`c\\|d`<br>`e` |"),
    ("<table><tr><th>A<tr><td><p>*a</p><p>b*</p>", "| A |\n| --- |\n| \\*a<br>b\\* |"),
    ("<table><tr><th>Name<td>Oak<tr><th>Age<td>9", "| | |\n| --- | --- |\n| Name | Oak |\n| Age | 9 |"),
    ("<table><tr><th align=right>A<th>B<tr><td colspan=99999999>1", "| A | B |\n| --: | --- |\n| 1 | |"),
]  # fmt: skip
MATH = [
    ("<mjx-container><mjx-math>x</mjx-math><mjx-assistive-mml><math><mfrac><mi>x</mi><mn>2</mn>", "$\\frac{x}{2}$"),
    ('<span class="MathJax">x</span><script type="math/tex">x<y</script>', "$x< y$"),
    ('<math alttext="a_1"><mi>a</mi></math>', "$a_1$"),
    ('<math alttext="[a](b)"></math>', "$[a] (b)$"),
    ('<div class="math">\\[b\\]</div>', "$$\nb\n$$"),
    ("<p>Pay $5 or $6.", "Pay $5 or $6."),
]  # fmt: skip
LINKS = [
    (f'<p>A{NOTE_LINK}<ol><li id="cite_note-1"><span class="mw-cite-backlink"><a href="#r">^</a></span> Book of tides.',
     "A[^1]\n\n[^1]: Book of tides."),
    ('<h2>Usage<a class="headerlink" href="#usage">¶</a></h2>', "## Usage"),
    ('<h2>Past<span class="mw-editsection">[<a href="/e">edit</a>]</span></h2>', "## Past"),
    ('<div><h2>Past</h2><span class="mw-editsection">[<a href="/e">edit</a>]</span></div>', "## Past"),
    ('<h2 id="u"><a href="#u">Usage</a></h2>', "## Usage"),
    ('<picture><source srcset="a.webp 1x, b.webp 2x"><img alt=A></picture>', "![A](b.webp)"),
    ('<img src="data:," any-lazy-src="a.png" alt=A>', "![A](a.png)"),
    ('<img src="blank.gif" alt=A><noscript><img src="real.jpg" alt=A></noscript>', "![A](real.jpg)"),
    ('<img src="data:image/png;base64,AAAA" alt="Chart"><img src=t.gif width=1 height=1>', "Chart"),
    ('<img src=a.png alt="[b](c) [^1]">', "![\\[b\\](c) \\[^1\\]](a.png)"),
    ('<iframe src="https://www.youtube.com/embed/x" title="Tour"></iframe>', "[Tour](https://www.youtube.com/embed/x)"),
    ("<video><source src=v.mp4>No video.</video>", "[Video](v.mp4)"),
    ('<a href=" java\tscript:go()">Go</a> <a href="VBScript:go">on</a>', "Go on"),
    ('<a href="https://a.org/x">https://a.org/x</a>', "<https://a.org/x>"),
    ('<p>Look!<a href="/x">here</a>', "Look\\![here](/x)"),
]  # fmt: skip


@pytest.mark.parametrize(("markup", "expected"), TEXT + LISTS + CODE + TABLES + MATH + LINKS)
def test_markdown(markup, expected):
    assert extract_markdown(markup) == expected


def test_an_unsafe_base_is_ignored():
    markup = '<base href="javascript:go()//"><a href="a">A</a>'
    assert extract_markdown(markup, url="https://example.org/") == "[A](https://example.org/a)"
