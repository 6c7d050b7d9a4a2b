"""Whatever a body holds, each of its words is in a block and within reach."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from text.listening import chain, stops

from icare.text.blocks import Kind
from icare.text.controls import without_controls
from icare.text.own import own_text, prose_text
from icare.text.reading import prose_sentences, spoken_text

# Each ¤ becomes a word that stands nowhere else in the body.
PLAIN = [
    *("¤", "¤ is one of the ¤ words.", "\n", "\n\n", " ", "\n> ¤ ¤", "\n>> ¤", "\n>", "\n| ¤"),
    *("\n-- \n", "\n--\n", "\n" + "_" * 30 + "\n", "\nThanks,\n", "\nMira Holt\n", "\nP.S. ¤"),
    *("\nOn 4 May 2026 09:00, ¤ <a@b.c> wrote:\n", "\nFrom: ¤\nTo: ¤\nSubject: ¤\n", "\n[...]\n"),
    *("\n¤ <- f(¤)\n", "\n    ¤", "https://example.org/¤", "<https://example.org/¤>", "¤@b.c"),
    *(
        "\n¤ mailing list\n",
        "\nSent from my iPhone\n",
        "$¤^2$",
        r"\(¤\)",
        "[image: ¤]",
        "🎉",
        "*¤*",
    ),
]
MARKDOWN = [
    *PLAIN,
    *("**¤**", "`¤`", "\n```\n", "[¤](/¤)", "![¤](/¤)", ">!¤!<", "\n# ¤", "\n- ¤", "\n1. ¤"),
    *("\n¤|¤\n-|-\n", "|", "< ¤>", "<¤>", "~~¤~~", "\n[¤]: ¤\n", "&gt;", "<b>¤</b>"),
]
ELEMENTS = "p div blockquote pre code ul ol li table tr td details summary s sup h2 math mfrac"
HTML = [
    *(f"<{end}{name}>" for name in ELEMENTS.split() for end in ("", "/")),
    *("¤", " ¤ ", "¤", "<br>", '<a href="/x">', "</a>", '<img src="/i" alt="¤">', "-- <br>"),
    *('<span class="spoiler">', "</span>", '<aside class="quote">', '<aside class="onebox">'),
    *('<div class="title">', '<div class="gmail_signature">', "</aside>", "https://example.org/¤"),
    "<p>From: ¤<br>To: ¤<br>Subject: ¤</p>",
]
PIECES = {"text": PLAIN, "markdown": MARKDOWN, "html": HTML}
WORD = re.compile("zq[a-j]+x")


def numbered(pieces):
    first, *rest = "".join(pieces).split("¤")
    letters = str.maketrans("0123456789", "abcdefghij")
    return first + "".join(f"zq{str(n).translate(letters)}x{text}" for n, text in enumerate(rest))


@pytest.mark.parametrize("format", PIECES)
@settings(max_examples=300)
@given(data=st.data())
def test_every_word_is_in_a_block_and_in_a_passage(format, data):
    bodies = st.lists(st.sampled_from(PIECES[format]), min_size=4, max_size=25).map(numbered)
    parent, body = data.draw(bodies), data.draw(bodies)
    words = set(WORD.findall(body))
    blocks = chain(parent, body, format=format)[1]
    assert words <= set(WORD.findall(" ".join(f"{block.text} {block.target}" for block in blocks)))
    found = stops(body, format, after=[parent])
    reachable = " ".join(line for stop in found for line in (*stop.sentences, *stop.folded))
    formulas = [item.exact for stop in found for item in stop.items if item.kind == "equation"]
    assert words <= set(WORD.findall(" ".join([reachable, *formulas])))
    assert all(stop.sentences and all(map(str.strip, stop.sentences)) for stop in found)
    hidden = {w for block in blocks if block.kind is Kind.SPOILER for w in WORD.findall(block.text)}
    said = [spoken_text(blocks), prose_text(blocks), *prose_sentences(blocks)]
    said += [sentence for stop in found for sentence in stop.sentences]
    assert not hidden & set(WORD.findall(" ".join(said)))


@pytest.mark.parametrize("format", PIECES)
@given(body=st.text() | st.text("\x1b\x9b[]<>&#;27\r\n\u202e*$\\ a"))
def test_no_control_code_gets_through(format, body):
    for stop in stops(body, format):
        for line in (*stop.sentences, *stop.folded):
            assert without_controls(line) == line
            assert "\n" not in line


def test_a_reply_chain_ten_thousand_deep():
    blocks = chain(*(f"> This is reply {n - 1}.\n\nThis is reply {n}." for n in range(10_000)))
    assert (blocks[-1][0].target, own_text(blocks[-1])) == ("9998", "This is reply 9999.")


@pytest.mark.parametrize(
    ("format", "wrapper"),
    [("text", "{}"), ("markdown", "```\n{}```"), ("markdown", "{}"), ("html", "<pre>{}</pre>")],
)
def test_a_pasted_log_of_a_megabyte_is_one_stop(format, wrapper):
    log = "2026-05-04 09:00:00 INFO the worker is still idle\n" * 20_000
    [stop] = stops(wrapper.format(log), format)
    assert (stop.sentences, len(stop.folded)) == (("Code, 20,000 lines.",), 20_000)
