import pytest

from icare.topics.cutting.cues import read_wording


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Unrelated, but where is the lab?", "new"),
        ("Hi all,\n\nSlightly off-topic: who lent me the cable?", "new"),
        ("Thanks. Sorry, I know this is not related to the report, but is the gym open?", "new"),
        ("On a different note, the quiz has moved.", "new"),
        ("Sorry to hijack this thread. My laptop will not start.", "new"),
        ("Thanks a lot...BTW, can two nodes have one label?", "new"),
        ("More generally, should exams be curved?", "general"),
        ("Taking a step back: what is grading for", "general"),
        ("This raises a broader question about\nhow we are graded.", "general"),
        ("Follow-up question: who frees the second buffer?", "specific"),
        ("Thanks so much, Luisa, that really helped with my report!", "same"),
        ("+1, same here with my report", "same"),
        ("Thanks! Who frees the buffer?", None),
        ("That warning is unrelated, so ignore it.", None),
        ("This is unrelated, the fault is in the parser.", None),
        ("Unrelated changes belong in another commit.", None),
        ("The rule applies more generally, to any tree.", None),
        ("By the way, the second loop can go too.", None),
        ("Use five pages, and keep the figures small enough to read. Unrelated: nice hat.", None),
        ("", None),
    ],
)
def test_what_an_author_announces(prose, expected):
    assert read_wording(prose).announces == expected


def test_questions_are_whole_sentences_across_wrapped_lines():
    wording = read_wording("It ran. Is file.txt in\nversion 2.1? Fine. Why?!")
    assert wording.questions == "is file.txt in version 2.1? why?!"
    assert (wording.cues["opens_asking"], wording.cues["ends_asking"]) == (False, True)


def test_a_question_at_the_end_of_a_long_post_is_found():
    assert read_wording("A line of the log. " * 50_000 + "Why?").questions == "why?"
