"""The same conversation gives the same posts, whatever its markup."""

import pytest
from post_pages import (
    ARTICLE,
    AUTHORS,
    COMMENTS,
    DAYS,
    HEADLINE,
    MESSAGES,
    THREADS,
    commented,
    filled,
    page,
    thread,
)

from html_text import Document


def summary(html):
    return [(p.author, p.published and p.published[:10], p.text) for p in Document(html).posts]


@pytest.mark.parametrize("layout", THREADS)
def test_thread(layout):
    assert summary(thread(layout)) == list(zip(AUTHORS, DAYS, MESSAGES, strict=True))


@pytest.mark.parametrize(
    "layout", [name for name in THREADS if "profile" in name and "rows" not in name]
)
def test_a_short_thread_beside_similar_ones(layout):
    similar = """<div class="thread-item"><div class="title"><a href="/threads/{n}">Trouble with mooring {n} in a gale</a></div>
        <ul><li><a href="/members/{n}" class="username">{author}</a></li><li><time>Jan {day}, 2020</time></li>
        <li>Posted in Moorings and anchors</li></ul></div>"""
    for count in (1, 2):
        posts = filled(THREADS[layout][1], range(count))
        html = page(
            f'<div class="forum">{HEADLINE}<div>{posts}</div><div>{filled(similar)}</div></div>'
        )
        assert summary(html) == list(zip(AUTHORS, DAYS, MESSAGES, strict=True))[:count]


def test_comments_with_only_a_name_and_a_button():
    comment = '<div class="box"><p class="bold">{author}</p><div class="serif"><p>{message}</p></div><div><span>Reply</span></div></div>'
    found = summary(page(ARTICLE + filled(comment)))
    assert found == [(author, None, text) for author, text in zip(AUTHORS, MESSAGES, strict=True)]


@pytest.mark.parametrize("layout", COMMENTS)
def test_comments(layout):
    assert summary(commented(layout)) == list(zip(AUTHORS, DAYS, MESSAGES, strict=True))


@pytest.mark.parametrize("layout", COMMENTS)
def test_two_comments(layout):
    expected = list(zip(AUTHORS, DAYS, MESSAGES, strict=True))[:2]
    assert summary(commented(layout, range(2))) == expected


@pytest.mark.parametrize("layout", [name for name in COMMENTS if name != "german"])
def test_lone_comment(layout):
    assert summary(commented(layout, [1])) == [(AUTHORS[1], DAYS[1], MESSAGES[1])]
