"""Searching from the navigator."""

import json

from course import BOOTS, POND, post, thread
from listener import BACKSPACE, ENTER

ESSAY = thread("essay", "Essay", post("1", None, "Di Fox", "Cite three herbarium sheets."))


def test_a_result_is_its_passage_with_its_topic_and_enter_reads_the_post(in_thread):
    assert in_thread.press("/who drives the minibus" + ENTER, lines=2).splitlines() == [
        "Find: who drives the minibus",
        'Minibus. Cy: "Who is driving the minibus on Friday?"',
    ]
    assert in_thread.press("f") == 'Ben: "I am driving the minibus on Friday."'
    assert in_thread.press(ENTER, lines=2).startswith("Ben to Cy: I am driving")
    assert in_thread.press(BACKSPACE) == "Back at topic 1, post 1 of 3."


def test_she_can_go_from_a_result_to_the_start_of_its_topic(computer):
    said = computer.lines(computer.write(POND), typed="find pencil\nstart of topic\n")
    assert "pencil labels" in said[-2]
    assert "2 of 4" in said[-1]


def test_the_scope_widens_only_when_she_agrees(computer):
    computer.lines("add", computer.write({**ESSAY, "community": "Botany"}, name="other.jsonl"))
    typed = "go to thread 1\nfind herbarium\nyes\nno\nwhere am I\nsearch wider\n"
    said = computer.lines(computer.write(POND, BOOTS), typed=typed)
    assert said[3:6] == [
        "No match in this thread. Search the board? Yes or no.",
        "No match on this board. Search all boards? Yes or no.",
        "Staying.",
    ]
    assert "Pond survey" in said[6]
    assert said[7] == 'Botany. Essay. Di: "Cite three herbarium sheets."'


def test_she_can_narrow_to_staff_an_author_or_what_is_unread(computer):
    typed = "find pond samples\nonly staff\nfind pond samples\nonly by Cy\nread\nonly unread\n"
    said = computer.lines(computer.write(POND), typed=typed)
    assert 'Lee: "You need six pond samples.' in said[3]
    assert 'Cy: "I have six pond samples."' in said[5]
    assert said[7].startswith("No match in this thread.")


def test_a_slip_is_forgiven_and_query_syntax_is_only_text(computer):
    said = computer.lines(computer.write(POND), typed='find minbus\nfind "pencil* NEAR( OR\n')
    assert "minibus" in said[2]
    assert "fault" not in said[3]


def test_the_navigator_ranks_as_the_command_does(computer):
    computer.lines("add", computer.write(POND, BOOTS))
    [line] = computer.lines("find", "--batch", typed='{"query": "six pond samples"}\n')
    authors = {each["id"]: each["author"].split()[0] for each in POND["posts"]}
    ranked = [authors[hit["post"]] for hit in json.loads(line)["hits"]]
    said = computer.lines(typed="find six pond samples\nlist results\n")
    assert [line.split()[1].rstrip(":") for line in said[-len(ranked) :]] == ranked


def test_typed_words_that_are_no_command_name_a_topic_or_a_search(computer):
    typed = "go to minibus\njump to the part about pencil labels\ncampus shop hours\nyes\n"
    *_, by_title, framed, offer, found = computer.lines(computer.write(POND), typed=typed)
    assert by_title.startswith("Minibus, 4 of 4")
    assert "pencil labels" in framed
    assert offer == 'No command "campus shop hours". Search for it? Yes or no.'
    assert "closes at noon" in found
