"""The rules that amend the model's choice, each beside the look-alike that it must spare."""

import pytest
from accounting import assert_accounted_for
from content_pages import HEADLINE, PARAGRAPHS, article, check, prose, site

from html_text import Document, extract_markdown, parse_html

pytestmark = pytest.mark.usefixtures("blunt_model")

LEAD = "The channel will be a metre deeper by June."
TALK = "I went to the lantern parade last year with my children, and we all thought that it was the best evening of the whole winter."


def main(markup, **options):
    tree = parse_html(markup)
    assert_accounted_for(Document(tree, main_content=True), tree)
    return extract_markdown(markup, main_content=True, **options)


def reasons(markup, text):
    return [each.reason for each in Document(markup, main_content=True).dropped if text in each.text]  # fmt: skip


def story(header, **parts):
    return site(f'<article><header>{header}</header><div class="text">{prose()}</div></article>', **parts)  # fmt: skip


def repeated(template, count=4):
    return "".join(template.format(n=number) for number in range(count))


@pytest.mark.parametrize(
    "header",
    [
        f'<h1>{HEADLINE}</h1><p class="standfirst">{LEAD}</p>',
        f'<h2>{HEADLINE}</h2><div class="article-subtitle">{LEAD}</div>',
        f'<div class="title">{HEADLINE}</div><p class="lead">{LEAD}</p>',
        f'<p>Harbour news</p><h1>{HEADLINE}</h1><p class="dek">{LEAD}</p>',
        f'<h1>{HEADLINE}</h1><p class="byline">By Wren Sampleby</p><time>3 May 2021</time><p class="intro">{LEAD}</p>',
        f'<h1>{HEADLINE}</h1><p>Wren Sampleby, 3 May 2021</p><p class="intro">{LEAD}</p>',
        f'<h1>{HEADLINE}</h1><div class="print">{HEADLINE}</div><p class="intro">{LEAD}</p>',
    ],
)
def test_content_opens_with_the_headline_and_then_the_standfirst(header, blunt_model):
    blunt_model(likes=["Wren", "2021", "Harbour news", HEADLINE])
    assert main(story(header)).startswith(f"# {HEADLINE}\n\n{LEAD}\n\n{PARAGRAPHS[0]}")


def test_the_declared_description_tells_the_standfirst():
    markup = story(f"<h1>{HEADLINE}</h1><div><a href=/w>Wren</a></div><div>{LEAD}</div>")
    assert LEAD not in main(markup)
    assert LEAD in main(markup.replace("</head>", f'<meta name="description" content="{LEAD}"></head>'))  # fmt: skip


def test_a_picture_above_the_headline_comes_after_the_standfirst():
    figure = '<figure><img src="/d.jpg" alt=""><figcaption>The dredger</figcaption></figure>'
    markdown = main(story(f'{figure}<h1>{HEADLINE}</h1><p class="lead">{LEAD}</p>'))
    assert markdown.startswith(f"# {HEADLINE}\n\n{LEAD}\n\n![](/d.jpg)\n\nThe dredger\n\n")


def test_a_short_first_sentence_is_no_byline(blunt_model):
    blunt_model(likes=["At last"])
    markup = story(f'<h1>{HEADLINE}</h1><p>At last!</p><p class="intro">{LEAD}</p>')
    assert main(markup).startswith(f"# {HEADLINE}\n\nAt last!\n\n{LEAD}")


def test_front_matter_has_the_title_and_the_body_does_not():
    head, _, body = main(article("<h2>Costs</h2>"), front_matter=True).partition("\n---\n\n")
    assert HEADLINE in head
    assert body.startswith(PARAGRAPHS[0])
    assert "## Costs" in body


def test_front_matter_spares_a_heading_that_says_more_than_the_title():
    markup = f"<title>Tides</title><h2>Tides and the moon</h2>{prose()}"
    assert "## Tides and the moon" in extract_markdown(markup, front_matter=True)


KEPT = {
    "caption": '<figure><img src="/d.jpg" alt=""><figcaption>The dredger</figcaption></figure>',
    "caption by class": '<div><img src="/d.jpg" alt=""><p class="wp-caption-text">The dredger</p></div>',
    "caption with no name": '<div class="photo"><img src="/d.jpg" alt=""><div>The dredger at the north wall</div></div>',
    "sources": '<h2>Papers</h2><ul><li><a href="https://example.net/a">Survey</a></li><li><a href="https://example.com/b">Grant</a></li></ul>',
    "see also": '<h2>See also</h2><ul><li><a href="/silt">Silt</a></li><li><a href="/tides">Tides</a></li></ul>',
    "short section": "<h2>Costs</h2><p>None so far.</p>",
    "callout": '<div class="admonition warning"><p class="admonition-title">Deep water</p><p>Keep clear.</p></div>',
    "items to tick off": '<ul><li><label for="r">Rope</label></li><li><label for="f">Fenders</label></li></ul>',
    "code": "<pre>depth()</pre>",
    "question in a button": "<h3><button>Why now?</button></h3><p>The grant runs out.</p>",
    "button in a sentence": "<p>Press <button>Stop</button> to halt the winch.</p>",
    "sentence with a next link": '<p>The barges are the subject of <a rel="next" href="/b">part two</a> of this report.</p>',
}  # fmt: skip


@pytest.mark.parametrize("kind", KEPT)
def test_what_stands_in_the_text_is_kept_though_the_model_doubts_it(kind):
    assert extract_markdown(KEPT[kind]) in main(article(KEPT[kind]))


@pytest.mark.parametrize("kind", [kind for kind in KEPT if "sentence" not in kind])
def test_what_closes_the_text_is_kept_though_the_model_doubts_it(kind):
    assert main(article(end=KEPT[kind])).endswith(extract_markdown(KEPT[kind]))


def test_a_doubted_line_after_the_text_is_not_kept():
    assert reasons(article(end="<p>Tell your friends.</p>"), "friends") == ["model"]


def test_margin_notes_are_kept_and_a_sidebar_is_not():
    rows = "".join(f"<div><p>{each}</p><aside>Gloss {n}.</aside></div>" for n, each in enumerate(PARAGRAPHS))  # fmt: skip
    body = f"<div><article><h1>{HEADLINE}</h1>{rows}</article><aside>About us.</aside></div>"
    check(site(body), [f"Gloss {n}." for n in range(5)], ["About us"])


@pytest.mark.parametrize(
    ("part", "text", "reason"),
    [
        ("<div><button>Copy for LLM</button></div>", "Copy for", "control"),
        ('<div><button aria-haspopup="menu" aria-controls="m">Copy page</button></div>', "Copy page", "control"),
        ('<div><a role="button">Click to expand</a></div>', "Click to", "control"),
        ('<div><label for="q">Quantity</label><button>Fewer</button><input id="q"><button>More</button></div>', "Quantity", "control"),
        ('<p>Next: <a accesskey="n" href="b.html">Barges</a>, Up: <a href="i.html">Index</a></p>', "Barges", "frame"),
        ('<div class="navfooter"><a href="a.html">Prev</a> Barges</div>', "Barges", "frame"),
        (f'<div class="advert"><p>{TALK}</p></div>', TALK, "promotion"),
        (f'<div class="related"><p>{TALK}</p></div>', TALK, "teaser"),
        (f'<div id="cookie-notice"><p>{TALK}</p></div>', TALK, "frame"),
        (f'<div id="comments"><p>{TALK}</p></div>', TALK, "comments"),
        (f"<blockquote>{PARAGRAPHS[3]}</blockquote>", PARAGRAPHS[3], "duplicate"),
        (f'<div class="mobile">{prose(0, 1)}</div>', PARAGRAPHS[0], "duplicate"),
        ("<h2><button>In the box</button></h2><h2>Costs</h2>", "In the box", "empty-section"),
        ('<h2>Also today</h2><div class="advert">Rope</div><h2>Costs</h2>', "Also today", "empty-section"),
    ],
)  # fmt: skip
def test_what_goes_has_its_true_reason(part, text, reason, blunt_model):
    blunt_model(likes=[text])
    assert reasons(article(part), text) == [reason]


def test_the_label_of_an_advert_goes_and_other_short_lines_stay():
    markup = article("<p>Advertisement</p><p>Mud</p>")
    assert (reasons(markup, "Advertisement"), reasons(markup, "Mud")) == (["promotion"], [])


def test_a_cookie_notice_with_no_name_goes_and_a_recipe_stays(blunt_model):
    blunt_model(likes=["cookies"])
    box = "<div><p>{}</p><button>OK</button></div>".format
    assert reasons(article(box("We use cookies if you agree.")), "cookies") == ["frame"]
    assert reasons(article(box("Bake the cookies for ten minutes.")), "cookies") == []


def test_only_what_no_rule_drops_is_put_down_to_the_model():
    assert reasons(article(after='<div><a href="/top">Top</a></div>'), "Top") == ["model"]


CARD = '<div><img src="/{n}.jpg" alt=""><h3><a href="HOST/{n}">Walk number {n}</a></h3><p>Along the shore, part {n}.</p></div>'


def test_teaser_cards_go_as_a_set(blunt_model):
    blunt_model(likes=["part 1"])
    markup = article(end=f"<div>{repeated(CARD.replace('HOST', ''))}</div>")
    assert set(reasons(markup, "Walk number") + reasons(markup, "Along the")) == {"teaser"}
    assert ".jpg" not in main(markup)


def test_cards_for_other_sites_are_an_articles_own_list(blunt_model):
    blunt_model(likes=["Along the"])
    markup = article(end=f"<div>{repeated(CARD.replace('HOST', 'https://example.net'))}</div>")
    assert main(markup).count("Walk number") == 4


def test_each_record_of_a_catalogue_keeps_all_its_fields(blunt_model):
    blunt_model("listing", likes=["Shackle 1"])
    finish = "Galvanised steel, with a captive screw pin"
    card = f'<div class="item"><h3><a href="/{{n}}">Shackle {{n}}</a></h3><div>{finish}</div><div>€4.50</div><a class="btn" href="/{{n}}">View</a></div>'
    markdown = main(site(f"<main><h1>Shackles</h1>{repeated(card, 8)}</main>", title="Shackles"))
    assert [markdown.count(each) for each in ("Shackle ", finish, "€4.50", "View")] == [8, 8, 8, 0]


@pytest.mark.parametrize("kind", ["article", "documentation"])
def test_entries_of_a_reference_keep_what_they_share(kind, blunt_model):
    blunt_model(kind, likes=["route"])
    shared = "The route, as a sequence of the names of its harbours."
    entries = "".join(f"<dl><dt>call{n}()</dt><dd><p>{each}</p><dl><dt>route</dt><dd>{shared}</dd></dl></dd></dl>" for n, each in enumerate(PARAGRAPHS))  # fmt: skip
    assert main(site(f"<main><h1>{HEADLINE}</h1>{entries}</main>")).count(shared) == 5


@pytest.mark.parametrize("name", ["textAndFooter", "footer", "header", "nav-wrap", "sidebar", "modal"])  # fmt: skip
def test_a_name_does_not_rule_out_most_of_the_prose(name):
    check(site(f'<h1>{HEADLINE}</h1><div class="{name}">{prose()}</div>'))


@pytest.mark.parametrize("tag", ["header", "footer", "nav"])
def test_a_tag_does_not_rule_out_most_of_the_prose(tag):
    text = f"<{tag}><ul><li><a href=/>Home</a></li></ul>{prose(1)}</{tag}>"
    check(f"<title>{HEADLINE}</title><h1>{HEADLINE}</h1>{prose(0, 1)}{text}")


def test_long_small_print_after_a_whole_article_is_still_a_footer():
    small_print = f'<div class="site-footer">{f"<p>{TALK}</p>" * 12}</div>'
    check(article(after=small_print), without=[TALK])


def test_what_is_beside_a_long_main_is_frame_unless_it_is_longer():
    text = f"<main><h1>{HEADLINE}</h1>{prose()}<pre>{'x' * 900}</pre></main>"
    assert reasons(site(f"{text}<div><p>{TALK}</p></div>"), TALK) == ["frame"]
    assert reasons(site(f"{text}<div><p>{TALK * 20}</p></div>"), TALK) == []


def test_a_footnote_beside_a_long_main_is_found():
    text = f'<h1>{HEADLINE}</h1>{prose()}<pre>{"x" * 900}</pre><p>{TALK}<sup><a href="#fn1">1</a></sup></p>'
    notes = '<div><ol><li id="fn1">At high water.</li></ol></div>'
    assert main(site(f"<main>{text}</main>{notes}")).endswith("[^1]: At high water.")


def test_a_copy_of_a_record_goes_and_its_namesake_stays(blunt_model):
    blunt_model("listing", likes=["Shackle"])
    card = '<div class="item"><h3><a href="/{}">Shackle of galvanised steel, with a screw pin</a></h3><div>€4.50</div></div>'
    markdown = main(site(f"<main><h1>Parts</h1>{''.join(map(card.format, 'abca'))}</main>"))
    assert [markdown.count(each) for each in ("(/a)", "(/b)", "(/c)", "€4.50")] == [1, 1, 1, 3]


def test_a_manual_keeps_all_of_its_region(blunt_model):
    blunt_model("documentation")
    sections = "".join(
        f'<div class="section" id="{name}"><h2>{name.title()}</h2><div class="box">See <a href="/{name}">the {name} module</a></div></div>'
        for name in ("cookies", "comments", "sharing", "filters", "related", "examples")
    )
    text = f"<h1>{HEADLINE}</h1><div><div>Since 2.1</div></div>{prose(0, 4)}{sections}<div>{prose(4)}</div><div><h2>Bugs</h2><div>None</div></div>"
    menu = '<div><ul><li><a href="/a">First chapter</a></li><li><a href="/b">Second chapter</a></li></ul></div>'
    assert main(site(f'{menu}<div class="body">{text}</div>')) == extract_markdown(text)


def test_a_manual_loses_its_masthead_and_its_column_of_links(blunt_model):
    blunt_model("documentation", likes=["Chapter", "Ferry 2.0"])
    links = repeated('<li><a href="/{n}">Chapter {n}</a></li>')
    columns = f"<div><ul>{links}</ul></div><div>{prose()}</div>"
    markup = site(f"<div>Ferry 2.0</div><div><h1>{HEADLINE}</h1><div>{columns}</div></div>")
    assert main(markup) == extract_markdown(f"<h1>{HEADLINE}</h1>{prose()}")
    assert "Chapter 3" in main(markup.replace("<ul><li><a href=\"/0\">Chapter", "<h2>Members</h2><ul><li><a href=\"/0\">Chapter"))  # fmt: skip


def posts(name):
    return "".join(
        f'<div class="{name}"><a class="username" href="/user/{n}">sailor{n}</a> <time datetime="2021-05-0{n + 1}">{n + 1} May 2021</time><div class="{name}-body"><p>{TALK} {n}</p></div></div>'
        for n in range(4)
    )


def test_replies_in_a_thread_are_content(blunt_model):
    blunt_model("forum")
    markdown = main(site(f"<h1>{HEADLINE}</h1>{prose(0, 1)}<div>{posts('comment')}</div>"))
    assert markdown.startswith(f"# {HEADLINE}\n")
    assert (markdown.count(PARAGRAPHS[0]), markdown.count(TALK), markdown.count("sailor")) == (1, 4, 4)  # fmt: skip


def test_comments_under_an_article_are_not():
    assert reasons(article(beside=f"<div>{posts('comment')}</div>"), TALK) == ["comments"] * 4
