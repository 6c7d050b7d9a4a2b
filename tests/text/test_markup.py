import subprocess
import sys

import pytest
from text.listening import chain, heard, kinds, own, stops

from icare.text.blocks import Block, Kind
from icare.text.own import own_text
from icare.text.parse import parse_body

ASIDE = (
    '<aside class="quote" data-post="0"><div class="title"><img class="avatar" src="a.png">{}</div>'
    "<blockquote><p>Is it due?</p></blockquote></aside><p>Yes.</p>"
)
HEADER = (
    "<b>From:</b> Ana &lt;ana@example.edu&gt;<br><b>Sent:</b> 4 May 2026<br><b>Subject:</b> Lab"
)


@pytest.mark.parametrize(
    ("html", "said"),
    [
        ("<p>One &amp; two</p><p>three<br>Four</p>", ["One & two", "three Four"]),
        ("<style>p {}</style><script>go()</script><!-- no -->un<b>broken</b>", ["unbroken"]),
        ("<div>a</div><div><br></div><div>b</div>", ["a", "b"]),
        ("<ol start=3><li>Mix<li><p>Heat</p></ol>", ["3. Mix", "4. Heat"]),
        ("Due <s>Friday</s> Monday 2<sup>nd</sup>", ["Due (struck out: Friday) Monday 2nd"]),
        ("10<sup>3</sup>", ["10^3"]),
        ('<img src="/u/1.png" alt="IMG_2041.png">', ["Image, no description."]),
        ('<a href="/big"><img src="/1.png" alt="A leaf"></a>', ["Image: A leaf."]),
        (
            '<a class="lightbox" href="/1.png"><img src="/1.png" alt="image">'
            '<div class="meta">image 800×600 41 KB</div></a>',
            ["Image, no description."],
        ),
        ('Yes<img class="emoji" alt=":slight_smile:">', ["Yes (slight smile)"]),
        ('<a class="mention" href="/u/ana">@ana</a> <a href="/n">notes</a>', ["@ana notes (link)"]),
        (
            '<iframe src="https://example.org/v" title="Cells"></iframe>',
            ["Embedded page: Cells (link)"],
        ),
        ("<details><summary>Hint</summary><p>Halve it</p></details>", ["Hint", "Spoiler."]),
        ('It is <span class="spoiler">the <b>butler</b></span>.', ["It is (spoiler)."]),
        ('<div class="poll"><ul><li>May</li><li>June</li></ul></div>', ["Poll: May June"]),
        (
            "<table><tr><th>Lab<th>Room<tr><td>One<td><tr><td><p>Two</p><td>B4</table>",
            ["Table, 2 rows. Lab: One, Room: blank. Two, B4."],
        ),
        ("<table><tr><td><p>Only</p><p>layout</p></td></tr></table>", ["Only", "layout"]),
        ("<html><body>In</body></html> and after", ["In and after"]),
    ],
)
def test_html_is_heard(html, said):
    assert heard(html, "html") == said


@pytest.mark.parametrize(
    ("markdown", "said"),
    [
        ("**Bold** and *soft*\n\n# Title\n\n* one\n* Two", ["Bold and soft", "Title", "one Two"]),
        ("a &lt; b &amp;&amp; c\n\n&amp;#x200B;\n\nEnd", ["a < b && c", "End"]),
        (">!He did it!< as I thought", ["(spoiler) as I thought"]),
        ("&gt;!He did it!&lt;", ["Spoiler."]),
        ("[spoiler]One\n\ntwo[/spoiler]", ["Spoiler."]),
        ("Type `>!x!<` to hide", ["Type >!x!< to hide"]),
        ("Put <your name> in a <div> or List<T>", ["Put <your name> in a <div> or List<T>"]),
        ("<script>\nalert\n</script>", ["<script> alert </script>"]),
        ("Really <b>bold</b>", ["Really bold"]),
        ("[Edit]: solved", ["[Edit]: solved"]),
        ("```print the total\n```", ["print the total"]),
        ("A|B\n-|-\n1|2", ["Table, 1 row. A: 1, B: 2."]),
        ("It costs $8 new and $5-$6 used, or 4$.", ["It costs $8 new and $5-$6 used, or 4$."]),
        (r"\[not maths\]", ["[not maths]"]),
    ],
)
def test_markdown_is_heard(markdown, said):
    assert heard(markdown, "markdown") == said


@pytest.mark.parametrize(
    ("body", "format", "tex"),
    [
        (r"So \(a_1 * b_1 * c\) holds", "markdown", "a_1 * b_1 * c"),
        ("So $x^2$ holds", "markdown", "x^2"),
        (r"So $$\frac12$$ holds", "text", r"\frac12"),
        ("So [mathjaxinline]y[/mathjaxinline] holds", "html", "y"),
        (r'So <span class="nolink">\(\pi r\)</span> holds', "html", r"\pi r"),
        ('So <span class="math">2^b</span> holds', "html", "2^b"),
        (r'So <img class="equation_image" alt="LaTeX: \pi"> holds', "html", r"\pi"),
        ("So <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math> holds", "html", r"\frac{a}{2}"),
        (
            'So <math><mi>π</mi><annotation encoding="LaTeX">\\pi</annotation></math> holds',
            "html",
            r"\pi",
        ),
    ],
)
def test_maths_is_typed_with_its_source(body, format, tex):
    assert parse_body(body, format) == (
        Block(Kind.PROSE, "So "),
        Block(Kind.MATHS, tex, inline=True),
        Block(Kind.PROSE, " holds", inline=True),
    )


def test_code_keeps_its_spaces():
    assert (
        own("<pre><code>if a:\n    <b>b</b>()<br>c\n</code></pre>", "html") == "if a:\n    b()\nc"
    )


def test_discourse_names_the_quoted_post_unless_it_is_in_another_topic():
    here = chain("<p>Hello</p>", ASIDE.format("Ana:"), format="html")[1]
    away = chain("<p>Hello</p>", ASIDE.format('<a href="/t/9">Dates</a>'), format="html")[1]
    assert kinds(here) == kinds(away) == ["attribution", "quote", "prose"]
    assert (here[1].target, here[1].answered, away[1].target) == ("0", True, "")


def test_a_reworded_quotation_is_read_even_after_an_attributed_one():
    rule = "<p>Every report has to be handed in on paper before {}.</p>"
    body = f"{ASIDE.format('Ana:')}<blockquote>{rule.format('the exam')}</blockquote>"
    assert heard(body, "html", after=[rule.format("Friday")])[-1] == (
        "Quote: Every report has to be handed in on paper before the exam. End quote."
    )


def test_a_preview_gives_its_site_and_title():
    [stop] = stops(
        '<aside class="onebox"><header><a href="https://www.example.org/a">example.org</a></header>'
        "<h3>Cell walls</h3><p>Buy now.</p></aside>",
        "html",
    )
    assert stop.sentences == ("Link to example.org: Cell walls.",)
    assert {"https://www.example.org/a", "Buy now."} <= set(stop.folded)


def test_a_quoted_spoiler_is_not_given_away():
    quoted = '<p>The killer is <span class="spoiler">the butler</span></p>'
    said = heard(f"<blockquote>{quoted}</blockquote><p>No!</p>", "html", after=[quoted])
    assert said == ["Quote: The killer is.", "No!"]


def test_an_address_in_a_quotation_stays_within_reach():
    [stop] = stops('<blockquote><a href="https://example.org/a">this</a></blockquote>', "html")
    assert stop.folded == ("this", "https://example.org/a")


@pytest.mark.parametrize(
    "rest",
    [
        '<div class="gmail_signature">Mira</div><div class="gmail_quote">'
        '<div class="gmail_attr">Ana wrote:</div><blockquote>Is it due?</blockquote></div>',
        '<div class="moz-cite-prefix">Ana wrote:</div><blockquote type="cite">Is it due?'
        '</blockquote><pre class="moz-signature">-- \nMira</pre>',
        "<p>On 4 May 2026, at 09:00, Ana wrote:</p><blockquote>Is it due?</blockquote>",
        f'<hr><div id="divRplyFwdMsg">{HEADER}</div><div>Is it due?</div><p>Ana</p>',
        "<p>Sent from my iPhone</p>",
    ],
)
def test_html_mail_leaves_only_the_answer(rest):
    assert own(f"<div>Yes.</div>{rest}", "html") == "Yes."


def test_answers_written_into_html_history_are_kept():
    question = "<p>Will the quiz cover enzymes as well?</p>"
    reply = f"<p>Below.</p><p>{HEADER}</p>{question}<p>Only the first half.</p>"
    assert own_text(chain(question, reply, format="html")[1]) == "Below.\n\nOnly the first half."


@pytest.mark.parametrize(
    ("body", "format"),
    [
        ("<div><span>" * 5000 + "core", "html"),
        ("<blockquote>" * 5000 + "core", "html"),
        ("> " * 5000 + "core", "markdown"),
        ("- " * 500 + "core", "markdown"),
        ("a|b\n-|-\nc|d|core", "markdown"),
    ],
    ids=["elements", "html quotes", "markdown quotes", "lists", "extra cell"],
)
def test_nothing_is_lost_to_depth_or_width(body, format):
    assert "core" in parse_body(body, format)[-1].text


def test_simple_bodies_load_no_parser():
    script = (
        "import sys; from icare.text.parse import parse_body; from icare.text.reading import *\n"
        "for format in 'text', 'markdown': spoken_text(parse_body('Café at two.', format))\n"
        "parse_body('<p>At two.</p>', 'html')\n"
        "print({'bs4', 'markdown_it', 'emoji'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "set()\n"
