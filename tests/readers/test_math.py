import pytest

from html_text import Document, extract_markdown, extract_visible_text

A, B, N, TWO = "<mi>a</mi>", "<mi>b</mi>", "<mi>n</mi>", "<mn>2</mn>"
SUM = f"<mrow>{A}<mo>+</mo>{B}</mrow>"
TABLE = f"<mtable><mtr><mtd>{A}</mtd><mtd>{B}</mtd></mtr><mtr><mtd>{N}</mtd><mtd>{TWO}</mtd></mtr></mtable>"
ROWS = r"a & b \\ n & 2"
KATEX = '<span class="katex"><span class="katex-html" aria-hidden="true">{}</span></span>'
DRAWN = KATEX.format('<span class="mord">td</span>')


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        (f'<menclose notation="top">{A}{B}</menclose>', r"\overline{ab}"),
        (f'<menclose notation="box updiagonalstrike">{A}</menclose>', r"\cancel{\boxed{a}}"),
        (f"<menclose>{A}</menclose>", r"\overline{)a}"),
        (f'<mo>(</mo><mfrac linethickness="0px">{N}{A}</mfrac><mo>)</mo>', r"\binom{n}{a}"),
        (f'<mfenced><mfrac linethickness="0">{N}{A}</mfrac></mfenced>', r"\binom{n}{a}"),
        (f'<mfrac linethickness="0">{N}{A}</mfrac>', r"{n \atop a}"),
        (f'<mfrac linethickness="0.5px">{N}{A}</mfrac>', r"\frac{n}{a}"),
        (f"<msup>{SUM}{TWO}</msup>", "{a+b}^{2}"),
        (f"<msup><mrow><mo>(</mo>{SUM}<mo>)</mo></mrow>{TWO}</msup>", "(a+b)^{2}"),
        (f"<msup><msup>{A}{N}</msup>{TWO}</msup>", "{a^{n}}^{2}"),
        (f"<msup>{A}<mo>′</mo></msup>", "a'"),
        (f"<mover>{A}<mo>^</mo></mover><mover>{SUM}<mo>→</mo></mover>", r"\hat{a}\overrightarrow{a+b}"),
        (f"<munder><munder>{SUM}<mo>⏟</mo></munder>{N}</munder>", r"\underbrace{a+b}_{n}"),
        (f"<mover><mo>=</mo>{N}</mover>", r"\overset{n}{=}"),
        (f"<munderover><mo>∑</mo>{A}{N}</munderover>{B}", r"\sum_{a}^{n}b"),
        (f'<mfenced open="[" close=")" separators=";">{A}{B}{N}</mfenced>', "[a;b;n)"),
        (f"<mmultiscripts>{A}{N}<none></none><mprescripts></mprescripts>{B}{TWO}</mmultiscripts>", "{}_{b}^{2}a_{n}"),
        (f"<mmultiscripts>{A}<mprescripts/><none/>{TWO}</mmultiscripts>", "{}^{2}a"),
        ('<mi mathvariant="double-struck">R</mi><mi mathvariant="normal">d</mi>', r"\mathbb{R}\mathrm{d}"),
        (f"<mi>sin</mi><mo>&#x2061;</mo>{A}<mi>sgn</mi><mo>&#x2061;</mo>{B}", r"\sin a\operatorname{sgn}b"),
        (f"<munder><mi>lim</mi>{N}</munder>{A}", r"\lim_{n}a"),
        (f"<mo>[</mo>{TABLE}<mo>]</mo>", rf"\begin{{bmatrix}}{ROWS}\end{{bmatrix}}"),
        (f"<mrow><mo>{{</mo>{TABLE}</mrow>", rf"\begin{{cases}}{ROWS}\end{{cases}}"),
        (TABLE.replace("<mtable", '<mtable columnlines="solid"'), rf"\begin{{array}}{{c|c}}{ROWS}\end{{array}}"),
        (f"<mtext>if 5% of </mtext>{A}", r"\text{if 5\% of }a"),
        (f"<mfrac>{A}</mfrac>", "a"),
    ],
)  # fmt: skip
def test_mathml_keeps_its_meaning(mathml, tex):
    assert extract_visible_text(f"<math>{mathml}</math>") == tex


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (rf'<span class="math-inline" data-math="\frac dt">{DRAWN}</span>', r"$\frac dt$"),
        (f'<div class="math-block" data-math="a+b">{DRAWN}</div>', "$$\na+b\n$$"),
        (f'<span class="ql-formula" data-value="a+b">\ufeff<span>{DRAWN}</span>\ufeff</span>', "$a+b$"),
        ('<span data-type="inline-math" data-latex="a^2"></span>', "$a^2$"),
        ('<span class="ztext-math" data-tex="a+b">a+b</span>', "$a+b$"),
        ('<span data-formula="a^2"><svg><g></g></svg></span>', "$a^2$"),
        ('<img src="eq.svg" alt="[formula]" data-formula="a^2">', "$a^2$"),
        ('<span class="math-tex" data-tex="a^2"><i>a</i><sup>2</sup></span>', "$a^2$"),
        ('<span class="math inline">a^2</span>', "$a^2$"),
        ('<math-renderer class="js-inline-math">$a_1$</math-renderer>', "$a_1$"),
        ('<code data-math-style="inline">a+b</code>', "$a+b$"),
        ("<mml:math><mml:msqrt><mml:mi>a</mml:mi></mml:msqrt></mml:math>", r"$\sqrt{a}$"),
        (f'<math alttext="No alternative text">{A}</math>', "$a$"),
        (
            KATEX.format('<span class="mfrac"><span><span><span class="vlist"><span><span>t</span></span><span><span class="frac-line"></span></span><span><span>d</span></span>'),
            r"$\frac{d}{t}$",
        ),
        (
            '<mjx-container class="MathJax"><svg><g data-mml-node="msubsup"><g data-mml-node="mi"><use data-c="1D465"></use></g><g data-mml-node="mn"><use data-c="32"></use></g><g data-mml-node="mn"><use data-c="31"></use></g>',
            "$x_{1}^{2}$",
        ),
        (
            '<mjx-container class="MathJax"><mjx-math><mjx-mover><mjx-over><mjx-mo><mjx-c class="mjx-c5E"></mjx-c></mjx-mo></mjx-over><mjx-base><mjx-mi><mjx-c class="mjx-c1D465 TEX-I"></mjx-c>',
            r"$\hat{x}$",
        ),
    ],
)  # fmt: skip
def test_tex_is_found(markup, expected):
    assert extract_markdown(markup) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<div data-formula="w/h^2">Your index is <b>22</b>.</div>', "Your index is **22**."),
        ('<p class="math" data-tex="a^2">The square of <i>a</i></p>', "The square of *a*"),
        ('<span data-formula="A1^2">49</span>', "49"),
        ('<div data-math="true">Sums for sailors</div>', "Sums for sailors"),
        (r'<button data-latex="\alpha">Insert</button>', "Insert"),
        ('<span data-expr="user.name"></span>Hello', "Hello"),
        ('<span class="math">Algebra</span>', "Algebra"),
        ('<div class="katex">A guide to typesetting</div>', "A guide to typesetting"),
        ('<img class="math" src="a.png" alt="Pupils at a board">', "![Pupils at a board](a.png)"),
        ('<p class="MathJax-help">Help</p><script type="math/tex">a</script>', "Help\n\n$a$"),
    ],
)
def test_look_alikes_keep_their_text(markup, expected):
    assert extract_markdown(markup) == expected


def test_the_drawn_form_is_listed_as_dropped():
    (piece,) = Document(f'<span data-math="d^t">{DRAWN}</span>').dropped
    assert (piece.text, piece.reason) == ("td", "formula")
