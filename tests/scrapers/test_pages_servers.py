"""The general scraper against real Spirit and django-machina."""

import pytest
from forum_servers import KINDS, PASSWORD, TITLE, USER, forum_server
from student import Student

from icare.text.own import own_text
from icare.text.parse import parse_body
from scrapers.errors import NotSentError, SignInError

AWKWARD = (
    "Is a < b && c > d, or *not*?\n# 2_000 [x] costs $5 `each`\n\n1. Thanks <b>all</b> &amp; bye"
)


@pytest.fixture(params=KINDS)
def server(request):
    return forum_server(request.param)


def signed_in(address):
    student = Student(address)
    student.site.use_password(USER, PASSWORD)
    return student


def texts(thread):
    return [own_text(parse_body(post.body, post.format)) for post in thread.posts]


@pytest.mark.parametrize("place", ["forum_address", "thread_address", "address"])
def test_signs_in_reads_all_25_posts_and_a_sync_brings_a_26th(server, place):
    student = signed_in(getattr(server, place))
    assert student.site.account() == USER and student.site.marks_read
    [id_] = student.sync()
    thread = student.threads[id_]
    assert (thread.title, thread.flat, thread.withheld) == (TITLE, True, "")
    assert texts(thread) == [f"Post {n}" for n in range(1, 26)]
    assert [post.author for post in thread.posts] == ["tutor", USER] * 12 + ["tutor"]
    assert all(post.created for post in thread.posts)
    assert all(("mine" in post.flags) == (post.author == USER) for post in thread.posts)
    assert ("staff" in thread.posts[0].flags) == (server.kind == "spirit")
    assert "staff" not in thread.posts[1].flags

    server.add_post("Post 26")
    assert student.sync() == [id_]
    assert student.threads[id_].posts[:25] == thread.posts
    assert texts(student.threads[id_])[25:] == ["Post 26"]


def test_a_routine_sync_fetches_only_the_list_and_then_only_the_changed_thread(server):
    server.start_thread("How to delete a file", ["Only this."])
    student = signed_in(server.forum_address)
    assert len(student.sync()) == 2
    assert sorted(len(thread.posts) for thread in student.threads.values()) == [1, 25]
    before = student.site.client.requests_made
    assert student.sync() == []
    assert student.site.client.requests_made == before + 1
    server.add_post("And this.", title="How to delete a file")
    [changed] = student.sync()
    assert texts(student.threads[changed]) == ["Only this.", "And this."]


def test_a_later_page_leads_to_the_whole_thread(server):
    student = signed_in(server.thread_address + "?page=2")
    [id_] = student.sync()
    assert student.forum.key == server.thread_address
    assert len(student.threads[id_].posts) == 25


def test_a_wrong_password_and_a_lapsed_sign_in_are_told(server):
    student = Student(server.thread_address)
    with pytest.raises(SignInError, match="did not take"):
        student.site.use_password(USER, "wrong")
    assert not student.site.marks_read and not student.site.can_post()
    student.site.client.secrets.cookies["sessionid"] = "lapsed"
    with pytest.raises(SignInError, match="needs you to sign in"):
        student.site.account()


def test_a_visitor_reads_what_is_public_and_is_asked_to_sign_in_for_the_rest(server):
    student = Student(server.thread_address)
    if server.kind == "machina":
        with pytest.raises(SignInError, match="needs you to sign in"):
            student.sync()
    else:
        [id_] = student.sync()
        assert len(student.threads[id_].posts) == 25
    assert not student.site.marks_read


def test_a_reply_arrives_once_and_as_written(server):
    student = signed_in(server.forum_address)
    [id_] = student.sync()
    thread = student.threads[id_]
    sent = student.site.reply(student.forum.key, thread, thread.posts[0], AWKWARD, student.memo)
    assert len(server.posts()) == 26 and server.count("Thanks") == 1
    student.sync()
    after = student.threads[id_]
    assert (sent.id, sent.note) == (after.posts[-1].id, "")
    assert texts(after)[-1] == AWKWARD and "mine" in after.posts[-1].flags


def test_a_refused_reply_is_known_not_to_be_sent(server):
    student = signed_in(server.forum_address)
    [id_] = student.sync()
    thread = student.threads[id_]
    with pytest.raises(NotSentError, match="required"):
        student.site.reply(student.forum.key, thread, thread.posts[0], "", student.memo)
    assert len(server.posts()) == 25


def test_starts_a_thread(server):
    student = signed_in(server.forum_address)
    student.sync()
    sent = student.site.start_thread(
        student.forum.key, "Lab <2> & more", "When is it?", student.memo
    )
    assert student.sync() == [sent.id]
    thread = student.threads[sent.id]
    assert (thread.title, texts(thread)) == ("Lab <2> & more", ["When is it?"])


def test_lists_the_forums(server):
    forums = signed_in(server.address).site.forums()
    assert [(forum.key, forum.title) for forum in forums] == [(server.forum_address, "Biology 101")]
