"""However a thread's markup is damaged, its posts are in order and no text is unaccounted for."""

import random
import re

import lxml.html
import pytest
from accounting import assert_accounted_for
from post_pages import COMMENTS, THREADS, commented, thread

from html_text import Document

PAGES = [*map(thread, THREADS), *map(commented, COMMENTS)]


def damaged(seed):
    """Cut, copy and move stretches of tags and text, some of them from another page."""
    rng = random.Random(seed)
    pieces, others = (re.findall(r"<[^>]*>|[^<]+", html) for html in rng.sample(PAGES, 2))
    for _ in range(rng.randint(1, 6)):
        source = rng.choice([pieces, others])
        start, place = rng.randrange(len(source)), rng.randrange(len(pieces))
        pieces[place : place + rng.randrange(8)] = source[start : start + rng.randrange(40)]
    return "".join(pieces)


@pytest.mark.parametrize("seed", range(100))
def test_damaged_thread(seed):
    tree = lxml.html.document_fromstring(damaged(seed))
    page = Document(tree, main_content=True)
    visible = "".join(Document(tree).text().split())
    for number, post in enumerate(page.posts):
        assert post.reply_to is None or post.reply_to < number
        assert all(word in visible for word in post.text.split())
    assert_accounted_for(page, tree)
