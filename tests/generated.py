"""Seeded generators of markup. Set ``HTML_TEXT_ROUNDS`` to multiply the number of examples."""

import os
from html import escape
from random import Random

WORDS = "oak elm Pier tide 12 3.5 naïve 東京 は «hé» a b I x_y 😀 €5".split()
SIGNS = r"""* ** _ __ ~ ~~ ~~~ ` `` ``` [ ] ( ) ]( ]: [^1] [x] ! # ## > - + --- === | \ \\ < <b>
    </p> & &amp; &#35; 1. 2) : ; , . ? " ' “ ” 。 「 」 { {{ % ^ @ a@b.org www.a.org http://a.org/x_y
    <!-- <http://a.org> = /""".split()
URLS = ["/a", "https://example.org/b_c", "/d(e)", "/f)g", "/h?i=1&copy;=2", "/top", "/*j*"]

SOUP_TAGS = """a b i span p div br hr li ul ol dl dt dd h1 h2 pre table tr td th section form title
    blockquote figure label option select textarea button svg script style link meta embed object
    param layer noscript template code em font x-y""".split()
SOUP_TEXTS = [*WORDS, *' \n\t\xa0\u2003\x1c\0(),.:;!?"', "  ", "&amp;", "&nbsp;", "&#32;", "< "]


def seeded(count):
    """Yield independent sources of randomness, the same ones on every run."""
    for seed in range(count * int(os.environ.get("HTML_TEXT_ROUNDS", "1"))):
        yield Random(seed)


def soup(random, tags=SOUP_TAGS, texts=SOUP_TEXTS, attributes=("", ' class="k"', " hidden")):
    """Return markup with no regard for nesting."""
    makers = (
        lambda: random.choice(texts),
        lambda: f"<{random.choice(tags)}{random.choice(attributes)}>",
        lambda: f"</{random.choice([tag for tag in tags if tag != 'br'])}>",
        lambda: random.choice(("<!-- note -->", "<!---->", "<?php x ?>")),
    )
    return "".join(make() for make in random.choices(makers, (9, 6, 4, 1), k=random.randint(0, 30)))


def text(random):
    pieces = [random.choice(random.choice((WORDS, SIGNS))) for _ in range(random.randint(1, 4))]
    return escape("".join(piece + random.choice(("", " ")) for piece in pieces).strip())


def inline(random, tags=("b", "em", "del", "sup", "code", "a", "img")):
    """Return well-nested inline markup that neither starts nor ends with whitespace."""
    pieces = []
    for _ in range(random.randint(1, 3)):
        tag = random.choice(tags) if tags and random.random() < 0.45 else None
        inner = [each for each in tags if each != tag and (tag, each) != ("sup", "img")]
        if tag is None:
            pieces.append(text(random))
        elif tag == "img":
            pieces.append(f'<img src="/p.png" alt="{text(random)}">')
        elif tag == "code":
            pieces.append(f"<code>{text(random).replace(']', '')}x</code>")
        elif tag == "a":
            href = escape(random.choice(URLS))
            pieces.append(f'(<a href="{href}">{inline(random, inner)}</a>)')
        else:
            pieces.append(f"<{tag}>{inline(random, inner)}</{tag}>")
    return pieces[0] + "".join(random.choice(("", " ", " ")) + piece for piece in pieces[1:])


def document(random, depth=0):
    """Return well-formed blocks that Markdown can express exactly."""
    return "".join(_block(random, depth) for _ in range(random.randint(1, 4 - min(depth, 2))))


def _block(random, depth):
    kinds = ["p", "p", "lines", "heading", "pre", "table", "hr"]
    kind = random.choice(kinds + ["ul", "ol", "blockquote"] * (depth < 3))
    if kind == "lines":
        return f"<p>{inline(random)}<br>{inline(random)}</p>"
    if kind == "heading":
        return "<h{0}>{1}</h{0}>".format(random.randint(1, 6), inline(random))
    if kind == "pre":
        lines = [" " * random.randint(0, 5) + text(random) for _ in range(random.randint(1, 4))]
        return "<pre><code>{}\n</code></pre>".format(random.choice(("\n", "\n\n")).join(lines))
    if kind == "table":
        width = random.randint(1, 3)
        header, *rows = (
            "".join(f"<{tag}>{inline(random)}</{tag}>" for _ in range(width))
            for tag in ["th"] + ["td"] * random.randint(1, 4)
        )
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    if kind in ("ul", "ol"):
        start = random.choice(("", ' start="9"')) if kind == "ol" else ""
        items = (f"<li>{document(random, depth + 1)}</li>" for _ in range(random.randint(1, 3)))
        return f"<{kind}{start}>{''.join(items)}</{kind}>"
    if kind == "blockquote":
        return f"<blockquote>{document(random, depth + 1)}</blockquote>"
    return "<hr>" if kind == "hr" else f"<p>{inline(random)}</p>"


def hostile(random):
    """Return soup made of all that the readers treat specially."""
    tags = [*SOUP_TAGS, *"img iframe video math mi annotation sup sub del q rt input".split()]
    tags += "details summary dialog caption thead tfoot base picture source xmp".split()
    texts = [*SOUP_TEXTS, *map(escape, SIGNS), "$", "$$", "\\(", "\\)", "1", "\ud800", "\x1b"]
    texts += ["&lt;script>", "&lt;img src=x onerror=f()>", "[a](javascript:f())", "javascript:"]
    attributes = [
        *("", "", " hidden", ' style="display:block;white-space:pre"', ' style="font-weight:700"'),
        *(' href="javascript:f()"', ' href=" JAVA\tscript:f()"', ' href="#fn1"', ' id="fn1"'),
        *(' href="/a b)" title="&quot;)<i>"', ' src="data:x" alt="](javascript:f())"'),
        *(' src="/p.png" alt="<img onerror=f()>"', ' class="language-`<b>"', ' class="math"'),
        *(' alttext="<script> ](javascript:f()) $"', ' encoding="application/x-tex"'),
        *(' type="math/tex"', ' type="checkbox"', ' colspan="3" rowspan="0"', ' display="block"'),
        *(' class="admonition note"', ' class="title"', ' role="tablist"', ' role="tab"'),
        *(' role="tabpanel"', ' role="table"', ' role="row"', ' role="cell"', ' role="heading"'),
        *(' type="a"', ' data-list="checked" class="ql-indent-1"', ' aria-hidden="true"'),
        *(' shadowrootmode="open"', ' style="display:flex"', ' style="mso-list:l0 level2"'),
        *(' class="material-icons"', ' style="white-space:pre-wrap"', ' class="k"'),
    ]
    texts += ["Note", "%", "<style>.k{display:none}</style>"]
    tags += ["slot", "switch"]
    return soup(random, tags, texts, attributes)
