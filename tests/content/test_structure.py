import pytest
from content_pages import HEADLINE, PARAGRAPHS, article, check, prose, site

from html_text import extract_markdown

QUOTE = PARAGRAPHS[2].partition(". ")[0]
PARTS = {
    "code": '<pre><code class="language-sh">tide --port inner\n  --days 3</code></pre>',
    "wrapped code": '<div class="highlight"><div class="code-block"><pre>x = 1</pre></div></div>',
    "code twice": "<pre>depth = sound(channel, at=LOW_WATER, unit=METRES)</pre><p>Then:</p>" * 2,
    "table": '<div class="table-wrap"><table><tr><th>Berth<th>Depth<tr><td>1<td>2.5<tr><td>2<td>3.0</table></div>',
    "table of links": "<table><tr><th>Chart<th>Year<tr><td><a href=/n>North wall and basin</a><td>1998<tr><td><a href=/s>South wall and slip</a><td>2004</table>",
    "list": "<ul><li>Rope</li><li>Fenders<ol><li>Two large</li><li>Two small</li></ol></li></ul>",
    "announced links": "<p>The charts are here:</p><ul><li><a href=/n>North</a></li><li><a href=/s>South</a></li></ul>",
    "definitions": "<dl><dt>Draught</dt><dd>Depth of a hull</dd><dt>Berth</dt><dd>A place</dd></dl>",
    "formula": '<div class="equation"><math display="block" alttext="V = A d"><mi>V</mi></math></div>',
    "sections": "<h2>Costs</h2><h3>So far</h3><p>None.</p>",
    "heading about cookies": '<section id="cookies"><h2>Cookies</h2><p>The crew bake them on board, every morning before the tide turns.</p></section>',
    "quote": "<blockquote><p>About time.</p><footer>A skipper</footer></blockquote>",
    "embedded post": '<div class="social-embed"><blockquote class="twitter-tweet"><p>Mud everywhere!</p>— The harbour <a href="/p">3 May</a></blockquote></div>',
    "image": '<figure><img src="/dredger.jpg" alt="The dredger"></figure>',
    "details": "<details><summary>Why now?</summary><p>The grant runs out in March.</p></details>",
    "admonition": '<div class="admonition warning"><p class="admonition-title">Warning</p><p>Keep fifty metres clear of the dredger while it works.</p></div>',
    "refrain": "<p>Haul away together, for the tide will never wait for us.</p><p>Again, now.</p><p>Haul away together, for the tide will never wait for us.</p>",
    "rule": "<hr>",
    "short lines": "<p>Why?</p><p>Mud.</p><p>— Only mud?</p><p>1998</p>",
    "verse": '<div class="poem"><p>The tide goes out,<br>the boats lean over,<br>the gulls walk home.</p></div>',
    "bare text": "Work starts on Monday, <b>weather</b> permitting.",
    "boxed note": '<div class="note"><strong>Note:</strong> the slipway stays open throughout.</div>',
    "aside note": '<aside class="note" role="note"><p>The slipway stays open throughout the work, except on the two days of spring tides.</p></aside>',
    "steps in boxes": '<div class="steps"><div class="step"><h3>Survey</h3><div>Sound the channel.</div></div><div class="step"><h3>Dig</h3><div>Lift the mud.</div></div></div>',
    "ingredients": '<div class="ingredients"><h2>You need</h2><ul><li>2 barges</li><li>1 tug</li></ul></div>',
    "linked sentence": '<p>The figures are in <a href="/r">the surveyor’s report on the state of the channel</a>.</p>',
    "captioned listing": '<figure><pre>depth()</pre><figcaption>Listing 1</figcaption></figure>',
    "captioned table": "<table><caption>Depths</caption><tr><th>Berth<th>Depth<tr><td>1<td>2.5</table>",
    "tabs of code": '<div class="tabs"><div role="tabpanel"><pre>a()</pre></div><div role="tabpanel" hidden><pre>b()</pre></div></div>',
}  # fmt: skip


@pytest.mark.parametrize("kind", PARTS)
def test_parts_of_the_text_come_whole(kind):
    whole = f"<h1>{HEADLINE}</h1>{prose(0, 2)}{PARTS[kind]}{prose(2)}"
    assert check(article(PARTS[kind])) == extract_markdown(whole)


# After the text, a rule divides nothing, and boxes of short lines are as likely to be a widget.
@pytest.mark.parametrize("kind", sorted(PARTS.keys() - {"rule", "steps in boxes"}))
def test_parts_at_the_end_of_the_text_come_whole(kind):
    assert check(article(end=PARTS[kind])).endswith(extract_markdown(PARTS[kind]))


@pytest.mark.parametrize("place", ["end", "beside", "after"])
@pytest.mark.parametrize("tag", ["aside", "footer", "div"])
def test_footnotes_are_kept_wherever_they_are(tag, place):
    mark = '<p>It is deep.<sup><a href="#fn1">1</a></sup></p>'
    notes = f'<{tag} class="footnotes"><ol><li id="fn1">At high water.</li></ol></{tag}>'
    markdown = check(article(mark, **{place: notes}))
    assert "It is deep.[^1]" in markdown
    assert markdown.endswith("[^1]: At high water.")


def test_a_lead_in_its_own_box_is_kept():
    head = f'<header><h1>{HEADLINE}</h1><div class="standfirst">{PARAGRAPHS[0]}</div></header>'
    check(site(f'<article>{head}<div class="body"><div>{prose(1)}</div></div></article>'))


@pytest.mark.parametrize(
    "text",
    [
        "<ul>" + "".join(f"<li>{each}</li>" for each in PARAGRAPHS) + "</ul>",
        "".join(f"<div>{each}</div>" for each in PARAGRAPHS),
        "".join(f'<section class="part-{n}"><h2>Part {n}</h2><p>{each}</p></section>' for n, each in enumerate(PARAGRAPHS)),
        f'<div class="first">{prose(0, 4)}</div><div class="wide"><img src="a.png"></div><div class="second">{prose(4)}</div>',
        f'<blockquote>{prose()}</blockquote>',
        f'<font size="2">{"<br><br>".join(PARAGRAPHS)}</font>',
        "<dl>" + "".join(f"<dt>Question {n}?</dt><dd>{each}</dd>" for n, each in enumerate(PARAGRAPHS)) + "</dl>",
        "<table><tr><th>Part<th>Text" + "".join(f"<tr><td>{n}<td>{each}" for n, each in enumerate(PARAGRAPHS)) + "</table>",
        f'<div class="summary">{prose(0, 1)}</div><div class="paywall-content subscriber-only">{prose(1)}</div>',
        f'{prose(0, 3)}<div class="read-more collapse">{prose(3)}</div>',
        f'<article>{prose(0, 3)}</article><article>{prose(3)}</article>',
    ],
)  # fmt: skip
@pytest.mark.parametrize("tag", ["article", "div"])
def test_text_in_any_shape_is_kept(text, tag):
    check(site(f"<{tag}><h1>{HEADLINE}</h1>{text}</{tag}>"))


def test_text_in_boxes_between_adverts_is_kept():
    advert = '<div class="ad"><a href="https://example.net/">Cheap rope</a></div>'
    boxes = advert.join(f"<section><div><p>{each}</p></div></section>" for each in PARAGRAPHS)
    check(site(f"<div><h1>{HEADLINE}</h1>{boxes}</div>"), without=["Cheap rope"])


@pytest.mark.parametrize(
    "copy",
    [
        f'<blockquote class="pullquote">“{QUOTE}.”</blockquote>',
        f"<aside><p>{QUOTE}</p></aside>",
        f'<div class="mobile-only">{prose(0, 2)}</div>',
        f'<div class="mobile-only">{prose(1, 2)}</div>',
        f'<div class="print-title">{HEADLINE}</div>',
    ],
)
def test_nothing_is_repeated(copy):
    check(article(copy), [HEADLINE, *PARAGRAPHS[:2], QUOTE, *PARAGRAPHS[3:]])


POSTS = [
    "My engine stalls whenever I slow down to come alongside. It runs well at speed, and I changed the fuel filter last month. What should I check next?",
    "Air in the fuel line, most likely. Bleed it at the pump, and look for a loose union near the new filter.",
    "Same here.",
    "That was it: the washer under the bleed screw had split. It idles perfectly now, so thank you both.",
]


@pytest.mark.parametrize(
    "post",
    [
        '<article class="post"><div class="author">sailor{n}</div><div class="post-body"><p>{text}</p></div><a href="/reply">Reply now</a></article>',
        '<div class="post bg{n}"><dl class="postprofile"><dt><a href="/memberlist.php?mode=viewprofile&u={n}" class="username">sailor{n}</a></dt><dd>Posts: 12</dd></dl><div class="postbody"><div class="content">{text}</div></div></div>',
        '<div class="comment"><span class="username">sailor{n}</span><div class="comment-text">{text}</div></div>',
        '<div class="message"><div class="message-user"><h4>sailor{n}</h4></div><div class="message-body">{text}</div></div>',
    ],
)
def test_a_thread_gives_every_post_apart(post):
    posts = "".join(post.format(n=number, text=text) for number, text in enumerate(POSTS))
    body = f'<div class="thread"><h1>Engine stalls</h1>{posts}</div>'
    markdown = check(site(body, title="Engine stalls - Forum"), POSTS, ["Reply now"])
    assert [sum(text in part for text in POSTS) for part in markdown.split("\n---\n")] == [
        0,
        1,
        1,
        1,
        1,
    ]


def test_a_reply_does_not_repeat_the_post_that_it_quotes():
    texts = [POSTS[0], f"<blockquote><cite>sailor0 said:</cite><p>{POSTS[0]}</p></blockquote>{POSTS[1]}", POSTS[3]]  # fmt: skip
    posts = "".join(f'<article class="post"><div class="author">sailor</div><div class="body">{text}</div></article>' for text in texts)  # fmt: skip
    body = f"<main><h1>Engine stalls</h1>{posts}</main>"
    check(site(body, title="Engine stalls - Forum"), [*POSTS[:2], POSTS[3]], ["said:"])


SPECIFICATIONS = "<table><tr><th>Weight</th><td>7.5 kg</td></tr><tr><th>Finish</th><td>Galvanised</td></tr></table>"


@pytest.mark.parametrize(
    "specifications",
    [
        SPECIFICATIONS,
        f"<details><summary>Specifications</summary>{SPECIFICATIONS}</details>",
        f'<button aria-controls="s">Specifications</button><div id="s" hidden>{SPECIFICATIONS}</div>',
        f'<div role="tabpanel" style="display:none">{SPECIFICATIONS}</div>',
        '<ul class="specs"><li>Weight: 7.5 kg</li><li>Finish: Galvanised</li></ul>',
        "<dl><dt>Weight</dt><dd>7.5 kg</dd><dt>Finish</dt><dd>Galvanised</dd></dl>",
    ],
)
@pytest.mark.parametrize("wrapper", ['<main class="product">', "<main>"])
def test_a_product_keeps_name_price_description_and_specifications(specifications, wrapper):
    description = "A plough anchor that sets quickly in sand and mud, for boats of up to eight metres."  # fmt: skip
    others = "".join(f'<li class="card"><a href="/{n}">Shackle {n}</a> €{n}.50</li>' for n in range(4))  # fmt: skip
    body = (
        f'{wrapper}<h1>Plough anchor</h1><div class="price">€89.00</div><button>Add to basket</button>'
        f'<div class="description"><p>{description}</p></div>{specifications}'
        f'<section class="related"><h2>You may also like</h2><ul>{others}</ul></section></main>'
    )
    wanted = ["Plough anchor", "€89.00", description, "7.5 kg", "Galvanised"]
    check(site(body, title="Plough anchor"), wanted, ["Shackle"])


def test_a_listing_keeps_its_items():
    items = [(f"Walk number {n}", each[:110].strip()) for n, each in enumerate(PARAGRAPHS)]
    cards = "".join(f'<article><h2><a href="/w">{name}</a></h2><p>{text}</p></article>' for name, text in items)  # fmt: skip
    check(site(f"<main><h1>Walks</h1>{cards}</main>", title="Walks"), sum(items, ()))
