"""What has names and dates, or repeats, and is no post."""

import pytest
from post_pages import ARTICLE, AUTHORS, COMMENTS, HEADLINE, MESSAGES, filled, page

from html_text import Document

LOOK_ALIKES = {
    "teasers": """<article class="post"><h2><a href="/2021/story-{n}">The story of mooring number {n}</a></h2>
        <p class="byline">By <a href="/profile/{n}">{author}</a> on <time>May {day}, 2021</time></p>
        <div class="post-content"><p>{message}</p></div><a href="/2021/story-{n}#comments">{n} comments</a></article>""",
    "cards": """<a class="topic-card" href="/story-{n}"><h3>The story of mooring number {n}</h3><p>{message}</p>
        <div><span class="author">{author}</span> <time>May {day}, 2021</time></div></a>""",
    "a forum's list of topics": """<div class="thread-item"><div class="title"><a href="/threads/{n}">Trouble with mooring number {n}</a></div>
        <div><a href="/members/{n}" class="username">{author}</a> <time>May {day}, 2021</time></div><div>Replies: {n}</div></div>""",
    "the latest comments": """<div class="latest-comments"><div class="comment"><span class="author">{author}</span>
        <time>May {day}, 2021</time><p class="comment-text">{message}</p></div></div>""",
    "pingbacks": """<div class="comment pingback"><cite><a href="https://blog.example/{n}">{author}</a></cite>
        <time>May {day}, 2021</time><p>{message}</p></div>""",
    "releases": """<section><h2>Version 1.{n} (2021-05-{day})</h2><ul><li>{message} (#{n}02)</li></ul></section>""",
    "testimonials": """<div class="testimonial"><p>{message}</p><p class="author">{author}</p></div>""",
    "embedded posts": """<blockquote class="twitter-tweet"><p>{message}</p>— {author} (@user{n})
        <a href="https://social.example/status/{n}">May {day}, 2021</a></blockquote>""",
    "questions often asked": """<div class="faq"><h3 class="question">What about mooring {n}?</h3>
        <div class="answer"><div class="answer-text">{message}</div></div></div>""",
    "events": """<div class="event"><h3>Open day at mooring number {n}</h3><time>May {day}, 2021 at 2:03 pm</time>
        <p>{message}</p><p>Hosted by <a href="/people/{n}">{author}</a></p></div>""",
    "callouts": """<article class="message"><div class="message-header">Note {n}</div>
        <div class="message-body">{message}</div></article>""",
    "a table of changes": """<table><tr><th>Date</th><th>Author</th><th>Change</th></tr>
        <tr><td>2021-05-{day}</td><td>{author}</td><td>{message}</td></tr></table>""",
}
FORM = """<div id="comments"><div class="comment-respond"><h3>Leave a comment</h3><form class="comment-form">
    <p class="comment-form-author"><label>Name</label><input></p>
    <p class="comment-notes">Comments close on May 3, 2021.</p><textarea></textarea></form></div></div>"""


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_look_alikes(kind):
    assert Document(page(HEADLINE + filled(LOOK_ALIKES[kind]))).posts == []
    assert Document(page(ARTICLE + filled(LOOK_ALIKES[kind]))).posts == []


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_comments_are_found_beside_look_alikes(kind):
    around, template = COMMENTS["list with a box for the message"]
    others = filled(LOOK_ALIKES[kind].replace("{message}", "On mooring {n}. {message}"))
    html = page(f"{ARTICLE}<div>{others}</div>{around.format(filled(template, range(2)))}")
    found = [(post.author, post.text) for post in Document(html).posts]
    assert found == list(zip(AUTHORS, MESSAGES, strict=True))[:2]


@pytest.mark.parametrize("html", ["", "<p>Hello</p>", page(ARTICLE), page(ARTICLE + FORM)])
def test_pages_without_posts(html):
    assert Document(html).posts == []
