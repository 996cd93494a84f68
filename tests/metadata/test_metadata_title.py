import pytest
from metadata_pages import HEADLINE, article, meta, page, read

SITE = meta("og:site_name", "Valley Notes")


@pytest.mark.parametrize("separator", [" | ", " - ", " – ", " — ", " · ", " :: ", " » ", "｜"])
@pytest.mark.parametrize("heading", ["", f"<h1>{HEADLINE}</h1>"])
def test_site_name_after_the_headline(separator, heading):
    found = read(page(title=f"{HEADLINE}{separator}Valley Notes", heading=heading))
    assert (found.title, found.site_name) == (HEADLINE, "Valley Notes")


@pytest.mark.parametrize(
    "title",
    [
        f"Valley Notes | {HEADLINE}",
        f"Valley Notes: {HEADLINE}",
        f"{HEADLINE} | News | Valley Notes",
        f"{HEADLINE} - Valley Notes Blog",
        f"{HEADLINE} -",
    ],
)
def test_site_name_elsewhere(title):
    assert read(page(title=title, heading="", head=SITE)).title == HEADLINE


@pytest.mark.parametrize(
    "headline", ["Oak or larch: choosing timber", "Oak - or larch", "Spider-crabs | a survey"]
)
def test_separator_within_the_headline(headline):
    assert read(page(title=headline, heading=f"<h1>{headline}</h1>")).title == headline


@pytest.mark.parametrize(
    "heading",
    [
        f'<h1 class="logo"><a href="/">Valley Notes</a></h1><h2>{HEADLINE}</h2>',
        f"<h1>News</h1><h3>{HEADLINE}</h3>",
        f"<h1>Subscribe today</h1><h1>{HEADLINE}</h1>",
        f'<h1><span class="kicker">Works</span> {HEADLINE}</h1>',
        f"<h1><span>Parish works</span><span>{HEADLINE}</span></h1>",
        f'<h1>{HEADLINE}<a href="#top">¶</a></h1>',
        f"<h1>{HEADLINE}<span hidden>Draft</span></h1>",
        f"<h1><p>{HEADLINE}</p></h1>",
        "<h1>Repairing the <em>mill</em>\n foot&shy;bridge</h1>",
    ],
)
def test_headline_among_other_text(heading):
    assert read(page(heading=heading)).title == HEADLINE


def test_headline_comes_before_a_title_for_search_engines():
    assert read(page(title="Best bridge repair guide 2021")).title == HEADLINE


def test_site_name_in_the_heading():
    heading = f"<h1>{HEADLINE} | Valley Notes</h1>"
    assert read(page(heading=heading, head=SITE)).title == HEADLINE


def test_summary_given_as_the_headline():
    assert read(page(head=article(headline="account of a small project"))).title == HEADLINE


@pytest.mark.parametrize("name", ["og:title", "twitter:title", "DC.Title", "citation_title"])
def test_declared_title(name):
    assert read(meta(name, "Oak &amp;amp; larch")).title == "Oak & larch"


def test_chinese_site_name():
    assert read("<title>小桥修好了_山谷日报</title>").title == "小桥修好了"


def test_tooltip_is_no_title():
    assert read("<body><svg><g><title>Search</title></g></svg>").title is None


@pytest.mark.parametrize(
    "heading",
    [
        "<h1 hidden>Your basket is empty now</h1>",
        '<div style="display:none"><h1>Your basket is empty now</h1></div>',
        '<style>.off{display:none}</style><h1 class="off">Your basket is empty now</h1>',
        '<div hidden><h2 class="post-title">Your basket is empty now</h2></div>',
    ],
)
@pytest.mark.parametrize("title", ["Pier", ""])
def test_hidden_heading_is_no_title(heading, title):
    assert read(page(title=title, heading=heading)).title == (title or None)


@pytest.mark.parametrize("sign", [": ", " - ", " | "])
def test_no_sign_is_left_of_a_kicker(sign):
    heading = f'<h1><span class="kicker">Works</span>{sign}{HEADLINE}</h1>'
    assert read(page(title="", heading=heading)).title == HEADLINE


@pytest.mark.parametrize("title", [f": {HEADLINE}", f"Valley Notes : {HEADLINE}", f"| {HEADLINE}"])
def test_no_sign_is_left_of_a_sites_name(title):
    assert read(page(title=title, heading="", head=SITE)).title == HEADLINE


def test_title_may_start_with_a_sign_of_its_own():
    assert read("<title>:hover</title><h1>:hover</h1>").title == ":hover"


def test_post_title_that_is_called_a_blog_title():
    headline = "Seven ways to oil an oak footbridge"
    assert (
        read(page(title="Oak", heading=f'<h1 class="blog-title">{headline}</h1>')).title == headline
    )


def test_later_section_is_no_title():
    sections = "<h1>1. Overview</h1><h1>2. Simple beam repairs</h1><h1>3. Costs</h1>"
    assert read(f"<title>Repairs</title>{sections}").title == "Repairs"


def test_reworded_headline_among_the_headings_of_widgets():
    heading = "<h1>Old footbridge gets new oak beams</h1>"
    markup = page(above="<h1>Menu</h1>", heading=heading, after="<h1>Archive</h1>", head=article())
    assert read(markup).title == "Old footbridge gets new oak beams"


def test_lesser_heading_that_is_most_of_the_title():
    heading = f"<h1>News</h1><h2>{HEADLINE}</h2>"
    assert read(page(title=f"News » {HEADLINE} | Valley Notes", heading=heading)).title == HEADLINE


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        (f'<span class="narrow">{HEADLINE}</span> <span class="wide">{HEADLINE}</span>', HEADLINE),
        ("New York New York", "New York New York"),
    ],
)
def test_heading_that_holds_a_copy_of_itself(heading, title):
    assert read(f"<h1>{heading}</h1>").title == title
