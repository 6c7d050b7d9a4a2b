"""Going to the next post of a kind."""

from course import BOOTS, CLINIC, ONE_TOPIC, POND, grown, post, thread


def test_staff_answers_wrap_and_their_absence_is_said(computer):
    typed = "go to thread 2\nstaff answer\ngo to thread 1\nlast topic\n" + "staff answer\n" * 2
    said = computer.lines(computer.write(POND, BOOTS), typed=typed)
    assert "No staff answer in this thread." in said
    assert said[-4] == "From the top."
    assert said[-1] == "No other staff answer in this thread."


def test_an_accepted_answer_counts_and_is_named(computer):
    file = computer.write(grown(BOOTS, post("2", "1", "Di", "Green boots.", flags=["accepted"])))
    said = computer.lines(*ONE_TOPIC, file, typed="staff answer\n")
    assert said[-1] == "Di, accepted answer, to Cy: Green boots."


def test_on_a_board_staff_posts_come_from_every_thread(computer):
    said = computer.lines(computer.write(POND, BOOTS, CLINIC), typed="staff answer\n" * 3)
    assert sum(line.startswith("Lee, staff") for line in said) == 2
    assert said[-1] == "That was the last staff post."


def test_new_replies_to_her_come_before_those_that_she_has_heard(computer):
    computer.lines(*ONE_TOPIC, computer.write(CLINIC), typed="replies to me\n")
    computer.write(grown(CLINIC, post("7", "2", "Di", "One metre.")))
    assert computer.lines(*ONE_TOPIC, typed="replies to me\n" * 3)[2:] == [
        "Di to you: One metre.",
        "Heard before:",
        "Ana to you: A pond depth of two metres.",
        "That was the last reply to you.",
    ]


def test_a_reply_that_arrives_during_her_round_is_reached(computer, in_clinic):
    in_clinic.ask("m")
    computer.write(grown(CLINIC, post("7", "2", "Di", "One metre.")))
    in_clinic.tell("sync")
    assert "Di to you: One metre." in in_clinic.ask("m")


def test_her_own_posts_and_an_authors(in_clinic):
    assert in_clinic.tell("my posts") == ["You to Ana: Which pond depth did you expect?"]
    assert in_clinic.tell("posts by okafur")[0].startswith("Lee, staff")
    assert in_clinic.tell("previous post by Ana")[0].startswith("Ana to you")
    assert in_clinic.tell("previous by this author")[0].startswith("Ana: Why")
    assert in_clinic.tell("posts by Zebedee") == ["No post by Zebedee on this board."]


def test_an_author_is_found_in_another_thread(computer):
    said = computer.lines(computer.write(BOOTS, POND), typed="go to thread 1\nposts by Lee\n")
    assert said[-2:] == [
        "Pond survey.",
        "Lee, staff, to Ana: You need six pond samples. Take them early.",
    ]


def test_unanswered_questions_in_the_thread_and_then_on_the_board(computer):
    typed = "go to thread 1\n" + "unanswered\n" * 3
    said = computer.lines(*ONE_TOPIC, computer.write(CLINIC, POND, BOOTS), typed=typed)
    assert any("Is each pond depth right?" in line for line in said)
    assert said[-2:] == ["Cy: Has anyone seen green boots?", "No more unanswered questions."]


def test_one_key_leaves_a_branch_or_a_block(in_clinic):
    in_clinic.ask("c")
    assert in_clinic.ask(",") == ["Any idea?"]
    in_clinic.ask("h")
    skipped, next_post, _ = in_clinic.ask(",")
    assert (skipped, next_post[:10]) == ("Skipped 2 posts.", "Lee, staff")
    in_clinic.ask("q")
    assert in_clinic.ask(",")[0] == "Is each pond depth right?"
    assert in_clinic.ask(",") == ["This branch runs to the end of the thread."]


def test_a_bare_next_goes_on_with_the_same_kind(computer):
    typed = "next\nopen\nnext\nread\nnext\nprevious\n"
    said = computer.lines(computer.write(POND, BOOTS), typed=typed)
    starts = "Pond survey.", "Topic 1", "Jars and labels", "Ben to Lee", "Ana to Ben"
    assert all(map(str.startswith, said[1:6], starts))
    assert said[-1].startswith("Ben to Lee")


def test_no_header_passes_eight_words(computer):
    marked = {"role": "staff", "flags": ["accepted"]}
    names = "Mary Ann Lee", "Mary Ann Park"
    posts = post("1", None, names[0], "Why?"), post("2", "1", names[1], "So.", **marked)
    said = computer.lines(computer.write(thread("t", "Why", *posts)), typed="staff answer\n")
    assert 4 < len(said[-1].partition(":")[0].split()) <= 8
