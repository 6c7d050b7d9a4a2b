"""The ten weekly tasks, each within its count of keys, and again in typed and in spoken words."""

import json

import pytest
from course import ADDRESS, BOOTS, CLINIC, CODE, ONE_TOPIC, POND
from listener import BACKSPACE, CONTROL_D, ENTER
from moodle_stand_in import OSMOSIS, PASSWORD, QUESTIONS, USER, moodle_site

from icare.navigator.phrases.understanding import exact_line, understand

SPOKEN = {
    "next unread": "Next unread post, please.",
    "carry on": "Continue.",
    "list": "List.",
    "go to 4": "Number four.",
    "next staff answer": "What did the instructor say?",
    "find minibus": "Search for minibus.",
    "open": "Go there.",
    "parent post": "What does this answer?",
    "back": "Go back.",
    "reply": "Reply to this.",
    "yes": "Yeah.",
    "next reply to me": "Replies to me.",
    "next code": "Next code block.",
    "next link": "Go to the next link.",
    "copy": "Copy that.",
    "next equation": "Next formula.",
    "in full": "Symbol by symbol.",
}


@pytest.fixture(params=["keys", "words"])
def does(request):
    """Give one command, by its key or in words for which a spoken form is checked."""

    def does(she, key, words, lines=None):
        assert exact_line(words) == understand(SPOKEN[words]) == words
        if request.param == "words":
            she.press(f":{words}{ENTER}")
        elif key[0] in "/0123456789":
            she.press(key)
        else:
            she.press(key, lines=0)
        return she.ask("") if lines is None else she.hear(lines)

    return does


def test_catch_up_with_one_key_a_post(computer, does):
    computer.lines("add", computer.write(POND, CLINIC))
    she = computer.open()
    assert she.hear() == "13 new posts in 2 threads, 1 to you, 2 from staff."
    she.hear_until("question mark")
    assert does(she, "u", "next unread")[:2] == ["Pond depth.", "Ana: Why is my pond depth wrong?"]
    assert does(she, "u", "next unread")[-1] == "Ana to you: A pond depth of two metres."


def test_carry_on_from_yesterday_with_one_key(computer, does):
    computer.lines(
        computer.write(POND), typed="read\nnext sentence\nprevious sentence\nnext post\n"
    )
    she = computer.open()
    she.hear_until("Space carries on")
    assert does(she, " ", "carry on") == ["Cy to Ana: I have six pond samples."]


def test_hear_the_topics_and_go_to_one_with_three_keys(in_thread, does):
    assert does(in_thread, "l", "list")[3].startswith("4. Minibus")
    assert does(in_thread, "4" + ENTER, "go to 4")[0].startswith("Minibus, 4 of 4")


def test_find_the_instructors_answer_with_one_key(in_thread, does):
    assert does(in_thread, "s", "next staff answer") == [
        "Lee, staff, to Ana: You need six pond samples. Take them early."
    ]


def test_check_whether_it_was_asked_and_open_it_with_three_keys(on_board, does):
    assert "minibus on Friday" in does(on_board, "/minibus" + ENTER, "find minibus")[-1]
    assert "driving the minibus on Friday" in does(on_board, ENTER, "open")[0]


def test_hear_what_this_answers_and_come_back_with_two_keys(in_thread, does):
    in_thread.press("t")
    assert does(in_thread, "o", "parent post")[-1].startswith("Lee, staff, to Ana: You need")
    assert does(in_thread, BACKSPACE, "back") == ["Back at Jars and labels, post 1 of 2."]


def test_reply_to_two_classmates_with_six_keys(computer, does):
    with moodle_site() as moodle:
        other = moodle.add_post(OSMOSIS, "<p>Does sugar make cells shrink?</p>", author=4)
        computer.sign_in(moodle.address(QUESTIONS), USER, PASSWORD)
        computer.lines("add", moodle.address(QUESTIONS))
        she = computer.open(moodle.thread_address(OSMOSIS))
        she.hear_until("question mark")
        for way_there, text in ("read", "Salt draws water."), ("find sugar", "Yes: 1 < 2 & so on."):
            she.tell(way_there)
            assert does(she, "r", "reply", lines=1).startswith("Reply to ")
            she.press(text + CONTROL_D)
            assert she.hear_until("Send?")[0].endswith(text)
            assert does(she, "y", "yes", lines=1).startswith("Sent")
        sent = moodle.her_posts()
        assert [post.parent for post in sent] == [moodle.threads[OSMOSIS].first, other]
        assert "1 &lt; 2 &amp; so on." in sent[1].message
        assert "replied to 1 classmate" in she.tell("my progress")[-1]


def test_follow_replies_to_her_with_one_key_a_reply(computer, does):
    computer.lines("add", computer.write(BOOTS, CLINIC))
    she = computer.open(*ONE_TOPIC)
    she.hear_until("question mark")
    assert does(she, "m", "next reply to me") == [
        "Pond depth.",
        "Ana to you: A pond depth of two metres.",
    ]
    assert does(she, "m", "next reply to me") == ["That was the last reply to you."]


def test_copy_code_or_a_link_exactly_with_two_keys(clipboard, in_clinic, does):
    assert does(in_clinic, "c", "next code")[0].startswith("Ana: Code, 4 lines")
    assert does(in_clinic, "y", "copy") == ["Code copied."]
    assert clipboard.read_bytes() == CODE.encode()
    assert does(in_clinic, "k", "next link") == ["Lee: Link: the pond guide, ponds.example."]
    assert does(in_clinic, "y", "copy") == ["Address copied."]
    assert clipboard.read_bytes() == ADDRESS.encode()


def test_hear_a_formula_and_its_symbols_with_two_keys(in_clinic, does):
    assert "a over b squared" in does(in_clinic, "e", "next equation")[0]
    assert "b, superscript, 2" in " ".join(does(in_clinic, "i", "in full"))


def test_every_recorded_command_names_a_real_one(shared):
    clips = json.loads((shared / "data/voice/expected.json").read_bytes()).values()
    renamed = {
        "continue": "carry on",
        "pause": "stop",
        "go back": "back",
        "read summary": "summary",
        "spell that": "spell",
        "speak faster": "faster",
        "speak slower": "slower",
        "go to topic three": "go to topic 3",
        "go to topic twelve": "go to topic 12",
    }
    said = {clip["says"] for clip in clips if clip["kind"] == "command"}
    assert {words: understand(words) for words in said} == {w: renamed.get(w, w) for w in said}
