import random
import re

from icare.topics.language import word_memo
from icare.topics.language.words import run_finder


def test_the_fast_finder_agrees_with_its_pattern():
    chance, pattern = random.Random(1), re.compile(r"[\w']+")
    find_all = run_finder(pattern)
    for codes in (128, 400):
        for _ in range(200):
            text = "".join(chr(chance.randrange(codes)) for _ in range(40))
            assert find_all(text) == pattern.findall(text)


def test_a_memo_asks_once_until_it_is_full(monkeypatch):
    monkeypatch.setattr(word_memo, "_MOST_WORDS", 2)
    asked = []
    upper = word_memo.word_memo(lambda word: asked.append(word) or word.upper())
    assert "".join(map(upper, "ababca")) == "ABABCA"
    assert asked == list("abca")
