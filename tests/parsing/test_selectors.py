import lxml.etree
import pytest
from cssselect import HTMLTranslator
from generated import seeded, soup

from html_text import extract_visible_text
from html_text.parse.selectors import matching

TAGS = ["div", "span", "b", "section"]
SUFFIXES = """.k [hidden] :first-child :last-child :only-child :first-of-type :last-of-type :only-of-type :empty
    :nth-child(2) :nth-child(odd) :nth-last-child(-n+2) :nth-of-type(2n) :nth-last-of-type(n+2) :nth-child(-2n+5)""".split()
COMBINATORS = [" ", " > ", " + ", " ~ "]


def compound(random, depth):
    text = random.choice(TAGS) + "".join(random.choices(SUFFIXES, k=random.choice((0, 0, 0, 1, 2))))
    if depth == 0 and random.random() < 0.3:
        text += random.choice(
            (
                f":not({compound(random, 1)})",
                f":is({compound(random, 1)}, {compound(random, 1)})",
                f":has({random.choice(COMBINATORS)}{chain(random, 1)})",
            )
        )
        text += random.choice(("", ".k"))
    return text


def chain(random, depth=0):
    rest = (
        random.choice(COMBINATORS) + compound(random, depth) for _ in range(random.randint(0, 2))
    )
    return compound(random, depth) + "".join(rest)


def test_the_matches_are_those_of_the_xpath_translation():
    with_matches = 0
    for random in seeded(1500):
        root = lxml.etree.HTML("<div>" + "".join(soup(random, TAGS) for _ in range(8)))
        selector = ", ".join(chain(random) for _ in range(random.randint(1, 2)))
        expected = root.xpath(HTMLTranslator().css_to_xpath(selector))
        assert matching(selector, [root]) == expected, selector
        with_matches += bool(expected)
    assert with_matches > 400


@pytest.mark.parametrize(
    ("selector", "expected"),
    [("li", "a\nb"), ("li:nth-child(3)", "b"), ("li + li", ""), ("ul li", ""), (":scope", "a\nb")],
)
def test_a_selector_matches_within_each_root(selector, expected):
    items = lxml.etree.HTML("<ul><li>x<li>a<li>b</ul>").findall(".//li")[1:]
    assert "\n".join(item.text for item in matching(selector, items)) == expected


@pytest.mark.parametrize("selector", ["", "p >", "p::text", "p:unknown", "p:nth-child(x)"])
def test_a_bad_selector_is_named(selector):
    with pytest.raises(ValueError, match="bad CSS selector"):
        extract_visible_text("<p>a", select=selector)
