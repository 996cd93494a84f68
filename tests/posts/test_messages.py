"""What is in a message, what is not, and the rest of a post's record."""

import json
import pickle

import pytest
from post_pages import AUTHORS, HEADLINE, MESSAGES, THREADS, commented, filled, page, thread

from html_text import Document, Post

PLAIN = """<div class="post" id="p{n}"><div class="head"><a href="/user/{n}">{author}</a> <span
    class="date">May {day}, 2021</span></div><div class="post-text">{message}</div></div>"""


def last_post(message, template=PLAIN):
    body = filled(template, range(3)) + filled(template.replace("{message}", message), [3])
    posts = Document(page(HEADLINE + body), url="https://quay.example/t/1").posts
    assert [post.text for post in posts[:-1]] == MESSAGES[:3]
    return posts[-1]


def dated(date):
    template = PLAIN.replace("May {day}, 2021", date)
    return [post.published for post in Document(page(HEADLINE + filled(template))).posts]


@pytest.mark.parametrize(
    ("message", "markdown"),
    [
        ("<blockquote><cite>Mara Quay wrote on May 1, 2020:</cite><p>Grease it.</p></blockquote>I did.", "> Mara Quay wrote on May 1, 2020:\n>\n> Grease it.\n\nI did."),
        ("<blockquote>Only a quote.</blockquote>", "> Only a quote."),
        ("<ul><li>Grease</li><li>Level</li></ul>", "- Grease\n- Level"),
        ("<p>Try:</p><pre>grease --all</pre>", "Try:\n\n```\ngrease --all\n```"),
        ("<table><tr><th>Part</th><th>Bought</th></tr><tr><td>Pin</td><td>May 1, 2020</td></tr></table>", "| Part | Bought |\n| --- | --- |\n| Pin | May 1, 2020 |"),
        ('<img src="/ramp.jpg" alt="The ramp">', "![The ramp](https://quay.example/ramp.jpg)"),
        ('<a href="/user/9">Ann</a> said so<br>Yours is worse.', "[Ann](https://quay.example/user/9) said so\\\nYours is worse."),
        ('<a href="https://pins.example/">Bronze pins for every kind of ramp</a>', "[Bronze pins for every kind of ramp](https://pins.example/)"),
        ("<p>It broke.</p><p>May 1, 2020</p>", "It broke.\n\nMay 1, 2020"),
        ("<p>It broke.</p><p>Updated May 1, 2020: fixed</p>", "It broke.\n\nUpdated May 1, 2020: fixed"),
        ("<p>Good luck.</p><p>reefknot</p>", "Good luck.\n\nreefknot"),
        ('<p>Which?</p><div class="vote">Most of us voted for bronze.</div>', "Which?\n\nMost of us voted for bronze."),
        ("<div>A first paragraph that is much the longer of the two.</div><div>Bye.</div>", "A first paragraph that is much the longer of the two.\n\nBye."),
    ],
)  # fmt: skip
def test_what_a_user_wrote_is_kept(message, markdown):
    post = last_post(message)
    assert (post.author, post.published, post.markdown) == (AUTHORS[3], "2021-05-16", markdown)


@pytest.mark.parametrize(
    "extra",
    [
        '<div class="signature">Sailing a sloop since before the pier was built.</div>',
        "<br>_________________<br>Sailing a sloop.",
        '<p class="lastedited">Last edited by Ann; Jun 1, 2021 at 9:00.</p>',
        '<div class="post-actions"><a href="/reply">Reply</a> <a href="/report">Report</a></div>',
        '<div class="likes">3 likes</div>',
        "<div><button>Show more</button></div>",
    ],
)
def test_what_the_site_added_is_not(extra):
    assert last_post(f"It is fixed.{extra}").markdown == "It is fixed."


def test_attached_pictures_are_kept():
    attached = '</div><div class="attachments"><img src="/pin.jpg" alt="Pin">'
    assert last_post(f"Here.{attached}").markdown == "Here.\n\n![Pin](https://quay.example/pin.jpg)"


def test_a_name_that_ends_as_a_weekday_does():
    template = PLAIN.replace('<a href="/user/{n}">{author}</a>', "<b>{author} Faraday</b>")
    posts = Document(page(f'<div class="forum">{HEADLINE}{filled(template)}</div>')).posts
    assert [post.author for post in posts] == [f"{author} Faraday" for author in AUTHORS]


def test_a_guest_has_no_link():
    guest = PLAIN.replace('<a href="/user/{n}">{author}</a>', "Guest")
    posts = Document(page(HEADLINE + filled(PLAIN, range(3)) + filled(guest, [3]))).posts
    assert [post.author for post in posts] == [*AUTHORS[:3], "Guest"]


def test_a_post_with_no_byline_is_still_a_post():
    bare = '<div class="post" id="p{n}"><div class="post-text">{message}</div></div>'
    body = filled(PLAIN, [0, 1]) + filled(bare, [2]) + filled(PLAIN, [3])
    assert [post.text for post in Document(page(HEADLINE + body)).posts] == MESSAGES


def test_an_author_in_an_attribute():
    template = PLAIN.replace('<a href="/user/{n}">{author}</a>', "").replace(
        'id="p{n}"', 'data-author="{author}"'
    )
    assert [post.author for post in Document(page(HEADLINE + filled(template))).posts] == AUTHORS


def test_an_advert_among_the_posts_is_none():
    advert = """<div class="post"><div class="head"><span class="username">Sponsor</span></div>
        <div class="banner">Garden sheds at half price, this week only.</div></div>"""
    body = filled(PLAIN, [0]) + advert + filled(PLAIN, [1, 2, 3])
    assert [post.text for post in Document(page(HEADLINE + body)).posts] == MESSAGES


def test_a_post_that_is_shown_twice_is_one():
    pinned = filled(PLAIN.replace('"post" id="p{n}"', '"post solution"'), [1])
    body = filled(PLAIN, [0]) + pinned + filled(PLAIN, [1, 2, 3])
    assert [post.text for post in Document(page(HEADLINE + body)).posts] == MESSAGES


def test_a_message_that_was_sent_twice_is_two():
    posts = Document(page(HEADLINE + filled(PLAIN, [0, 1, 1]))).posts
    assert [post.text for post in posts] == [MESSAGES[0], MESSAGES[1], MESSAGES[1]]


def test_a_message_is_no_heading():
    post = last_post("<p>Level it.</p>", PLAIN.replace('"post-text"', '"post-text" role="heading"'))
    assert post.markdown == "Level it."


def test_a_thread_of_one_post():
    template = THREADS["profile beside message"][1]
    (post,) = Document(page(f'<div class="thread">{HEADLINE}{filled(template, [0])}</div>')).posts
    assert (post.author, post.published, post.text) == (AUTHORS[0], "2021-05-13", MESSAGES[0])


@pytest.mark.parametrize(
    ("date", "first"),
    [
        ("{n} days ago", None),
        ("Yesterday, 10:1{n}", None),
        ("May {day}", None),
        ('<time datetime="2021-05-{day}T08:00:00+02:00">{n} days ago</time>', "2021-05-13T08:00:00+02:00"),
        ('<abbr data-time="162089280{n}">{n} days ago</abbr>', "2021-05-13T08:00:01+00:00"),
        ("Joined Jan {n}, 2009 · Posted May {day}, 2021", "2021-05-13"),
        ("Joined Jan {n}, 2009", None),
        ("May {day}, 2021 (edited Jun {n}, 2021)", "2021-05-13"),
        ("1{n}/05/2021", "2021-05-11"),
        ("05/1{n}/2021", "2021-05-11"),
    ],
)  # fmt: skip
def test_dates(date, first):
    found = dated(date)
    assert (len(found), found[0]) == (4, first)


@pytest.mark.parametrize(
    ("html", "first"),
    [
        (thread("profile beside message"), "post-1"),
        (thread("profile after message"), "p1"),
        (thread("rows of one table"), "1"),
        (thread("issue tracker"), "issuecomment-1"),
        (thread("byline under the message"), None),
        (commented("list with a box for the message"), "comment-1"),
        (commented("terms and definitions"), "c1"),
    ],
    ids=lambda value: "" if len(str(value)) > 20 else value,
)
def test_anchors(html, first):
    anchors = [post.anchor for post in Document(html).posts]
    assert anchors == [first and first.replace("1", str(n)) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("options", [{"main_content": True}, {"select": "h1"}, {"drop": "li"}])
def test_posts_are_the_same_whatever_was_chosen(options):
    html = commented("list with a box for the message")
    assert Document(html, **options).posts == Document(html).posts != []


def test_the_record_is_plain_data():
    post = last_post("<b>Level</b> it.")
    assert isinstance(post, Post)
    assert pickle.loads(pickle.dumps(post)) == post
    assert json.loads(json.dumps(post.to_dict())) == {
        "author": "reefknot",
        "published": "2021-05-16",
        "text": "Level it.",
        "markdown": "**Level** it.",
        "anchor": "p4",
        "reply_to": None,
    }
