import pytest

from html_text import Document, extract_markdown, extract_visible_text

CALLOUTS = [
    ('<div class="markdown-alert markdown-alert-warning"><p class="markdown-alert-title">Warning</p><p>Hot.</p></div>', "> [!WARNING]\n> Hot."),
    ('<div class="theme-admonition theme-admonition-tip"><div class="admonitionHeading_Gv">tip</div><div><p>Do.</p></div></div>', "> [!TIP]\n> Do."),
    ('<div class="admonition danger"><p class="admonition-title">Heat</p><p>Hot.</p></div>b', "> [!CAUTION]\n> **Heat**\n>\n> Hot.\n\nb"),
    ('<div class="admonition seealso"><p class="admonition-title">See also</p><p>b</p></div>', "> **See also**\n>\n> b"),
    ('<div class="admonition note"><p class="admonition-title">Note</p><ul><li>a</ul></div>', "> [!NOTE]\n>\n> - a"),
    ('<div class="admonition note"><p class="admonition-title">Note</p></div>', "> [!NOTE]\n> Note"),
    ('<ul><li>x<div class="admonition note"><p class="admonition-title">Note</p><p>a</p></div></ul>', "- x\n\n  > **Note**\n  >\n  > a"),
    ('<div class="admonitionblock note"><table><tr><td><div class="title">Note</div><td>Mind it.</table></div>', "> [!NOTE]\n> Mind it."),
    ('<div class="warning"><table><tr><td rowspan=2></td><th>Warning<tr><td><p>Hot.</table></div>', "> [!WARNING]\n> Hot."),
    ('<div class="note"><h3 class="title">Note</h3><p>Mind it.</p></div>', "> [!NOTE]\n> Mind it."),
    ('<details class="warning"><summary>Heat</summary><p>Hot.</p></details>', "> [!WARNING]\n> **Heat**\n>\n> Hot."),
    ('<div class="alert alert-info">Shut.</div>', "> [!NOTE]\n> Shut."),
    ('<div class="note"><p>Prices include tax.</p></div>', "Prices include tax."),
    ('<p>A <span class="callout">1</span></p>', "A 1"),
]  # fmt: skip
TABS = [
    '<div class="tabbed-labels"><label>One</label><label>Two</label></div><div><div class="tabbed-block">a</div><div class="tabbed-block">b</div></div>',
    '<ul role="tablist"><li role="tab">One<li role="tab">Two</ul><div><div role="tabpanel">a</div><div role="tabpanel" hidden>b</div></div>',
    '<ul class="nav-tabs"><li><a href="#x">One</a><li><a href="#y">Two</a></ul><div><div class="tab-pane" id="x">a</div><div class="tab-pane" id="y">b</div></div>',
    '<div class="tabs"><label>One</label><label>Two</label></div><div class="blocks"><div>a</div><div>b</div></div>',
    '<div role="tablist"><b role="tab" id="s">Two</b><b role="tab" id="t">One</b></div><div role="tabpanel" aria-labelledby="t">a</div><div role="tabpanel" aria-labelledby="s">b</div>',
    '<label class="sd-tab-label">One</label><div>a</div><label class="sd-tab-label">Two</label><div>b</div>',
]
LISTS = [
    ('<ol type="I" start="4"><li>a<ol type=a><li>b</ol><li><pre>x</pre></ol>', "- IV. a\n  - a. b\n- V.\n\n  ```\n  x\n  ```"),
    ('<ol style="list-style-type:upper-alpha" start=26><li>a<li>b</ol>', "- Z. a\n- AA. b"),
    ('<ol><li data-list="ordered">a<li data-list="ordered" class="ql-indent-1">b<li data-list="ordered">c<li data-list="checked">d</ol>', "1. a\n   1. b\n2. c\n\n- [x] d"),
    ('<ul data-checked="true"><li>a</ul><ul data-checked="false"><li>b</ul>', "- [x] a\n- [ ] b"),
    ('<ol class="numbered-list"><li>a</ol><ol class="numbered-list" start=2><li>b</ol>', "1. a\n2. b"),
    ('<ul class="lst-kix_ab-0"><li class="li-bullet-0">a</ul><ul class="lst-kix_ab-1"><li class="li-bullet-0">b</ul>', "- a\n  - b"),
    ('<ul><li class="checked">a</ul>', "- a"),
]  # fmt: skip
TABLES = [
    ("<table><tr><td><td><th colspan=2>2023<td><tr><td>Sales<td>&nbsp;<td>$<td>1,200<td><tr><td>Cost<td><td><td>(5<td>)</table>",
     "| | 2023 |\n| --- | --- |\n| Sales | $1,200 |\n| Cost | (5) |"),
    ("<table><tr><th>Sign<th>Name<th>Note<tr><td>$<td>Dollar<td></table>", "| Sign | Name | Note |\n| --- | --- | --- |\n| $ | Dollar | |"),
    ("<table role=presentation><tr><td><p>Subtotal</p><td><p>$19</p><tr><td><b>Total</b><td><td>$23</table>", "Subtotal $19\n\n**Total** $23"),
    ("<table role=presentation><tr><td>*a<td>b*</table>", "\\*a b\\*"),
    ('<div role="grid"><div role="rowgroup"><p role="row"><span role="columnheader">A</span><span role="columnheader">B</span></div>'
     '<p role="row"><span role="gridcell">1</span><span role="gridcell">2</span></div>', "| A | B |\n| --- | --- |\n| 1 | 2 |"),
]  # fmt: skip
OTHERS = [
    ('<a href="/c"><img src="a.png" alt="A"><h3>Title</h3><p>Blurb</p></a>', "![A](a.png)\n\n### [Title](/c)\n\nBlurb"),
    ('<a href="/d"><div><img src="a.png" alt="A"></div></a>', "[![A](a.png)](/d)"),
    ('<div role="heading" aria-level="3">Head</div><span role="heading">H</span>', "### Head\n\n## H"),
    ('<div style="white-space:pre"><div>if a:</div><div><span>    b</span></div></div>', "```\nif a:\n    b\n```"),
]  # fmt: skip


@pytest.mark.parametrize(("markup", "expected"), CALLOUTS + LISTS + TABLES + OTHERS)
def test_markdown(markup, expected):
    assert extract_markdown(markup) == expected


@pytest.mark.parametrize("markup", TABS)
def test_each_tabs_label_stands_before_its_panel(markup):
    page = Document(markup)
    assert page.markdown() == "**One**\n\na\n\n**Two**\n\nb"
    assert page.dropped == []


def test_tabs_with_no_panels_stay_where_they_are():
    markup = '<div class="tabs"><a href="/new">New</a><a href="/top">Top</a></div><p>a</p><p>b</p>'
    assert extract_visible_text(markup) == "New Top\n\na\n\nb"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("2<sup>n</sup> 10<sup>-3</sup> m<sup>2</sup> 101<sub>2</sub>", "2ⁿ 10⁻³ m² 101₂"),
        ('e<sup>x</sup> 10<sup>2.5</sup> 10<span style="vertical-align:super">3</span>', "e^x 10^(2.5) 10³"),
        ("1<sup>st</sup> 5<sup>e</sup> M<sup>me</sup> Acme<sup>®</sup> CO<sub>2</sub>", "1st 5e Mme Acme® CO2"),
        ('<div style="white-space:pre-wrap">a\n    b\n\n  c</div>', "a\n    b\n\n  c"),
        ('<div style="white-space:pre-wrap">\n    a\n    b\n</div>', "a\nb"),
        ('<p>a<br><span style="white-space:pre">  b</span>', "a\n  b"),
        ('<div style="display:flex"><b>tide</b><i>table</i></div>', "tide table"),
        ('<div><a href=/a>a@b.org</a><a href=/b><span><svg></svg></span>+1 650</a></div>', "a@b.org +1 650"),
        ('<p style="white-space:pre-wrap"> a', "a"),
        ("<p><b>tide</b><i>table</i>", "tidetable"),
        ('<div><span class="a">std::</span><span class="b">vector</span></div>', "std::vector"),
        ("<ol type=a><li>Pay<li>Leave</ol>", "a. Pay\nb. Leave"),
        ('<x-a><template shadowrootmode="open">(<slot>no</slot>) <slot name="x">none</slot></template>a <b>b</b></x-a>', "(a b) none"),
        ('<x-a><template shadowrootmode="open"><slot name="x"></slot></template><p>b</p><p slot="x">a</p></x-a>', "a\n\nb"),
    ],
)  # fmt: skip
def test_text_keeps_its_meaning(markup, expected):
    assert extract_visible_text(markup) == expected


@pytest.mark.parametrize(
    ("markup", "select", "expected"),
    [
        ("<ol start=3><li>a<li>b<li class=x>c</ol><ol><li class=x>d</ol>", ".x", "5. c\n\n1) d"),
        ("<table><tr><th>A<th>B<tr><td>1<td>2</table>", "tr", "| A | B |\n| --- | --- |\n| 1 | 2 |"),
        ("<table><tr><th>A<th>B<tr class=x><td>1<td>2</table>", ".x", "| | |\n| --- | --- |\n| 1 | 2 |"),
        ('<pre class="language-sh"><code>a\n  b</code></pre>', "code", "```sh\na\n  b\n```"),
        ("<title>Pier</title><p>a", "title", "Pier"),
    ],
)  # fmt: skip
def test_a_selection_keeps_its_context(markup, select, expected):
    assert extract_markdown(markup, select=select) == expected


def test_a_head_that_is_never_closed_has_one_row_of_names():
    (table,) = Document("<table><thead><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4</table>").tables
    assert (table.header, table.rows) == (("A", "B"), (("1", "2"), ("3", "4")))
