import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scrapers.model import Attachment, Post, Thread
from scrapers.thread_lines import to_line

WORDS = st.text(min_size=1)
OPENING = st.builds(
    Post,
    id=st.just("first"),
    parent=st.none(),
    body=st.text(),
    format=st.sampled_from(["text", "html", "markdown"]),
    author=st.none() | WORDS,
    created=st.none() | st.datetimes().map(lambda moment: moment.isoformat()),
    subject=st.text(),
    flags=st.frozensets(st.sampled_from(["staff", "accepted", "private", "deleted"])),
    attachments=st.lists(st.builds(Attachment, st.text(), st.none() | WORDS)).map(tuple),
)
THREADS = st.builds(
    Thread,
    id=WORDS,
    title=st.text(),
    posts=st.tuples(OPENING, st.builds(Post, st.just("second"), st.just("first"), st.text())),
    flat=st.booleans(),
    flags=st.frozensets(st.sampled_from(["pinned", "locked"])),
)


def line(*posts, **thread):
    return json.dumps({"id": "t", "posts": posts or [{"id": "1", "body": "x"}], **thread}) + "\n"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(THREADS)
def test_a_line_reads_back_as_the_same_thread(read, save, thread):
    assert read(save(to_line(thread))) == [thread]


def test_only_ids_and_bodies_are_needed(read, save):
    (thread,) = read(save(line({"id": 1, "body": "a", "odd": []}, {"id": 2.0, "body": None})))
    assert thread == Thread("t", "", (Post("1", None, "a"), Post("2", "1", "")), flat=True)


def test_one_parent_key_is_enough_to_make_it_a_tree(read, save):
    (thread,) = read(save(line({"id": "1", "body": "", "parent": None}, {"id": "2", "body": ""})))
    assert not thread.flat


def test_half_a_surrogate_pair_can_be_stored(read, save):
    (thread,) = read(save(line({"id": "1", "body": "a\ud83d"})))
    assert thread.posts[0].body == "a\ufffd"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (line()[:20], "cut short"),
        ('{"id": "u"}', "not a thread"),
        (line({"body": ""}), "no id for post 1"),
        (line({"id": "1"}), "body of post 1"),
        (line({"id": "1", "body": "", "format": "pdf"}), "unknown format"),
        ('{"id": ' + "[" * 100_000, "not JSON"),
        ('{"id": "é"}', "not UTF-8"),
    ],
    ids=range(7),
)
def test_a_bad_line_is_named(read, save, bad, cause):
    sentence = read.refusal(save((line() + bad).encode("latin-1")))
    assert sentence.startswith("Line 2 of board") and cause in sentence


def test_threads_with_no_posts_are_mentioned(read, save):
    assert len(read(save(line() + line(posts=[])))) == 1
    assert read.said == ["Threads with no posts were left out of board: 1."]


@pytest.mark.parametrize(("second", "title"), [("Bio 101", "Bio 101"), ("Art", "spring term")])
def test_the_board_is_named_after_a_community_that_all_share(read, save, second, title):
    read(save(line(community="Bio 101") + line(id="u", community=second), "spring_term.JSONL.gz"))
    assert read.title == title


@pytest.mark.parametrize(
    ("content", "cause"), [(f"[\n{line()}]", "starts a list"), (f"# Term 1\n{line()}", "not JSON")]
)
def test_a_near_miss_is_told_what_to_change(read, save, content, cause):
    assert cause in read.refusal(save(content))


def test_values_as_a_data_frame_writes_them(read, save):
    missing = float("nan")
    post = {"id": 1.0, "parent": missing, "author": missing, "body": "", "subject": "Lab"}
    (thread,) = read(save(line(post | {"created": "2026-03-02 10:00:00"}, title=None)))
    assert thread.title == "Lab"
    assert thread.posts == (Post("1", None, "", created="2026-03-02T10:00:00", subject="Lab"),)


def test_an_ambiguous_date_is_not_guessed(read, save):
    (thread,) = read(save(line({"id": "1", "body": "", "created": "01/02/2026"})))
    assert thread.posts[0].created is None
    assert read.said == ["Some dates in board were left out, as they are not year-month-day."]
