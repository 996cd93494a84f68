import pytest
from content_pages import FOOT, HEADLINE, MENU, PARAGRAPHS, article, check, prose, site

from html_text import extract_markdown, extract_visible_text

NOISE = "lantern parade"
TALK = f"I went to the {NOISE} last year with my children, and we all thought that it was the best evening of the whole winter, so do go if you can."


def repeated(template, count=3):
    return "".join(template.format(n=number, talk=TALK, noise=NOISE) for number in range(count))


AROUND = {
    "cookie banner": f'<div id="cookie-notice">{repeated("<p>We use cookies, {n}. {talk}</p>", 9)}<button>OK</button></div>',
    "dialog": f'<div role="dialog" aria-modal="true"><h2>Before you go</h2><p>{TALK}</p><button>Close</button></div>',
    "sidebar": f'<aside><h3>About us</h3><p>{TALK}</p></aside>',
    "sidebar by class": f'<div class="sidebar"><div class="widget"><h3>About us</h3><p>{TALK}</p></div></div>',
    "comments": f'<section id="comments"><h2>12 comments</h2>{repeated("<div class=comment><b>reader{n}</b><p>{talk} {n}</p></div>", 12)}</section>',
    "comments as articles": f'<ol class="comment-list">{repeated("<li><article class=comment-body><footer class=comment-author>reader{n}</footer><p>{talk} {n}</p></article></li>", 6)}</ol>',
    "related": f'<div class="related"><h2>Read next</h2>{repeated("<div><h3><a href=/{n}>Story {n}</a></h3><p>{talk} {n}</p></div>")}</div>',
    "teasers": f'<section><h2>More from the bulletin</h2>{repeated("<article class=teaser><h3><a href=/{n}>Story {n}</a></h3><p>The {noise} returns, part {n}.</p></article>")}</section>',
    "author": f'<div class="author-bio"><h4>About the author</h4><p>The editor has covered the {NOISE} for many years, and lives by the river with two dogs.</p></div>',
    "small print": f'<div class="site-footer">{repeated("<p>Nothing here about the {noise} is advice, and the publisher accepts no liability for any loss that may arise from relying on it, clause {n}.</p>", 8)}</div>',
    "next and previous": f'<div class="post-navigation"><a href="/a">« Before the {NOISE}</a> <a href="/b">After the {NOISE} »</a></div>',
    "tags": f'<div class="tags">Tags: <a href="/t">{NOISE}</a>, <a href="/u">boats</a></div>',
    "comment form": f'<div id="respond"><h3>Leave a reply</h3><form><p>Your thoughts on the {NOISE} will be published once they are approved.</p><textarea></textarea></form></div>',
    "unnamed banner": f'<div><p>This site uses cookies to improve your experience of the {NOISE}. By continuing you agree to our privacy policy.</p><button>Accept all</button></div>',
    "paywall": f'<div class="paywall"><h2>Support us</h2><p>{TALK}</p><a href="/join">Join now</a></div>',
    "links": f'<div><h3>Most read</h3><ul>{repeated("<li><a href=/{n}>The {noise} returns, part {n}</a></li>", 6)}</ul></div>',
    "newsletter": f'<div class="newsletter"><h3>Stay in touch</h3><p>Sign up for news of the {NOISE} and much more, sent to your inbox every week.</p><form><input><button>Subscribe</button></form></div>',
}  # fmt: skip
WITHIN = {
    "advert": f'<div class="ad-slot"><a href="https://example.net/">Tickets for the {NOISE}</a></div>',
    "advert with text": f'<div class="advertisement"><p>Book now for the {NOISE}, and save a third on family tickets.</p></div>',
    "share bar": f'<div class="share-buttons"><a href="/s">Share the {NOISE}</a> <a href="/m">Email</a></div>',
    "share list": f'<ul class="social-share"><li><a href="/s">Share the {NOISE}</a></li><li><a href="/m">Email</a></li></ul>',
    "related": f'<aside class="related"><h4>Related</h4><a href="/r">The {NOISE} returns</a></aside>',
    "newsletter": AROUND["newsletter"],
    "breadcrumbs": f'<nav aria-label="Breadcrumb"><a href="/">News</a> › <a href="/p">{NOISE}</a></nav>',
    "drop-down list": f"<select><option>The {NOISE}</option><option>Another day</option></select>",
}


@pytest.mark.parametrize("place", ["before", "beside", "after"])
@pytest.mark.parametrize("kind", AROUND)
def test_around_the_article(kind, place):
    check(article(**{place: AROUND[kind]}), without=[NOISE])


@pytest.mark.parametrize("place", ["middle", "end"])
@pytest.mark.parametrize("kind", WITHIN)
def test_within_the_article(kind, place):
    check(article(**{place: WITHIN[kind]}), without=[NOISE])


@pytest.mark.parametrize("kind", AROUND)
def test_beside_a_short_article(kind):
    body = f"<main><article><h1>{HEADLINE}</h1>{prose(0, 2)}</article>{AROUND[kind]}</main>"
    check(site(body), PARAGRAPHS[:2], [NOISE])


@pytest.mark.parametrize(
    "layout",
    [
        "<div><ul>{menu}</ul></div><div><h1>{headline}</h1>{prose}</div><div>{foot}</div>",
        "<ul>{menu}</ul><h2>{headline}</h2>{prose}<hr><div class=footer>{foot}</div>",
        "<table><tr><td><ul>{menu}</ul></td><td><h1>{headline}</h1>{prose}</td></tr><tr><td colspan=2>{foot}</td></tr></table>",
        "<form><div id=menu><ul>{menu}</ul></div><div id=text>{lines}</div><div id=footer>{foot}</div></form>",
        "<div class='page has-sidebar comments-open'><nav><ul>{menu}</ul></nav><h1>{headline}</h1>{prose}</div>",
        "<nav><ul>{menu}</ul></nav><div class=sidebar-layout><div class=ad-wrapper>{prose}</div></div>",
        "<header><ul>{menu}</ul><div>{prose}</div>",
        "<nav><ul>{menu}</ul><main><h1>{headline}</h1>{prose}</main>",
    ],
)
def test_layouts(layout):
    lines = "<br><br>".join(PARAGRAPHS)
    body = layout.format(menu=MENU, headline=HEADLINE, prose=prose(), lines=lines, foot=FOOT)
    check(f"<title>{HEADLINE}</title>{body}")


@pytest.mark.parametrize(
    "sentences",
    [
        ["内港的淤积已经持续了十年，退潮时较大的船只要在泥滩上停留三个多小时。", "春季的测量发现，航道水深减少了将近一米，泥沙大多是暴雨之后由河水带来的。", "挖泥船将在工作日从早上七点作业到黄昏，工程预计六周完成。"],
        ["内港では十年前から土砂がたまり続け、干潮時には大きな船が三時間以上も泥の上に乗ってしまう。", "春の測量では、航路の水深が一メートル近く浅くなっていることが分かった。", "浚渫船は平日の朝七時から日没まで作業し、工事は六週間で終わる予定だ。"],
        ["내항은 십 년째 토사가 쌓여 썰물 때면 큰 배들이 세 시간 넘게 갯벌에 얹혀 있다.", "봄에 실시한 측량에서 항로의 수심이 일 미터 가까이 얕아진 것으로 나타났다.", "준설선은 평일 아침 일곱 시부터 해 질 때까지 작업한다."],
        ["Внутренняя гавань заиливается уже десять лет, и в отлив большие лодки часами сидят на мели.", "Весенние промеры показали, что фарватер потерял почти метр глубины.", "Земснаряд будет работать по будням с семи утра до темноты."],
        ["يتراكم الطمي في الميناء الداخلي منذ عشر سنوات، وتبقى القوارب الكبيرة عالقة ساعات عند الجزر.", "أظهر مسح في الربيع أن القناة فقدت نحو متر من عمقها.", "ستعمل الكراكة في أيام الأسبوع من السابعة حتى الغروب."],
    ],
    ids=["zh", "ja", "ko", "ru", "ar"],
)  # fmt: skip
@pytest.mark.parametrize("tag", ["article", "div"])
def test_any_language(sentences, tag):
    title, label = sentences[0][:8], sentences[1][:5]
    text = "".join(f"<p>{sentence}</p>" for sentence in sentences)
    links = "".join(f'<li><a href="/{number}">{label}№{number}</a></li>' for number in range(8))
    body = f"<{tag}><h1>{title}</h1>{text}</{tag}><div><ul>{links}</ul></div>"
    check(site(body, title=title), sentences, ["№"])


@pytest.mark.parametrize(
    "fragment",
    [
        "Closed",
        "<p>Closed today.</p><p>Open tomorrow.</p>",
        "<h2>Fees</h2><ul><li>Day: 5</li><li>Week: 20</li></ul><p>See <a href=/f>the list</a>.</p>",
        "<h1>Fees</h1><table><tr><th>Stay<th>Fee<tr><td>Day<td>5</table><pre>pay()</pre><img src=a.png alt=Till>",
        "<div>Low water</div><div>06:10</div><blockquote>Mind the mud.</blockquote>",
        "<p>Charts:</p><ul><li><a href=/n>North wall</a></li><li><a href=/s>South wall</a></li></ul>",
        f"<title>Note</title><h1>Note</h1>{prose(0, 1)}<p>Thanks!</p>",
    ],
)
def test_a_fragment_comes_back_whole(fragment):
    assert extract_markdown(fragment, main_content=True) == extract_markdown(fragment)


@pytest.mark.parametrize(
    "markup",
    [
        f"<nav><ul>{MENU}</ul></nav>",
        f"<footer>{FOOT}</footer>",
        "<select><option>Day</option></select>",
        '<div class="cookie-banner"><p>We use cookies.</p><p>OK</p></div>',
        "<h1>Closed</h1><h2>Really</h2><nav><a href=/>Home</a></nav>",
        f"<blockquote>{prose(0, 1)}</blockquote><blockquote>{prose(0, 1)}</blockquote>",
        site(""),
    ],
)
@pytest.mark.parametrize("favor", [None, "precision", "recall"])
def test_a_page_with_text_is_never_empty(markup, favor):
    assert extract_visible_text(markup, main_content=True, favor=favor)


def test_a_very_short_page_loses_its_frame():
    check(site("<main><h1>Closed</h1><p>Back at six.</p></main>", title="Closed"), ["Back at six."])


def test_favor_moves_the_balance():
    doubtful = "".join(
        f'<div class="{name}"><p>{TALK[: 40 + 12 * number]}</p></div>'
        for number, name in enumerate(["note", "box", "info", "extra", "bio", "promo", "summary"])
    )
    precision, usual, recall = (
        set(extract_visible_text(article(end=doubtful, beside=doubtful.upper()), main_content=True, favor=favor).split("\n"))
        for favor in ("precision", None, "recall")
    )  # fmt: skip
    assert set(PARAGRAPHS) <= precision < usual < recall


def test_a_page_too_long_for_the_trees_is_still_told_from_its_frame(monkeypatch):
    monkeypatch.setattr("html_text.analyze.content.model._MAX_PASSAGES", 3)
    check(article(beside=AROUND["comments"], after=AROUND["links"]), without=[NOISE])
