from itertools import product

import pytest
from text.listening import heard, stops

from icare.text.items import in_full
from icare.text.maths.spoken import spoken_formula
from icare.text.parse import parse_body
from icare.text.reading import prose_sentences


def words(tex):
    return spoken_formula(tex).words


@pytest.mark.parametrize(
    ("tex", "said"),
    [
        (r"\frac{a}{b} + c", "a over b plus c"),
        (r"\frac{a}{b + c}", "fraction a over b plus c, end fraction"),
        (r"\frac ab c", "a over b, times c"),
        (r"2\frac12 m", "2 and 1 half m"),
        (r"x^2 y^n + 1", "x squared y to the n plus 1"),
        (r"y^{n+1}", "y to the power n plus 1, end power"),
        (r"(a+b)^3", "paren a plus b, close paren, cubed"),
        (r"\sqrt2 x", "square root of 2, times x"),
        (r"\sqrt[3]{2x}", "cube root of 2 x, end root"),
        (r"\sum_{i=1}^n x_i^2", "sum from i equals 1 to n of x sub i squared"),
        (r"\int_0^1 f'(x)\,dx", "integral from 0 to 1 of f prime of x, d x"),
        (r"\left. x \right|_0^1", "x, evaluated from 0 to 1"),
        (r"\lim_{h \to 0} h", "limit as h approaches 0 of h"),
        (r"\frac{dy}{dx}", "d y by d x"),
        (r"\log_2 n", "log base 2 of n"),
        (r"\sin^{-1}(x)", "inverse sine of x"),
        (r"\binom nk", "n choose k"),
        (
            r"|x| + |y-1|",
            "absolute value of x, plus absolute value of y minus 1, end absolute value",
        ),
        (r"P(A|B)", "P of paren A given B, close paren"),
        (r"\bar x + \hat\beta_1", "x bar plus beta hat sub 1"),
        (r"X^T x^{(i)}", "cap X transpose x superscript i in parens"),
        (r"\mathbf{v} \cdot v", "bold v dot v"),
        (
            r"\begin{pmatrix}1&-2\\3&4\end{pmatrix}",
            "2 by 2 matrix; row 1: 1, minus 2; row 2: 3, 4; end matrix",
        ),
        (r"\begin{bmatrix}x\\y\end{bmatrix}", "column vector x, y, end vector"),
        (
            r"\begin{cases}1,&x>0\\0&\text{otherwise}\end{cases}",
            "case 1: 1, if x is greater than 0; case 2: 0, otherwise; end cases",
        ),
        (r"\begin{align}a&=b\\&=c\end{align}", "a equals b; equals c"),
        (
            r"rate <= 5% + 1,000 \mathrm{kg}.",
            "rate is less than or equal to 5 percent plus 1,000 kg.",
        ),
        (r"\textcolor{red}{a} \mkern{3mu} \lower{2pt}{b} \rule{1em}{1em}", "a b"),
        (r"\frac3456", "3 over 4, times 56"),
        (r"\unheard{x}", "unheard x"),
    ],
)
def test_formulas_in_words(tex, said):
    assert words(tex) == said


def test_nested_powers_of_functions_are_each_said_once():
    assert words(r"\sin^{" * 19 + "x" + "}" * 19).count("sine") == 19


def test_formulas_that_differ_sound_different_even_without_pauses():
    shapes = [r"\frac{%s}{%s}", "{%s}^{%s}", r"\sqrt{%s}+%s", r"\sqrt{%s+%s}", "%s+%s", "(%s)+%s"]
    small = ["x", r"\sqrt{x}", *(shape % ("x", "x") for shape in shapes)]
    formulas = {shape % pair for shape in shapes for pair in product(small, repeat=2)}
    assert len({words(tex).replace(",", "") for tex in formulas}) == len(formulas)


@pytest.mark.parametrize(
    ("tex", "said"),
    [
        (r"\frac{a", "backslash frac left brace a"),
        ("a} + b", "a right brace plus b"),
        ("x^", "x caret"),
        ("(|(|(|(x^{" * 18 + "x" + "})|)|)|)" * 18, "left paren bar"),
        (r"a \DeclareMathOperator 2 7", "a backslash DeclareMathOperator 2 7"),
        (r"\def\a{\a\a}\a", "backslash def backslash a left brace"),
        ("{" * 5000 + "x" + "}" * 5000, "left brace 5000 times x"),
        (r"\sqrt" * 700 + "x", "backslash sqrt backslash sqrt"),
        ("x+" * 100_000 + "y", "x plus x plus"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_parsed_is_read_as_its_source(tex, said):
    assert words(tex).startswith(said)


@pytest.mark.parametrize(
    "formula",
    [
        r"\(\frac{x}{5}\)",
        r"$$\frac x5$$",
        r"\begin{equation}\frac x5\end{equation}",
        r'<img class="equation_image" alt="LaTeX: \frac x5"><span class="hidden-readable">x</span>',
        r'<a href="/filter/tex/displaytex.php"><img class="texrender" alt="\frac x5"></a>',
        r'<script type="math/tex">\frac x5</script>',
        "<math><mfrac><mi>x</mi><mn>5</mn></mfrac></math>",
        '<img class="Wirisformula" data-mathml="«math»«mfrac»«mi»x«/mi»«mn»5«/mn»«/mfrac»«/math»">',
        '<img class="Wirisformula" alt="x over 5">',
    ],
)
def test_every_platforms_formula_sounds_the_same(formula):
    body = f"<p>Is it {formula} here?</p>"
    assert heard(body, "html") == ["Is it x over 5 here?"]
    assert list(prose_sentences(parse_body(body, "html"))) == ["Is it x over 5 here?"]
    assert heard(f"<blockquote>{body}</blockquote>No.", "html", after=["Hi"]) == [
        "Quote: Is it x over 5 here? End quote.",
        "No.",
    ]


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        ("<msup><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></msup>", "{a+b}^2"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]x"),
        ("<mi>sin</mi><mo>&#x2061;</mo><mfenced><mi>x</mi></mfenced>", r"\sin(x)"),
        ("<mover><mi>x</mi><mo>¯</mo></mover><mtext>per day</mtext>", r"\bar x\text{per day}"),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mi>i</mi>", r"\sum_i^n i"),
        ('<mo>{</mo><mi mathvariant="double-struck">R</mi><mo>}</mo>', r"\{\mathbb{R}\}"),
        (
            "<mfenced><mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr></mtable></mfenced>",
            r"\begin{pmatrix}1&2\end{pmatrix}",
        ),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "{}^{14}C"),
    ],
)
def test_mathml_sounds_like_its_tex(mathml, tex):
    assert heard(f"<math>{mathml}</math>", "html") == [words(tex)]


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
@pytest.mark.parametrize(
    "body",
    [
        "It is $8 used and $15 new.",
        "From $5-$10, or $3/$4.",
        "Pay $20+tax or 25$.",
        "Use df$a+df$b.",
    ],
)
def test_prices_are_no_formula(body, format):
    assert heard(body, format) == [body]


def test_a_formula_again_and_symbol_by_symbol():
    [[item]] = [stop.items for stop in stops(r"Hello. So $A^2 = \frac12$ holds.")]
    assert item[:4] == ("equation", 1, "A squared equals 1 half", r"A^2 = \frac12")
    assert in_full(item) == (
        "cap A, superscript, 2, end superscript, equals, fraction, 1, over, 2, end fraction",
    )


def test_a_line_of_symbols_never_parts_a_script_from_its_base():
    lines = spoken_formula(" + ".join(f"x_{{i = {n}}}^{{n + 1}}" for n in range(6))).symbols
    assert len(lines) > 2
    for line in lines:
        assert line.count("script") == 2 * line.count("end s")
        assert not line.startswith(("subscript", "superscript"))
