import pytest
from text import listening
from text.listening import heard

from icare.text.blocks import Passage
from icare.text.controls import one_line, without_controls
from icare.text.own import own_text, prose_text
from icare.text.parse import parse_body
from icare.text.reading import prose_sentences, spoken_text
from icare.text.sentences import LONGEST, sentences
from scrapers.model import Attachment

QUESTION = "Will the quiz on Monday cover the chapter on enzymes?"


def stops(*args, **fields):
    return tuple(stop._replace(items=()) for stop in listening.stops(*args, **fields))


@pytest.mark.parametrize(
    "expected",
    [
        ["Ask Dr. Holt, e.g. on Friday.", "She got 3.5 on p. 12!", "Really?"],
        ["J. R. Holt lives in the U.S. now.", "it is far."],
        ["We meet at 9 a.m.", "The room is open."],
        ["Bring pens, paper, etc. and a ruler.", 'He said "no."', "Well... maybe."],
        ["1. Read the notes.", "Then rest."],
    ],
)
def test_sentences_are_cut_at_their_ends(expected):
    assert list(sentences(" ".join(expected))) == expected


def test_wrapped_lines_are_joined_and_items_are_not():
    paragraph = (
        "The deadline for the second report has been moved from Monday to\n"
        "Friday. Bring:\n- a coat\n- two pens\n3) Your notes\nMira"
    )
    assert list(sentences(paragraph)) == [
        "The deadline for the second report has been moved from Monday to Friday.",
        "Bring:",
        "a coat",
        "two pens",
        "3) Your notes",
        "Mira",
    ]


@pytest.mark.parametrize("body", ["and so on, " * 900, "x" * 9000, "Yes it is. " * 900])
def test_a_huge_paragraph_is_cut_into_speakable_pieces(body):
    found = stops(body)
    said = [sentence for stop in found for sentence in stop.sentences]
    assert len(found) > 1
    assert max(map(len, said)) <= LONGEST
    assert "".join(said).replace(" ", "") == body.replace(" ", "")


def test_an_answered_quotation_and_its_attribution_are_one_stop_with_a_hint():
    found = stops(f"Ana wrote:\n> Hi all,\n> {QUESTION}\n\nYes.", after=[QUESTION])
    assert found == (
        Passage(
            ("Quote: Will the quiz on Monday cover…",), ("Ana wrote:", "Hi all,", f" {QUESTION}")
        ),
        Passage(("Yes.",)),
    )


def test_all_that_trails_a_message_is_one_short_stop():
    body = f"Yes.\n-- \nMira\n\nAna wrote:\n> {QUESTION}\n\nSent from my iPhone"
    assert heard(body, after=[QUESTION]) == ["Yes.", "Signature and quote."]


def test_a_quotation_from_outside_the_thread_is_read():
    body = "The rules say\n\n> Late work loses a mark a day. No exceptions.\n\nso hurry."
    assert heard(body, "markdown", after=[QUESTION])[1] == (
        "Quote: Late work loses a mark a day. No exceptions. End quote."
    )


def test_a_post_that_only_forwards_a_message_is_read():
    assert heard(f"Ana wrote:\n> {QUESTION}") == [f"Quote: {QUESTION} End quote."]


def test_long_code_is_folded_and_short_code_is_read():
    lines = tuple(f"  x{n} = {n}" for n in range(5))
    assert stops("```\n" + "\n".join(lines) + "\n```", "markdown") == (
        Passage(("Code, 5 lines.",), lines),
    )
    assert stops("    a = 1\n    b = 2", "markdown") == (Passage(("a = 1", "b = 2")),)


def test_an_address_is_said_as_its_site_and_kept():
    address = "https://user@www.example.org/a/b?token=1"
    assert stops(f"See {address}.") == (Passage(("See link to example.org.",), (address,)),)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("Done 🎉🎉 🎉 at last", "Done (party popper 3 times) at last"),
        ("Good 👍🏽.", "Good (thumbs up)."),
        ("🍎🍐🍊🍋🍌", "(red apple, pear, tangerine, 2 more emoji)"),
        ("B♭ at 10:30:15 in std::sort::by", "B♭ at 10:30:15 in std::sort::by"),
        ("It is *not* due?!?! 2*3*4 is a_b_c", "It is not due? 2*3*4 is a_b_c"),
        ("Title\n==========", "Title"),
        ("?", "?"),
    ],
)
def test_noise_is_shortened(body, said):
    assert heard(body) == [said]


def test_posts_without_words_say_so():
    assert heard(" \n") == ["No text."]
    assert heard("", flags=frozenset({"deleted"})) == heard("[removed]", "markdown") == ["Deleted."]


def test_attachments_are_announced():
    files = (Attachment("a.pdf", "https://example.edu/a"), Attachment("b\x1b[2J.csv"))
    assert stops("", attachments=files) == (
        Passage(("2 attachments: a.pdf, b.csv.",), ("a.pdf: https://example.edu/a",)),
    )


def test_each_view_of_a_post_holds_its_own_part():
    blocks = parse_body(
        "> Why?\n\nRead [the notes](https://example.edu/n) on `sort`. 🎉\n\n"
        "    x  = 1\n\n>!Seven!<\n\nhttps://example.org/z",
        "markdown",
    )
    assert own_text(blocks) == (
        "Read the notes on sort. 🎉\n\nx  = 1\n\nSeven\n\nhttps://example.org/z"
    )
    assert prose_text(blocks) == "Read the notes on sort. 🎉"
    assert spoken_text(blocks) == (
        "Read the notes on sort. (party popper)\nx  = 1\nSpoiler.\nlink to example.org"
    )
    assert list(prose_sentences(blocks)) == ["Read the notes on sort."]


def test_control_codes_go_whole():
    assert without_controls("a\x1b[1;31mb\x1b]0;title\x07c\u202e\r\nd\te") == "abc\nd\te"
    assert one_line(" a\n\x9b2Jb\x00 ") == "a b"
    assert heard("a&#27;&#8238;b <i>c&#7;</i>", "html") == ["ab c"]
