"""The segmenter as a programmer uses it from Python."""

import json
import re
from pathlib import Path

import pytest

from icare.segmenter import segment
from icare.settings import load_settings
from scrapers.errors import SourceError
from scrapers.model import Post, Thread

MANUAL = Path(__file__).parents[2] / "docs" / "methods.md"
BY_PAPER = load_settings(overrides=["topics.method=paper"])
POSTS = (
    Post("1", None, "How long should the essay be?", author="Ana"),
    Post("2", "1", "The essay should be five pages long.", author="Ben"),
    Post("3", "2", "Unrelated, but where is the chemistry lab held this week?", author="Cho"),
)


def test_the_manuals_five_lines_print_each_topic(embedder, tmp_path, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    posts = [{"id": p.id, "parent": p.parent, "author": p.author, "body": p.body} for p in POSTS]
    board = tmp_path / "board.jsonl"
    board.write_text(json.dumps({"id": "t", "title": "Essay length", "posts": posts}))
    monkeypatch.chdir(tmp_path)

    exec(example, {})

    printed, errors = capsys.readouterr()
    first, second = printed.splitlines()
    assert len(example.splitlines()) == 5
    assert first.startswith("Essay length Ana: ")
    assert first.endswith("('1', '2')")
    assert "hemistry lab" in second
    assert not errors
    assert list(tmp_path.iterdir()) == [board]


def test_threads_in_memory_need_no_file():
    thread = Thread("t", "Essay length", POSTS)
    [alone] = segment(thread, BY_PAPER)
    assert alone.topics[-1].posts == ("3",)
    assert "five pages" in alone.summary
    assert alone.key_posts[0] == "2"
    assert [each.topics for each in segment(iter([thread, thread]), BY_PAPER)] == [alone.topics] * 2


def test_broken_reply_links_in_memory_are_mended_as_in_a_file():
    posts = (*POSTS, Post("4", "gone", "Is a title page counted?"), Post("5", None, "It is not."))
    [thread] = segment([Thread("empty", "", ()), Thread("t", "", posts)], BY_PAPER)
    assert sorted(post for topic in thread.topics for post in topic.posts) == list("12345")


def test_what_is_asked_for_later_is_in_the_threads_own_language():
    bodies = [
        "¿Cuándo es la entrega de la práctica y cuántas páginas tiene que tener?",
        "Muchas gracias por la pregunta. La entrega de la práctica es el lunes a las 17:00.",
        "Una cosa más: ¿dónde está el laboratorio de química para los del grupo dos?",
    ]
    posts = (Post(str(n), "0" if n else None, b, author=f"A{n}") for n, b in enumerate(bodies))
    spanish = Thread("es", "Entrega", tuple(posts))
    at_once = next(segment(spanish, BY_PAPER)).summary
    later, _ = segment([spanish, Thread("en", "Essay length", POSTS)], BY_PAPER)
    assert later.summary == at_once
    assert "lunes" in at_once
    assert "gracias" not in at_once


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SourceError, match="absent"):
        list(segment(tmp_path / "absent.jsonl", BY_PAPER))
