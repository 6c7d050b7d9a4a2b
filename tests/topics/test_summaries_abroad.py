"""Titles and summaries in other languages than English."""

import pytest

from icare.settings import load_settings
from icare.text.sentences import sentences
from icare.topics.analysis import analyse
from scrapers.model import Post, Thread


def analysis(language, *posts, title="", apart=()):
    """Each post is (the number of its parent, author, body, flags...)."""
    made = tuple(
        Post(str(n), str(up) if n else None, body, author=author, flags=frozenset(flags))
        for n, (up, author, body, *flags) in enumerate(posts)
    )
    settings = load_settings(None, ["topics.embeddings=false", f"topics.language={language}"])
    corrections = {post.id: int(post.id) in apart for post in made}
    return analyse(Thread("t", title, made), settings, corrections=corrections)


@pytest.mark.parametrize(
    ("language", "body", "title"),
    [
        ("es", "Hola a todos. ¿Alguien sabe cuál es la fecha de entrega?", "Fecha de entrega"),
        ("de", "Weiß jemand, wann die Abgabe der Hausarbeit ist?", "Abgabe der Hausarbeit"),
        ("fr", "Bonjour ! Où se trouve la salle d'examen ?", "Salle d'examen"),
        ("other", "レポートの提出期限はいつですか。", "レポートの提出期限"),
        ("other", "请问期末考试是什么时候？", "期末考试"),
    ],
)
def test_a_title_is_a_noun_phrase(language, body, title):
    found = analysis(language, (None, "Ana", "1"), (0, "Ben", body), title="T", apart=[1])
    assert found.topics[1].title == title
    assert found.topics[1].summary.endswith("No answer yet.")


@pytest.mark.parametrize(
    ("language", "question", "wrong", "right"),
    [
        ("es", "¿Hay examen oral?", "Sí, hay examen oral.", "No es así. No hay examen oral."),
        ("de", "Gibt es eine Klausur?", "Ja, es gibt eine.", "Das stimmt nicht. Sie fällt aus."),
        ("fr", "Y a-t-il un oral ?", "Oui, il y a un oral.", "C'est faux. Il n'y a pas d'oral."),
        ("other", "明天有考试吗？", "明天有考试。", "不对，考试已经取消了。"),
    ],
)
@pytest.mark.parametrize("flags", [(), ("staff",)])
def test_corrected_advice_is_left_out(language, question, wrong, right, flags):
    posts = (None, "Ana", question), (0, "Ben", wrong), (1, "Lee", right, *flags)
    said = analysis(language, *posts).summary
    assert question in said
    assert wrong not in said


@pytest.mark.parametrize("language", ["de", "other", "en"])
def test_a_foreign_sentence_is_never_trimmed(language):
    long = f"Du kannst die Arbeit am Montag abgeben; {'so oder so ' * 9}geht das aber nicht."
    said = analysis(language, (None, "Ana", "Geht Montag?"), (0, "Lee", long, "staff")).summary
    assert said.endswith("Reply from Lee, staff.")


@pytest.mark.parametrize("word", ["考试时间", "しけんのじかん", "เวลาสอบ"])
def test_a_script_without_spaces_is_bounded_by_characters(word):
    posts = [(None, "Ana", word * 40), (0, "Ben", f"{word * 8}。" * 9), (0, "Cy", word * 40)]
    found = analysis("other", *posts, title=word * 12, apart=[2])
    for topic in found.topics:
        assert 0 < len(topic.title) <= 40
        assert 0 < len(topic.summary) <= 150


@pytest.mark.parametrize(
    "parts",
    [["考试在哪里?", "我不知道。"], ["ส่งงานวันไหนครับ ", "ผมไม่ทราบ"], ["Try a value(e.g. 0) now."]],
)
def test_sentence_ends(parts):
    assert list(sentences("".join(parts))) == [part.strip() for part in parts]
