import dataclasses
import json
import pickle

import pytest
from metadata_pages import article, meta, page, read, script

from html_text.analyze.metadata import Metadata


@pytest.mark.parametrize("markup", ["", "<p>Oak</p>"])
def test_page_that_states_nothing(markup):
    assert read(markup) == Metadata()


@pytest.mark.parametrize(
    "head",
    [
        *(
            meta(name, " Oak\n beams ")
            for name in ("description", "og:description", "twitter:description", "DC.description")
        ),
        article(description="<p>Oak</p><p>beams</p>"),
        '<p itemprop="description">Oak <b>beams</b></p>',
    ],
)
def test_description(head):
    assert read(head).description == "Oak beams"


@pytest.mark.parametrize(
    ("markup", "language"),
    [
        ('<html lang="PT_br">', "pt-BR"),
        ('<html lang="zh-hant-tw">', "zh-Hant-TW"),
        (meta("og:locale", "de_AT"), "de-AT"),
        ('<meta http-equiv="Content-Language" content="fr">', "fr"),
        (article(inLanguage="sv"), "sv"),
        ('<html lang="{{lang}}">', None),
    ],
)
def test_language(markup, language):
    assert read(markup).language == language


@pytest.mark.parametrize(
    ("head", "url"),
    [
        ("", "https://example.org/a/b?ref=feed"),
        ('<link href="c" rel="canonical">', "https://example.org/a/c"),
        ('<base href="/d/"><link rel=canonical href=c>', "https://example.org/d/c"),
        (meta("og:url", "//example.net/e?x&amp;copy=1"), "https://example.net/e?x&copy=1"),
        ('<link rel="canonical" href="java\nscript:go()">', "https://example.org/a/b?ref=feed"),
    ],
)
def test_url(head, url):
    assert read(head, "https://example.org/a/b?ref=feed").url == url


@pytest.mark.parametrize(
    "head",
    [
        meta("og:image", "/oak.jpg"),
        meta("og:image", "data:image/png,x") + meta("twitter:image", "oak.jpg"),
        article(image=[{"@id": "#i"}]) + script({"@id": "#i", "url": "/oak.jpg"}),
        '<img itemprop="image" src="/oak.jpg">',
    ],
)
def test_image(head):
    assert read(head, "https://example.org/").image == "https://example.org/oak.jpg"


@pytest.mark.parametrize(
    "head",
    [
        meta("article:tag", "oak") + meta("article:tag", "old bridges"),
        meta("keywords", "oak, old bridges, Oak,"),
        article(keywords=["oak", "old bridges"]),
    ],
)
def test_tags(head):
    assert read(head).tags == ("oak", "old bridges")


def test_site_name_from_the_publisher():
    assert read(article(publisher={"name": "Valley Notes"})).site_name == "Valley Notes"


def test_json_ld_is_at_hand():
    product = {"@type": "Product", "offers": {"price": 19.5}}
    site = {"@type": "WebSite"}
    head = script({"@context": "https://schema.org", "@graph": [product]}) + script([site, 3])
    assert read(head).json_ld == (product, site)


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "it\'s",}',
        '{"name": "it\\\'s"}',
        '<!-- {"name": "it\'s"} -->',
        '//<![CDATA[\n{"name": "it\'s"};\n//]]>',
    ],
)
def test_slips_in_json_ld(text):
    assert read(script(text)).json_ld == ({"name": "it's"},)


def test_escaped_script_type():
    assert read('<script type="application/ld&#x2B;json">{"a": 1}</script>').json_ld == ({"a": 1},)


@pytest.mark.parametrize("broken", ['{"@type": "Article", ', "null", "[" * 100_000], ids=len)
def test_broken_json_ld_costs_only_itself(broken):
    found = read(page(head=script(broken) + article(author="Wren Sampleby")))
    assert (found.authors, len(found.json_ld)) == (("Wren Sampleby",), 1)


def test_json_ld_is_made_strict():
    text = '{"a": NaN, "b": 1e999, "c\\ud800": "\\udc00\\u0007"}'
    assert read(script(text)).json_ld == ({"a": None, "b": None, "c\ufffd": "\ufffd"},)


def test_result_is_a_frozen_value():
    found = read(page(head=article(author="Wren Sampleby", keywords=["oak"])))
    assert {pickle.loads(pickle.dumps(found))} == {found}
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()
    found.to_dict()["json_ld"][0]["keywords"].clear()
    assert found.json_ld[0]["keywords"] == ["oak"]
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.title = "Oak"


def test_meta_holds_every_tag_as_written():
    head = (
        '<meta charset="utf-8"><meta property="product:price:amount" content="19.50">'
        '<meta name="DC.Subject" content=" oak"><meta name="dc.subject" content="a &amp;amp; b">'
        '<meta name="twitter:title" property="og:title dc:title" content="Oak">'
    )
    found = read(head)
    assert found.meta == {
        "product:price:amount": ("19.50",),
        "dc.subject": (" oak", "a &amp; b"),
        **dict.fromkeys(["twitter:title", "og:title", "dc:title"], ("Oak",)),
    }
    assert found.to_dict()["meta"]["product:price:amount"] == ["19.50"]
    assert {pickle.loads(pickle.dumps(found))} == {found}


def test_tag_links_of_other_texts_are_left_out():
    own = '<p><a rel="category tag" href="/c">News</a> <a rel="tag" href="/t">#oak</a></p>'
    cloud = '<aside><a rel="tag" href="/u">larch</a></aside>'
    assert read(page(cloud + own, after=cloud)).tags == ("oak",)


def test_json_ld_with_escaped_quotes():
    assert read(script("{&quot;a&quot;: 1}")).json_ld == ({"a": 1},)
