"""A post arrives exactly once and as she wrote it, whatever becomes of the site's answer."""

import html
import http.client
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import forum_servers
import pytest
from campus import enrol, in_library, intercept, with_keyring
from listener import ENTER
from loopback import serving
from moodle_stand_in import CLASSMATE, HER, OSMOSIS, PASSWORD, USER, moodle_site

LINES = "Is a < b && *c* > d?", "Thanks, <b>all</b> &amp; bye"
TEXT = "\n".join(LINES)
REPLY = f"reply\n{TEXT}\n.\nyes\n"
AGAIN = "send draft\nyes\n"
WRITE = "add_discussion_post"


def as_read(markup):
    lines = markup.replace("<br>\n", "<br>").replace("<br />\n", "<br>").replace("<br>", "\n")
    return html.unescape(lines.strip().removeprefix("<p>").removesuffix("</p>"))


@contextmanager
def in_front_of(server):
    """A gateway, which can lose or hold the answer to a post as the Moodle stand-in does."""
    fates, stored, released = [], threading.Event(), threading.Event()

    def forward(request):
        with closing(http.client.HTTPConnection(urlsplit(server.address).netloc)) as connection:
            connection.request(request.command, request.path, request.body, dict(request.headers))
            answer = connection.getresponse()
            content, names = answer.read(), set(answer.headers) - {"Content-Length"}
        if request.command == "POST" and fates:
            stored.set()
            if fates.pop() == "hold":
                released.wait(120)
            return
        request.answer(answer.status, content, {n: answer.headers.get_all(n) for n in names})

    with serving() as gateway:
        gateway.otherwise = forward
        yield SimpleNamespace(
            address=gateway.address,
            drop_next_answer=lambda: fates.append("drop"),
            hold_next_answer=lambda: fates.append("hold"),
            stored=stored,
        )
        released.set()


@pytest.fixture(params=["token", "cookie", *forum_servers.KINDS])
def site(request, computer):
    """She has added a forum. ``posts`` and ``openings`` give hers, from the site's own records."""
    if request.param in ("token", "cookie"):
        with moodle_site(web_services=request.param == "token") as site:
            site.thread = site.thread_address(OSMOSIS)
            enrol(computer, site, site.thread)
            site.replies = lambda: [post.message for post in site.her_posts() if post.parent]
            site.openings = lambda: [post.message for post in site.her_posts() if not post.parent]
            yield site
        return
    server = forum_servers.forum_server(request.param)
    with in_front_of(server) as site:
        with_keyring(computer)
        site.thread = server.forum_address.replace(server.address, site.address)
        user, password = forum_servers.USER, forum_servers.PASSWORD
        computer.lines("login", site.thread, "--user", user, typed=password)
        computer.lines("add", site.thread)
        assert len(in_library(computer, "SELECT * FROM posts WHERE flags = 'mine'")) == 12
        site.replies = lambda: server.posts()[25:]
        site.openings = lambda: server.posts("Gloves")
        yield site


@pytest.fixture
def moodle(computer):
    with moodle_site() as moodle:
        computer.options.append("--set=network.timeout=1")
        enrol(computer, moodle, moodle.thread_address(OSMOSIS))
        moodle.says = lambda typed: computer.lines(moodle.thread_address(OSMOSIS), typed=typed)
        yield moodle


def lose_a_reply(moodle, typed=REPLY):
    """The request never reaches Moodle, which she cannot know."""
    mend = intercept(moodle, WRITE, lambda *_: None)
    assert "Your draft is kept" in moodle.says(typed)[-1]
    mend()


def send_in_terminal(computer, address, command, text):
    listener = computer.open(address)
    listener.hear(2)
    listener.press(f":{command}{ENTER}", lines=0)
    listener.hear_until("Control D ends")
    listener.press(f"{text}\x04", lines=0)
    listener.hear_until("Send? y or n.")
    listener.press("y", lines=0)
    return listener


@pytest.mark.parametrize("is_reply", [True, False])
def test_a_post_arrives_once_though_its_answer_is_lost_or_icare_is_killed(computer, site, is_reply):
    """One kind of post has its answer dropped, and iCare is killed while sending the other."""
    dropped, killed = ("reply", "new thread called Gloves")[:: 1 if is_reply else -1]
    site.drop_next_answer()
    heard = computer.lines(site.thread, typed=f"{dropped}\n{TEXT}\n.\nyes\ndrafts\n")
    assert heard[-2].startswith(("Sent to ", "Posted in ")) and heard[-1] == "No drafts."

    site.stored.clear()
    site.hold_next_answer()
    listener = send_in_terminal(computer, site.thread, killed, "Do we need them?")
    assert site.stored.wait(60)
    listener.process.kill()
    heard = computer.lines(site.thread, typed=AGAIN + "drafts\n")
    assert heard[-2].endswith("did arrive.") and heard[-1] == "No drafts."
    posts = list(map(as_read, site.replies() + site.openings()))
    assert posts == [TEXT, "Do we need them?"][:: 1 if is_reply else -1]


def test_a_second_copy_sends_nothing_and_a_sync_finds_what_a_killed_one_sent(computer, moodle):
    computer.options.pop(computer.options.index("--set=network.timeout=1"))
    has_come, may_go_on = threading.Event(), threading.Event()
    intercept(
        moodle,
        WRITE,
        lambda r, serve: (has_come.set(), may_go_on.wait(60), serve(r)),
    )
    listener = send_in_terminal(computer, moodle.thread_address(OSMOSIS), "reply", "Noted.")
    assert has_come.wait(60)
    assert moodle.says(AGAIN)[-1].startswith("Another iCare is sending")
    listener.process.kill()
    moodle.hold_next_answer()
    may_go_on.set()
    assert moodle.stored.wait(60)
    assert "Your reply to Cal did arrive." in computer.run("sync").stderr
    assert moodle.says("drafts\n")[-1] == "No drafts." and len(moodle.her_posts()) == 1


def test_a_reply_that_is_stored_late_is_waited_for(computer, moodle):
    late = []
    mend = intercept(moodle, WRITE, lambda request, _: late.append(request.form))
    computer.options.append("--set=network.timeout=30")
    assert "Your draft is kept" in moodle.says(REPLY)[-1]
    mend()
    parent, message = int(late[0]["postid"]), late[0]["message"]

    def store_after_the_first_look(request, serve):
        serve(request)
        if not moodle.her_posts():
            moodle.add_post(OSMOSIS, message, parent, HER)

    intercept(moodle, "get_discussion_posts", store_after_the_first_look)
    assert moodle.says(AGAIN)[-1] == "Your reply to Cal did arrive."
    assert len(moodle.her_posts()) == 1


def test_no_other_post_is_taken_for_a_reply_that_never_arrived(moodle):
    lose_a_reply(moodle, "next topic\nreply with Thanks for that.\nyes\n")
    moodle.add_post(OSMOSIS, "<p>Thanks for that.</p>", moodle.posts_in(OSMOSIS)[1].id, CLASSMATE)
    typed = "previous topic\nreply with Thanks for that.\nyes\n" + AGAIN
    assert moodle.says(typed)[-1] == "Sent to Tess."
    assert [post.parent for post in moodle.her_posts()] == [1001, 1002]


def test_she_is_asked_when_it_is_unclear_and_before_the_same_words_go_twice(moodle):
    lose_a_reply(moodle)
    moodle.add_post(OSMOSIS, "<p>Is a below b?</p>", author=HER)
    heard = moodle.says(AGAIN + "no\n" + AGAIN + "yes\n" + REPLY)
    assert 'Your last try may be there already, as you wrote "Is a below b?"' in heard
    assert "Not sent; draft kept." in heard and "Sent to Cal." in heard
    assert heard[-2] == "You have just posted those very words there."
    assert [as_read(post.message) for post in moodle.her_posts()] == ["Is a below b?", TEXT]


def test_a_refusal_keeps_the_draft_and_signing_in_again_sends_it(computer, moodle):
    moodle.threads[OSMOSIS].locked = True
    assert "Your draft is kept" in moodle.says(REPLY)[-1]
    moodle.threads[OSMOSIS].locked = False
    moodle.expire()
    listener = computer.open("--set=sync.minutes=0", moodle.address(1))
    listener.hear_until("3. With your password")
    listener.press("3" + ENTER + USER + ENTER + PASSWORD + ENTER, lines=0)
    listener.hear_until("unsent draft")
    moodle.expire()
    listener.press(":send draft" + ENTER, lines=0)
    listener.hear_until("Send? y or n.")
    listener.press("y", lines=0)
    listener.hear_until("3. With your password")
    listener.press("3" + ENTER + USER + ENTER + PASSWORD + ENTER, lines=0)
    listener.hear_until("Sent to Cal.")
    assert [as_read(post.message) for post in moodle.her_posts()] == [TEXT]


def test_a_visitor_posts_nothing_and_keeps_her_draft(computer):
    server = forum_servers.forum_server("spirit")
    with_keyring(computer)
    computer.variables["BROWSER"] = "true"
    heard = computer.lines(server.thread_address, typed=REPLY + "drafts\n")
    assert heard[-1].startswith("1. Reply to ") and len(server.posts()) == 25
