from collections import Counter

import pytest
from generated import document, hostile, seeded
from rendering import assert_harmless, cmark, shown_words, tree

from html_text import Chunk, Document, extract_chunks


def texts(markup, max_size, **options):
    return [chunk.text for chunk in extract_chunks(markup, max_size=max_size, **options)]


def shown_characters(markdowns):
    return Counter("".join(word for markdown in markdowns for word in shown_words(markdown)))


@pytest.mark.parametrize("style", [{}, {"links": "reference"}])
def test_chunks_fit_and_show_what_the_page_does(style):
    for random in seeded(150):
        markup, max_size = document(random, depth=1), random.choice((60, 100, 200, 500))
        chunks = texts(markup, max_size, **style)
        assert all(0 < len(chunk) <= max_size for chunk in chunks), markup
        # Each chunk is rendered alone, so a broken fence or table would show its signs.
        found, wanted = (
            shown_characters(chunks),
            Counter("".join(tree(markup).text_content().split())),
        )
        assert not wanted - found, markup
        if not any(tag in markup for tag in ("<table", "<img")):
            assert found == wanted, markup


def test_chunks_of_any_markup_fit_and_are_harmless():
    for random in seeded(500):
        for chunk in texts(hostile(random), 30):
            assert len(chunk) <= 30
            assert_harmless(chunk)


def test_sections_are_cut_first_and_know_their_headings():
    body = "<p>" + "Words go here. " * 3 + "</p>"
    markup = f"<h1>Harbour <em>guide</em></h1><h2>Tides</h2>{body}<h2>Fees</h2>{body}"
    text = "Words go here. Words go here. Words go here."
    assert extract_chunks(markup, max_size=100) == [
        Chunk(f"# Harbour *guide*\n\n## Tides\n\n{text}", ("Harbour guide", "Tides")),
        Chunk(f"## Fees\n\n{text}", ("Harbour guide", "Fees")),
    ]


def test_small_neighbours_are_packed_under_the_headings_that_they_share():
    markup = "<h1>A</h1><h2>B</h2><p>one</p><h2>C</h2><p>two</p>"
    assert extract_chunks(markup) == [Chunk("# A\n\n## B\n\none\n\n## C\n\ntwo", ("A",))]


def test_a_heading_stays_with_the_start_of_its_text():
    markup = "<p>Opening words.</p><h2>Tides</h2><p>The first is at six. The next is at noon.</p>"
    assert texts(markup, 40) == [
        "Opening words.",
        "## Tides\n\nThe first is at six.",
        "The next is at noon.",
    ]


def test_cjk_is_cut_at_sentences():
    sentence = "港の門は朝の八時に開いて、日が沈むと閉まります。"
    assert texts(f"<p>{sentence * 3}</p>", 50) == [sentence * 2, sentence]


def test_emphasis_and_links_are_closed_and_opened_again():
    markup = '<p><a href="/t"><b>The first is at six. The next is at noon.</b></a></p>'
    assert texts(markup, 40) == ["[**The first is at six.**](/t)", "[**The next is at noon.**](/t)"]


def test_code_is_fenced_again_with_its_indentation():
    lines = [f"    step({number})" for number in range(6)]
    chunks = texts('<pre class="language-py">{}</pre>'.format("\n".join(lines)), 50)
    assert chunks == ["\n".join(["```py", *part, "```"]) for part in (lines[:3], lines[3:])]


def test_a_table_repeats_its_header():
    rows = "".join(f"<tr><td>pier {number}<td>{number} m" for number in range(10))
    chunks = texts(f"<table><tr><th>Name<th>Depth{rows}</table>", 90)
    assert len(chunks) > 2
    assert all(chunk.startswith("| Name | Depth |\n| --- | --- |\n| pier") for chunk in chunks)
    assert sum(cmark(chunk).count("<td>pier") for chunk in chunks) == 10


def test_a_numbered_list_keeps_its_numbers():
    chunks = texts("<ol>" + "<li>Check the mooring line." * 3, 30)
    assert chunks == [f"{number}. Check the mooring line." for number in (1, 2, 3)]


def test_each_chunk_defines_its_own_references():
    markup = '<p><a href="/a">First of two links</a></p><p><a href="/b">Second of the two</a></p>'
    assert texts(markup, 40, links="reference") == [
        "[First of two links][1]\n\n[1]: /a",
        "[Second of the two][2]\n\n[2]: /b",
    ]


def test_a_footnote_shows_in_a_chunk_of_its_own():
    note = '<ol><li id="fn1">Only when it is kept wet.</li></ol>'
    markup = f'<p>Oak lasts for centuries.<sup><a href="#fn1">1</a></sup></p>{note}'
    assert texts(markup, 30) == ["Oak lasts for centuries.[1]", "1. Only when it is kept wet."]


def test_one_enormous_word_is_cut_and_kept():
    chunks = texts(f"<p>{'x' * 1000}</p>", 300)
    assert "".join(chunks) == "x" * 1000
    assert max(map(len, chunks)) == 300


def test_a_long_run_of_spaces_in_code_is_cut():
    chunks = texts(f"<pre>a{' ' * 100}b</pre>", 40)
    assert "".join(chunk.strip("`\n") for chunk in chunks) == f"a{' ' * 100}b"


def test_length_may_count_tokens():
    chunks = texts("<p>" + "One two three four. " * 5, 8, length=lambda text: len(text.split()))
    assert [len(chunk.split()) for chunk in chunks] == [8, 8, 4]


def test_a_sign_whose_markup_fills_a_chunk_loses_its_style():
    chunks = texts("<p><b><sup><code>oak `", 20)
    assert all(len(chunk) <= 20 for chunk in chunks)
    assert shown_characters(chunks) == Counter("oak`")


def test_an_empty_page_has_no_chunks():
    assert extract_chunks("<p> </p>") == []


@pytest.mark.parametrize("max_size", [-1, 0, 5])
def test_a_size_too_small_is_an_error(max_size):
    with pytest.raises(ValueError, match="too small"):
        Document("<p>a</p>").chunks(max_size)


def test_the_size_may_come_without_its_name():
    markup = "<p>One two three. Four five six.</p>"
    assert extract_chunks(markup, 20) == Document(markup).chunks(20) != extract_chunks(markup)


def test_a_chunk_has_the_anchor_of_the_section_that_it_is_about():
    body = "<p>" + "Words go here. " * 3 + "</p>"
    markup = f"<h1 id=top>Guide</h1><h2 id=tides>Tides</h2>{body * 2}<section id=fees><h2>Fees</h2>{body}"
    assert [chunk.anchor for chunk in extract_chunks(markup, 70)] == ["tides", "tides", "fees"]
    assert [chunk.anchor for chunk in extract_chunks(markup)] == ["top"]
    assert [chunk.anchor for chunk in extract_chunks(body)] == [None]


def test_each_chunk_of_a_reference_names_its_function():
    entry = "<dl><dt id={0}><code>{0}()</code></dt><dd>{1}</dd></dl>".format
    methods = entry("moor", "<p>It ties up the boat.</p>" * 3) + entry("sail", "It leaves.")
    markup = f"<h1>API</h1>{entry('Boat', f'<p>A boat.</p>{methods}')}<p>The end.</p>"
    assert [(c.text, c.headings[1:], c.anchor) for c in extract_chunks(markup, 60)] == [
        ("# API\n\n`Boat()`\n\nA boat.", ("Boat()",), "Boat"),
        ("`moor()`" + "\n\nIt ties up the boat." * 2, ("Boat()", "moor()"), "moor"),
        ("It ties up the boat.", ("Boat()", "moor()"), "moor"),
        ("`sail()`\n\nIt leaves.", ("Boat()", "sail()"), "sail"),
        ("The end.", (), None),
    ]


def test_terms_stay_with_their_definition():
    markup = "<p>Some opening words.</p><dl><dt>Beck</dt><dt>Brook</dt><dd>A small stream.</dl>"
    assert texts(markup, 45) == ["Some opening words.", "**Beck**\n\n**Brook**\n\nA small stream."]


@pytest.mark.parametrize(
    ("markup", "headings"),
    [
        ("<h1>A</h1><dl><dt>b<dd>x<dt>c<dd>last</dl>", ("A", "c")),
        ("<h1>A</h1><dl><dt>b<dd></dl><p>last", ("A",)),
        ("<dl><div><dt>b</dt><dd>x</dd></div><div><dt>c</dt><dd>last</dd></div></dl>", ("c",)),
        ("<h1>A</h1><details><summary>b</summary><h2>C</h2>last</details>", ("A", "b", "C")),
        ("<h1>A</h1><details><summary>b</summary><h2>C</h2></details>last", ("A",)),
        ("<h1>A</h1><dl><dt>b</dt><dd>x</dd><h2>C</h2><dd>last</dd></dl>", ("A", "C")),
        ("<dl><dt>a</dt><dd>" * 50 + "last", ("a",) * 6),
    ],
)
def test_a_term_heads_only_its_definition(markup, headings):
    assert Document(markup).blocks[-1].headings == headings


@pytest.mark.parametrize(
    ("markup", "max_size", "overlap", "expected"),
    [
        ("<p>One is here. Two is <b>here</b>. Six is here. Ten is here.</p>", 50, 18, ["One is here. Two is **here**.", "Two is **here**. Six is here. Ten is here."]),
        ("<p>The first of these two lines</p><p>The second of the lines</p>", 40, 12, ["The first of these two lines", "two lines\n\nThe second of the lines"]),
        ("<ul><li>first item<li>second item<li>third item</ul>", 35, 14, ["- first item\n- second item", "- second item\n- third item"]),
        ("<pre>line 1\nline 2\nline 3\nline 4\nline 5</pre>", 36, 7, ["```\nline 1\nline 2\nline 3\n```", "```\nline 3\nline 4\nline 5\n```"]),
        ("<table><tr><th>N" + "".join(f"<tr><td>row {n}" for n in range(4)) + "</table>", 45, 10, [f"| N |\n| --- |\n{rows}" for rows in ("| row 0 |\n| row 1 |", "| row 1 |\n| row 2 |\n| row 3 |")]),
        ("<h2>A</h2><p>The first section.</p><h2>B</h2><p>The next one.</p>", 35, 15, ["## A\n\nThe first section.", "## B\n\nThe next one."]),
        ("<p>One is here. Two is here.</p>", 25, 20, ["One is here. Two is here."]),
    ],
)  # fmt: skip
def test_overlap(markup, max_size, overlap, expected):
    assert texts(markup, max_size, overlap=overlap) == expected


@pytest.mark.parametrize("style", [{}, {"links": "reference"}])
def test_overlapping_chunks_fit_and_lose_nothing(style):
    for random in seeded(100):
        markup, max_size = document(random, depth=1), random.choice((60, 100, 200))
        chunks = texts(markup, max_size, overlap=random.randrange(max_size), **style)
        assert all(0 < len(chunk) <= max_size for chunk in chunks), markup
        wanted = Counter("".join(tree(markup).text_content().split()))
        assert not wanted - shown_characters(chunks), markup


@pytest.mark.parametrize("overlap", [-1, 100])
def test_an_overlap_out_of_range_is_an_error(overlap):
    with pytest.raises(ValueError, match="overlap must be from 0 to 99"):
        extract_chunks("a", 100, overlap=overlap)
