"""The same conversation gives the same posts, whatever its markup."""

import pytest
from post_pages import AUTHORS, COMMENTS, DAYS, MESSAGES, THREADS, commented, thread

from html_text import Document


def summary(html):
    return [(p.author, p.published and p.published[:10], p.text) for p in Document(html).posts]


@pytest.mark.parametrize("layout", THREADS)
def test_thread(layout):
    assert summary(thread(layout)) == list(zip(AUTHORS, DAYS, MESSAGES, strict=True))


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
