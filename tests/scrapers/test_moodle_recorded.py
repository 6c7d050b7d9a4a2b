"""Moodle's two routes, against the recordings of a real site."""

import gzip
import html
import re
from datetime import datetime

import pytest
from moodle_replay import PASSWORD, TOKEN, USER, replaying
from student import Student

from icare.text.blocks import Kind
from icare.text.parse import parse_thread
from scrapers.errors import GoneError, NotSentError, SignInError, SourceError, WithheldError
from scrapers.model import Post, Thread

GENERAL, QANDA, SINGLE, MANY = 72, 73, 74, 76


@pytest.fixture(params=["token", "cookie"])
def moodle(request, shared):
    with replaying(shared, web_services=request.param == "token") as moodle:
        yield moodle
        assert moodle.state == "after_writes" or not moodle.marked_read


def signed_in(address):
    student = Student(address)
    student.site.use_password(USER, PASSWORD)
    return student


def synced(address):
    student = signed_in(address)
    student.sync()
    return student


def rows(moodle, table):
    """Return expected.json's rows by id, as they stand in the replay's state."""
    found = {row["id"]: row for row in moodle.expected[table]}
    if changes := moodle.expected["changes"].get(moodle.state, {}).get(table):
        found |= {row["id"]: row for row in changes["added"] + changes["changed"]}
        found = {id_: row for id_, row in found.items() if id_ not in changes["removed"]}
    return found


def check(moodle, forum, threads):
    discussions = rows(moodle, "discussions").values()
    visible = {str(d["id"]): d for d in discussions if d["forum"] == forum and d["student_can_see"]}
    assert set(threads) == set(visible)
    names = {user["id"]: user["fullname"] for user in moodle.expected["users"]}
    posts = rows(moodle, "posts")
    for id_, thread in threads.items():
        assert thread.title == html.unescape(visible[id_]["name"])
        assert ("pinned" in thread.flags) == bool(visible[id_]["pinned"])
        assert ("locked" in thread.flags) == bool(visible[id_]["timelocked"])
        own = [row for row in posts.values() if str(row["discussion"]) == id_]
        readable = {str(row["id"]) for row in own if row["student_can_read"] or row["deleted"]}
        assert {post.id for post in thread.posts} == readable
        for post in thread.posts:
            row = posts[int(post.id)]
            if visible[id_]["course"] != 11 and not moodle.web_services:
                row = row | {"author_is_staff": False}  # Its participants' page was not recorded.
            check_post(post, row, names, moodle.expected["student_userid"])


def check_post(post, row, names, her):
    assert int(post.parent or 0) == row["parent"]
    if row["deleted"]:
        assert (post.body, post.author, post.flags) == ("", None, {"deleted"})
        return
    flags = {"staff": row["author_is_staff"], "mine": row["userid"] == her}
    flags["private"] = row["privatereplyto"]
    assert post.flags == {flag for flag, holds in flags.items() if holds}
    assert post.author == names[row["userid"]]
    assert datetime.fromisoformat(post.created).timestamp() == row["created"]
    stored = Post("1", None, row["message"], "html" if row["messageformat"] == 1 else "text")
    assert words(post) == words(stored)


def words(post):
    [blocks] = parse_thread(Thread("", "", (Post("1", None, post.body, post.format),))).values()
    return " ".join(block.text for block in blocks).split()


@pytest.mark.parametrize(
    ("forum", "path"),
    [
        (21, "view.php?id=71"),
        (22, "view.php?id=72"),
        (22, "view.php?f=22"),
        (22, "discuss.php?d=302&mode=1"),
        (23, "discuss.php?d=310"),
        (24, "discuss.php?d=301"),
        (25, "view.php?id=75"),
        (26, "view.php?id=76"),
    ],
)
def test_the_database_is_what_arrives(moodle, forum, path):
    student = synced(f"{moodle.root}/mod/forum/{path}")
    check(moodle, forum, student.threads)
    assert student.forum.course == "Introduction to Machine Learning"
    assert student.site.account() == "Noor Haddad"
    assert not moodle.unrecorded


def test_a_second_course_is_read(moodle):
    check(moodle, 28, synced(moodle.thread_address(315)).threads)


def test_the_four_changes_are_noticed(moodle):
    student = synced(moodle.address(GENERAL))
    moodle.state = "after_changes"
    # Only the web service's list stirs at a private reply to somebody else.
    assert sorted(student.sync()) == ["303"] * moodle.web_services + ["305", "306"]
    student.threads["302"] = student.site.thread(student.forum.key, "302", student.memo)
    check(moodle, 22, student.threads)


def test_a_routine_sync_in_a_new_process_makes_few_requests(moodle):
    first = synced(moodle.address(MANY))
    later = Student(first.forum.key)
    later.site.client.secrets = first.site.client.secrets
    later.forum, later.memo, later.stamps = first.forum, first.memo, first.stamps
    assert later.sync() == []
    assert later.site.client.requests_made == (1 if moodle.web_services else 2)


def test_both_routes_give_the_same_threads(shared):
    with replaying(shared) as moodle:
        by_token = synced(moodle.address(GENERAL)).threads
        moodle.web_services = False
        assert synced(moodle.address(GENERAL)).threads == by_token


def test_her_forums_are_listed_by_course(moodle):
    forums = signed_in(f"{moodle.root}/my/").site.forums()
    wanted = {forum["name"] for forum in moodle.expected["forums"] if forum["course"] != 12}
    assert {forum.title for forum in forums} == wanted
    assert ("Essay questions", "Technology & Society") in [forum[1:] for forum in forums]


def test_code_maths_images_and_files_come_through(moodle):
    student = synced(moodle.address(GENERAL))
    thread = student.threads["302"]
    blocks = parse_thread(thread)
    assert {Kind.CODE, Kind.MATHS} <= {block.kind for block in blocks["1002"]}
    [undescribed] = (block for block in blocks["1022"] if block.kind is Kind.IMAGE)
    assert not undescribed.text
    assert student.site.download(undescribed.target).content.startswith(b"\x89PNG")
    [file] = (file for post in thread.posts for file in post.attachments)
    assert len(student.site.download(file.address).content) == 70


def test_withheld_posts_give_their_reason(moodle):
    thread = synced(moodle.thread_address(310)).threads["310"]
    assert thread.withheld == "Post your answer first to see 3 others."
    for address, reason in (
        (moodle.thread_address(312), "another group"),
        (moodle.thread_address(314), "not enrolled"),
        (moodle.address(77), "not enrolled"),
    ):
        with pytest.raises(WithheldError, match=reason):
            synced(address)


def test_with_no_search_a_forum_that_may_be_single_is_not_opened(shared):
    with replaying(shared, web_services=False) as moodle:
        with pytest.raises(SourceError, match="could mark its posts"):
            synced(moodle.address(SINGLE))
        moodle.state = "tracking_off"
        check(moodle, 23, synced(moodle.address(QANDA)).threads)
        assert not moodle.marked_read


def test_a_search_finds_the_one_discussion_of_a_forum(shared):
    """No search by forum was recorded, so the recorded results are pointed at each discussion."""
    with replaying(shared, web_services=False) as moodle:
        results = gzip.decompress((moodle.folder / "web" / "search.html.gz").read_bytes())
        for course, forum, discussion in (11, 23, 310), (11, 24, 301), (13, 28, 315):
            page = re.sub(rb"discuss\.php\?d=\d+", b"discuss.php?d=%d" % discussion, results)
            moodle.server.routes[f"/mod/forum/search.php?id={course}&forumid={forum}"] = page
            threads = synced(f"{moodle.root}/mod/forum/view.php?f={forum}").threads
            check(moodle, forum, threads)
            assert bool(threads[str(discussion)].withheld) == (forum == 23)
        assert not moodle.marked_read


def test_maintenance_and_lapses_are_named(moodle):
    student = synced(moodle.address(GENERAL))
    steps = student.sync, lambda: student.site.thread(student.forum.key, "302", student.memo)
    lapses = ["token_expired", "mobile_service_off", "web_services_off"]
    for state in ["maintenance", *(lapses if moodle.web_services else ["session_expired"])]:
        moodle.state = state
        for step in steps:
            with pytest.raises(SourceError) as raised:
                step()
            assert ("maintenance" in str(raised.value)) == (state == "maintenance")
            assert isinstance(raised.value, SignInError) == (state != "maintenance")


def test_signing_in_can_fail(moodle):
    site = Student(moodle.address(GENERAL)).site
    with pytest.raises(SignInError, match="needs you to sign in"):
        site.forums()
    with pytest.raises(SignInError, match="refused"):
        site.use_password(USER, "wrong")
    site.use_token("INVALIDTOKEN")
    with pytest.raises(SignInError):
        site.account()
    moodle.state = "maintenance"
    with pytest.raises(SourceError, match="maintenance"):
        site.use_password(USER, PASSWORD)


def test_the_token_route_alone(shared):
    with replaying(shared) as moodle:
        check(moodle, 28, synced(moodle.address(78)).threads)
        check(moodle, 24, synced(moodle.address(SINGLE)).threads)
        with pytest.raises(GoneError):
            synced(moodle.thread_address(99999))
        student = Student(moodle.address(QANDA))
        student.site.use_token(moodle.recording("sso/launch_signed_in")["headers"]["Location"])
        assert student.site.client.secrets.token == TOKEN
        student.sync()
        moodle.state = "after_writes"
        thread = student.site.thread(student.forum.key, "310", student.memo)
        assert "30 minutes" in thread.withheld
        moodle.state = "mobile_service_off"
        assert not synced(moodle.address(GENERAL)).site.client.secrets.token


def test_writes_take_the_recorded_forms(moodle):
    student = synced(moodle.address(GENERAL))
    site, forum, thread = student.site, student.forum.key, student.threads["305"]
    moodle.state = "after_writes"
    text, new = "Thanks, I will stay on 1.26.", "Slides as HTML?"
    asked = "Could the week 6 slides be shared as HTML as well as PDF?"
    if not moodle.web_services:
        text, new = "Does the autograder have SciPy too?", "Office hours online?"
        asked = "Can I join office hours by video this week?"
    parent = next(post for post in thread.posts if post.id == "1050")
    assert site.reply(forum, thread, parent, text, student.memo).id
    assert site.start_thread(forum, new, asked, {}).id == ("441" if moodle.web_services else None)
    with pytest.raises(NotSentError, match="locked"):
        site.reply(forum, thread, Post("1045", None, "", subject="marks"), "Mine too.", {})
    assert not moodle.unrecorded
    assert moodle.marked_read == 2  # Her own two posts.
