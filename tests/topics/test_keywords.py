import pytest

from icare.topics.language.keywords import keywords


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The nodes were labelled, and the label is wrong.", ["node", "label", "label", "wrong"]),
        ("I don't know. I don’t know.", ["know", "know"]),
        ("'Ryan's' ad-labels", ["ryan", "ad", "label"]),
        ("read_table(x2)", ["read", "tabl", "x2"]),
        ("Café CAFE\u0301 ﬁle", ["café", "café", "file"]),
        ("परीक्षा कब", ["परीक्षा", "कब"]),
        ("期末考试", ["期末", "末考", "考试"]),
        ("Thanks!!! :-) '' ...", []),
    ],
)
def test_keywords(text, expected):
    assert keywords(text) == expected


def test_stop_words_and_stems_can_each_be_turned_off():
    assert keywords("The labels", stop_words=False) == ["the", "label"]
    assert keywords("The labels", stems=False) == ["labels"]


def test_one_foreign_letter_does_not_change_how_the_rest_is_read():
    text = "It's 'quoted', o'clock rock'n'roll a''b can't_do 3.5% x'"
    assert keywords(f"{text} é") == [*keywords(text), "é"]
