import calendar
import gzip

import pytest
from student import Student

from scrapers import limits
from scrapers.errors import SignInError, SourceError
from scrapers.signing_in.ways import sign_in


class Archive:
    def __init__(self, site, path="/pipermail/lab"):
        self.site, self.path, self.months = site, path, {}
        self.address = f"{site.address}{path}/"

    def post(self, month, name, parent=None):
        volume = f"2025-{calendar.month_name[month]}"
        text = self.months.get(volume, "")
        text += (
            f"From ada at a.example  Mon Jan  6 09:00:00 2025\nFrom: ada at a.example (Ada)\n"
            f"Date: {text.count('Date:') + 1} {calendar.month_abbr[month]} 2025 09:00 +0000\n"
            f"Subject: [Lab] On {name}\nMessage-ID: <{name}@a>\n"
            + (f"In-Reply-To: <{parent}@a>\n" if parent else "")
            + f"\nText of {name}.\n\n"
        )
        self.months[volume] = text
        tag, routes = f'"{len(text)}"', self.site.routes
        routes[f"{self.path}/{volume}.txt.gz"] = (200, gzip.compress(text.encode()))
        routes[f"{self.path}/{volume}.txt"] = lambda handler: handler.answer(
            *(304,)
            if handler.headers["If-None-Match"] == tag
            else (200, text.encode(), {"ETag": tag})
        )
        rows = (
            f'<A href="{each}/thread.html">[ Thread ]</a><A href="{each}.txt.gz">[ 1 KB ]</a>'
            for each in reversed(self.months)
        )
        routes[f"{self.path}/"] = (200, "".join(rows).encode())

    def asked(self):
        paths = [path.removeprefix(f"{self.path}/") for path in self.site.asked]
        self.site.asked.clear()
        return paths


def filled(archive):
    for post in [(1, "a"), (2, "b"), (3, "c"), (4, "d", "c"), (5, "e"), (6, "f")]:
        archive.post(*post)
    return archive


@pytest.fixture
def archive(site):
    return filled(Archive(site))


def shape(thread):
    return [(post.id[1], post.parent and post.parent[1]) for post in thread.posts]


def test_an_index_gives_threads_across_months(read, archive):
    threads = read(archive.address)
    assert (read.title, [t.title for t in threads]) == ("lab", [f"On {n}" for n in "fecba"])
    assert shape(threads[2]) == [("c", None), ("d", "c")]
    assert (threads[2].posts[1].body.strip(), threads[2].posts[1].author) == ("Text of d.", "Ada")
    assert len(archive.asked()) == 7


def test_a_later_run_fetches_only_what_changed(archive):
    student = Student(archive.address)
    student.sync()
    archive.asked()
    routine = ["", "2025-June.txt", "2025-May.txt"]
    student.site = Student(archive.address).site
    assert (student.sync(), archive.asked()) == ([], routine)
    archive.post(6, "g", "b")
    assert (student.sync(), archive.asked()) == (["<b@a>"], [*routine, "2025-February.txt.gz"])
    assert shape(student.threads["<b@a>"]) == [("b", None), ("g", "b")]


def test_a_long_archive_is_read_only_as_far_as_needed(archive):
    student = Student(archive.address, max_threads=1)
    assert student.sync() == ["<f@a>"] and "latest 1 thread" in student.said[0]
    assert not any("March" in path for path in archive.asked())


@pytest.mark.parametrize("page", ["", "/", "/thread.html", "/date.html", ".txt", ".txt.gz"])
def test_a_month_has_its_threads_whole(read, archive, page):
    [thread] = read(f"{archive.address}2025-April{page}")
    assert (read.title, shape(thread)) == ("lab, 2025 April", [("c", None), ("d", "c")])


@pytest.mark.parametrize("path", ["/pipermail/lab", "/archives/lab"])
def test_a_message_page_names_its_thread(read, site, path):
    archive = filled(Archive(site, path))
    page = b'<LINK REL="made" HREF="mailto:l?Subject=x&In-Reply-To=%3Cd%40a%3E"><!--beginarticle-->'
    site.routes[f"{path}/2025-April/000004.html"] = (200, page)
    [thread] = read(f"{archive.address}2025-April/000004.html")
    assert shape(thread) == [("c", None), ("d", "c")]
    assert len(read(archive.address)) == 5


def test_a_missing_month_is_named_and_the_rest_are_read(read, site, archive):
    del (
        site.routes["/pipermail/lab/2025-January.txt"],
        site.routes["/pipermail/lab/2025-January.txt.gz"],
    )
    assert len(read(archive.address)) == 4
    assert read.said == ["The archive does not give 2025 January, so look for it in a browser."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"x" * 2_000_000), "more than 1 megabytes"),
        (gzip.compress(b"From a")[:-6], "damaged"),
        (b"<html>Back soon", "damaged"),
    ],
    ids=["huge", "cut short", "a page"],
)
def test_a_bad_month_loses_nothing(site, archive, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "LARGEST_RECORD", limits.MEGABYTE)
    student = Student(archive.address)
    student.sync()
    site.routes["/pipermail/lab/2025-June.txt"] = (200, content)
    with pytest.raises(SourceError, match=cause):
        student.sync()
    assert len(student.threads) == 5


def test_a_private_archive_takes_a_password(site):
    archive = filled(Archive(site, "/mailman/private/lab"))
    index, form = site.routes[f"{archive.path}/"], (200, b'<INPUT TYPE="password" NAME="password">')
    site.routes[f"{archive.path}/"] = lambda h: h.answer(*index if h.headers["Cookie"] else form)
    site.routes[f"POST {archive.path}/"] = lambda h: h.answer(
        *(*index, {"Set-Cookie": "lab=in"}) if h.form["password"] == "right" else (401,)
    )
    student = Student(archive.address)
    with pytest.raises(SignInError, match="icare login"):
        student.sync()
    with pytest.raises(SignInError, match="did not accept"):
        sign_in(student.site, "password", "ada@a.example", "wrong")
    sign_in(student.site, "password", "ada@a.example", "right")
    assert len(student.sync()) == 5


def test_a_real_month_reads_as_its_file_does(read, site, shared):
    path = shared / "data" / "files" / "r-help-2025-November.txt"
    site.routes["/pipermail/r-help/2025-November.txt"] = (200, path.read_bytes())

    def content(source):
        return {(t.id, t.title, p.id, p.parent, p.body) for t in read(source) for p in t.posts}

    assert content(f"{site.address}/pipermail/r-help/2025-November.txt") == content(path)
