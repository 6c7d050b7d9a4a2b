import pytest

from icare.text.changes import what_changed
from scrapers.model import Attachment, Post


def told(before, after):
    return what_changed(Post("p", None, before, "markdown"), Post("p", None, after, "markdown"))


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        (
            "Hi. It counts. Bye.",
            "Hi. It never counts. Bye.",
            ["Now: It never counts. Was: It counts."],
        ),
        ("One. Two.", "One. Two.\n\nSolved", ["Added: Solved."]),
        ("One. Two. Six.", "One. Six.", ["Removed: Two."]),
        (
            "Write 500 words. Bye.",
            "Sorry, all! Write 800 words. Bye.",
            ["Added: Sorry, all!", "Now: Write 800 words. Was: Write 500 words."],
        ),
        ("One. Two. Six. Ten.", "Two. Six. Ten. One.", ["Moved: One."]),
        ("It is due.", "It is **due**.", ["Only the formatting changed."]),
        ("Same.", "Same.", []),
        ("So $x^2$.", "So $x^3$.", ["Now: So x cubed. Was: So x squared."]),
        ("It is >!Ana!<.", "It is >!Ben!<.", ["A spoiler changed."]),
        ("```\na\nb\n```", "```\na\n  b\n```", ["Now: Code: 2 spaces: b. Was: Code: b."]),
        (
            "See [it](https://x.edu/1).",
            "See [it](https://x.edu/2).",
            ["Link: it, x.edu. New address: https://x.edu/2"],
        ),
        ("![A map](/1)", "![A map](/2)", ["Image: A map. It was replaced."]),
    ],
)
def test_an_edit_is_told_in_whole_sentences(before, after, lines):
    assert told(before, after) == lines


def test_subjects_files_and_deletion():
    before = Post(
        "p", None, "Hi", subject="Lab", attachments=(Attachment("a", "/a?sign=1"), Attachment("b"))
    )
    after = Post(
        "p",
        None,
        "Hi",
        subject="Lab 2",
        attachments=(Attachment("a", "/a?sign=2"), Attachment("c")),
    )
    assert what_changed(before, after) == [
        "Subject now: Lab 2. Was: Lab.",
        "Attachment added: c.",
        "Attachment removed: b.",
    ]
    gone = Post("p", None, "", flags=frozenset({"deleted"}))
    assert what_changed(before, gone) == ["It was deleted."]


def test_a_huge_post_gives_a_short_answer():
    body = "".join(f"This is line {n} of a very long post indeed. " for n in range(20_000))
    assert told(body, f"First. {body} Last.") == ["Added: First.", "Added: Last."]
    assert told(body, body.replace("long", "short")) == [
        "Too much changed to list. Read the post again."
    ]
    assert told(body[:2000], body[:2000].replace("long", "short"))[-1].endswith("more changes.")
