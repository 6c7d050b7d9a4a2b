"""Input with too many pieces is refused before it is parsed."""

import gzip
import json

import pytest

from scrapers import limits
from scrapers.keys import locate

MAIL = "From: a@b.example\nSubject: Jars\n"
PARTS = "Content-Type: multipart/related; boundary=b\n\n"
FRAME = "--b\nContent-Type: text/html\n\n<p>Jars\n"


def line(*bodies):
    return json.dumps({"id": 1, "posts": [{"id": 1, "body": body} for body in bodies]})


@pytest.mark.parametrize(
    ("content", "things"),
    [
        ("<html>" + "<div>" * 10_000, "levels of nesting"),
        ("<html>" + "<b></b>" * 250_001, "tags"),
        ("<rss>" + "<item></item>" * 250_001, "tags"),
        (MAIL + "X: y\n" * 1_000_001 + "\n", "lines"),
        (MAIL + "To: c\n" + PARTS + "--b\n" * 100_001, "parts"),
        (PARTS + FRAME * 100_001, "parts"),
        (PARTS + FRAME * 201, "frames"),
        (line(*"a" * 200_001), "posts"),
    ],
    ids=lambda value: value[:12],
)
def test_too_many_pieces(read, save, content, things):
    assert f" {things}, so " in read.refusal(save(content))


@pytest.mark.parametrize("form", [line, f"{MAIL}\n{{}}".format])
def test_too_long_a_post(read, save, form):
    assert "characters in one post" in read.refusal(save(form("a" * (limits.LONGEST_POST + 1))))


def test_too_many_messages(read, save, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MESSAGES", 2)
    assert "2 messages" in read.refusal(save(f"From a\n{MAIL}\nHello.\n\n" * 3))


def test_a_path_dragged_into_the_macos_terminal(save):
    file = save("", "My Board (2).jsonl")
    assert locate(f"{file.parent}/My\\ Board\\ \\(2\\).jsonl ") == file


def test_a_file_that_unpacks_past_the_limit_is_refused_before_its_first_line(
    read, save, monkeypatch
):
    monkeypatch.setattr(limits, "LARGEST_FILE", limits.MEGABYTE)
    assert "holds more than" in read.refusal(save(gzip.compress(b"{\n" * limits.MEGABYTE)))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("forum.example.edu/t/pond/7?x=1", "https://forum.example.edu/t/pond/7?x=1"),
        ('"moodle.example.ac.uk/my/"', "https://moodle.example.ac.uk/my/"),
        ("Forum.example.edu", "https://forum.example.edu"),
        ("www.example.de", "https://www.example.de"),
        ("localhost:3000/t/7", "http://localhost:3000/t/7"),
    ],
)
def test_an_address_needs_no_scheme(typed, meant):
    assert locate(typed).geturl() == meant


@pytest.mark.parametrize(
    "typed", ["board.jsonl", "week.2/a.eml", "saved/a.example.edu", "forum.example.edu/absent.html"]
)
def test_a_path_is_not_taken_for_an_address(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "forum.example.edu").mkdir()
    assert locate(typed) == tmp_path.resolve() / typed
