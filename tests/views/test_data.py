import json
import pickle
from urllib.parse import unquote

import lxml.html
import pytest
from generated import document, hostile, seeded
from rendering import assert_safe_address, cmark, tree

from html_text import Chunk, Document, Image, Link

URL = "https://example.org/a/"


def table_of(markup):
    (table,) = Document(f"<table>{markup}</table>").tables
    return table


def test_spans_are_filled_in_and_headers_joined():
    table = table_of(
        "<caption>Tides <b>today</b></caption>"
        "<tr><th rowspan=2>Port<th colspan=2>Water<br>level<tr><th>Low<th>High"
        "<tr><td rowspan=2>Ayr<td colspan=2>dry<tr><td>1<tr><td><td><td>"
    )
    assert table.caption == "Tides today"
    assert table.header == ("Port", "Water level Low", "Water level High")
    assert table.rows == (("Ayr", "dry", "dry"), ("Ayr", "1", ""))


def test_columns_without_a_header_have_empty_names():
    table = table_of("<tr><td>a<td>b<tr><td>c<td>d")
    assert (table.caption, table.header) == (None, ("", ""))
    assert table.records()[1] == {"column 1": "c", "column 2": "d"}


def test_records_have_distinct_keys():
    table = table_of("<tr><th>A<th>A<th>A (2)<th><th>column 4<tr><td>1<td>2<td>3<td>4<td>5")
    assert table.records() == [
        {"A": "1", "A (3)": "2", "A (2)": "3", "column 4": "4", "column 4 (2)": "5"}
    ]


def test_a_cell_is_its_visible_text_or_else_its_images():
    table = table_of(
        "<tr><th>A<th>B<th>C<tr><td><img src=f.png alt=Flag> Peru<span hidden>1</span>"
        "<td><img src=t.png alt=Yes><td>10<sup>6</sup><br>t"
    )
    assert table.rows == (("Peru", "Yes", "10⁶\nt"),)


def test_layouts_are_no_tables_but_may_hold_them():
    data = "<figure><table><tr><th>A<tr><td>1</table><figcaption>Ones</figcaption></figure>"
    (table,) = Document(f"<table><tr><td>Menu<td>{data}</table>").tables
    assert (table.caption, table.rows) == ("Ones", (("1",),))


def test_a_table_in_a_cell_is_listed_too():
    tables = Document("<table><tr><th>A<tr><td><table><tr><th>B<tr><td>c</table></table>").tables
    assert [table.header for table in tables] == [("A",), ("B",)]


@pytest.mark.parametrize(
    "rows",
    [
        f"<tr>{'<th>a' * 3000}{'<tr><td>b' * 3000}",
        f"<tr><th>a<th>a<tr><td rowspan=3000>{'b' * 30_000}{'<tr><td>c' * 3000}",
    ],
    ids=["one long row", "one long span"],
)
def test_filling_in_cannot_blow_up_the_output(rows):
    table = table_of(rows)
    assert {len(row) for row in table.rows} == {len(table.header)}
    assert len(json.dumps(table.to_dict())) < 30 * len(rows)
    assert "".join(map("".join, (table.header, *table.rows))).count("a") == rows.count("<th>")


def test_reading_only_the_tables_gives_the_same_as_reading_the_page():
    wrappers = [
        *("<div>", "<figure><figcaption>F</figcaption>", "<b>", "<pre>", "<h2>", "<ol type=a><li>"),
        *("<div hidden>", "<div class=k>", "<noscript>", "<template>", "<div role=table>"),
        *("<div style='font-weight:700'>", "<div style='white-space:pre-line'>", "<div id=fn1>"),
        *("<table><tr><td>", "<table><tr><td hidden>", "<div role=tabpanel hidden>", "<nav>"),
    ]
    tables = [
        "<table><caption>C</caption><tr><td>a\nb<td>c<tr><td>d<td>e</table>",
        f"<table><tr><th>A<tr><td>{'Many words. ' * 30}</table>",
        "<table><tr><th>A<tr><td><p id=fn1><a href=#back>↩</a> A note.</table>",
        "<div role=grid><div role=row><div role=columnheader>A</div></div></div>",
    ]
    openings = (
        "",
        "<style>.k{display:none}</style>",
        "<sup><a href=#fn1>1</a></sup>",
        "Word " * 200,
    )
    for random in seeded(600):
        around = "".join(random.choices(wrappers, k=random.randint(0, 2)))
        markup = random.choice(openings) + around + random.choice(tables) + hostile(random)
        drop = random.choice((None, "nav", "td"))
        whole = Document(markup, drop=drop)
        whole.text()
        assert Document(markup, drop=drop).tables == whole.tables, markup


def test_a_table_has_the_callers_element():
    root = lxml.html.fromstring("<div><table id=t><tr><th>A<tr><td>1</table></div>")
    assert Document(root).tables[0].element is root[0]
    assert table_of("<tr><th>A<tr><td>1").element.getparent().text_content() == "A1"


def test_links_are_resolved_safe_and_visible():
    page = Document(
        '<base href="/b/"><a href="c" rel="NoFollow ugc">One<br><b>two</b></a>'
        '<a href="javascript:f()">x</a><a href="/h" hidden>x</a><a href="/e"></a>'
        '<table><tr><th><a href="/d"><img src="i.png" alt="Gull"></a></table><video src="v.mp4">',
        url=URL,
    )
    assert page.links == [
        Link("https://example.org/b/c", "One two", ("nofollow", "ugc")),
        Link("https://example.org/d", "Gull", ()),
        Link("https://example.org/b/v.mp4", "Video", ()),
    ]


def test_a_card_is_one_link():
    page = Document('<a href="/s"><div>New</div><h2>Skua</h2><div>9 m</div></a>')
    assert page.links == [Link("/s", "Skua", ())]


def test_images_are_the_real_ones():
    page = Document(
        '<img src="data:," data-src="i.png" alt=" A\ngull"><img src="t.gif" width=1 height=1>'
        '<img src="data:image/png,x" alt="inline"><img src="h.png" hidden>',
        url=URL,
    )
    assert page.images == [Image(f"{URL}i.png", "A gull", None)]


@pytest.mark.parametrize(
    ("markup", "captions"),
    [
        ("<figure><a href=/>{0}</a><figcaption><p>A</p><p>b<i hidden>x</i></p></figcaption></figure>{0}", ["A b", None]),
        ("<figure><figcaption>A</figcaption>{0}{0}</figure>", ["A", "A"]),
        ("<figure><figure>{0}<figcaption>A</figcaption></figure>{0}</figure>", ["A", None]),
        ("<div class=wp-caption>{0}<p class=wp-caption-text>A</p></div>", ["A"]),
        ("<p>{0}{0}<br><span class=photo-caption>A</span> Text.</p>", [None, "A"]),
        ("<div>{0}</div><p>Text.</p><p class=caption>A</p>", [None]),
        ("{0}<div class=credit-card>Pay</div>", [None]),
        ("<p>{0}</p><div class=wp-caption>{0}<p class=wp-caption-text>A</p></div>", [None, "A"]),
    ],
)  # fmt: skip
def test_captions(markup, captions):
    images = Document(markup.format("<img src=i.png>")).images
    assert [image.caption for image in images] == captions


def test_links_and_images_are_those_of_the_markdown():
    for random in seeded(150):
        page = Document(document(random), url=URL)
        rendered = tree(cmark(page.markdown()))
        for records, path in ((page.links, "//a/@href"), (page.images, "//img/@src")):
            assert [each.url for each in records] == list(map(unquote, rendered.xpath(path)))


def test_any_markup_gives_safe_addresses_and_even_rows():
    for random in seeded(500):
        page = Document(hostile(random))
        for each in page.links + page.images:
            assert_safe_address(each.url)
        for table in page.tables:
            assert all(len(record) == len(table.header) for record in table.records())


def test_all_follow_the_choice_of_content():
    part = "<a href=/{0}><img src=/{0}.png></a><table><tr><th>{0}</table>"
    markup = f"{part.format('a')}<main>{part.format('b')}<nav>{part.format('c')}</nav></main>"
    page = Document(markup, select="main", drop="nav")
    assert [each.url for each in page.links + page.images] == ["/b", "/b.png"]
    assert [table.header for table in page.tables] == [("b",)]


def test_records_are_frozen_and_turn_into_json_and_pickles():
    page = Document("<table id=t><tr><th>A<tr><td><a href=/a rel=me><img src=/i alt=b></a></table>")
    records = [*page.tables, *page.links, *page.images, Chunk("a", ("b",))]
    assert [record.to_dict() for record in records] == [
        {"caption": None, "header": ["A"], "rows": [["b"]]},
        {"url": "/a", "text": "b", "rel": ["me"]},
        {"url": "/i", "alt": "b", "caption": None},
        {"text": "a", "headings": ["b"], "anchor": None},
    ]
    copies = pickle.loads(pickle.dumps(records))
    assert copies == records
    assert copies[0].element is None
    with pytest.raises(AttributeError):
        records[0].rows = ()
