"""Each rule of the walk that removes text, beside a look-alike that it must spare."""

from importlib import import_module

import pytest
from accounting import letters
from generated import hostile, seeded
from parsel import Selector

from html_text import Document, extract_visible_text
from html_text.hints import styles
from html_text.read import special

SHOWN = "<p>The gates open at eight and close at dusk, all year round.</p>"
MAIL = '<table cellpadding="0"><tr><td>Hello</table>'


def sheet(css, markup='<p class="a" id="n">extra</p>', attributes=""):
    return f"<style{attributes}>{css}</style>{markup}"


REMOVED = [
    ("hidden", sheet(".a{display:none}")),
    ("hidden", sheet("@import url(f.css); /* } */ .z .y, p#n { color: red; display : none !important }")),
    ("hidden", sheet(".a{display:none} .b{display:block}" + " " * 3_000)),
    ("hidden", '<p style="display:none!important;display:block">extra</p>'),
    ("hidden", '<p style="background:url(a;b);/**/DISPLAY:none">extra</p>'),
    ("hidden", '<div style="opacity:0;font-size:1px">extra</div>'),
    ("hidden", '<div style="max-height:0;overflow:hidden;mso-hide:all">extra</div>'),
    ("hidden", f'<div style="opacity:0">extra</div>{MAIL}'),
    ("hidden", '<div class="accordion-menu" hidden>extra</div>'),
    ("icon", '<span class="material-symbols-outlined">extra</span>'),
    ("duplicate", '<span aria-hidden="true">extra <b>1</b></span><span class="sr-only">extra: 1</span>'),
    ("duplicate", "<svg><switch><text>a</text><text>extra</text></switch></svg>"),
    ("control", '<h2>a<span class="mw-editsection">extra</span></h2>'),
    ("control", '<h2>a <a class="headerlink" href="#a">Link to extra</a></h2>'),
    ("not-rendered", "<canvas>extra</canvas>"),
    ("not-rendered", '<x-a><template shadowrootmode="open"><slot>extra</slot></template>b</x-a>'),
]  # fmt: skip
SPARED = [
    sheet("@media print{.a{display:none}}"),
    sheet(".a{display:none}", attributes=' media="print"'),
    sheet(".a{display:none} .open .a{display:block}"),
    sheet(
        r".a{display:none} @media (min-width:9em){.md\:flex{display:flex}}",
        '<p class="a md:flex">extra',
    ),
    sheet(".a{display:none} input:checked + p{display:block}"),
    sheet(".a{display:none;display:block}"),
    sheet(".a{display:none}", '<p class="a" style="display:block">extra'),
    sheet(".b .a, .a.c, .a:hover, div.a, .a::after, :is(.b, .a, .c) b{display:none}"),
    sheet("/* .a{display:none} */ .a{--display:none;content:'display:none'}"),
    sheet(".accordion-text{display:none}", '<div class="accordion-text">extra</div>'),
    "<noscript><style>.a{display:none}</style></noscript><p class=a>extra",
    "<p style=\"content:'; display:none'\">extra</p>",
    '<div style="max-height:0;overflow:hidden">extra</div>',
    '<div style="opacity:0">extra</div>',
    f'<div style="opacity:0">extra</div>{MAIL}<script>fade()</script>',
    f'<div style="opacity:0;transform:scale(0)">extra</div>{MAIL}',
    f'<div style="mso-hide:all">extra</div><div style="height:0">extra</div>{MAIL}',
    '<div class="collapse" style="display:none">extra</div>',
    '<span class="material-icons">Some extra words</span>',
    '<table><tr><th>A<th>B<tr><td>a<td><i class="material-icons">extra</i></table>',
    '<span aria-hidden="true">extra</span><span class="sr-only">More</span>',
    '<span aria-hidden="true">extra</span><span hidden>extra</span>',
    '<span aria-hidden="true">extra</span><span aria-hidden="true">extra</span>',
    '<h2>a <a href="#b">extra</a></h2>',
    '<p><a class="permalink" href="#a">extra</a></p>',
    "<svg><g><text>extra</text></g></svg>",
    "<svg><path/>extra</svg>",
]


@pytest.mark.parametrize(("reason", "markup"), REMOVED)
def test_removed(reason, markup):
    assert [each.reason for each in Document(SHOWN + markup).dropped if "extra" in each.text] == [
        reason
    ]


@pytest.mark.parametrize("markup", SPARED)
def test_spared(markup):
    assert "extra" in extract_visible_text(SHOWN + markup)


def test_a_private_character_goes_only_as_an_icon():
    assert (
        extract_visible_text('<i class="iconfont">\ue600</i> a \ue601 <span>\ue602</span>')
        == "a \ue601 \ue602"
    )


def test_a_sheet_cannot_hide_the_substance_of_its_page():
    assert Document(sheet(".a{display:none}", f'<div class="a">{SHOWN * 9}</div>')).dropped == []


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (sheet(".a{font-weight:700;text-decoration:line-through}"), "~~**extra**~~"),
        (sheet(".a{font-weight:700} h2 .a{font-weight:400}"), "extra"),
        (sheet(".a{font-weight:700}", '<div class="a">extra</div>'), "extra"),
        ('<link rel="stylesheet" href="theme.css">' + sheet(".a{font-weight:700}"), "extra"),
    ],
)
def test_emphasis_from_a_sheet(markup, expected):
    assert Document(markup).markdown() == expected


@pytest.mark.parametrize("options", [{}, {"drop": "embed, wbr"}])
def test_a_void_tag_in_a_selectors_tree_takes_nothing_with_it(options):
    selector = Selector("<div>a<wbr>b <embed hidden>c</div>")
    assert extract_visible_text(selector, **options) == "ab c"


def test_a_hidden_sound_in_a_selectors_tree_takes_nothing_with_it():
    assert extract_visible_text(Selector("<div>a <bgsound hidden>b</div>")) == "a b"


def test_markdown_has_all_the_letters_of_the_text():
    for random in seeded(700):
        page = Document(hostile(random))
        assert not letters([page.text().lower()]) - letters([page.markdown().lower()])


def test_the_shortcut_for_plain_elements_changes_nothing(monkeypatch):
    pages = [hostile(random) for random in seeded(500)]
    expected = [Document(page).markdown() for page in pages]
    walk = import_module("html_text.read.walk")
    every_tag = {
        tag: special.open_special
        for tag, rule in walk.PLAIN_RULES.items()
        if rule is not walk.not_rendered
    }
    monkeypatch.setattr(walk, "PLAIN_RULES", walk.PLAIN_RULES | every_tag)
    assert [Document(page).markdown() for page in pages] == expected


def test_the_shortcut_for_plain_declarations_changes_nothing(monkeypatch):
    pieces = """display visibility font-weight opacity none hidden bold block 0 .0 1px important
    ! : : : ; ; url(a) rgb(0,0,0) / - , #""".split()
    pieces += [" ", "\n", "display:none", "display : block;", "!important", "font-weight:700"]
    texts = ["".join(random.choices(pieces, k=random.randint(1, 7))) for random in seeded(3_000)]
    expected = list(map(styles._read, texts))
    monkeypatch.setattr(styles, "_split", styles._parse)
    assert list(map(styles._read, texts)) == expected
