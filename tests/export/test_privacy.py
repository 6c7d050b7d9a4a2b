"""Nothing of a private post, and no secret, is in any form of export."""

import json

import pytest
from course import post, thread

FORMS = "json", "html", "text"
PRIVATE = {"flags": ["private"]}
ASKED = "How many pond samples do we need for the report?"
TOLD = "Your zebra mark was lowered because the doctor's note came late."


def with_reply(body, form="text", parent="2"):
    told = f"{ASKED} {TOLD}\n\nYou got quokka.\n\nSee https://example.org/walrus.pdf"
    return thread(
        "t",
        "Pond survey",
        post("1", None, "Ana", ASKED),
        post("2", "1", "Lee", told, role="staff", subject="Narwhal appeal", **PRIVATE),
        post("3", parent, "Ben", body, format=form, subject="Re: Narwhal appeal"),
        post("4", "3", "Cy", f"> {ASKED}\n\nSix, I think."),
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("body", "written_in"),
    [
        ("> Your zebra mark was lowered\n> because the doctor's note came late.\n\nFine.", "text"),
        ("<blockquote>Your <b>ZEBRA</b> mark was low&#101;red because</blockquote>Fine.", "html"),
        ("> quokka\n\nFine.", "markdown"),
        ('She wrote "got quokka" to me. Fine.', "text"),
        ("I heard that your zebra mark was lowered because of it. Fine.", "text"),
        ("<aside class=quote data-post=2><blockquote>A zebra?</blockquote></aside>Fine.", "html"),
        ("<img src='https://example.org/walrus.pdf' alt='zebra'>Fine.", "html"),
        ("Fine. [Here](https://example.org/walrus.pdf)", "markdown"),
    ],
)
def test_private_words_are_nowhere(exported, form, body, written_in):
    written = exported(form, with_reply(body, written_in))
    assert not [w for w in ("zebra", "quokka", "walrus", "narwhal") if w in written.lower()]
    assert "Fine." in written
    # The private post repeats the question, which does not make that private.
    assert written.count(ASKED) >= 2


@pytest.mark.parametrize("form", FORMS)
def test_asked_for_they_are_there_and_a_later_export_is_still_clean(exported, form):
    assert "zebra" in exported(form, with_reply("Fine."), private=True)
    assert "zebra" not in exported(form, with_reply("Fine."))


def test_an_older_post_that_was_edited_to_quote_a_private_one(exported):
    edited = post("1", None, "Ana", f"{ASKED}\n\nEdit, I was told:\n\n> {TOLD}")
    written = exported("json", thread("t", "T", edited, post("2", "1", "Lee", TOLD, **PRIVATE)))
    assert "zebra" not in written
    assert ASKED in written


def test_a_reply_to_a_private_post_hangs_above_it_and_names_nobody_else(exported):
    posts = json.loads(exported("json", with_reply("Fine.")))["posts"]
    assert [(each["id"], each["parent"]) for each in posts] == [("1", None), ("3", "1"), ("4", "3")]
    assert "Ben, to a private post:" in exported("text", with_reply("Fine."))


@pytest.mark.parametrize("form", FORMS)
def test_a_private_opening_post_takes_its_title_with_it(exported, form):
    opened = thread(
        "a",
        "Zebra appeal",
        post("1", None, "Ana", TOLD, **PRIVATE),
        post("2", "1", "Ben", "First.", subject="Re: Zebra appeal"),
        post("3", "1", "Cy", "Second."),
    )
    whole = thread("b", "Zebra fees", post("1", None, "Ana", TOLD, **PRIVATE))
    for written in exported(form, opened, whole), exported(form, opened):
        assert "zebra" not in written.lower()
        assert "First." in written
        assert "Second." in written


@pytest.mark.parametrize("form", FORMS)
def test_secrets_leave_addresses_but_code_stays_exact(exported, form):
    body = (
        '<p>See <a href="https://example.org/f?id=7&amp;sesskey=SECRET1">this</a> or '
        "https://ana:SECRET2@example.org/g?token=SECRET3.</p><img src='/h?verifier=SECRET4'>"
        "<pre>curl https://example.org/api?token=EXAMPLE</pre>"
    )
    files = [{"name": "a.pdf", "address": "https://example.org/a.pdf?token=SECRET5"}]
    more = {"attachments": files, "address": "https://example.org/t?sid=SECRET6", "format": "html"}
    written = exported(form, thread("t", "Links", post("1", None, "Ana", body, **more)))
    assert "SECRET" not in written
    assert "https://example.org/f?id=7" in written
    assert "api?token=EXAMPLE" in written


def test_a_deep_chain_and_a_pasted_log(exported):
    log = "".join(f"line {n} failed at step {n * 7}\n" for n in range(35_000))
    chain = [post(str(n), str(n - 1), "Lee", "Hush.", **PRIVATE) for n in range(2, 10_000)]
    first = post("0", None, "Ana", "Why?"), post("1", "0", "Lee", log, **PRIVATE)
    last = post("last", "9999", "Ben", f"{log}\nSo it goes.")
    posts = json.loads(exported("json", thread("t", "Log", *first, *chain, last)))["posts"]
    assert (posts[1]["parent"], posts[1]["body"]) == (
        "0",
        "(private words left out)\n\nSo it goes.",
    )
