"""Only a post with nothing else in it counts as thanks."""

import pytest

from icare.text.parse import parse_thread
from icare.topics.replies.thanks import thanks_only
from scrapers.model import Post, Thread


def is_thanks(body, *flags):
    reply = Post("2", "1", body, author="Ben", flags=frozenset(flags))
    thread = Thread("t", "", (Post("1", None, "Thanks", author="Ana Ruiz"), reply))
    return thanks_only(thread, parse_thread(thread)) == {"2"}


@pytest.mark.parametrize(
    "body", ["+1", "Thank you so much, Ana!", "Me too.", "> Thanks\n\nlol", "Muchas gracias", "👍"]
)
def test_thanks(body):
    assert is_thanks(body)


@pytest.mark.parametrize(
    "body",
    [
        "No thanks.",
        "Thanks?",
        "Thanks, it is 5.",
        "Thanks, that worked.",
        "Yes.",
        "",
        "Thanks: x.org/a",
    ],
)
def test_anything_more_is_heard(body):
    assert not is_thanks(body)


def test_staff_are_always_heard():
    assert not is_thanks("Agreed.", "staff")
