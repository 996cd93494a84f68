import pytest

from html_text import extract_markdown, extract_visible_text

SHOWN = "The gates open at eight and close at dusk, all year round."
STORY = " ".join([SHOWN] * 8)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<section>a</section><address>b</address><p>c</p>d", "a\nb\n\nc\n\nd"),
        ("<ul><li>a<ul><li>b</ul><li>c</ul>", "a\nb\nc"),
        ("<pre>a\n\n\n\tb  </pre>", "a\n\n\n\tb  "),
        ("<p>a&#27;[0m&#7;b\x85c&nbsp;d", "a[0mb c d"),
        ("<p><span>東</span><span>京</span>", "東京"),
        ("<p><span>1</span><span>,200</span>", "1,200"),
        ("<button>Yes</button><button>No</button>", "Yes No"),
        ('<span style="display:block">a</span>b', "a\nb"),
        ('<div style="white-space:pre-line">a\nb</div>', "a\nb"),
        ("<p>a</br>b", "a\nb"),
        ("<p>a</p></html><p>b</p>", "a\n\nb"),
        ("<svg><title>Icon</title><text>7</text></svg>", "7"),
    ],
)
def test_lines_and_spaces(markup, expected):
    assert extract_visible_text(markup) == expected


@pytest.mark.parametrize("extract", [extract_visible_text, extract_markdown])
class TestWhatIsVisible:
    @pytest.mark.parametrize(
        "markup",
        [
            '<div style="visibility: hidden">Extra</div>',
            '<div style="display:none"><p style="visibility:visible">Extra</p></div>',
            '<div style="visibility:hidden"><div hidden><p style="visibility:visible">Extra</p></div></div>',
            "<dialog><p>Extra</p></dialog>",
            "<select hidden><option>Extra</select>",
            "<iframe>Extra</iframe>",
            f'<div class="cookie-modal" hidden><p>Extra {STORY}</p></div>',
        ],
    )
    def test_left_out(self, extract, markup):
        assert extract(f"<p>{SHOWN}</p>{markup}") == SHOWN

    @pytest.mark.parametrize(
        "markup",
        [
            '<p aria-hidden="true">Extra</p>',
            '<p hidden="until-found">Extra</p>',
            '<div style="visibility:hidden">No<!-- --><div><p style="visibility:visible">Extra</p>No</div></div>',
            '<div class="faq__answer" style="display:none"><p>Extra</p></div>',
            "<details><p>Extra</p></details>",
            "<dialog open><p>Extra</p></dialog>",
            '<template shadowrootmode="open"><p>Extra</p></template>',
            '<a aria-controls="x y"></a><p id="y" style="display:none">Extra</p>',
        ],
    )
    def test_kept(self, extract, markup):
        assert extract(f"<p>{SHOWN}</p>{markup}") == f"{SHOWN}\n\nExtra"

    @pytest.mark.parametrize("wrapper", ["noscript", 'div style="display:none"', "div hidden"])
    def test_a_hidden_wrapper_with_the_substance_is_kept(self, extract, wrapper):
        assert extract(f"<p>Loading</p><{wrapper}><p>{STORY}</p>") == f"Loading\n\n{STORY}"

    def test_a_notice_is_left_out_even_from_an_empty_page(self, extract):
        notice = "You need to turn on JavaScript in your browser to run this application."
        assert extract(f"<noscript><p>{notice}</p></noscript><div></div>") == ""
