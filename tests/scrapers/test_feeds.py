import gzip
import json

import pytest
from student import Student

from scrapers.errors import SourceError
from scrapers.model import Attachment
from scrapers.platforms import feed as platform


def entry(name, parent=None, minute=0, body=None):
    answers = f'<t:in-reply-to ref="{parent}"/>' if parent else ""
    return (
        f"<entry><id>{name}</id><title>On {name}</title>{answers}"
        f"<updated>2025-03-03T09:{minute:02}:00+01:00</updated>"
        f"<content>{body or f'Café {name} &lt; 3'}</content></entry>"
    )


def atom(*entries):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:t="http://purl.org/syndication/thread/1.0">'
        f"<title>Lab</title><author><name>Ada</name></author>{''.join(entries)}</feed>"
    )


def rss(*items):
    return f"<rss version='2.0'><channel><item>{'</item><item>'.join(items)}</item></channel></rss>"


def shape(thread):
    return [(post.id, post.parent) for post in thread.posts]


def test_atom_threads_oldest_first(read, save):
    one, two = read(save(atom(entry("c", "b", 2), entry("x"), entry("b", "a", 1), entry("a"))))
    assert shape(one) == [("a", None), ("b", "a"), ("c", "b")] and shape(two) == [("x", None)]
    assert (read.title, one.title, one.withheld) == ("Lab", "On a", "")
    post = one.posts[0]
    assert (post.body, post.format, post.author) == ("Café a < 3", "text", "Ada")
    assert post.created == "2025-03-03T08:00:00+00:00"


def test_rss_details(read, save):
    item = (
        "<title>Q &amp;amp; A: x &lt; y</title><link>https://a.example/1</link>"
        "<author>ada@a.example (Ada)</author><pubDate>Mon, 3 Mar 2025 09:00:00 -0500</pubDate>"
        "<description>&lt;p&gt;Hi&lt;/p&gt;</description><enclosure url='https://a.example/a%20b.mp3'/>"
    )
    first, second = read(save(rss(item, "<title>Only a title</title>")))
    [post] = first.posts
    assert (first.title, post.author, post.format) == ("Q & A: x < y", "Ada", "html")
    assert (post.created, post.address) == ("2025-03-03T09:00:00-05:00", "https://a.example/1")
    assert post.attachments == (Attachment("a b.mp3", "https://a.example/a%20b.mp3"),)
    assert second.posts[0].body == "Only a title"


def test_comments_on_an_absent_post_are_one_thread(read, save):
    [thread] = read(save(atom(entry("c", "a", 2), entry("b", "a", 1))))
    assert (thread.id, shape(thread)) == ("a", [("b", None), ("c", "b")]) and thread.withheld
    links = [f"<title>{n}</title><link>https://a.example/p/#comment-{n}</link>" for n in (1, 2)]
    assert [len(thread.posts) for thread in read(save(rss(*links)))] == [2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
def test_as_it_is_saved(read, save, encoding):
    named = encoding.removesuffix("-sig")
    text = f'<?xml version="1.0" encoding="{named}"?>\r\n<!-- <html> -->\r\n{atom(entry("a"))}'
    assert read(save(gzip.compress(text.encode(encoding)))) == read(save(atom(entry("a"))))


def test_entities_are_neither_fetched_nor_expanded(read, save, site):
    entities = f'<!ENTITY far SYSTEM "{site.address}/">\n<!ENTITY big "{"x" * 9999}">'
    text = f"<!DOCTYPE feed [\n{entities}\n]>" + atom(entry("a", body="&far;" + "&big;" * 999))
    [thread] = read(save(text))
    assert len(thread.posts[0].body) < 9999 and not site.asked


def test_a_bad_character_or_an_endless_name_loses_no_post(read, save):
    item = f"<title>a&#xD83D;&#99999999999;&#x1F600;</title><author>{'a' * 1_000_000}</author>"
    [thread] = read(save(rss(item)))
    assert (thread.title, len(thread.posts[0].author)) == ("a\ufffd\ufffd\U0001f600", 1000)


def test_a_file_that_is_cut_short(read, save):
    text = atom(entry("a"), entry("b"))
    assert [thread.id for thread in read(save(text[:-30]))] == ["a"]
    assert "cut short" in read.said[0]
    assert "cut short" in read.refusal(save(text[:170]))


def test_a_loop_and_a_deep_chain(read, save):
    [thread] = read(save(atom(*(entry(f"p{n}", f"p{(n + 1) % 3000}") for n in range(3000)))))
    assert len(thread.top_down()) == 3000 and not thread.withheld


@pytest.fixture
def publish(site):
    def serve(*entries):
        content = atom(*entries).encode()
        tag = f'"{hash(content)}"'
        site.routes["/feed"] = lambda handler: handler.answer(
            *(304,) if handler.headers["If-None-Match"] == tag else (200, content, {"ETag": tag})
        )
        return f"{site.address}/feed"

    return serve


def test_a_sync_asks_once_and_notices_an_edit(site, publish):
    student = Student(publish(entry("a")))
    assert (student.sync(), student.forum.title) == (["a"], "Lab")
    site.asked.clear()
    assert (student.sync(), site.asked) == ([], ["/feed"])
    publish(entry("a", body="Edited"))
    student.sync()
    assert student.threads["a"].posts[0].body == "Edited"


def test_a_reply_joins_a_thread_that_has_left_the_feed(publish):
    student = Student(publish(entry("b", "a", 1), entry("a")))
    student.sync()
    publish(entry("x"))
    assert student.sync() == ["x"] and "a" in student.threads
    publish(entry("c", "b", 2))
    assert student.sync() == ["a"]
    assert shape(student.threads["a"]) == [("a", None), ("b", "a"), ("c", "b")]
    assert not student.threads["a"].withheld


@pytest.mark.parametrize("later", [entry("c", "a", 2), entry("a", body="Edited")])
def test_a_thread_too_old_to_remember_is_withheld(publish, monkeypatch, later):
    monkeypatch.setattr(platform, "_MOST_REMEMBERED_CHARACTERS", 0)
    student = Student(publish(entry("b", "a", 1), entry("a")))
    student.sync()
    publish(later)
    assert student.sync() == ["a"] and student.threads["a"].withheld


@pytest.mark.parametrize(
    "answer", [(404,), (200, b"<html>Back soon"), (200, atom(entry("a")).encode()[:-9])]
)
def test_a_failed_fetch_changes_nothing(site, publish, answer):
    student = Student(publish(entry("b", "a"), entry("a")))
    student.sync()
    site.routes["/feed"] = answer
    with pytest.raises(SourceError, match=", so check the address"):
        student.sync()
    assert len(student.threads["a"].posts) == 2


@pytest.mark.parametrize("name", ["EMarley.rss", "allthis.atom", "bio.rdf"])
def test_real_feeds(read, site, shared, name):
    from bs4 import BeautifulSoup

    folder = shared / "data" / "files"
    expected = json.loads((folder / "expected.json").read_bytes())["files"][name]
    site.routes["/feed"] = (200, (folder / name).read_bytes())
    for source in (folder / name, f"{site.address}/feed"):
        threads = {thread.id: thread for thread in read(source)}
        assert len(threads) == expected["threads"] == sum(len(t.posts) for t in threads.values())
        for fact in expected["facts"]:
            thread = threads[fact["post"]]
            words = BeautifulSoup(thread.posts[0].body, "lxml").get_text().split()
            assert thread.title == fact["title"] and fact["phrase"] in " ".join(words)


def test_the_noisy_case(read, shared):
    folder = shared / "data" / "cases"
    expected = json.loads((folder / "expected.json").read_bytes())["noisy-posts.xml"]
    [thread] = read(folder / "noisy-posts.xml")
    places = {post.id: place for place, post in enumerate(thread.posts)}
    assert [places.get(post.parent) for post in thread.posts] == expected["parents"]
