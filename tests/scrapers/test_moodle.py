"""Moodle's two routes, against the stand-in."""

from urllib.parse import urlsplit

import pytest
from moodle_stand_in import (
    ASSISTANT,
    CLOSED,
    HER,
    OSMOSIS,
    PASSWORD,
    QUESTIONS,
    REFLECTION,
    RULES,
    TEACHER,
    USER,
    WELCOME,
    moodle_site,
)
from student import Student

from icare.text.parse import parse_body
from scrapers.errors import NotSentError, SignInError, SourceError, WithheldError

AWKWARD = "Is a<b && c > d?\nSecond line &amp; café\n\n  <script>indented</script>"


@pytest.fixture(params=["token", "cookie"])
def moodle(request):
    with moodle_site(web_services=request.param == "token", folder="/learn") as moodle:
        yield moodle
        assert not moodle.marked_read


def signed_in(address, **limits):
    student = Student(address, **limits)
    student.site.use_password(USER, PASSWORD)
    return student


def synced(moodle, forum=QUESTIONS):
    student = signed_in(moodle.address(forum))
    student.sync()
    return student


def reply(student, text, thread=OSMOSIS):
    thread = student.threads[str(thread)]
    return student.site.reply(student.forum.key, thread, thread.posts[-1], text, student.memo)


def test_a_forum_arrives_with_its_tree_and_flags(moodle):
    moodle.add_post(OSMOSIS, "<p>Mine.</p>", author=HER)
    moodle.add_post(OSMOSIS, "<p>For you.</p>", author=ASSISTANT, private_to=HER)
    student = synced(moodle)
    assert student.forum[1:] == ("Questions", "Biology & Life")
    assert student.site.account() == "Robin Reader"
    assert bool(student.site.client.secrets.token) == moodle.web_services
    assert list(student.threads) == [str(RULES), str(OSMOSIS)]
    assert student.threads[str(RULES)].flags == {"pinned", "locked"}
    thread = student.threads[str(OSMOSIS)]
    assert thread.title == "Osmosis & salt"
    assert [post.parent for post in thread.posts] == [None, "1001", "1002", "1001", "1001"]
    flags = [set(), {"staff"}, set(), {"mine"}, {"staff", "private"}]
    assert [post.flags for post in thread.posts] == flags
    assert thread.posts[1].address == moodle.thread_address(OSMOSIS) + "#p1002"


@pytest.mark.parametrize(
    ("path", "titles", "thread"),
    [
        ("", "Questions Reflection Welcome Essays", None),
        ("/my/", "Questions Reflection Welcome Essays", None),
        ("/login/index.php", "Questions Reflection Welcome Essays", None),
        ("/mod/quiz/view.php?id=3", "Questions Reflection Welcome Essays", None),
        ("/course/view.php?id=7#section-2", "Questions Reflection Welcome", None),
        ("/user/view.php?id=3&course=8", "Essays", None),
        ("/mod/forum/view.php?id=53&mode=2&o=3", "Welcome", None),
        ("/mod/forum/post.php?forum=4", "Essays", None),
        ("/mod/forum/discuss.php?d=101&mode=-1#p1002", "Questions", "101"),
    ],
)
def test_any_address_is_resolved_without_being_fetched(moodle, path, titles, thread):
    student = signed_in(moodle.root + path)
    assert student.site.root == moodle.root
    moodle.server.asked.clear()
    found = student.site.find(student.address)
    assert ([forum.title for forum in found.forums], found.thread) == (titles.split(), thread)
    assert student.site.find(urlsplit(found.forums[0].key)).forums == found.forums[:1]
    assert not any("view.php" in path or "discuss.php" in path for path in moodle.server.asked)


def test_a_sync_fetches_only_what_changed(moodle):
    moodle.page_size = 2
    doomed = moodle.add_thread(QUESTIONS, "Doomed", "<p>Soon gone.</p>")
    student = synced(moodle)
    assert len(student.threads) == 3
    assert student.sync() == []
    post = moodle.add_post(OSMOSIS, "<p>More.</p>")
    moodle.delete_thread(doomed)
    assert student.sync() == [str(OSMOSIS)]
    assert str(doomed) not in student.threads
    moodle.edit_post(post, "<p>Less.</p>")
    opened = student.site.thread(student.forum.key, str(OSMOSIS), student.memo)
    assert opened.posts[-1].body == "<p>Less.</p>"
    moodle.threads[RULES].locked = False
    moodle.delete_post(post)
    assert student.sync() == [str(RULES), str(OSMOSIS)]
    assert student.threads[str(RULES)].flags == {"pinned"}
    assert not any("o=" in path for path in moodle.server.asked if "view.php" in path)


def test_a_single_discussion_forum_is_read_without_marking_it(moodle):
    student = synced(moodle, WELCOME)
    [thread] = student.threads.values()
    moodle.add_post(int(thread.id), "<p>Hello.</p>")
    student.sync()
    assert len(student.threads[thread.id].posts) == 3


def test_answers_are_withheld_until_she_has_posted_and_waited(moodle):
    student = synced(moodle, REFLECTION)
    [thread] = student.threads
    assert student.threads[thread].withheld == "Post your answer first to see 1 other."
    assert "30 minutes" in reply(student, "A small room.", thread).note
    student.sync()
    assert "30 minutes" in student.threads[thread].withheld
    moodle.answer_delay = 0
    student.sync()
    assert (len(student.threads[thread].posts), student.threads[thread].withheld) == (3, "")


def test_a_thread_can_be_the_first_call(moodle):
    key = synced(moodle).forum.key
    thread = signed_in(key).site.thread(key, str(RULES), {})
    assert (thread.flags, thread.posts[0].flags) == ({"pinned", "locked"}, {"staff"})


def test_what_is_not_hers_gives_the_reason(moodle):
    moodle.threads[OSMOSIS].group = 2
    for address, reason in (
        (moodle.thread_address(OSMOSIS), "another group"),
        (moodle.thread_address(999), "deleted"),
        (moodle.address(CLOSED), "not enrolled"),
        (f"{moodle.root}/course/view.php?id=9", "not enrolled"),
    ):
        with pytest.raises(WithheldError, match=reason):
            signed_in(address).sync()


def test_an_expired_sign_in_is_renewed(moodle):
    student = synced(moodle)
    file = moodle.attach(1001, "a.txt", b"a")
    moodle.expire()
    for step in student.sync, lambda: reply(student, "Hi"), lambda: student.site.download(file):
        with pytest.raises(SignInError, match="needs you to sign in"):
            step()
    with pytest.raises(SignInError, match="refused that user name or password"):
        student.site.use_password(USER, "wrong")
    student.site.use_password(USER, PASSWORD)
    assert reply(student, "Hi").id == str(moodle.her_posts()[0].id)


def test_maintenance_is_named_and_posts_nothing(moodle):
    student = synced(moodle)
    moodle.maintenance = True
    with pytest.raises(SourceError, match="maintenance"):
        student.sync()
    with pytest.raises(NotSentError, match="maintenance"):
        reply(student, "Hi")
    with pytest.raises(NotSentError, match="maintenance"):
        student.site.start_thread(student.forum.key, "Hi", "Hi", student.memo)


def test_her_words_arrive_as_written(moodle):
    student = synced(moodle)
    sent = reply(student, AWKWARD)
    student.site.start_thread(student.forum.key, "Is a<b & c &lt; d?", AWKWARD, student.memo)
    student.sync()
    hers = [p for t in student.threads.values() for p in t.posts if "mine" in p.flags]
    assert {(post.parent, post.subject) for post in hers} == {
        ("1003", "Re: Osmosis & salt"),
        (None, "Is a<b & c &lt; d?"),
    }
    assert sent.id in [post.id for post in hers]
    for post in hers:
        heard = " ".join(block.text for block in parse_body(post.body, "html"))
        assert heard.split() == AWKWARD.split()
        assert "<br>Second" in post.body


def test_a_refused_post_is_known_not_to_be_sent(moodle):
    student = synced(moodle)
    start = student.site.start_thread
    for step, reason in (
        (lambda: reply(student, "Hi", RULES), "locked"),
        (lambda: reply(student, " \n"), "empty"),
        (lambda: start(student.forum.key, "x" * 256, "Hi", {}), "255"),
        (lambda: start(f"{moodle.root}/mod/forum/view.php?f=2", "Hi", "Hi", {}), "may not"),
    ):
        with pytest.raises(NotSentError, match=reason):
            step()
    assert not moodle.her_posts()


def test_a_dropped_answer_is_neither_retried_nor_called_unsent(moodle):
    student = synced(moodle)
    for stored, step in enumerate(
        [
            lambda: reply(student, "Hi"),
            lambda: student.site.start_thread(student.forum.key, "Hi", "Hi", {}),
        ]
    ):
        moodle.drop_next_answer()
        with pytest.raises(SourceError) as raised:
            step()
        assert not isinstance(raised.value, NotSentError)
        assert len(moodle.her_posts()) == stored + 1


def test_a_file_is_fetched_and_no_secret_leaves_the_site(moodle, site):
    moodle.attach(moodle.add_post(OSMOSIS, "<p>See.</p>", author=TEACHER), "a b.json", b"{}")
    student = synced(moodle)
    [file] = student.threads[str(OSMOSIS)].posts[-1].attachments
    assert (file.name, student.site.download(file.address).content) == ("a b.json", b"{}")
    student.site.download(f"{site.address}/learn/pluginfile.php/1/a.png")
    [outside] = site.received
    kept = f"{outside.path} {outside.headers} {student.memo} {student.threads} {student.forum}"
    assert not any(secret in kept for secret in (moodle.token, moodle.session, moodle.sesskey))


def test_a_renamed_single_forum_is_still_kept_clear_of(moodle):
    [(thread, _, _)] = moodle.listing(WELCOME)
    moodle.posts[thread.first].subject = "Its old name"
    assert [thread.title for thread in synced(moodle, WELCOME).threads.values()] == ["Its old name"]


def test_a_question_named_after_its_forum_still_gives_its_reason(moodle):
    [(thread, _, _)] = moodle.listing(REFLECTION)
    moodle.posts[thread.first].subject = "Reflection"
    assert synced(moodle, REFLECTION).threads[str(thread.id)].withheld


def test_staff_stay_staff_while_the_list_of_them_fails(moodle):
    student = synced(moodle)
    moodle.server.routes["/learn/user/index.php"] = (500,)
    moodle.core_enrol_get_enrolled_users = lambda **_: "broken"
    memo = student.memo | {"people_until": 0}
    thread = signed_in(moodle.root, retries=0).site.thread(student.forum.key, str(OSMOSIS), memo)
    assert thread.posts[1].flags == {"staff"}


def test_a_list_that_repeats_its_page_is_refused():
    with moodle_site(web_services=False) as moodle:
        moodle.page_size = 1
        student, view = signed_in(moodle.address(QUESTIONS)), moodle._view
        moodle._view = lambda forum, query: view(forum, {})
        with pytest.raises(SourceError, match="does not understand"):
            student.sync()


@pytest.mark.parametrize("offered", [(0, 4, 5), (4, 5)])
def test_each_of_her_groups_is_listed(offered):
    with moodle_site(web_services=False) as moodle:
        options = "".join(f'<option value="{group}">Group</option>' for group in offered)
        shown = {"0": [OSMOSIS, RULES], "4": [OSMOSIS], "5": [RULES]}

        def view(forum, query):
            rows = "".join(f'<tr data-discussionid="{n}">' for n in shown[query.get("group", "4")])
            return moodle._page(f'<select name="group">{options}</select><table>{rows}', "general")

        moodle._view = view
        assert set(synced(moodle).threads) == {str(OSMOSIS), str(RULES)}


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"\x00\xff<",
        b"<h1>Proxy</h1>",
        None,
        {},
        [7],
        [{"data": {"posts": [{}]}}],
        {"posts": 3},
    ],
)
def test_nonsense_gets_a_sentence_and_removes_nothing(moodle, junk):
    student = synced(moodle)
    site, key = student.site, student.forum.key
    moodle.server.otherwise = (200, junk)
    for step in (
        student.sync,
        site.account,
        site.forums,
        lambda: site.thread(key, str(OSMOSIS), student.memo),
        lambda: reply(student, "Hi"),
        lambda: site.use_password(USER, PASSWORD),
    ):
        with pytest.raises(SourceError, match=", so ") as raised:
            step()
        assert not isinstance(raised.value, WithheldError | NotSentError)
    assert len(student.threads) == 2


def test_stock_text_for_a_hidden_post_gives_way_to_the_reason(moodle):
    answer = moodle.mod_forum_get_discussion_posts(OSMOSIS)
    answer["posts"][-1]["capabilities"] = {"view": False}
    moodle.mod_forum_get_discussion_posts = lambda **_: answer
    thread = synced(moodle).threads[str(OSMOSIS)]
    assert (len(thread.posts), thread.withheld) == (2, "Some posts are not open to you.")
