import pytest
from metadata_pages import HEADLINE, PROSE, article, meta, page, read


@pytest.mark.parametrize(
    ("value", "iso"),
    [
        ("2021", "2021"),
        ("2021/3", "2021-03"),
        ("March 2021", "2021-03"),
        ("20210317", "2021-03-17"),
        ("2021-03-17 09:30", "2021-03-17T09:30"),
        ("2021-03-17T09:30:00Z", "2021-03-17T09:30:00Z"),
        ("2021-03-17T23:30:00.5-0800", "2021-03-17T23:30:00.5-08:00"),
        ("Wed, 17 Mar 2021 09:30:00 +0100", "2021-03-17T09:30:00+01:00"),
        ("1615973400", "2021-03-17T09:30:00+00:00"),
        *((value, None) for value in ("2021-02-31", "1970-01-01", "0000-00-00", "today", "17 May")),
    ],
)
def test_declared_as_exactly_as_given(value, iso):
    assert read(page(head=article(datePublished=value))).published == iso


@pytest.mark.parametrize(
    "name", ["article:published_time", "DCTERMS.issued", "dc.date", "citation_publication_date"]
)
def test_meta_tags(name):
    assert read(page(head=meta(name, "2021-03-17"))).published == "2021-03-17"


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "March 17th, 2021"),
        ("en", "17-Mar-2021"),
        ("en", "03/17/2021"),
        ("en", "17/03/2021"),
        ("en", "17. März 2021"),
        ("de", "Veröffentlicht am 17. März 2021"),
        ("de", "Mittwoch, 17.03.21"),
        ("fr", "Publié le 17 mars 2021"),
        ("es", "17 de marzo de 2021"),
        ("ca", "17 de març de 2021"),
        ("it", "Pubblicato il 17 marzo 2021"),
        ("pt", "17 de março de 2021"),
        ("nl", "woensdag 17 maart 2021"),
        ("pl", "17 marca 2021"),
        ("cs", "17. 3. 2021"),
        ("hu", "2021. március 17."),
        ("fi", "17. maaliskuuta 2021"),
        ("el", "17 Μαρτίου 2021"),
        ("ru", "17 марта 2021 г."),
        ("ar", "١٧ مارس ٢٠٢١"),
        ("hi", "17 मार्च 2021"),
        ("id", "17 Maret 2021"),
        ("en", "Mar 17 '21"),
        ("zh", "2021年3月17日"),
        ("ja", "２０２１年３月１７日"),
        ("ko", "2021년 3월 17일"),
    ],
)
def test_written(lang, text):
    assert read(page(f"<p>{text}</p>", lang=lang)).published == "2021-03-17"


@pytest.mark.parametrize(
    ("lang", "text", "iso"),
    [
        ("en", "03/04/2021", "2021-03-04"),
        ("en-GB", "03/04/2021", "2021-04-03"),
        ("en", "Published March 2021", "2021-03"),
        ("en", "March 17, 2021 at 9:30 pm EST", "2021-03-17T21:30-05:00"),
        ("fr", "le 17 févr. 2021 à 14h30", "2021-02-17T14:30"),
        ("en", '<time datetime="2021-03-17T09:30">a while ago</time>', "2021-03-17T09:30"),
        ("en", f"Millford, 17 March 2021 – {PROSE[3:-4]}", "2021-03-17"),
    ],
)
def test_dateline(lang, text, iso):
    assert read(page(f"<p>{text}</p>", lang=lang)).published == iso


@pytest.mark.parametrize(
    "markup",
    [
        page(head=article(datePublished="2019-04-23", dateModified="2023-11-02")),
        page("<p>Updated 2 November 2023 · Published 23 April 2019</p>"),
        page("<dl><dt>Updated<dd>2 November 2023<dt>Posted<dd>23 April 2019</dl>"),
        page('<time class="updated" datetime="2023-11-02"></time><p>23 April 2019</p>'),
        page(
            after='<meta itemprop="dateModified" content="2023-11-02">'
            '<meta itemprop="datePublished" content="2019-04-23">'
        ),
        page(
            "<p>23 April 2019</p>",
            head=article(datePublished="2023-11-02", dateModified="2023-11-02"),
        ),
    ],
)
def test_published_and_modified(markup):
    found = read(markup)
    assert (found.published, found.modified) == ("2019-04-23", "2023-11-02")


def test_dateline_with_only_an_update():
    found = read(page("<p>Updated 2 November 2023</p>"))
    assert (found.published, found.modified) == ("2023-11-02", "2023-11-02")


def test_declared_change_is_no_publication():
    found = read(page(head=meta("article:modified_time", "2023-11-02")))
    assert (found.published, found.modified) == (None, "2023-11-02")


@pytest.mark.parametrize("vaguer", ["2021-03", "2021-03-17", "2021-03-18T04:30:00Z"])
def test_exact_local_time_comes_first(vaguer):
    local = "2021-03-17T23:30:00-05:00"
    head = article(datePublished=vaguer) + meta("article:published_time", local)
    assert read(page(head=head)).published == local


@pytest.mark.parametrize(
    ("path", "iso"),
    [
        *(
            (path, "2021-03-17")
            for path in ("2021/03/17/a", "2021-03-17-a", "a_20210317.html", "2021/mar/17/a")
        ),
        ("2021/03/a", "2021-03"),
        *((path, None) for path in ("2021/a", "2021/13/45/a", "9920210317", "?day=/2021/03/17/")),
    ],
)
def test_in_the_address(path, iso):
    assert read(page(), f"https://example.org/{path}").published == iso


def test_only_time_element_counts_wherever_it_is():
    after = "<p>Oak.</p>" * 400 + '<p><time datetime="2021-03-17">17 March</time></p>'
    assert read(page(after=after)).published == "2021-03-17"


@pytest.mark.parametrize(
    "markup",
    [
        page(),
        page("<p>3 days ago</p>"),
        page('<p><a href="/a" title="Photographs of the flood of 3 May 1998">Gallery</a></p>'),
        page("<p>The fair opens on 3 May 2021.</p>"),
        page('<p>The fair is on <time datetime="2021-05-03">3 May</time> in the hall.</p>'),
        page("<p>Next meeting: 3 May 2021</p>"),
        page("<p>Version 3.10.21</p>"),
        page("<p>12 Steps 2021</p>"),
        page("<figure><figcaption>3 May 1998</figcaption></figure>"),
        page(above='<header><p class="date">Monday, 3 May 2021</p></header>'),
        page(after="<footer>Site last updated 3 May 2021</footer>"),
        page(title="3 May 2021", heading="<h1>3 May 2021</h1>"),
        page(heading=f"<h1>{HEADLINE}</h1><p hidden>3 May 2021</p>"),
    ],
)
def test_nothing_is_invented(markup):
    found = read(markup)
    assert (found.published, found.modified) == (None, None)


@pytest.mark.parametrize(
    ("lang", "url", "elsewhere", "iso"),
    [
        ("en", "https://example.com/a", "", "2021-03-04"),
        ("en", "https://example.io/a", "", "2021-03-04"),
        ("en-US", "https://example.co.uk/a", "", "2021-04-03"),
        ("en-Latn-US", None, "", "2021-03-04"),
        ("en-AU", "https://example.com/a", "", "2021-04-03"),
        ("fr", "https://example.com/a", "", "2021-04-03"),
        ("en-US", None, "<p>Next walk: 25/04/2021</p>", "2021-04-03"),
        ("en-GB", "https://example.co.uk/a", "<p>Next walk: 04/25/2021</p>", "2021-03-04"),
        ("en-US", None, "<p>It opened on 3 April 2021.</p>", "2021-04-03"),
        ("en-US", "https://example.com/2021/04/03/a", "", "2021-04-03"),
        ("en-US", "https://example.com/2021/04/a", "", "2021-04-03"),
    ],
)
def test_ambiguous(lang, url, elsewhere, iso):
    assert read(page("<p>03/04/2021</p>", lang=lang, after=elsewhere), url).published == iso


@pytest.mark.parametrize(
    "dateline",
    [
        '<abbr class="published" title="2021-03-17">last week</abbr>',
        '<span class="date" title="17 March 2021">3 days ago</span>',
        '<span title="17 March 2021">3 days ago</span>',
        'Posted <a href="/a" title="March 17, 2021">yesterday</a>',
        '<span class="timestamp" data-time="1615973400">3 days ago</span>',
        '<time datetime="2021-03-17"></time>',
        '<span title="2021-03-17T10:00:00"><a href="/a">3 hours ago</a></span>',
        '<relative-time datetime="2021-03-17T10:00:00Z">last week</relative-time>',
    ],
)
def test_date_in_an_attribute(dateline):
    assert read(page(f"<p>{dateline}</p>")).published[:10] == "2021-03-17"


@pytest.mark.parametrize("coarse", ["2021", "2021-03", "2021-12"])
def test_exact_date_beats_a_coarse_one(coarse):
    head = meta("citation_publication_date", coarse)
    assert read(page("<p>17 March 2021</p>", head=head)).published == "2021-03-17"
    assert read(page("<p>17 March 2011</p>", head=head)).published == coarse


@pytest.mark.parametrize(
    "modified", [{}, {"dateModified": "2023-11-02"}, {"dateModified": "2023-10-30"}]
)
def test_update_that_is_declared_as_the_publication(modified):
    shown = "<p>Published 23 April 2019 · Updated 2 November 2023</p>"
    found = read(page(shown, head=article(datePublished="2023-11-02", **modified)))
    assert found.published == "2019-04-23"


def test_only_update_at_the_foot_is_both_dates():
    found = read(page(after="<p>Last updated 2 November 2023</p>"))
    assert (found.published, found.modified) == ("2023-11-02", "2023-11-02")


def test_local_time_from_a_time_element():
    shown = '<time datetime="2021-03-17T23:30:00-05:00">17 March</time>'
    found = read(page(shown, head=article(datePublished="2021-03-18T04:30:00Z")))
    assert found.published == "2021-03-17T23:30:00-05:00"


@pytest.mark.parametrize("label", ["Joined: Mon", "Member since", "Last seen", "Dabei seit:"])
def test_join_date_is_no_publication(label):
    assert read(page(f"<p>{label} 2 Feb 2009</p><p>5 May 2010</p>")).published == "2010-05-05"


@pytest.mark.parametrize("head", [meta("og:locale", "en_GB"), article(dateModified="2021-04-03")])
def test_ambiguous_date_and_the_head(head):
    assert read(page("<p>03/04/2021</p>", head=head)).published == "2021-04-03"


@pytest.mark.parametrize(
    ("foot", "iso"),
    [("Originally published on 23 April 2019", "2019-04-23"), ("23 April 2019", "2023-11-02")],
)
def test_first_publication_at_the_foot(foot, iso):
    markup = page("<p>Updated 2 November 2023</p>", head=article(datePublished="2023-11-02"), after=f'<p class="date">{foot}</p>')  # fmt: skip
    assert read(markup).published == iso


@pytest.mark.parametrize(
    ("lang", "shown"),
    [
        ("en", "17-Mar-21"),
        ("en", "Mar-17-2021"),
        ("en", "2021-Mar-17"),
        ("en", "17/3/21"),
        ("en", "Comment 3 oldtiller 2021-03-17"),
        ("en", "March 17<sup>th</sup>, 2021"),
        ("en", "<div>17</div><div>Mar</div><div>2021</div>"),
        ("en", '<div class="date"><div>17</div><div>March 2021</div></div>'),
        ("en", "Issued: 17 March 2021"),
        ("en", "Written by Valley Today on March 17, 2021"),
        ("en", "Posted by Ann Lee in the news on March 17, 2021"),
        ("en", "This entry was posted on March 17th, 2021 and is filed under Boats."),
        (
            "en",
            "17 March 2021 - Posted by Ann Lee - Categories: Boats, Harbours, Tides, Weather, Mills",
        ),
        ("de", "17 | 03 | 2021"),
        ("es", "marzo 17 de 2021"),
        ("pt", "17.mar.2021"),
        ("pt", "17 de marco de 2021"),
        ("fr", "Publié le mercredi 17 mars 2021, mis à jour le 18 mars 2021"),
        ("el", "17 ΜΑΡΤΙΟΥ 2021"),
        ("vi", "Ngày 17 tháng 3 năm 2021"),
        ("tr", "Güncelleme: 18.03.2021 Giriş: 17.03.2021"),
        ("fi", "Päivitetty 18.3.2021 Julkaistu 17.3.2021"),
    ],
)
def test_datelines_of_the_world(lang, shown):
    assert read(page(f"<div>{shown}</div>", lang=lang)).published == "2021-03-17"


@pytest.mark.parametrize(
    "shown",
    [
        "<p>Written on 17 March 1921, the letter was found in the mill.</p>",
        "<div>17</div><div>Boats</div><div>2021</div>",
        "<p>Today is 17 March 2021</p>",
    ],
)
def test_look_alikes_of_datelines(shown):
    assert read(page(shown)).published is None


@pytest.mark.parametrize(
    ("declared", "iso"),
    [
        ("Wed Mar 17 09:30:00 CET 2021", "2021-03-17T09:30:00+01:00"),
        ("20210317T09:30:00Z", "2021-03-17T09:30:00Z"),
        ("03-17-21, 02:03 PM", "2021-03-17T14:03"),
        ("03-17-21", None),
        ("2021-03-1709:30:00", "2021-03-17T09:30:00"),
        ("2021-03-17T25:30:00", "2021-03-17"),
        ("2021-02-30T25:30:00", None),
    ],
)
def test_slips_in_declared_dates(declared, iso):
    assert read(page(head=article(datePublished=declared))).published == iso


@pytest.mark.parametrize(
    ("shown", "iso"),
    [
        ("March 17, 2021 | 11:30pm", "2021-03-17T23:30:00-05:00"),
        ('<time datetime="2021-03-17">17 March 2021 23:30</time>', "2021-03-17T23:30:00-05:00"),
        ("March 17, 2021 | 11:12pm", "2021-03-18T04:30:00Z"),
        ("March 16, 2021 | 11:30pm", "2021-03-18T04:30:00Z"),
        ("March 17, 2021", "2021-03-18T04:30:00Z"),
    ],
)
def test_local_time_from_the_clock_in_a_dateline(shown, iso):
    head = article(datePublished="2021-03-18T04:30:00Z")
    assert read(page(f"<p>{shown}</p>", head=head)).published == iso


def test_shown_date_beats_that_of_the_draft_and_of_a_teaser():
    teaser = (
        '<div itemscope itemtype="https://schema.org/Article">'
        '<meta itemprop="datePublished" content="2020-01-05"></div>'
    )
    markup = page("<p>17 March 2021</p>", head=article(dateCreated="2021-03-02"), after=teaser)
    assert read(markup).published == "2021-03-17"


def test_date_right_above_the_headline_beats_one_far_below():
    lines = "".join(f"<p>Step {number}</p>" for number in range(8))
    markup = page(f"{lines}<p>5 May 2022</p>", above='<p class="date">17 March 2021</p>')
    assert read(markup).published == "2021-03-17"


def test_teaser_before_the_article_does_not_take_its_date():
    teaser = '<h2><a href="/ferry">The ferry runs again at last</a></h2>'
    heading = "<p>17 March 2021</p><h1>Repairing the mill footbridge</h1>"
    assert read(page(above=teaser, heading=heading)).published == "2021-03-17"


def test_headline_that_is_no_heading():
    menu = "<p><a href='/a'>Boats</a></p>" * 200
    heading = '<p class="big">Repairing the mill footbridge</p>'
    assert read(page("<p>17 March 2021</p>", above=menu, heading=heading)).published == "2021-03-17"


@pytest.mark.parametrize(("label", "iso"), [("Published", "2021-03-17"), ("Next course", None)])
def test_labelled_date_far_down_a_page_that_is_no_post(label, iso):
    steps = "<p>Step</p>" * 100
    assert read(f"<h1>Guide</h1>{steps}<h4>{label}</h4><p>17 March 2021</p>").published == iso


@pytest.mark.parametrize(("days", "iso"), [((17, 18, 19), "2021-03-17"), ((19, 18, 17), None)])
def test_thread_is_dated_by_its_first_post(days, iso):
    posts = "".join(
        f'<div class="post"><p><time datetime="2021-03-{day}">Then</time></p><p>Oak.</p></div>'
        for day in days
    )
    assert read(f"<h1>Which timber?</h1>{'<p>Rule</p>' * 100}{posts}").published == iso


def test_reply_does_not_date_a_thread():
    markup = (
        "<p>#1 2021-03-17 15:14</p><p>Registered: 2019-01-02</p><h1>Which timber?</h1><p>Oak?</p>"
        "<p>Last edited by ann (2021-03-17 15:20)</p>"
        "<p>#2 2021-03-18 06:23</p><p>Registered: 2016-07-02</p>"
    )
    assert read(markup).published == "2021-03-17T15:14"


@pytest.mark.parametrize(
    ("lang", "shown", "iso"),
    [("id", "17 Nopember 2021", "2021-11-17"), ("ar", "17 يونيه 2021", "2021-06-17")],
)
def test_months_that_set_the_lowest_version_of_dateparser(lang, shown, iso):
    assert read(page(f"<p>{shown}</p>", lang=lang)).published == iso
