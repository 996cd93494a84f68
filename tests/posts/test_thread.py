"""A thread's main content has one form, whatever its markup."""

import re

import lxml.html
import pytest
from accounting import assert_accounted_for
from post_pages import AUTHORS, HEADLINE, MESSAGES, THREADS, filled, page, thread

from html_text import Document
from html_text.analyze.posts import find_posts, thread_selection
from html_text.read import read_page
from html_text.render.markdown import MarkdownWriter
from html_text.render.style import complete


def selection_of(html):
    model = read_page([lxml.html.document_fromstring(html)], {})
    return thread_selection(model, find_posts(model))


def markdown_of(html):
    writer = MarkdownWriter(complete({}), None)
    return writer.document(writer.parts(selection_of(html).blocks)).replace("\\_", "_")


@pytest.mark.parametrize("layout", THREADS)
def test_a_rule_a_byline_and_the_message(layout):
    posts = re.split(r"(?m)^(?:---|___)\n\n", markdown_of(thread(layout)))[1:]
    assert len(posts) == len(MESSAGES)
    for post, author, message in zip(posts, AUTHORS, MESSAGES, strict=True):
        byline, written = post.strip().split("\n\n")
        assert re.fullmatch(rf"\*\*{author}\*\* · .*21.*", byline)
        assert written == (f"```\n{message}\n```" if layout == "mailing list" else message)


@pytest.mark.parametrize("layout", THREADS)
def test_all_of_a_thread_is_accounted_for(layout):
    tree = lxml.html.document_fromstring(thread(layout))
    assert_accounted_for(Document(tree, main_content=True), tree)


@pytest.mark.parametrize("layout", THREADS)
def test_no_message_is_listed_as_left_out(layout):
    left_out = " ".join(block.text for block in selection_of(thread(layout)).left_out)
    assert not [message for message in MESSAGES if message in left_out]


def test_the_rest_of_a_post_has_its_reason():
    left_out = selection_of(thread("profile beside message")).left_out
    assert set(left_out.values()) == {"post-details"}
    assert {"Member", "Joined", "Jan 1, 2009", "#1", "Reply"} <= {b.text for b in left_out}


def test_a_relative_date_is_shown_if_the_page_has_no_other():
    post = """<div class="post"><a href="/user/{n}">{author}</a> <span class="date">{n} days ago</span>
        <div class="post-text">{message}</div></div>"""
    assert "**Mara Quay** · 2 days ago\n\nHave you" in markdown_of(page(HEADLINE + filled(post)))


def test_posts_that_nobody_signed_are_still_set_apart():
    post = '<div class="postItem"><div class="votes">{n}</div><div class="postText">{message}</div></div>'
    html = page(f'<div class="topic">{HEADLINE}{filled(post)}</div>')
    assert markdown_of(html) == "___\n\n" + "\n\n---\n\n".join(MESSAGES)


def test_a_name_stays_text():
    post = """<div class="post"><a href="/user/{n}">[*{author}*](x) &lt;b&gt;</a> <time>May {day}, 2021</time>
        <div class="post-text">{message}</div></div>"""
    assert r"**\[\*oldtiller\*\](x) \<b>**" in markdown_of(page(HEADLINE + filled(post)))
