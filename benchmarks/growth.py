"""Check that time, memory and output grow no faster than hostile input does.

Each call runs on each shape at sizes N and 10N, in a process of its own under a memory cap.
The exit status is 1 if any ratio is far above 10.

    python benchmarks/growth.py [--shape TEXT] [--call TEXT]
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection

import html_text

MEMORY_CAP = 4 * 2**30
TIME_CAP = 60
#: Noise, caches and the garbage collector take a linear job's ratio above 10. Quadratic is 100.
WORST_RATIO = 30
#: Smaller figures are noise.
LEAST = {"seconds": 0.01, "MB": 4, "characters": 1_000}
FAULT = "<nav><div></nav>"
#: One of each kind that relates elements to others.
SELECTORS = "h2 + p, h2 ~ p, tr td, div > *, p:nth-child(2n), li:last-child, div:has(b), :not(a b)"


def numbered(template: str) -> Callable[[int], str]:
    return lambda n: "".join(template.format(number) for number in range(n))


def json_ld(body: str) -> str:
    return f'<script type="application/ld+json">{body}</script><p>Text'


def deep(opening: str) -> Callable[[int], str]:
    """Nest a tenth as many times, which stays within the depth limit."""
    return lambda n: opening * (n // (5 * opening.count("<")))


SHAPES: dict[str, Callable[[int], str]] = {
    "siblings": lambda n: "<p>A few words.</p>" * n,
    "comments": lambda n: "<p>" + "word<!-- c -->" * n,
    "scripts": lambda n: "<p>" + "word<script>a</script>" * n,
    "styled runs": lambda n: "<p>" + "<b>a</b><i>(b)</i>c " * n,
    "simple runs": lambda n: "<p>" + "<b>a</b> bé東 " * n,
    "spans": lambda n: "<div>" + '<span class="c">ab</span>' * n,
    "links": lambda n: "<p>" + numbered('<a href="/{0}">link {0}</a> ')(n),
    "one long link": lambda n: '<a href="/a">' + "<b>word</b> and " * n,
    "one link around blocks": lambda n: f'<a href="/{"a" * n}">' + "<div>word</div>" * n,
    "images": lambda n: "<p>" + '<img src="blank.gif" data-src="a.png" alt="A">' * n,
    "footnotes": lambda n: (
        numbered('<p>Text<sup><a href="#fn{0}">1</a></sup>')(n)
        + "<ol>"
        + numbered('<li id="fn{0}">Note text')(n)
    ),
    "headings": numbered("<h2>Part {0}</h2>"),
    "sections": numbered("<h2>Part {0}</h2><p>Text."),
    "line breaks": lambda n: "<p>" + "line</br>" * n,
    "list items": lambda n: "<ol>" + "<li>item" * n,
    "Word lists": lambda n: '<p style="mso-list:l0 level1">· item</p>' * n,
    "code blocks": lambda n: "<div><button>Copy</button><pre>a</pre></div>" * n,
    "classes above code": lambda n: f'<div class="{numbered("c{0} ")(n)}">' + "<pre>a</pre>" * n,
    "code lines": lambda n: "<pre>" + '<span class="line">a = 1</span>\n' * n,
    "formulas": lambda n: "<p>" + "<math><mi>x</mi></math> " * n,
    "dollars": lambda n: '<p class="math">' + "$a \\( \\[ $$ \\begin{align} " * n,
    "hidden wrappers": numbered('<div hidden id="h{0}"><p>Some hidden words.</p></div>'),
    "table rows": lambda n: "<table><tr><th>A<th>B" + "<tr><td>1<td>2" * n,
    "table columns": lambda n: "<table><tr>" + "<th>A" * n + "<tr>" + "<td>1" * n,
    "ragged table": lambda n: "<table><tr>" + "<th>A" * n + "<tr><td>1" * n,
    "huge spans": lambda n: "<table><tr><th>A" + "<tr><td colspan=9999 rowspan=9999>1" * n,
    "deep divs": deep("<div>word "),
    "deep lists": deep("<ul><li>item"),
    "deep quotes": deep("<blockquote>word"),
    "deep tables": deep("<table><tr><td>a"),
    "deep emphasis": deep("<b>a<i>b"),
    "deep headings": deep("<h1><div>a"),
    "deep links": deep('<a href="#a"><div>a'),
    "deep hidden": deep("<div hidden>Some hidden words. "),
    "deep code": deep("<pre><span>a"),
    "deep formula": lambda n: "<math>" + deep("<msqrt>x")(n),
    "one word": lambda n: "<p>" + "abcdefghij" * 5 * n,
    "one code line": lambda n: "<pre>" + "abcdefghij" * 5 * n,
    "one address": lambda n: '<a href="/' + "a(b" * 5 * n + '">a</a>',
    "backticks": lambda n: "<p>" + "`" * n + "<code>" + "`" * n + "</code><pre>" + "`" * n,
    "asterisks": lambda n: "<p>" + "*" * 5 * n + "<p>" + "*a " * n + "<p>" + "_ " * 5 * n + "a",
    "brackets": lambda n: "<p>" + "[" * 5 * n + '<a href="/">' + "[a]" * n + "[</a>",
    "rules": lambda n: "<p>" + "-" * 5 * n + "a<p>" + "#" * 5 * n + "<h1>a" + " #" * n + "a",
    "bare addresses": lambda n: "<p>" + "http://a\\*" * n,
    "whitespace": lambda n: '<p style="' + " " * 10 * n + '">' + " " * 10 * n + "a",
    "large JSON-LD": lambda n: json_ld("[" + '{"@type": "Article", "name": "A"},' * n + "1]"),
    "deep JSON-LD": lambda n: json_ld('{"a":' * n + "1" + "}" * n),
    "meta tags": numbered('<meta name="author" content="Name {0}">'),
    "attributes": lambda n: "<p " + numbered('a{0}="1" ')(n) + ">Text",
    "stray end tags": lambda n: deep("<div>")(n) + "</span>" * 5 * n,
    "after the end": lambda n: "<p>a</html>" * n,
    "bare paragraphs": lambda n: "<p>a" * n,
    "void tags": lambda n: "<p>" + "word<wbr>" * n,
    "style rules": lambda n: (
        f"<style>{numbered('.c{0} {{display: none}}')(n)}</style>"
        + numbered('<p class="c{0} d">a</p><p>b</p>')(n)
    ),
    "posts": numbered(
        '<div class="post" id="p{0}"><a class="author" href="/u/{0}">Ann</a>'
        '<time datetime="2020-01-02">2 Jan</time><div class="message">Some words, {0}.</div></div>'
    ),
    # libxml2 ignores the end tag in this fault, so these shapes go to lexbor if it can take them.
    "open items": lambda n: "<ul><li><div>item</li></ul>" * n,
    "copied fonts": lambda n: FAULT + numbered("<p><font color={0}>a")(n // 10),
    "copied link": lambda n: f'{FAULT}<p><a href="/{"a" * n}">' + "<p>a" * n,
    "self-closed blocks": lambda n: FAULT + "<div/>a" * n,
    "self-closed scripts": lambda n: FAULT + "<script/>a" * n,
    "misnested tags": lambda n: FAULT + "<b><p>a</b>b</p>" * n,
    "text in tables": lambda n: "<table>" + "a<tr><td>b</td></tr>" * n,
    "options": lambda n: f"{FAULT}<select>" + "<option selected>a" * n,
    "noscripts": lambda n: FAULT + "<noscript><img src=a></noscript>" * n,
    "templates": lambda n: "<h1><p></p></h1>" + "<template><p>a</p></template>" * n,
    "body tags": lambda n: FAULT + numbered("<body a{0}>a")(n),
    "stray paragraph ends": lambda n: "<div>" + "<p>a</p>b<hr></p>" * n,
}
CALLS: dict[str, Callable[[str], object]] = {
    "text": html_text.extract_text,
    "tree": lambda page: html_text.etree_to_text(html_text.parse_html(page)),
    "selector": lambda page: html_text.selector_to_text(html_text.cleaned_selector(page)),
    "visible": html_text.extract_visible_text,
    "markdown": html_text.extract_markdown,
    "handlers": partial(
        html_text.extract_markdown,
        select="body > *",
        drop="u",
        links="reference",
        raw_html=False,
        handlers={"b, img": lambda element, children: f"__{children[:100]}__"},
    ),
    "select": partial(html_text.extract_visible_text, select=SELECTORS),
    "main": partial(html_text.extract_markdown, main_content=True),
    "chunks": partial(html_text.extract_chunks, max_size=500),
    "overlap": lambda page: html_text.Document(page).chunks(200, overlap=50),
    "metadata": html_text.extract_metadata,
    "blocks": lambda page: [block.text for block in html_text.Document(page).blocks],
    "dropped": lambda page: [
        dropped.text for dropped in html_text.Document(page, main_content=True).dropped
    ],
    "spans": lambda page: len(html_text.Document(page).spans("p, div, b, a, td")),
    "tables": lambda page: [table.records() for table in html_text.Document(page).tables],
    "links": lambda page: html_text.Document(page).links,
    "images": lambda page: html_text.Document(page).images,
    "posts": lambda page: html_text.Document(page).posts,
    "html": lambda page: html_text.Document(page).html(),
    "formatted": partial(html_text.extract_formatted_text, width=40),
}


def measure(call: str, shape: str, size: int, parent: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (TIME_CAP, TIME_CAP))
    page = SHAPES[shape](size)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = time.process_time()
    try:
        output = CALLS[call](page)
    except html_text.LimitExceeded:
        output = ""
    seconds = time.process_time() - start
    megabytes = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    parent.send({"seconds": seconds, "MB": megabytes, "characters": len(str(output))})


def in_new_process(call: str, shape: str, size: int) -> dict[str, float] | None:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    context = multiprocessing.get_context("fork")
    process = context.Process(target=measure, args=(call, shape, size, sender))
    process.start()
    process.join()
    return receiver.recv() if process.exitcode == 0 else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", default="", help="only the shapes whose names hold this")
    parser.add_argument("--call", default="", help="only the calls whose names hold this")
    parser.add_argument("--size", type=int, default=4_000, help="N")
    options = parser.parse_args()
    for warm_up in CALLS.values():
        warm_up("<h1>Title</h1><p>A <b>few</b> words.")
    failures = 0
    for shape in (name for name in SHAPES if options.shape in name):
        for call in (name for name in CALLS if options.call in name):
            small, large = (in_new_process(call, shape, n * options.size) for n in (1, 10))
            if small is None or large is None:
                failures += 1
                print(f"FAILED {shape}, {call}: raised, or ran past a cap", flush=True)
                continue
            ratios = {unit: large[unit] / max(small[unit], LEAST[unit]) for unit in LEAST}
            failed = max(ratios.values()) > WORST_RATIO
            failures += failed
            figures = ", ".join(f"{large[u]:,.2f} {u} (x{ratios[u]:.0f})" for u in LEAST)
            print(f"{'FAILED' if failed else 'ok':6} {shape}, {call}: {figures}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
