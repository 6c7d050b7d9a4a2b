import pytest
from text.listening import heard, stops

from icare.text.items import in_full
from icare.text.symbols import spelt
from scrapers.model import Attachment


def items(body, format="html", **fields):
    return [item for stop in stops(body, format, **fields) for item in stop.items]


def table(*rows, cell="th"):
    top, *rest = (row.split("|") for row in rows)
    lines = ["".join(f"<{cell}>{text}" for text in top), *("<td>" + "<td>".join(r) for r in rest)]
    return f"<table><tr>{'<tr>'.join(lines)}</table>"


@pytest.mark.parametrize(
    ("html", "said", "exact"),
    [
        ('<a href="//x.edu/1">lab sheet</a>', "Link: lab sheet, x.edu.", "//x.edu/1"),
        ("https://x.edu/a/week-3.html", "Link: week 3, x.edu.", "https://x.edu/a/week-3.html"),
        ("https://x.edu/zq7xk9", "Link to x.edu.", "https://x.edu/zq7xk9"),
        ('<a href="mailto:a@x.edu">Ana</a>', "Email: a@x.edu.", "mailto:a@x.edu"),
        ('<img src="/a.png" alt="A graph">', "Image: A graph.", "/a.png"),
        (
            '<img src="/My%20plot.png?t=1" alt="My plot.png">',
            "Image, no description.",
            "/My%20plot.png?t=1",
        ),
        ("Run <code>ls  -l</code> on <code>data</code>.", "Code: ls -l", "ls  -l"),
        (
            "<pre>def f():\n\tg() \n\th()  \n</pre>",
            "Code, 3 lines: def f()…",
            "def f():\n\tg() \n\th()  ",
        ),
        ("<code>if a:<br>&nbsp; b()</code>", "Code, 2 lines: if a…", "if a:\n  b()"),
        ("<blockquote>Be brief.</blockquote>Why?", "Quote: Be brief.", "Be brief."),
        (table("Lab|Room", "One|B4"), "Table, 1 row: Lab, Room.", "Lab\tRoom\nOne\tB4"),
    ],
)
def test_what_is_said_on_arriving_and_what_is_copied(html, said, exact):
    assert [(item.said, item.exact) for item in items(html)] == [(said, exact)]


def test_code_pasted_into_an_editor_keeps_its_indentation():
    [item] = items("<p>" + "if (a) {<br>&nbsp; &nbsp; b();<br>}<br>" * 4 + "</p>")
    assert item.exact == "\n".join(["if (a) {\n    b();\n}"] * 4)


def test_an_item_is_at_the_sentence_that_holds_it():
    body = " ".join(f"Fine 🎉🎉. See [page {n}](/{n})." for n in range(20))
    found = [(s.sentences[i.sentence], i.exact) for s in stops(body, "markdown") for i in s.items]
    assert found == [(f"See page {n} (link).", f"/{n}") for n in range(20)]


def test_a_link_in_a_table_is_at_its_row():
    [stop] = stops(table("Lab|Sheet", "One|none", 'Two|<a href="/2">here</a>', "Six|none"), "html")
    assert stop.sentences[stop.items[1].sentence] == "Two, here (link)."


def test_a_picture_inside_a_link_leaves_it_one_link():
    found = items('<a href="/p">The <img src="/i" alt="red"> plot</a>')
    assert [item.kind for item in found] == ["link", "image"]


def test_links_inside_code_are_kept():
    found = items('<pre>a = <a href="/f">f</a>(1)</pre>See <code><a href="/g">g</a></code>.')
    assert [item.exact for item in found] == ["a = f(1)", "/f", "/g"]


def test_a_link_inside_a_formula_is_kept():
    assert [item.exact for item in items('<math><mi>x</mi><a href="/x"></a></math>')] == ["x", "/x"]


def test_a_spoiler_gives_nothing_away():
    assert (
        items('<span class="spoiler"><a href="/butler">him</a> <code>x = 1 + 2</code></span>') == []
    )


def test_attachments_are_items():
    files = (Attachment("a.pdf", "https://x.edu/a"), Attachment("b.csv"))
    assert [(item.said, in_full(item)) for item in items("", attachments=files)] == [
        ("Attachment: a.pdf.", ["https://x.edu/a"]),
        ("Attachment: b.csv.", ["Attachment: b.csv."]),
    ]


def test_code_in_full_names_symbols_and_changes_of_indentation():
    [item] = items("```\nif a_b[0]:\n    x = 2.5 - y\n    z\n\n\tq\n#-----\n```", "markdown")
    assert in_full(item) == [
        "if a underscore b left bracket 0 right bracket colon",
        "4 spaces: x equals 2.5 minus y",
        "z",
        "blank",
        "1 tab: q",
        "No indent: hash dash 5 times",
    ]


def test_a_quotation_in_full_is_its_sentences():
    [item] = items(
        "Yes.\n\nAna wrote:\n> Is it so? I thought\n> that $x^2$ was.", "text", after=["Hi"]
    )
    assert in_full(item) == ["Is it so?", "I thought that x squared was."]


def test_the_general_scrapers_attribution_is_folded():
    body = '<div class="attribution">Ana said</div><blockquote>Why?</blockquote>Because.'
    assert stops(body, "html")[0].folded == ("Ana said", "Why?")


def test_a_short_table_names_its_columns_in_every_row():
    assert heard(table("Task|Due|Weight (of all)", "Essay|May|20", "Poster|June|"), "html") == [
        "Table, 2 rows. Task: Essay, Due: May, Weight (of all): 20. "
        "Poster, Due: June, Weight: blank."
    ]


def test_a_long_table_names_them_every_fifth_row_and_always_in_full():
    [stop] = stops(table("Day|Low|High", *(f"{n}|3|9" for n in range(1, 9)), cell="td"), "html")
    assert [n for n, row in enumerate(stop.sentences) if "Low" in row] == [1, 6]
    assert in_full(stop.items[0])[2] == "Row 3. Day: 3, Low: 3, High: 9."


def test_no_header_is_made_up_or_put_on_the_wrong_cell():
    assert heard(table("Name|Ana", "Town|Leeds", cell="td"), "html") == [
        "Table, 2 rows. Name, Ana. Town, Leeds."
    ]
    assert heard(table("A|B|C", "1|2|3", "4|5"), "html") == [
        "Table, 2 rows. A: 1, B: 2, C: 3. 4, 5."
    ]


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("Ab_2.", "cap a, b, underscore, 2, dot"),
        ("Zoe\u0308é", "cap z, o, e umlaut, e acute"),
        ("Ωжß", "cap Greek omega, Cyrillic zhe, sharp s"),
        ("中🎉", "Chinese character 4 E 2 D, party popper"),
        ("100000", "1, 0 5 times"),
    ],
)
def test_spelling(word, said):
    assert spelt(word) == said


def test_the_spelling_alphabet():
    assert spelt("Né-1", phonetic=True) == "cap november, echo acute, dash, 1"
