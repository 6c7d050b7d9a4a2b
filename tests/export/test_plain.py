"""Plain text, as it is heard or felt."""

from course import BOOTS, POND, post, thread
from hypothesis import given
from hypothesis import strategies as st

from icare.export.bodies import body_html
from icare.text.parse import parse_body
from scrapers.model import Post

PIECES = [
    *("<table><tr><th>a<td>", "<tr><td>", "</table>", "<li>", "<pre>", "<code>", "<blockquote>"),
    *("<a href='http://a.example'>", "<img>", "<details>", "$x^2$", "\\(", "\\)", "\n", "\n\n"),
    *("> ", "- ", "1. ", "word ", "&#1;", "\t", "|", "`", ">!", "!<", "<caption>", "<h1>"),
]


def said(exported, body, form="markdown"):
    written = exported("text", thread("t", "T", post("1", None, "Ana", body, format=form)))
    return written.partition("Ana:\n")[2].partition("\n\nEnd.")[0].split("\n")


def test_structure_is_in_words_with_no_padding(exported):
    lines = exported("text", POND, BOOTS).splitlines()
    assert lines[:3] == ["Ecology.", "", "Thread 1: Pond survey. 8 posts, 4 topics."]
    assert lines[-6:] == [
        *("Thread 2: Lost boots. 1 post.", "", "Cy Moor:", "Has anyone seen green boots?"),
        *("", "End. 2 threads, 9 posts."),
    ]
    assert "Signature: Ben Ito, second year" in lines
    assert all(line == " ".join(line.split()) for line in lines)


def test_content_is_read_in_words_and_code_is_exact(exported):
    body = (
        "Read [the guide](https://example.org/g) for $x^2$.\n\n```\nif a:\n\tb  = 1\n```\n\n"
        "| Jar | Depth |\n|---|---|\n| A | 3 |\n\n> Elsewhere \x1b[31msaid\n\n![](a.png)"
    )
    assert said(exported, body) == [
        "Read the guide (link 1) for x squared.",
        *("Code, 2 lines:", "if a:", "\tb  = 1", "End code."),
        *("Table, 1 row: Jar, Depth.", "Jar: A, Depth: 3.", "End table."),
        *("Quote: Elsewhere said", "End quote.", "(image, no description)"),
        "Link 1: https://example.org/g",
    ]


def test_wrapped_mail_flows_and_a_trailing_copy_is_only_named(exported):
    asked = "I wonder whether anyone could tell me how many samples we\nneed from the pond."
    reply = "Six.\n\nOn Monday, Ana wrote:\n> " + asked.replace("\n", "\n> ")
    posts = post("1", None, "Ana", asked), post("2", "1", "Lee", reply)
    written = exported("text", thread("t", "Pond", *posts))
    assert "Ana:\n" + asked.replace("\n", " ") in written
    assert "Lee, to Ana:\nSix.\nQuotes Ana.\n" in written


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["text", "html", "markdown"]))
def test_any_markup_keeps_its_words_on_the_page(pieces, form):
    blocks = parse_body(body := "".join(pieces), form)
    html = body_html(Post("1", None, body, form), blocks, "")
    assert html.count("word") >= sum(block.text.count("word") for block in blocks)
    assert "\x01" not in html
