from urllib.parse import urljoin

import pytest
from generated import seeded

from html_text.parse.urls import resolve

BASE = "https://example.org/a/b/page.html?q=1#top"


@pytest.mark.parametrize(
    ("base", "href", "expected"),
    [
        (BASE, "..\\maps\\pier.html?a\\b#c\\d", "https://example.org/a/maps/pier.html?a\\b#c\\d"),
        (BASE, "\\\\other.example\\x", "https://other.example/x"),
        (BASE, "http:\\\\other.example\\x", "http://other.example/x"),
        (BASE, "mailto:a\\b@example.org", "mailto:a\\b@example.org"),
        (None, "a\\b", "a\\b"),
        (BASE, "c//d", "https://example.org/a/b/c//d"),
        ("https://archive.example/2020/https://a.org/b/", "c", "https://archive.example/2020/https://a.org/b/c"),
        (BASE, "../../../../c", "https://example.org/c"),
        (BASE, "", "https://example.org/a/b/page.html?q=1"),
        (BASE, "?", "https://example.org/a/b/page.html?"),
        (BASE, " //other.example/\tx ", "https://other.example/x"),
        ("https://example.org", "c", "https://example.org/c"),
        ("s3://bucket/a/b.html", "c.html", "s3://bucket/a/c.html"),
        ("about:blank", "c.html", "c.html"),
        ("about:blank", "/c.html", "/c.html"),
        ("docs/", "../../c.html", "../c.html"),
        (BASE, "java\nscript:go()", None),
        ("javascript:go()", "#a", None),
        ("docs", "./javascript:go()", None),
    ],
)  # fmt: skip
def test_resolve(base, href, expected):
    assert resolve(base, href) == expected


def test_with_no_empty_segment_the_result_is_urljoins():
    for random in seeded(2000):
        path = "/".join(
            random.choices(["a", "b.c", ".", "..", ".d", "e.."], k=random.randint(0, 5))
        )
        href = random.choice(("", "/")) + path + random.choice(("", "?x=/../", "#y/./"))
        assert resolve(BASE, href) == urljoin(BASE.removesuffix("#top"), href), href
