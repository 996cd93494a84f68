"""Markdown as two real renderers read it, in a form that can be compared with the page's."""

import re

import cmarkgfm
import lxml.html
from cmarkgfm.cmark import Options
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

BLOCKS = set(
    "div p ul ol li blockquote pre table thead tbody tr td th h1 h2 h3 h4 h5 h6 hr br".split()
)
SYNONYMS = {"b": "strong", "i": "em", "s": "del"}
_markdown_it = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def cmark(markdown, *extensions):
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    extensions = ["table", "strikethrough", "tasklist", *extensions]
    return cmarkgfm.markdown_to_html_with_extensions(markdown, options, extensions)


def github(markdown):
    return cmark(markdown, "autolink")


def markdown_it(markdown):
    return _markdown_it.render(markdown)


RENDERERS = (cmark, markdown_it)


def tree(html):
    return lxml.html.fragment_fromstring(html or " ", create_parent="div")


def shown_words(markdown):
    """Return the words that a reader of the rendered Markdown sees."""
    root = tree(github(markdown))
    for element in root.iter(*BLOCKS):
        element.text = f" {element.text or ''}"
        element.tail = f" {element.tail or ''}"
    return root.text_content().split()


def canonical(html):
    """Return each character with its inline styles, between block tags.

    This ignores whitespace that HTML collapses, loose against tight lists, and the order in
    which styles nest.
    """
    html = re.sub(r'<pre lang="([^"]*)"><code>', r'<pre><code class="language-\1">', html)
    tokens = []

    def add(text, styles):
        for character in text or "":
            if "pre" in styles or character not in " \t\r\n":
                tokens.append((character, styles))
            elif tokens and isinstance(tokens[-1], tuple):
                tokens.append(" ")

    def edge(name):
        if tokens[-1:] == [" "]:
            tokens.pop()
        tokens.append([name])

    def walk(element, styles):
        tag = SYNONYMS.get(element.tag, element.tag)
        name = (tag, *sorted((key, " ".join(value.split())) for key, value in element.items()))
        loose = tag == "p" and element.getparent().tag == "li"
        if loose:
            add(" ", styles)
        elif tag in BLOCKS:
            edge(name)
            styles |= {"pre"} if tag == "pre" else set()
        elif tag in ("img", "input"):
            tokens.append((name, styles))
        else:
            styles |= {name}
        add(element.text, styles)
        for child in element:
            if isinstance(child.tag, str):
                walk(child, styles)
            add(child.tail, styles)
        if loose:
            add(" ", styles)
        elif tag in BLOCKS:
            edge("/" + tag)

    walk(tree(html), frozenset())
    return tokens


def assert_harmless(markdown):
    """Check that Markdown renders to no script, event handler or unsafe address."""
    allowed = BLOCKS | set("a code del em img input s section strong sub sup".split())
    for render in (github, markdown_it):
        for element in tree(render(markdown)).iter():
            assert element.tag in allowed, markdown
            for name, value in element.items():
                assert not name.startswith("on"), markdown
                if name in ("href", "src"):
                    assert not re.match(r"\s*(javascript|vbscript|data):", value, re.I), markdown


def assert_clean_html(html):
    """Check that a standard parser finds only known tags and attributes, and safe addresses."""
    tags = BLOCKS | set("a caption code dd del dl dt em figcaption figure img input".split())
    tags |= set("span strong sub sup html head body".split())
    names = (
        "align alt checked class colspan disabled href id role rowspan src start title type value"
    )
    for element in LexborHTMLParser(html).css("*"):
        assert element.tag in tags, html
        for name, value in element.attributes.items():
            assert name in names.split(), html
            if name in ("href", "src"):
                assert_safe_address(value or "")


def assert_safe_address(url):
    as_browsers_read_it = re.sub(r"^[\0- ]+|[\t\n\r]", "", url)
    assert not re.match("(javascript|vbscript|data):", as_browsers_read_it, re.I | re.A), url
