import lxml.etree
import lxml.html
import pytest

from html_text import extract_markdown

PICTURES = [
    '<source media="(min-width:900px)" srcset="real.jpg"/><source srcset="b.jpg"/><img alt="A"/>',
    '<source media="(max-width:600px)" srcset="b.jpg"/><source srcset="real.jpg"/><img alt="A"/>',
    '<source media="(min-width:600px)" srcset="b.jpg"/><source media="(min-width:60em)" srcset="real.jpg"/><img alt="A"/>',
    '<source srcset="b.jpg 400w"/><source data-srcset="c.jpg 800w, real.jpg 1600w"/><img alt="A" src="data:,"/>',
    '<source media="(prefers-color-scheme: dark)" srcset="b.jpg"/><img alt="A" srcset="real.jpg"/>',
    '<source srcset="b.webp"/><img alt="A" src="real.jpg"/>',
]


@pytest.mark.parametrize("inside", PICTURES)
def test_the_widest_source_of_a_picture(inside):
    markup = f"<picture>{inside}</picture>"
    nested = lxml.html.fromstring(markup.replace("/>", ">"))  # In libxml2, <source> stays open.
    for source in (markup, nested, lxml.etree.fromstring(markup)):
        assert extract_markdown(source) == "![A](real.jpg)"


@pytest.mark.parametrize(
    "markup",
    [
        '<img alt=A src="data:," data-image-loader="/real.jpg">',
        '<img alt=A src="/common/none.gif" zoomfile="/real.jpg">',
        '<img alt=A src="/placeholder-wide.png" data-actualsrc="/real.jpg">',
        '<img alt=A src="/small.jpg" class="lazyload" data-srcset="/small.jpg 9w, /real.jpg 900w">',
        '<img alt=A src="#" data-fallback="/b.jpg" data-echo="/real.jpg">',
        '<picture><img alt=A src="data:,"></picture><noscript><img src="/real.jpg"></noscript>',
    ],
)
def test_a_lazy_image(markup):
    assert extract_markdown(markup) == "![A](/real.jpg)"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<img alt=A src="/a.jpg" data-pin-media="/b.jpg">', "![A](/a.jpg)"),
        ('<img alt=A src="/grey-heron.jpg" data-hover="/b.jpg">', "![A](/grey-heron.jpg)"),
        ('<img alt=A src="/grey-heron.jpg" data-pin-media="/b.jpg">', "![A](/grey-heron.jpg)"),
        ('<img alt=A src="data:," data-permalink="/gallery/a">', "A"),
        ('<img alt=A src="data:," data-image-title="a.jpg">', "A"),
        ('<img alt=A ng-src="{{ boat.photo }}">', "A"),
    ],
)
def test_other_addresses_are_not_the_image(markup, expected):
    assert extract_markdown(markup) == expected
