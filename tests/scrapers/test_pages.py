"""Saved pages."""

import json
import quopri

import pytest
from forum_markup import AUTHORS, ENGINES, QUOTED, TEXTS, TIME, TITLE, WHO, framed, post, thread

from benchmarks.pages import found, scraped
from icare.text.own import own_text
from icare.text.parse import parse_body
from scrapers.pages.letters import text_of
from scrapers.pages.selectors import Selectors
from scrapers.pages.written_dates import iso_date

PLAIN = ENGINES["MyBB"][0]


def texts(thread):
    return [own_text(parse_body(post.body, post.format)) for post in thread.posts]


# With no helpful names, a post or two cannot be told from the rest of a page.
COUNTS = {"bare table": [2, 4], "misleading names": [4]}


@pytest.mark.parametrize(
    ("engine", "count"), [(e, n) for e in ENGINES for n in (1, 2, 4) if n in COUNTS.get(e, [n])]
)
def test_reads_the_markup_of_many_programs(read, save, engine, count):
    [got] = read(save(thread(engine, count)))
    assert (got.title, got.flat) == (TITLE, True)
    assert texts(got) == TEXTS[:count]
    assert [post.author for post in got.posts] == AUTHORS[:count]
    assert [post.id for post in got.posts] == [str(5000 + n) for n in range(count)]
    assert [post.created for post in got.posts] == [f"2026-03-1{n}T09:30:00" for n in range(count)]
    assert count == 1 or QUOTED in got.posts[1].body


def test_replies_nest_by_lists_or_by_indentation(read, save):
    a, b, c, d = (post(PLAIN, n, TEXTS[n], AUTHORS[n]) for n in range(4))
    listed = f"<ul><li>{a}<ul><li>{b}<ul><li>{c}</li></ul></li><li>{d}</li></ul></li></ul>"
    steps = zip((0, 20, 40, 20), (a, b, c, d), strict=True)
    indented = "".join(f'<div style="margin-left: {by}px">{each}</div>' for by, each in steps)
    for markup in (listed, indented):
        [got] = read(save(framed(markup)))
        assert [post.parent for post in got.posts] == [None, "5000", "5001", "5000"]
        assert not got.flat


def test_replies_to_replies_may_have_markup_of_their_own(read, save):
    remark = (
        f'<li class="remark" data-id="{{id}}">{WHO} {TIME}<p class="comment-text">{{text}}</p></li>'
    )
    a, b, d = (post(PLAIN, n, TEXTS[n], AUTHORS[n]) for n in (0, 1, 3))
    c = post(remark, 2, "That matches what we saw in our group.", "Chidi")
    [got] = read(save(framed(f'<div class="thread">{a}{b}<ul>{c}</ul>{d}</div>')))
    assert [post.author for post in got.posts] == AUTHORS


def test_posts_stated_only_in_json_ld(read, save):
    answer = {"text": "It is <b>hot</b>.", "author": "Bo", "url": "https://a.test/q#answer-7"}
    question = {"@type": "Question", "text": "Is 1 < 2?", "author": {"name": "Ana"}}
    data = {"@type": "QAPage", "mainEntity": question | {"acceptedAnswer": answer}}
    [got] = read(
        save(framed("", head=f'<script type="application/ld+json">{json.dumps(data)}</script>'))
    )
    assert texts(got) == ["Is 1 < 2?", "It is hot."]
    assert (got.posts[1].id, got.posts[1].author, got.posts[1].flags) == ("7", "Bo", {"accepted"})


@pytest.mark.parametrize("content", ["", "<article><p>Our office opens at nine. " * 9])
def test_a_page_with_no_discussion_says_so(read, save, content):
    assert "shows no discussion" in read.refusal(save(framed(content)))


def test_declared_charsets_and_browser_archives(read, save):
    markup = framed(post(PLAIN, 0, "Die Lösung schäumt – warum?", "Jürgen"), head="{}")
    legacy = markup.replace("{}", '<meta charset="iso-8859-1">').encode("cp1252")
    archive = (
        b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"Content-Location: https://a.test/topic/1?sid=secret\r\n\r\n%s\r\n--b--\r\n"
    ) % quopri.encodestring(legacy)
    for content in (markup.encode(), markup.encode("utf-16"), legacy, archive):
        [got] = read(save(content))
        assert (texts(got), got.posts[0].author) == (["Die Lösung schäumt – warum?"], "Jürgen")
    assert got.posts[0].address == "https://a.test/topic/1#post_5000"


def test_selectors_describe_an_odd_page(read, save):
    page = save(
        framed(
            "<u>Ana</u><tt>First words</tt><u>Bo</u><tt>Second words</tt>".replace("<u>", "<p><u>")
        )
    )
    [got] = read(page, selectors=Selectors(body="tt", author="u"))
    assert [(post.author, post.body) for post in got.posts] == [
        ("Ana", "First words"),
        ("Bo", "Second words"),
    ]
    assert "not a CSS selector" in read.refusal(page, selectors=Selectors(body="div["))


def test_a_huge_post_and_a_deep_chain_lose_nothing(read, save):
    log = "<pre>" + "at line 12 of 2026-03-10\n" * 40_000 + "</pre>"
    chain = "".join("<div>" + post(PLAIN, n, f"Reply {n}", "Bo") for n in range(1, 400))
    [got] = read(save(framed(post(PLAIN, 0, log, "Ana") + chain)))
    assert len(got.posts) == 400 and got.posts[0].body == log


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("Tue Mar 10, 2026 12:05 am", "2026-03-10T00:05:00"),
        ("le 3 févr. 2026 à 14h05", "2026-02-03T14:05:00"),
        ("04/03/26", "2026-03-04"),
        ("31/31/2026", None),
        ("2 hours ago", None),
    ],
)
def test_written_dates(written, date):
    assert iso_date(written, day_first=True) == date


def test_post_f1_on_real_pages(shared):
    hits = total = 0
    for name, labels in json.loads((shared / "data/pages/expected.json").read_bytes()).items():
        posts = scraped(shared / f"data/pages/{name}.html.gz")
        hits += found(labels["first_words"], [text_of(post.body) for post in posts])
        total += len(posts) + labels["posts"]
    assert 2 * hits / total >= 0.95


def test_recorded_moodle_pages(shared, read):
    web = shared / "platforms/samples/moodle/web"
    [got] = read(web / "discuss_numpy.html.gz")
    parents = {post.id: post.parent for post in got.posts}
    assert parents == {"1048": None, "1049": "1048", "1051": "1049", "1050": "1048"}
    assert all(post.author and post.created for post in got.posts)
    [alone] = read(web / "discuss_unanswered.html.gz")
    assert len(alone.posts) == 1
    for name in ("view_general", "view_qanda", "course", "forum_index", "profile", "login_form"):
        assert "shows no discussion" in read.refusal(web / f"{name}.html.gz")
