import lxml.html
import pytest
from accounting import assert_accounted_for

from html_text import Document, extract_markdown

TEXT = "Not on Sundays."
MARK = '<sup><a id="r1" href="#fn1">1</a></sup>'
LIST = f'<ol><li id="fn1">{TEXT} <a href="#r1">↩</a></ol>'
NOTES = {
    "arxiv": f'<p>Boats run<span class="ltx_note"><sup class="ltx_note_mark">1</sup><span class="ltx_note_outer"><span class="ltx_note_content"><sup class="ltx_note_mark">1</sup><span class="ltx_note_type">footnote: </span><span class="ltx_tag ltx_tag_note">1</span>{TEXT}</span></span></span> daily.</p>',
    "tufte": f'<p>Boats run<label class="margin-toggle sidenote-number"></label><input type="checkbox" class="margin-toggle"><span class="sidenote">{TEXT}</span> daily.</p>',
    "tufte-margin": f'<p>Boats run<label class="margin-toggle">⊕</label><input type="checkbox"><span class="marginnote">{TEXT}</span> daily.</p>',
    "tufte-numbered": f'<p>Boats run<label class="sidenote-number">1</label><span class="sidenote"><span class="sidenote-number">1</span> {TEXT}</span> daily.</p>',
    "repeated": f'<p>Boats run{MARK}<span class="sidenote"><span class="sidenote-number">1.</span> {TEXT}</span> daily.</p>{LIST}',
    "repeated-block": f'<p>Boats run{MARK} daily.</p><aside class="sidenote">1 {TEXT}</aside>{LIST}',
    "linked-side-note": f'<p>Boats run{MARK}<span class="sidenote" id="fn1">{TEXT}</span> daily.</p>',
    "pop-up": f'<p>Boats run<span class="inline-footnote">1<span class="footnoteContent" style="display:none">{TEXT}</span></span> daily.</p>',
    "pop-up-any-name": f'<p>Boats run<span class="my-footnote"><button>1</button><span hidden>{TEXT}</span></span> daily.</p>',
    "pop-up-wrapped": f'<p>Boats run<span class="footnote"><sup>1</sup><span hidden>{TEXT}</span></span> daily.</p>',
    "pop-up-unmarked": f'<p>Boats run<span class="footnote-text" hidden>{TEXT}</span> daily.</p>',
    "tooltip": f'<p>Boats run<span class="tooltip"><sup>1</sup><span style="visibility:hidden">{TEXT}</span></span> daily.</p>',
    "distill": f"<p>Boats run<d-footnote>{TEXT}</d-footnote> daily.</p>",
    "epub": f'<p>Boats run<a epub:type="noteref" href="#x">1</a> daily.</p><aside id="x" hidden>{TEXT}</aside>',
    "hidden-aside": f'<p>Boats run{MARK} daily.</p><aside id="fn1" hidden>{TEXT}</aside>',
    "hidden-list": f'<p>Boats run{MARK} daily.</p><div style="display:none">{LIST}</div>',
    "paged-media": f'<p>Boats run<span class="footnote">{TEXT}</span> daily.</p>',
    "asciidoctor": f'<p>Boats run<sup class="footnote">[<a class="footnote" href="#_footnotedef_1">1</a>]</sup> daily.</p><div class="footnote" id="_footnotedef_1"><a href="#_footnoteref_1">1</a>. {TEXT}</div>',
    "by-heading": f'<p>Boats run<sup><a href="#x">1</a></sup> daily.</p><h2 hidden>Notes</h2><ol><li id="x">{TEXT}</ol>',
    "by-back-link": f'<p>Boats run<sup id="y"><a href="#x">1</a></sup> daily.</p><ol><li id="x">{TEXT} <a href="#y">↑</a></ol>',
}  # fmt: skip


@pytest.mark.parametrize("markup", NOTES.values(), ids=NOTES)
def test_a_note_becomes_one_footnote(markup):
    assert extract_markdown(markup) == f"Boats run[^1] daily.\n\n[^1]: {TEXT}"
    page = Document(markup)
    assert_accounted_for(page, lxml.html.document_fromstring(markup))
    assert not [
        piece for piece in page.dropped if TEXT in piece.text and piece.reason != "duplicate"
    ]


def test_a_side_note_follows_its_whole_list():
    markup = f'<ol><li>Row<span class="sidenote">{TEXT}</span><li>Moor</ol><p>Rest.'
    assert extract_markdown(markup) == f"1. Row[^1]\n2. Moor\n\n[^1]: {TEXT}\n\nRest."


def test_a_side_note_follows_its_table():
    markup = (
        f'<table><tr><th>Day<th>Boat<tr><td>Any<span class="sidenote">{TEXT}</span><td>Tern</table>'
    )
    assert extract_markdown(markup).endswith(f"| Any[^1] | Tern |\n\n[^1]: {TEXT}")


def test_side_notes_with_the_same_words_are_both_kept():
    assert extract_markdown(f'<p>Row<span class="sidenote">{TEXT}</span></p>' * 2).count(TEXT) == 2


def test_a_side_note_that_an_unlinked_list_repeats_stands_once():
    markup = f'<p>Row<span class="sidenote">{TEXT}</span></p><ol><li>{TEXT}</ol>'
    assert extract_markdown(markup) == f"Row[^1]\n\n[^1]: {TEXT}"


def test_a_side_note_stays_if_its_twin_is_not_read():
    assert TEXT in extract_markdown(NOTES["repeated"], select="p")
    assert TEXT in extract_markdown(NOTES["repeated"], drop="ol")


def test_a_hidden_note_obeys_select_and_drop():
    assert TEXT not in extract_markdown(NOTES["hidden-list"], select="p")
    assert TEXT not in extract_markdown(NOTES["hidden-list"], drop="div")


def test_an_exponent_is_not_a_side_notes_mark():
    markup = f'<p>Nine m<sup>2</sup><span class="sidenote">{TEXT}</span>'
    assert extract_markdown(markup).startswith("Nine m<sup>2</sup>[^1]")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p>Repeat<sup><a href="#s2">2</a></sup></p><ol><li id="s1">Untie.<li id="s2">Row.</ol>', "1. Untie.\n2. Row."),
        ('<p>Nine euros <span class="footnote">with tax</span></p>', "Nine euros with tax"),
        (f'<p>Row.</p><aside class="sidenote">{TEXT}</aside>', f"Row.\n\n{TEXT}"),
        ('<p><span class="marginnote">Fares</span>Nine euros.</p>', "Fares\n\nNine euros."),
        ('<p>Seats <span class="tooltip">4<span hidden>Sold out soon</span></span></p>', "Seats 4"),
        ('<p>Seats <span class="count">4<span hidden>Sold out</span></span></p>', "Seats 4"),
        (f'<p>A{MARK}<span class="sidenote">Ask the crew.</span></p>{LIST}', f"Ask the crew.\n\n[^1]: {TEXT}"),
        (f'<p>A{MARK}<ol><li id="fn1"><span>1</span> in 5 boats.</ol>', ": 1 in 5 boats."),
        (f'<p>A{MARK}<ol><li id="fn1">See table <a href="#t1">1</a></ol>', "See table [1](#t1)"),
        (f'<p>A{MARK}<ol><li id="fn1">See <a class="backlink" href="/b">this</a></ol>', "See [this](/b)"),
        (f'<p>A{MARK}<ol><li id="fn1">Map <a href="/map#pier">→</a></ol>', "Map [→](/map#pier)"),
    ],
)  # fmt: skip
def test_look_alikes(markup, expected):
    assert extract_markdown(markup).endswith(expected)
