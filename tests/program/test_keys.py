"""Keys in, words out, through the real program in a real pseudo-terminal."""

import re
import socket
import time

from course import BOOTS, POND, post, thread
from listener import BACKSPACE, CONTROL_C, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

OPENING = "Ana: How many pond samples do we need? I have four pond samples."


def test_from_a_file_to_a_topic_with_no_redraw_codes(computer):
    she = computer.open(computer.write(POND, BOOTS))
    assert she.hear() == "Ecology. 2 threads, 9 posts."
    assert "question mark for help" in she.hear()
    assert she.press("d").startswith("Pond survey. 8 posts")
    assert she.press(ENTER) == (
        'Topic 1 of 4. Ana: "How many pond samples do we need? I have four pond samples." '
        'Lee, staff: "You need six pond samples."'
    )
    assert she.press("t") == (
        'Jars and labels, 2 of 4, new subject. Ben: "Do the jars need labels? Please say." '
        'Ana: "Yes, the jars need pencil labels."'
    )
    assert she.press("x") == "Exit? y or n."
    assert she.press("y") == "Goodbye."
    assert (she.rest(), she.process.returncode) == ([], 0)
    assert not re.search(rb"[\x00-\x09\x0b\x0c\x0e-\x1f]|\r(?!\n)", she.printed)


def test_three_keys_hear_the_topics_and_go_to_one(in_thread):
    assert in_thread.press("l", lines=4).splitlines() == [
        "1. Pond survey, 3 posts.",
        "2. Jars and labels, new subject, 2 posts.",
        "3. Campus shop, new subject, 1 post.",
        "4. Minibus, new subject, 2 posts.",
    ]
    assert in_thread.press("4" + ENTER) == "Go to: 4"
    assert in_thread.hear().startswith("Minibus, 4 of 4")
    assert in_thread.press("t") == "No more topics."
    assert in_thread.press("9" + ENTER, lines=2).endswith("No topic 9; choose from 1 to 4.")


def test_a_number_chooses_from_the_list_last_heard(in_thread):
    assert in_thread.press(":list threads" + ENTER, lines=3).endswith("2. Lost boots, 1 post.")
    assert in_thread.press("2" + ENTER, lines=3).splitlines()[1:] == [
        "Lost boots. 1 post.",
        'Cy: "Has anyone seen green boots?" No answer yet.',
    ]


def test_arrows_walk_the_segment_tree(in_thread):
    walk = [
        (RIGHT, "No topic beside this. 2 under it."),
        (DOWN, "Jars and labels, 2 of 4"),
        (LEFT, "First topic at this level."),
        (RIGHT, "Minibus, 4 of 4"),
        (DOWN, "No topic under this."),
        (LEFT, "Jars and labels, 2 of 4"),
        (DOWN, "Campus shop, 3 of 4"),
        (UP, "Jars and labels, 2 of 4"),
        (UP, "Pond survey, 1 of 4"),
        (UP, "Pond survey. 8 posts, 4 topics"),
        (RIGHT, "Lost boots."),
        (UP, "Ecology."),
    ]
    for key, start in walk:
        assert in_thread.press(key).startswith(start)


def test_posts_are_read_topic_by_topic_and_say_whom_they_answer(in_thread):
    assert in_thread.press("h", lines=2) == f"{OPENING}\nThe pond is nearly dry."
    assert in_thread.press("H") == "Start of thread."
    assert in_thread.press("h") == "Lee, staff, to Ana: You need six pond samples. Take them early."
    assert in_thread.press("h") == "Cy to Ana: I have six pond samples."
    assert in_thread.press("h", lines=2) == (
        "Jars and labels, 2 of 4, new subject.\nBen to Lee: Do the jars need labels? Please say."
    )


def test_a_post_that_the_summary_gave_whole_is_not_read_twice(in_thread):
    in_thread.press("t")
    assert in_thread.press("h", lines=2).endswith("Yes, the jars need pencil labels.")
    assert in_thread.press("H") == "Ben to Lee: Do the jars need labels? Please say."


def test_the_answered_post_and_back(in_thread):
    in_thread.press("t")
    assert "Lee, staff, to Ana: You need six" in in_thread.press("o", lines=2)
    assert in_thread.press(BACKSPACE) == "Back at Jars and labels, post 1 of 2."
    assert in_thread.press(BACKSPACE) == "Back at topic 1, post 1 of 3."
    assert in_thread.press("o") == "This is the opening post."
    assert in_thread.press(BACKSPACE) == "Back at thread Pond survey."
    assert in_thread.press(BACKSPACE) == "Back at board Ecology."
    assert in_thread.press(BACKSPACE) == "Nothing to go back to."


def test_paragraphs_and_sentences_run_on_across_posts(in_thread):
    assert in_thread.press("j") == "Ana: How many pond samples do we need?"
    assert in_thread.press("j") == "I have four pond samples."
    assert in_thread.press("p") == "The pond is nearly dry."
    assert in_thread.press("j") == "Lee, staff, to Ana: You need six pond samples."
    assert in_thread.press(" ") == "Take them early."
    assert in_thread.press("P") == "Ana: The pond is nearly dry."
    assert in_thread.press("J") == "I have four pond samples."


def test_folded_text_is_one_key_away(in_thread):
    in_thread.press("4" + ENTER, lines=2)
    assert in_thread.press("i") == "Nothing is folded in this post."
    assert in_thread.press("h", lines=2).endswith("minibus on Friday.\nSignature.")
    assert in_thread.press("i").endswith("Ben Ito, second year") or "Ben Ito" in in_thread.hear()


def test_where_summary_and_repeat(in_thread):
    post_lines = in_thread.press(ENTER, lines=2)
    assert in_thread.press(".", lines=2) == post_lines
    assert in_thread.press("w") == (
        "Topic 1 of 4. Post 1 of 3, by Ana Ruiz, 4 March 2021 at 15:04. "
        "In Pond survey, thread 1 of 2."
    )
    assert in_thread.press("z").endswith('Lee, staff: "You need six pond samples."')


def test_a_screen_reader_gets_a_long_reading_in_portions(computer):
    file = computer.write(POND)
    she = computer.open("--set=reading.words_at_once=20", file)
    she.hear_until("question mark")
    assert she.press("a", lines=4).splitlines()[2:] == [
        "Lee, staff, to Ana: You need six pond samples. Take them early.",
        "Space for more.",
    ]
    assert she.press(" ") == "Cy to Ana: I have six pond samples."


def test_keys_with_no_meaning_are_answered(on_board):
    assert on_board.press("!") == "That key does nothing. Question mark for help."
    assert on_board.press("\t") == "Tab does nothing. Question mark for help."
    assert on_board.press("\x1bOP") == "F1 does nothing. Question mark for help."
    assert on_board.press(ESCAPE) == "Stopped."
    assert on_board.press(":yes" + ENTER, lines=2).endswith("No question is open.")
    assert "screen reader" in on_board.press("+")
    assert on_board.press("b") == "No other boards."
    assert on_board.press("?") == "d: next thread."


def test_exit_asks_first_and_another_key_withdraws_the_question(on_board):
    assert on_board.press("xn", lines=2) == "Exit? y or n.\nStaying."
    assert on_board.press("xw", lines=3).splitlines()[1] == "Staying."
    assert on_board.press("y") == "Open a thread first."


def test_a_typed_line_can_be_mended_or_dropped(on_board):
    assert on_board.press(f":next threx{BACKSPACE}ad{ENTER}") == "Command: next threx\b \bad"
    assert on_board.hear().startswith("Pond survey.")
    assert on_board.press(":" + BACKSPACE, lines=2) == "Command: \nCancelled."
    assert on_board.press(":nxt topic" + ENTER, lines=2).endswith("Did you mean next topic?")


def test_keys_pressed_while_topics_are_found_are_obeyed_in_order(computer):
    she = computer.open(computer.write(POND, BOOTS))
    she.hear_until("question mark")
    assert she.press("d" + ENTER + "tt", lines=4).endswith('"The campus shop closes at noon."')


def test_her_place_and_marks_survive_a_kill(computer, in_thread):
    in_thread.press("hhj", lines=4)
    in_thread.process.kill()
    she = computer.open()
    assert she.hear() == "7 new posts in 2 threads."
    assert she.hear() == "Pond survey. Topic 1, post 2 of 3. Space carries on."
    assert she.press(" ") == "Cy to Ana: I have six pond samples."
    assert she.press(UP) == "Pond survey. 8 posts, 4 topics, 5 new."
    assert she.press("dD" + ENTER, lines=3).endswith("Back at topic 1, post 3 of 3.")


def test_resuming_reads_a_file_that_has_changed(computer, in_thread):
    in_thread.process.kill()
    computer.write(thread("pond", "Pond survey", post("1", None, "Ana", "It is due on Monday.")))
    she = computer.open()
    she.hear_until("Space carries on")
    assert she.press(ENTER) == "Ana: It is due on Monday."


def test_a_stalled_site_can_be_cancelled_even_after_other_keys(computer):
    with socket.create_server(("127.0.0.1", 0)) as stalled:
        she = computer.open(f"http://127.0.0.1:{stalled.getsockname()[1]}/t/pond/7")
        with stalled.accept()[0]:
            time.sleep(0.6)
            assert she.press("t" + BACKSPACE) == "Cancelled. Goodbye."
            assert (she.rest(), she.process.returncode) == ([], 0)
    assert computer.lines("boards")[0].startswith("No boards yet.")


def test_control_c_leaves_at_once_and_quietly(in_thread):
    in_thread.press(CONTROL_C, lines=0)
    assert (in_thread.rest(), in_thread.process.returncode) == ([], 0)


def test_a_poster_cannot_reach_the_terminal(computer):
    code = "\x1b[2J\x1b]0;owned\x07\x9b31m"
    nasty = thread("t", f"Title{code}", post("1", None, f"Eve{code}", f"Some{code} words.\rMore."))
    she = computer.open(computer.write(nasty | {"community": f"Board{code}"}))
    she.hear_until("question mark")
    she.press(f"{ENTER}wl{UP}i{UP}wxy", lines=0)
    assert "Title" in "".join(she.rest())
    assert not re.search(r"[\x07\x1b\x9b]|owned|\r(?!\n)", she.printed.decode())


def test_a_missing_file_is_one_sentence_in_a_terminal_too(computer):
    she = computer.open(computer.folder / "absent.mbox")
    assert "absent.mbox" in she.hear()
    assert (she.rest(), she.process.returncode) == ([], 1)


def test_the_first_run_says_how_to_begin(computer):
    she = computer.open()
    assert "icare demo" in she.hear()
    assert (she.rest(), she.process.returncode) == ([], 0)
