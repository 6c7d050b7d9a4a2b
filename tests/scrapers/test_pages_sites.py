"""Following a site's links."""

import pytest
from forum_markup import ENGINES, framed, post
from student import Student

from scrapers.errors import NotSentError, ServerFaultError, SignInError
from scrapers.pages.addresses import acts
from scrapers.pages.selectors import Selectors

FORM = '<form method="post" action="/send"><textarea name="message">{}</textarea></form>'


def page(numbers, more=""):
    posts = "".join(post(ENGINES["MyBB"][0], n, f"The words of post {n}.", "Ana") for n in numbers)
    return 200, framed(f"<div>{posts}</div>{more}").encode()


def listing(replies, views, when):
    row = (
        f'<tr><td><a href="/showthread.php?t=1&sid={views}">How to delete a file</a>'
        f' <a href="/showthread.php?t=1&action=markread">Mark read</a></td>'
        f"<td>{replies}</td><td>{views}</td><td>{when}</td></tr>"
    )
    table = (
        f"<table><tr><th>Thread</th><th>Replies</th><th>Views</th><th>Last</th></tr>{row}</table>"
    )
    return 200, framed(table, "Questions").encode()


def test_a_page_from_a_proxy_is_not_taken_for_an_empty_forum(site):
    site.routes["/forumdisplay.php"] = (200, b"<html><p>Accept the terms.</p></html>")
    student = Student(forum := f"{site.address}/forumdisplay.php?f=1")
    with pytest.raises(ServerFaultError):
        list(student.site.heads(forum, {}))
    with pytest.raises(ServerFaultError):
        student.site.thread(forum, "/forumdisplay.php", {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_saved_pages_byte_order_mark_overrules_its_label(read, save, encoding):
    markup = '<meta charset="windows-1252">' + page([0, 1])[1].decode().replace("Ana", "Zoë")
    assert read(save(markup.encode(encoding)))[0].posts[0].author == "Zoë"


def test_a_saved_page_that_gives_itself_a_broken_address_is_still_read(read, save):
    links = '<link rel="canonical" href="//[x]"><a rel="next" href="http://[">Next</a>'
    assert len(read(save(page([0, 1], links)[1]))[0].posts) == 2


def test_any_page_leads_to_the_whole_thread(site, read):
    pager = (
        '<div class="pages"><a href="/t-7.html">1</a> <a href="/t-7-2.html">2</a> '
        '<a href="/t-7-3.html">3</a></div>'
    )
    pager += '<a href="/t-8.html">Next thread</a>'
    names = ("/t-7.html", "/t-7-2.html", "/t-7-3.html")
    site.routes = {name: page([2 * n, 2 * n + 1], pager) for n, name in enumerate(names)}
    [thread] = read(site.address + names[1])
    assert [post.id for post in thread.posts] == [str(5000 + n) for n in range(6)]
    assert "/t-8.html" not in site.asked


@pytest.mark.parametrize("target", ["/logout", "/topic/1?page=2&do=delete", "/topic/1?page=2"])
def test_a_link_or_redirect_that_acts_is_not_followed(site, read, target):
    site.routes["/topic/1"] = page([0, 1], f'<a rel="next" href="{target}">Next</a>')
    site.routes["/topic/1?page=2"] = (302, b"", {"Location": "/logout"})
    [thread] = read(site.address + "/topic/1")
    assert len(thread.posts) == 2 and bool(thread.withheld) == target.endswith("=2")
    assert not any(map(acts, site.asked))


def test_nor_is_it_followed_while_the_platform_is_worked_out(site, read):
    site.routes["/topic/1"] = (302, b"", {"Location": "/logout"})
    read.refusal(site.address + "/topic/1")
    assert not any(map(acts, site.asked))


def test_a_list_tells_what_is_pinned_and_locked(site):
    rows = "".join(
        f'<tr class="{mark}"><td><a href="/topic/{n}">Week {n} questions</a></td><td>3</td></tr>'
        for n, mark in enumerate(["sticky", "locked", "unpinned"], 1)
    )
    site.otherwise = page([0, 1])
    site.routes["/forum/2"] = 200, framed(f"<table>{rows}</table>", "Questions").encode()
    student = Student(site.address + "/forum/2")
    assert [student.threads[id_].flags for id_ in student.sync()] == [{"pinned"}, {"locked"}, set()]


def test_selectors_lead_through_an_odd_list_and_its_pages(site, read):
    def odd(words, day, more=""):
        markup = f"<p><u>Ana</u> 2020-01-01 <s>2026-03-{day}</s><tt>{words}</tt></p>{more}"
        return 200, framed(markup).encode()

    site.routes["/all"] = 200, framed('<p><em><a href="/x9">Lab coats</a></em></p>').encode()
    site.routes["/x9"] = odd("First words", 10, '<p><kbd><a href="/y4">Onwards</a></kbd></p>')
    site.routes["/y4"] = odd("Second words", 11)
    selectors = Selectors(body="tt", author="u", date="s", next_page="kbd a", thread_link="em")
    [thread] = read(site.address + "/all", selectors=selectors)
    found = [(post.body, post.created[:10]) for post in thread.posts]
    assert found == [("First words", "2026-03-10"), ("Second words", "2026-03-11")]


def test_a_page_that_fails_fails_the_thread(site):
    site.routes["/topic/1"] = page([0, 1], '<a href="?page=2">Next</a>')
    site.routes["/topic/1?page=2"] = (500, b"")
    with pytest.raises(ServerFaultError):
        Student(site.address + "/topic/1", retries=0).sync()


def test_a_stamp_moves_with_replies_alone(site):
    site.routes["/showthread.php?t=1"] = page([0, 1])
    site.routes["/forumdisplay.php?f=2"] = listing(1, 10, "2 minutes ago")
    student = Student(site.address + "/forumdisplay.php?f=2")
    assert student.sync() == ["/showthread.php?t=1"]
    site.routes["/forumdisplay.php?f=2"] = listing(1, 11, "3 hours ago")
    assert student.sync() == []
    site.routes["/forumdisplay.php?f=2"] = listing(2, 11, "3 hours ago")
    assert student.sync() == ["/showthread.php?t=1"]
    assert not any(map(acts, site.asked))


def test_an_address_with_no_discussion_says_so(site, read):
    site.routes["/about"] = (200, framed("<p>We teach biology.</p>").encode())
    assert "shows no discussion" in read.refusal(site.address + "/about")


def test_a_form_that_comes_back_means_not_sent(site):
    site.routes["/topic/1"] = page([0, 1], FORM.format(""))
    site.routes["POST /send"] = page([], '<p class="error">Too soon.</p>' + FORM.format("Hello"))
    student = Student(site.address + "/topic/1")
    [id_] = student.sync()
    thread = student.threads[id_]
    with pytest.raises(NotSentError, match="Too soon"):
        student.site.reply(student.forum.key, thread, thread.posts[0], "Hello", {})
    assert [request.method for request in site.received].count("POST") == 1


def test_finding_a_thread_does_not_mark_it_read(site):
    site.routes["/topic/1"] = page([0, 1])
    student = Student(site.address + "/topic/1")
    student.site.client.secrets.cookies["session"] = "hers"
    assert student.site.find(student.address).thread == "/topic/1"
    assert not any(request.headers.get("Cookie") for request in site.received)


def test_a_thread_that_is_hidden_once_she_is_signed_out_is_not_taken_for_deleted(site):
    site.routes["/showthread.php?t=1"] = page([0, 1])
    site.routes["/forumdisplay.php?f=2"] = listing(1, 10, "today")
    student = Student(site.address + "/forumdisplay.php?f=2")
    student.site.client.secrets.cookies["session"] = "hers"
    student.sync()
    student.site.client.secrets.cookies.clear()
    site.routes = {"/forumdisplay.php?f=2": listing(2, 10, "today")}
    with pytest.raises(SignInError):
        student.sync()


def test_nonsense_on_a_later_page_is_named(site, read):
    site.routes["/topic/1"] = page([0, 1], '<a rel="next" href="/topic/1?page=2">Next</a>')
    site.routes["/topic/1?page=2"] = (200, b"<html>upstream hiccup</html>", {})
    [thread] = read(site.address + "/topic/1")
    assert len(thread.posts) == 2
    assert thread.withheld == "Its page 2 could not be read, so later posts are missing."
