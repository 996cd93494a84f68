import pytest
from metadata_pages import HEADLINE, PROSE, article, meta, page, read, script

WREN, ORRIN = "Wren Sampleby", "Orrin Testwood"


@pytest.mark.parametrize(
    "head",
    [
        article(author=WREN),
        article(author=f"By {WREN}"),
        article(author={"@type": "Person", "name": WREN}),
        article(author={"givenName": "Wren", "familyName": "Sampleby"}),
        article(author={"name": {"@value": WREN}}),
        article(author="#w") + script({"@id": "#w", "name": WREN}),
        script(
            {
                "@graph": [
                    {"@type": "BlogPosting", "author": {"@id": "w"}},
                    {"@id": "w", "name": WREN},
                ]
            }
        ),
        script({"@type": "WebPage", "mainEntity": {"@type": "Article", "author": WREN}}),
        script(
            [
                {"@type": "Article", "headline": "Orchard day returns", "author": ORRIN},
                {"@type": "Article", "headline": HEADLINE, "author": WREN},
            ]
        ),
        *(meta(name, WREN) for name in ("author", "article:author", "DC.creator")),
        meta("twitter:label1", "Written by") + meta("twitter:data1", WREN),
    ],
)
def test_declared(head):
    assert read(page(head=head)).authors == (WREN,)


def test_citation_authors_keep_their_commas():
    head = meta("citation_author", "Sampleby, Wren") + meta("citation_author", "Testwood, O.")
    assert read(page(head=head)).authors == ("Sampleby, Wren", "Testwood, O.")


@pytest.mark.parametrize(
    "byline",
    [
        f"By {WREN}",
        f"By <!-- -->{WREN}, Staff Writer",
        f"By {WREN} 5 min read",
        f"By {WREN} (@wren) | 3 May 2021",
        f"Posted on May 3, 2021 by {WREN}",
        f"Posted in News by {WREN}",
        f"Words by {WREN} · Photos by {ORRIN}",
        f"Text: {WREN}, Fotos: {ORRIN}",
        f"Par {WREN}, le 3 mars 2021",
        f"Author: {WREN}",
        f'<a rel="author" href="/w">{WREN}</a>',
        f'<a href="/author/wren">{WREN}</a>',
        f'<span class="byline">{WREN} | 3 May 2021</span>',
        f'<span class="author vcard"><a class="fn">{WREN}</a></span>',
    ],
)
def test_byline(byline):
    assert read(page(f"<p>{byline}</p>")).authors == (WREN,)


@pytest.mark.parametrize(
    "byline",
    [
        f"By {WREN} and {ORRIN}",
        f"By {WREN}, PhD, and {ORRIN}",
        f"Von {WREN} und {ORRIN}",
        f'By <a href="/w">{WREN}</a> &amp; <a href="/o">{ORRIN}</a>',
    ],
)
def test_several_authors(byline):
    assert read(page(f"<p>{byline}</p>")).authors == (WREN, ORRIN)


@pytest.mark.parametrize("byline", ["作者：王小明 来源：山谷日报", "文/王小明", "记者 王小明"])
def test_chinese_byline(byline):
    assert read(page(f"<p>{byline}</p>")).authors == ("王小明",)


def test_byline_above_the_headline_or_at_the_foot():
    assert read(page(heading=f"<p>By {WREN}</p><h1>{HEADLINE}</h1>")).authors == (WREN,)
    assert read(page(after=f'<p class="byline">By {WREN}</p>')).authors == (WREN,)


@pytest.mark.parametrize("attribute", ["itemprop", "itemProp"])
def test_microdata(attribute):
    item = (
        f'<div itemscope itemtype="https://schema.org/Article"><p {attribute}="author" itemscope>'
        f'<meta {attribute}="name" content="{WREN}"></p></div>'
    )
    assert read(page(after=item)).authors == (WREN,)


def test_writer_comes_before_the_site():
    head = meta("og:site_name", "Valley Notes") + article(author="Valley Notes")
    assert read(page(f"<p>By {WREN}</p>", head=head)).authors == (WREN,)
    assert read(page(head=head)).authors == ("Valley Notes",)


@pytest.mark.parametrize(
    "value", ["https://example.org/wren", "@wren", "wren@example.org", "By", "admin", "{{author}}"]
)
def test_not_a_name(value):
    assert read(page(f'<p class="author">{value}</p>', head=meta("author", value))).authors == ()


@pytest.mark.parametrize(
    "text", [f"Photo by {WREN}", f"Reviewed by {WREN}", "By the way, it is new", "By car or train"]
)
def test_not_a_byline(text):
    assert read(page(f"<p>{text}</p>")).authors == ()


@pytest.mark.parametrize(
    "opening",
    [
        '<div id="comments">',
        '<div class="review">',
        '<div class="related-posts">',
        '<div itemprop="comment" itemscope itemtype="https://schema.org/Comment">',
        "<h2>3 Comments</h2><div>",
        "<h2>You may also like</h2><div>",
        '<h3><a href="/orchard">Orchard day returns</a></h3><div>',
    ],
)
def test_commenters_and_teasers(opening):
    other = f'{opening}<b class="author">{ORRIN}</b> <time datetime="2021-05-03">3 May</time></div>'
    found = read(page(after=other))
    assert (found.authors, found.published) == ((), None)


def test_customer_is_no_author():
    product = script({"@type": "Product", "review": {"@type": "Review", "author": ORRIN}})
    assert read(page(f'<p class="author">{ORRIN}</p>', head=product)).authors == ()


@pytest.mark.parametrize(
    "byline",
    [
        f'<a href="/team/wren">{WREN}</a>',
        f'<div><p><img alt="{WREN}" src="/w.png"><span>{WREN}</span></p></div><p>3 May 2021</p>',
        f'<p class="byline">{WREN}</p>',
        f"<p>{WREN} | 3 May 2021</p>",
        f"<p>3 May 2021 — {WREN}</p>",
        f"<p>{WREN}</p><p>Staff Writer</p>",
        f"<address>{WREN}</address>",
    ],
)
def test_byline_with_no_by(byline):
    assert read(page(byline)).authors == (WREN,)


def test_byline_beats_a_declared_organisation():
    head = article(author={"@type": "NewsMediaOrganization", "name": "Quillon Agence"})
    assert read(page(f"<p>By {WREN}</p>", head=head)).authors == (WREN,)
    assert read(page(head=head)).authors == ("Quillon Agence",)


@pytest.mark.parametrize("separator", [", ", "; "])
def test_citation_authors_in_one_tag(separator):
    assert read(meta("citation_authors", WREN + separator + ORRIN)).authors == (WREN, ORRIN)


@pytest.mark.parametrize(
    "line",
    [
        '<a href="/category/parish-works">Parish Works</a> | 3 May 2021',
        "Mill Lane, 3 May 2021",
        "Case Study",
        "Press Release | 3 May 2021",
        "Port Sampleby, 3 May 2021",
        '<a href="/2">Next Post</a>',
        'Moderators: <a class="username" href="/u/1">gull</a>, <a class="username" href="/u/2">tern</a>',
    ],
)
def test_capitals_alone_make_no_name(line):
    assert read(page(f"<p>{line}</p>")).authors == ()


@pytest.mark.parametrize("firm", ["Pixel Barn Web Design", "Pixel Barn", "pixelbarn.example"])
@pytest.mark.parametrize("byline", [f"By {WREN}", f'<a rel="author" href="/w">{WREN}</a>'])
def test_byline_beats_a_firms_meta_tag(firm, byline):
    assert read(page(f"<p>{byline}</p>", head=meta("author", firm))).authors == (WREN,)


@pytest.mark.parametrize(
    "value", ["No Author", "Author Name", "Super User", "N/A", "Your name here"]
)
def test_placeholder(value):
    assert read(page(head=meta("author", value) + article(author=value))).authors == ()


@pytest.mark.parametrize(
    "name", ["Par Lindgrov", "Di Sampleby", "Wren (Sam) Pleby", "Sampleby, Wren", "Wren Sampleby, PhD", "Oak and Larch Trust", "Wren Head"]
)  # fmt: skip
def test_structured_name_is_taken_as_written(name):
    assert read(page(head=article(author={"@type": "Person", "name": name}))).authors == (name,)


def test_declared_spelling_comes_before_capitals():
    assert read(page(f"<p>By {WREN.upper()}</p>", head=meta("author", WREN))).authors == (WREN,)


def test_byline_at_the_foot_of_a_long_text():
    found = read(page(PROSE * 400, after=f'<p class="byline">Written by {WREN}</p>'))
    assert found.authors == (WREN,)


def test_items_of_a_listing_are_not_the_page():
    item = '<div><p>Walk {0}</p><p class="author">Walker {0}</p><p>{0} May 2021</p></div>'
    found = read("<h1>Walks</h1>" + "".join(map(item.format, range(1, 5))))
    assert (found.authors, found.published) == ((), None)


@pytest.mark.parametrize("place", ["Grace Harbour", "Santa Monica", "St. Albans", "Buenos Aires"])
@pytest.mark.parametrize(
    "line", ["<p>{} | 3 May 2021</p>", "<p>3 May 2021 · {}</p>", "<p>{}</p><p>3 May 2021</p>"]
)
def test_place_beside_a_date_is_no_author(line, place):
    found = read(page(line.format(place), head=article()))
    assert (found.authors, found.published) == ((), "2021-05-03")


@pytest.mark.parametrize("credit", ["By Michael Bay", '<a href="/people/mbay">Michael Bay</a>'])
def test_person_who_is_named_like_a_place(credit):
    assert read(page(f"<p>{credit} | 3 May 2021</p>")).authors == ("Michael Bay",)
