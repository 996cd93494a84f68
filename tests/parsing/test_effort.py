"""lexbor gets all real pages, however large, and none on which it would be quadratic."""

import pytest
from generated import SOUP_TAGS, seeded, soup

from html_text import extract_markdown, extract_visible_text
from html_text.parse.effort import is_affordable, is_affordable_by_tags, is_small_at_worst


def numbered(template, count):
    return "".join(template.format(number) for number in range(count))


COSTLY = {
    "copied fonts": numbered("<p><font color={}>a", 2_000),
    "copies hidden by comments": numbered("<p><b id={}><!--</b>-->a", 2_000),
    "copies hidden in SVG": "<svg><style>" + numbered("<p><b id={}>a", 2_000),
    **{
        f"copies after {start}": start + numbered("<p><b id={}>a", 2_000)
        for start in (
            "<noscript><!--</noscript>",
            "<script><!--<script></script><title></script>",
            "<svg><![CDATA[><!--]]>",
            "<?<!-->",
            "<svg><b><title><!--</title>",
        )
    },
    "blocks after SVG": "<svg>" + "<div/>" * 30_000,
    "end tags out of reach": numbered("<div><b id={}><table></b></table></div>a", 2_000),
    "a heavy link": f"<p><a title='>{'t' * 100_000}'>" + "<p>a" * 2_000,
    "a crowded link": f"<p><a {numbered('a{} ', 2_000)}>" + "<p>a" * 2_000,
    "self-closed blocks": "<div/>" * 30_000,
    "ignored end tags": "<span><section></span>" * 15_000,
    "items in sections": "<li><section>" * 15_000,
    "alike fonts": "<b>" * 30_000,
    "strays under depth": "<span>" * 5_000 + "</x>" * 50_000,
    "one body's attributes": numbered("<body a{0} b{0} c{0} d{0}>", 5_000),
    "one tag's attributes": f"<p {numbered('a{} ', 11_000)}>",
}
ORDINARY = {
    "paragraphs": "<p>a <b>b</b>",
    "open fonts": "<p><font face=a>b",
    "open items": "<ul><li><div>a</li><li><a href=b>c</ul>",
    "open terms": "<dt>a<dd>b",
    "open cells": "<table><tr><td><font color=a><span>b<td><div>c<tr><th>d</table>",
    "options": "<select><option>a<option>b</select>",
    "headings": "<h1>a</h2>",
    "icons": "<svg><title>a</title><path d=b /></svg><br><wbr>",
    "scripts": "<script>'<div><b id=a>'</script><!-- <div> -->",
}


@pytest.mark.parametrize("markup", COSTLY.values(), ids=COSTLY)
def test_costly_markup_is_kept_from_lexbor(markup):
    assert not is_affordable(markup.encode())


@pytest.mark.parametrize("unit", ORDINARY.values(), ids=ORDINARY)
def test_a_long_ordinary_page_is_affordable(unit):
    assert is_affordable((unit * 22_000).encode())


def test_costly_markup_is_still_read():
    text = extract_visible_text("<nav><div></nav>" + COSTLY["copied fonts"])
    assert text.split() == ["a"] * 2_000


def test_a_link_left_open_is_not_copied_out_of_proportion():
    markup = f'<p><a href="/{"a" * 1_000}">' + "<p>a" * 1_000
    assert len(extract_markdown(markup)) < 8 * len(markup)


def test_a_page_that_only_libxml2_would_nest_too_deeply_is_read():
    assert extract_visible_text("<ul><li><div>a</li></ul>" * 4_000).split() == ["a"] * 4_000


def test_the_quick_answer_agrees_with_the_slow_one():
    for random in seeded(300):
        markup = (soup(random, [*SOUP_TAGS, "body", "math"]) * 20).encode()
        assert is_small_at_worst(markup, markup.count(b"<")), markup
        assert is_affordable_by_tags(markup), markup
