import json
from pathlib import Path

import lxml.html
import pytest
import test_cases
from accounting import assert_accounted_for

from html_text import Document, extract_markdown

CASE_FILE = Path(__file__).parents[1] / "cases" / "code_math_notes.jsonl"
CASES = [json.loads(line) for line in CASE_FILE.read_bytes().splitlines()]
LINES = ["def tide(h):", "    if h:", "", "        return 10"]
SOURCE = "\n".join(LINES)
PLAIN, PYTHON = f"```\n{SOURCE}\n```", f"```python\n{SOURCE}\n```"
TITLED = f"tide.py\n\n{PYTHON}"


def lines(template, between="", empty="", space=" "):
    """Write each line by a template, in which {n} is its number."""
    texts = [line.replace(" ", space) or empty for line in LINES]
    return between.join(template.format(text, n=n) for n, text in enumerate(texts, 1))


NUMBERS = lines("{n}", "\n")
BLOCKS = {
    "mkdocs-table": (f'<div class="language-python highlight"><table class="highlighttable"><tr><th colspan=2 class="filename"><span>tide.py</span><tr><td class="linenos"><div><pre>{NUMBERS}</pre></div><td class="code"><div><pre><span></span><code>{SOURCE}\n</code></pre></div></table></div>', TITLED),
    "mkdocs-inline": ('<div class="language-python highlight"><span class="filename">tide.py</span><pre><code>' + lines('<span id="l{n}"><a href="#l{n}"><span class="linenos">{n}</span></a>{}\n</span>'), TITLED),
    "pygments-styles": ("<pre>" + lines('<span style="padding-left: 5px">{n}</span>{}', "\n"), PLAIN),
    "hugo-table": (f'<table><tr><td><pre><code>{NUMBERS}\n</code></pre><td><pre><code data-lang="python">' + lines('<span style="display:flex"><span>{}\n</span></span>'), PYTHON),
    "hexo": ('<figure class="highlight python"><figcaption>tide.py</figcaption><table><tr><td class="gutter"><pre>' + lines('<span class="line">{n}</span><br>') + '</pre><td class="code"><pre>' + lines('<span class="line">{}</span><br>'), TITLED),
    "hexo-no-gutter": (f'<figure class="highlight python"><table><tr><td class="code"><pre>{SOURCE}', PYTHON),
    "hexo-caption": (f'<pre><div class="caption"><span>tide.py</span></div><code class="highlight python">{SOURCE}', TITLED),
    "shiki-minified": ("<pre><code>" + lines('<span class="line">{}</span>'), PLAIN),
    "twoslash": ('<pre><code><span class="twoslash-hover"><span class="twoslash-popup-container"><code>var a: 1</code></span>a</span> = 1', "```\na = 1\n```"),
    "shiki-label": ('<pre class="shiki"><div class="language-id">python</div><div><code>' + lines('<div class="line">{}</div>') + '</code><a class="playground-link" href="/play">Try</a></div></pre>', PYTHON),
    "pretty-code": ('<pre data-language="python"><code style="display:grid">' + lines('<span data-line="">{}</span>', "\n", " "), PYTHON),
    "expressive-code": ('<pre data-language="python"><code>' + lines('<div class="ec-line"><div class="gutter"><div class="ln">{n}</div></div><div class="code">{}</div></div>', empty="\n"), PYTHON),
    "docusaurus": ('<div class="language-python"><div class="codeBlockTitle_x">tide.py</div><div><pre><code>' + lines('<span class="token-line">{}<br></span>') + '</code></pre><div><button class="copyButton_x"></button>', TITLED),
    "wechat": ('<section><ul class="code-snippet__line-index"><li><li></ul><pre data-lang="python">' + lines("<code><span>{}</span></code>", empty="<br>", space="&nbsp;"), PYTHON),
    "no-break-spaces": ("<pre><code>" + lines("{}", "<br>", space="&nbsp;"), PLAIN),
    "csdn": ('<pre><code class="prism language-python">' + SOURCE + '\n<div class="hljs-button" data-title="复制"></div></code><ul class="pre-numbering">' + lines("<li>{n}</li>"), PYTHON),
    "toolbar-in-pre": (f'<pre><em class="CopyMyCode" style="cursor:pointer"> 复制代码</em><em style="cursor:pointer"> 隐藏代码<br></em><code class="python">{SOURCE}', PYTHON),
    "slate": ('<div data-slate-type="pre" data-code-language="python">\n' + lines('  <div data-slate-type="code-line"><span>{}</span></div>\n', empty="\ufeff"), PYTHON),
    "quill": ('<div class="ql-code-block-container"><select class="ql-ui"><option>Plain</select>' + lines('<div class="ql-code-block" data-language="python">{}</div>', empty="<br>"), PYTHON),
    "confluence-server": (f'<pre class="syntaxhighlighter-pre" data-syntaxhighlighter-params="brush: python; gutter: false">{SOURCE}', PYTHON),
    "confluence-cloud": ('<div class="code-block"><span data-code-lang="python"><code style="white-space:pre">' + lines('<span data-ds--code--row><span class="linenumber">{n}</span>{}\n</span>'), PYTHON),
    "chatgpt": (f'<pre><div><div class="flex">python</div><div class="sticky"><span><button>Copy code</button><button>Edit</button></span></div><div><code class="hljs language-python">{SOURCE}\n</code></div></div></pre>', PYTHON),
    "chatgpt-editor": ('<pre><div><div><div><svg></svg>Python</div><button>Run</button></div><div class="cm-editor"><div class="cm-content">' + lines("<span>{}</span>", "<br>"), PYTHON),
    "claude": (f'<div><div><button><svg></svg></button></div><div class="text-text-500">python</div><div><pre><code class="language-python">{SOURCE}', PYTHON),
    "gemini": (f'<code-block><div class="code-block"><div class="code-block-decoration"><span>Python</span><div><button aria-label="Copy code"></button></div></div><div><div><pre><code class="code-container">{SOURCE}', PYTHON),
    "react-without-pre": ('<div><code class="language-python" style="white-space:pre">' + lines("<span>{}</span>", "\n"), PYTHON),
    "github": ('<table data-tagsearch-lang="python">' + lines('\n<tr>\n <td class="blob-num" data-line-number={n}></td>\n <td class="blob-code">{}</td>\n</tr>', empty="\n") + "\n</table>", PYTHON),
    "pandoc": ('<pre class="sourceCode numberSource python"><code>' + lines('<span id="c{n}"><a href="#c{n}"></a>{}</span>', "\n"), PYTHON),
    "rouge": ("<table>" + lines('<tr class="lineno"><td class="rouge-gutter"><pre>{n}</pre><td class="rouge-code"><pre>{}\n</pre>'), PLAIN),
    "codemirror-5": ('<div class="CodeMirror"><textarea>x</textarea><div class="CodeMirror-measure"><pre>xxxx</pre></div><div>' + lines('<div><div class="CodeMirror-gutter-wrapper"><div>{n}</div></div><pre class="CodeMirror-line"><span>{}</span></pre></div>', empty="\u200b"), PLAIN),
    "codemirror-6": ('<div class="cm-editor"><div class="cm-gutters"><div>9</div><div>1</div></div><div class="cm-content" data-language="python">' + lines('<div class="cm-line">{}</div>', empty="<br>"), PYTHON),
    "medium": ('<pre><span data-selectable-paragraph="">a<br>  b</span><span data-selectable-paragraph="">c</span></pre>', "```\na\n  b\nc\n```"),
    "syntaxhighlighter": ('<div class="syntaxhighlighter python"><table><tbody><tr><td class="gutter">' + lines('<div class="line number{n}">{n}</div>') + '<td class="code"><div>' + lines('<div class="line"><code class="plain">{}</code></div>', empty="&nbsp;", space="&nbsp;"), PYTHON),
    "doxygen": ('<div class="fragment">' + lines('<div class="line"><span class="lineno">  {n}</span>{}</div>', "\n") + '<div class="ttc">Tooltip</div></div>', PLAIN),
    "list-of-lines": ("<pre><ol>" + lines("<li>{}</li>"), PLAIN),
    "unnamed-rows": ("<pre>" + lines('<div><span class="a1">{n}</span><div>{}</div></div>', empty="<br>"), PLAIN),
    "unnamed-touching": ("<pre>" + lines('<span class="a1">{n}</span>{}', "\n"), PLAIN),
    "bare-div": (f'<div class="code-block" data-lang="python">\n{SOURCE}\n  </div>', PYTHON),
    "language-alone": (f'<div data-language="python">\n{SOURCE}\n</div>', PYTHON),
    "lines-without-pre": ('<div class="highlight">' + lines('<span class="line">{}</span>', "\n"), PLAIN),
    "gutter-in-own-pre": (f'<div><pre class="line-numbers">{NUMBERS}</pre><pre>{SOURCE}</pre></div>', PLAIN),
    "file-name-in-span": (f'<pre><span class="filename">tide.py</span><code class="python">{SOURCE}', TITLED),
    "forum": ("<dl><dd><code>" + lines("{}", "<br>\n", space="&nbsp;") + "</code></dl>", PLAIN),
    "windows-lines": ("<pre>\r\n" + lines('<span class="line">{}</span>', "\r\n"), PLAIN),
}  # fmt: skip


@pytest.mark.parametrize(("markup", "expected"), BLOCKS.values(), ids=BLOCKS)
def test_code_is_exact(markup, expected):
    assert extract_markdown(markup) == expected
    assert_accounted_for(Document(markup), lxml.html.document_fromstring(markup))


@pytest.mark.parametrize(
    ("markup", "language"),
    [
        ('<pre class="programlisting"><code class="json ">a', "json"),
        ('<pre class="src src-lisp">a', "lisp"),
        ('<div class="mw-highlight mw-highlight-lang-lua"><pre>a', "lua"),
        ('<pre data-enlighter-language="java">a', "java"),
        ('<pre class="lang:ruby decode:true">a', "ruby"),
        ('<pre class="ab go cd ef">a', ""),
        ('<div class="lang-de"><pre>a', ""),
        ('<div data-lang="en-US"><pre>a', ""),
        ('<div class="python"><pre>a', ""),
        ('<div class="language-sh">' + "<pre>a</pre>" * 3, "sh"),
        ('<div class="language-sh">' + "<pre>a</pre>" * 100, ""),
    ],
)
def test_language(markup, language):
    assert extract_markdown(markup).startswith(f"```{language}\na\n")


@pytest.mark.parametrize(
    "markup",
    [
        '<pre>File "a", line <span class="lineno">42</span></pre>',
        '<pre><span style="user-select:none">... </span>pass</pre>',
        '<pre><span class="mi">1</span>a\n<span class="mi">2</span>b</pre>',
        "<pre><span>1</span>. Untie\n<span>2</span>. Row</pre>",
        "<pre><div>1</div><div>a</div><div>2</div><div>b</div></pre>",
        '<pre><div class="line-numbers">' + "<b>1</b>\n" * 300 + "end</div></pre>",
        '<pre>impl <a class="trait" href="copy.html">Copy</a> for Tide</pre>',
        '<pre>shutil.<span class="copy">copy</span>(a, b)</pre>',
        "<pre><code>call(<span><button>depth</button></span>)</code></pre>",
        "<pre><span>python</span><code> tide.py</code></pre>",
        "<pre><div>$ ls</div><code>tide.py</code></pre>",
        '<pre class="line-numbers">1\n2</pre><p>Is the output.</p>',
        "<pre><span>./tide.sh</span><code> --today</code></pre>",
        '<div class="no-gutters">2024</div><pre>a</pre>',
        '<a class="copy-link" href="/terms">Our terms</a><pre>a</pre>',
        '<div class="body-copy">Run this</div><pre>a</pre>',
        '<div><div>Python</div><pre class="language-sh">a</pre></div>',
        "<div><div>Go</div><pre>a</pre></div>",
        '<div><div>Dockerfile</div><pre class="language-dockerfile">a</pre></div>',
        '<div><div><span>Python</span> <span>Ruby</span></div><pre class="language-python">a</pre></div>',
        '<div><div>Python</div><p>Is quick to write.</p><pre class="language-python">a</pre></div>',
        '<table><tr><td class="gutter">1<td>Untie the boat.</table>',
        "<table><tr><td><pre>200</pre><td><pre>OK</pre><tr><td><pre>201</pre><td><pre>Made</pre></table>",
    ],
)
def test_look_alikes_keep_their_text(markup):
    page = Document(markup)
    assert page.dropped == []
    assert "".join(page.text().split()) == "".join(
        lxml.html.fromstring(markup).text_content().split()
    )


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="code-block code-block-1">Sign up for tide alerts</div>',
        '<div class="code-block" data-lang="sh"><p>Run it.</p></div>',
        '<div class="code-block">Use <code>tides</code> daily.</div>',
        '<p>Use <span class="hljs">tides</span> daily.</p>',
        '<div data-language="python">\n<div>Install it.</div>\n<div>Then run it.</div></div>',
        '<div class="highlight" style="white-space:pre-wrap">Dear all,\nwe sail.</div>',
        '<div class="code">SAVE20</div>',
        '<div data-lang="python">Python</div>',
        '<div class="code-block" data-lang="en">Sign up\nfor alerts</div>',
        '<div data-lang="de"><div class="line">Ebbe</div><div class="line">Flut</div></div>',
        '<div class="highlight"><div class="line"></div><div>Our fares</div></div>',
        '<div class="highlight"><div>Then type</div><div><code>tides</code></div></div>',
        '<p><span class="highlight"><code>tides</code></span> is the command.</p>',
        '<div class="fragment">The next slide</div>',
        '<table><tr><td class="gutter"></td><td>Dear reader</td></tr></table>',
    ],
)
def test_look_alikes_are_not_code_blocks(markup):
    assert "```" not in extract_markdown(markup)


def test_decorations_have_their_reasons():
    markup = (
        '<pre><div>sh</div><button>Copy</button><code><span class="ln">1</span>ls<i hidden>x</i>'
    )
    reasons = [(piece.text, piece.reason) for piece in Document(markup).dropped]
    assert reasons == [
        ("sh", "marker"),
        ("Copy", "control"),
        ("1", "line-numbers"),
        ("x", "hidden"),
    ]


def test_sheets_and_drop_reach_tokens_and_titles():
    markup = '<style>.h{display:none}</style><pre><div class="title">a.py</div><code>a<span class="h">b</span><span id=c>c</span>'
    assert extract_markdown(markup, drop="#c, .title") == "```\na\n```"


def test_a_class_that_ends_in_line_does_not_break_one():
    assert extract_markdown('<pre>a <span class="command-line">b</span> c') == "```\na b c\n```"


def test_no_break_space_among_plain_ones_stays():
    assert extract_markdown('<pre>a = "&nbsp;"</pre>') == '```\na = "\xa0"\n```'


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    test_cases.test_case(case)
