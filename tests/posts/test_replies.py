"""Nested discussions, questions with answers, and the post that opens a thread."""

import pytest
from post_pages import ARTICLE, AUTHORS, HEADLINE, MESSAGES, filled, page

from html_text import Document

#: The second post answers the first, the third the second, and the fourth none.
PARENTS = [None, 0, 1, None]
COMMENT = """<div class="comment-meta"><a class="author" href="/user/{n}">{author}</a>
    <time>May {day}, 2021</time></div><div class="comment-text"><p>{message}</p></div>"""
QUESTION = "What should I look at first? The ramp was put in last spring and has not been serviced."


def nested(opening, closing, template=COMMENT):
    one, two, three, four = (opening + filled(template, [n]) for n in range(4))
    return one + two + three + closing * 3 + four + closing


def by_level(template):
    return "".join(
        filled(template.replace("LEVEL", str(level)), [n]) for n, level in enumerate((0, 1, 2, 0))
    )


def summary(html):
    return [(post.author, post.text, post.reply_to) for post in Document(html).posts]


def expected(offset=0):
    parents = [None if parent is None else parent + offset for parent in PARENTS]
    return list(zip(AUTHORS, MESSAGES, parents, strict=True))


BOXED = f'<div class="comment">{COMMENT}</div>'
NESTINGS = {
    "in the post's own box": nested('<div class="comment">', "</div>"),
    "in lists": f"<ol>{nested('<li>', '</ol></li>', BOXED + '<ol>')}</ol>",
    "in a box after the post": nested("", "</div>", BOXED + '<div class="indented">'),
    "by a class": by_level(f'<div class="comment depth-LEVEL">{COMMENT}</div>'),
    "by a margin": by_level(f'<div class="comment" style="margin-left: LEVEL0px">{COMMENT}</div>'),
    "by an attribute": by_level(f'<div class="comment" data-depth="LEVEL">{COMMENT}</div>'),
}


@pytest.mark.parametrize("nesting", NESTINGS)
def test_nested_comments(nesting):
    assert summary(page(f'{ARTICLE}<div id="comments">{NESTINGS[nesting]}</div>')) == expected()


def test_a_nested_message_is_in_no_list():
    html = page(f'{ARTICLE}<div id="comments">{NESTINGS["in lists"]}</div>')
    assert [post.markdown for post in Document(html).posts] == MESSAGES


def test_unclosed_tags_make_no_replies():
    post = """<div class="post"><a href="/user/{n}">{author}</a> <time>May {day}, 2021</time>
        <div class="post-text">{message}</div>"""
    posts = Document(page(HEADLINE + filled(post, [0, 1, 2, 3] * 2))).posts
    assert [(post.text, post.reply_to) for post in posts] == [(m, None) for m in MESSAGES * 2]


SITES = {
    "old reddit": f"""<div class="sitetable linklisting"><div class="thing link self"><div class="entry">
        <p class="title"><a href="/r/boats/comments/x1/">Ramp squeals at low tide</a></p><p class="tagline">submitted
        <time datetime="2021-05-01T10:00:00+00:00">2 years ago</time> by <a class="author" href="/user/ann">ann</a></p>
        <div class="usertext-body"><div class="md"><p>{QUESTION}</p></div></div></div></div></div>
        <div class="commentarea"><div class="sitetable nestedlisting">"""
    + nested(
        '<div class="thing comment">',
        "</div></div></div>",
        """<div class="entry"><p class="tagline"><a href="javascript:void(0)">[–]</a><a class="author"
        href="/user/{n}">{author}</a> <span class="score">{n} points</span> <time>2 years ago</time></p>
        <form><div class="usertext-body"><div class="md"><p>{message}</p></div></div></form>
        <ul class="flat-list buttons"><li><a href="/c/{n}">permalink</a></li><li><a href="#">reply</a></li></ul>
        </div><div class="child"><div class="sitetable listing">""",
    )
    + "</div></div>",
    "new reddit": f"""<main><shreddit-post author="ann"><div slot="credit-bar"><a href="/r/boats/">r/boats</a>
        <time>2y ago</time><div><a href="/user/ann/">ann</a></div></div>{HEADLINE}<div slot="text-body"><div class="md">
        <p>{QUESTION}</p></div></div></shreddit-post><shreddit-comment-tree>"""
    + nested(
        "<shreddit-comment>",
        "</shreddit-comment>",
        """<div slot="commentMeta"><a href="/user/{n}/">{author}</a> • <time>2y ago</time></div>
        <div slot="comment" class="md"><div id="t1_{n}-post-rtjson-content"><p>{message}</p></div></div>
        <div slot="actionRow"><button>Reply</button></div>""",
    )
    + "</shreddit-comment-tree></main>",
    "hacker news": f"""<table id="hnmain"><tr><td><table class="fatitem"><tr class="athing"><td></td><td class="title">
        <a href="item?id=9">Ramp squeals at low tide</a></td></tr><tr><td></td><td class="subtext"><span class="score">9
        points</span> by <a href="user?id=ann" class="hnuser">ann</a> <span class="age"><a href="item?id=9">3 hours ago</a></span></td></tr>
        <tr><td></td><td><div class="toptext">{QUESTION}</div></td></tr></table><table class="comment-tree">"""
    + by_level(
        """<tr class="athing comtr" id="{n}"><td><table><tr><td class="ind" indent="LEVEL"><img src="s.gif"></td>
        <td class="votelinks"></td><td class="default"><div><span class="comhead"><a href="user?id={n}"
        class="hnuser">{author}</a> <span class="age"><a href="item?id={n}">2 hours ago</a></span> | <a href="#9">next</a></span></div>
        <br><div class="comment"><div class="commtext c00">{message}</div><div class="reply"><p><u><a href="reply?id={n}">reply</a></u></p>
        </div></div></td></tr></table></td></tr>"""
    )
    + "</table></td></tr></table>",
    "lemmy": f"""<main><div class="post-listing"><article class="post-container">{HEADLINE}<div class="small">
        <a href="/u/ann">ann</a> to <a href="/c/boats">Boats</a> · <span class="moment-time">1 year ago</span></div></article>
        <article id="postContent"><div class="md-div"><p>{QUESTION}</p></div></article></div><ul class="comments">"""
    + nested(
        '<li class="comment">',
        "</ul></li>",
        """<article class="comment-node" id="comment-{n}"><div><a href="/u/{n}">{author}</a> <span
        class="moment-time">1 year ago</span></div><div class="comment-content"><div class="md-div"><p>{message}</p></div></div>
        </article><ul class="comments">""",
    )
    + "</ul></main>",
    "an unknown site": f"""<main><div class="story">{HEADLINE}<p><a href="/user/ann">ann</a> <time>1 day ago</time></p>
        <div class="rich-text"><p>{QUESTION}</p></div></div><div id="comments">"""
    + nested('<div class="comment">', "</div>", COMMENT.replace("comment-text", "rich-text"))
    + "</div></main>",
}


@pytest.mark.parametrize("site", SITES)
def test_a_submission_and_its_replies(site):
    assert summary(page(SITES[site])) == [("ann", QUESTION, None), *expected(offset=1)]


def answer(kind, author, message, remarks):
    comments = "".join(
        f"""<li class="comment"><div class="comment-score">3</div><div class="comment-body"><span
        class="comment-copy">{text}</span> – <a class="comment-user" href="/users/{name}">{name}</a>
        <span class="comment-date">May 20, 2021 at 9:00</span></div></li>"""
        for name, text in remarks
    )
    return f"""<div class="{kind}"><div class="post-layout"><div class="votecell">12</div>
        <div class="{kind}cell"><div class="post-text"><p>{message}</p></div>
        <div class="user-info"><div class="user-action-time">edited Jun 1, 2021 at 8:00</div>
        <div class="user-details"><a href="/users/ed">ed</a></div></div>
        <div class="user-info"><div class="user-action-time">answered May 3, 2021 at 8:00</div>
        <div class="user-details"><a href="/users/{author}">{author}</a></div></div></div>
        <div class="comments"><ul class="comments-list">{comments}</ul></div></div></div>"""


@pytest.mark.parametrize("count", [1, 2, 12])
def test_comments_under_answers(count):
    remarks = [
        (f"crew{n}", f"Remark number {n} is about the hinge and its pin.") for n in range(count)
    ]
    html = page(
        f'<div class="question-page">{HEADLINE}{answer("question", "ann", QUESTION, remarks)}'
        f"{answer('answer', 'bob', MESSAGES[1], [])}{answer('answer', 'cy', MESSAGES[3], remarks)}</div>"
    )
    assert summary(html) == [
        ("ann", QUESTION, None),
        *[(name, text, 0) for name, text in remarks],
        ("bob", MESSAGES[1], None),
        ("cy", MESSAGES[3], None),
        *[(name, text, count + 2) for name, text in remarks],
    ]
    assert Document(html).posts[0].published == "2021-05-03T08:00"


def test_a_question_whose_only_replies_are_comments():
    remarks = [("bob", MESSAGES[1]), ("cy", MESSAGES[3])]
    html = page(
        f'<div class="question-page">{HEADLINE}{answer("question", "ann", QUESTION, remarks)}</div>'
    )
    assert [(author, text) for author, text, _ in summary(html)] == [("ann", QUESTION), *remarks]
