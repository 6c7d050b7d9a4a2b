"""What is new, the digest, edits, marks and mutes."""

from course import BOOTS, CLINIC, ONE_TOPIC, POND, edited, grown, post, thread
from moodle_replay import PASSWORD, USER, replaying


def test_the_digest_puts_the_most_pressing_first_and_leads_to_it(computer):
    computer.lines(*ONE_TOPIC, "add", computer.write(BOOTS, POND, CLINIC))
    assert computer.lines(*ONE_TOPIC, typed="what's new\n1\n")[2:] == [
        "14 new posts in 3 threads, 1 to you, 2 from staff.",
        "1. Pond depth, Ana, to you, and 4 more.",
        "2. Pond survey, Lee, staff, and 7 more.",
        "3. Lost boots, Cy.",
        "Pond depth.",
        "Ana to you: A pond depth of two metres.",
    ]


def test_the_digest_names_a_thread_once(computer):
    said = computer.lines(computer.write(POND), typed="what's new\n")
    assert said[3:5] == [
        "1. Pond survey, Lee, staff, and 2 more.",
        "2. Jars and labels, same thread, 2 new.",
    ]


def test_next_unread_reaches_every_post_of_every_board_once(computer):
    computer.lines("add", computer.write(BOOTS | {"community": "Lost"}, name="other.jsonl"))
    computer.lines("add", computer.write(POND))
    said = computer.lines(typed="next unread\n" * 9)
    assert said[-1] == "No more new posts."
    for each in [*POND["posts"], *BOOTS["posts"]]:
        own_words = each["body"].split("\n\n")[1 if each["body"].startswith(">") else 0]
        assert sum(own_words in line for line in said) == 1
    assert computer.lines()[0] == "Nothing new."


def test_next_unread_goes_on_from_where_she_has_moved_to(in_thread):
    in_thread.press("4\r", lines=2)
    assert in_thread.ask("u")[0] == "Ben to Cy: I am driving the minibus on Friday."
    assert in_thread.ask("u")[1].startswith("Ana: How many")
    assert in_thread.ask("U")[1] == "Ben to Cy: I am driving the minibus on Friday."
    assert in_thread.ask("U") == ["No new post before this."]


def test_in_a_long_thread_the_posts_to_her_and_from_staff_come_first(computer):
    chatter = [post(f"c{n}", "1", "Di", f"Pond depth note {n}.") for n in range(30)]
    file = computer.write(grown(CLINIC, *chatter))
    said = computer.lines(*ONE_TOPIC, file, typed="next unread\n" * 3)
    headers = [line.partition(":")[0] for line in said if line.startswith(("Ana", "Lee"))]
    assert headers[-3:] == ["Ana to you", "Lee, staff, to Ana", "Ana"]


def test_an_edited_post_is_new_again_and_she_can_hear_just_the_edit(computer):
    computer.lines(computer.write(POND, BOOTS), typed="mark board heard\nyes\n")
    computer.write(edited(POND, "2", "You need nine pond samples. Take them early."), BOOTS)
    said = computer.lines(typed="what's new\nwhat changed\nnext unread\n")
    assert said[0] == "1 new post, from staff, edited."
    assert said[3] == "1. Pond survey, Lee, staff, edited."
    assert "nine" in said[4]
    assert said[-1] == "Nothing new."


def test_with_no_edit_it_says_so(in_thread):
    assert in_thread.tell("what changed") == ["No post has been edited since you heard it."]


def test_she_marks_a_post_a_topic_a_thread_and_the_board(computer):
    steps = {
        "mark thread heard": "1 new post.",
        "mark topic unheard": "4 new posts in 2 threads, 1 from staff.",
        "mark post heard": "3 new posts in 2 threads, 1 from staff.",
        "mark board heard\nno": "3 new posts in 2 threads, 1 from staff.",
        "mark board heard\nyes": "Nothing new.",
        "mark unheard": "3 new posts, 1 from staff.",
    }
    typed = "".join(f"{words}\nwhat's new\n" for words in steps)
    said = computer.lines(computer.write(POND, BOOTS), typed=f"go to thread 1\n{typed}")
    assert [line for line in said if "new post" in line or "Nothing" in line] == [*steps.values()]
    assert computer.lines()[0] == "3 new posts, 1 from staff."


def test_a_muted_topic_stays_muted_as_it_grows(computer):
    computer.lines(computer.write(POND), typed="mark thread heard\ngo to topic 4\nmute\n")
    later = post("9", "6", "Di", "The minibus is full."), post("10", "7", "Di", "Six pond samples.")
    computer.write(grown(POND, *later))
    said = computer.lines(typed="list topics\nlist muted\nunmute topic\nwhat's new\n")
    assert said[0] == "1 new post."
    assert said[5:7] == ["4. Minibus, muted, 1 of 3 new.", "1. Pond survey, in part."]
    assert said[8] == "2 new posts."


def test_a_muted_thread_is_no_news_and_can_still_be_read(computer):
    typed = "next thread\nmute\nlist\nnext unread\nnext unread\nprevious thread\nread\n"
    said = computer.lines(computer.write(POND, BOOTS), typed=typed)
    assert said[2:4] == ["Thread muted.", "1. Pond survey, muted, 8 posts."]
    assert said[5:8] == ["Lost boots.", "Cy: Has anyone seen green boots?", "No more new posts."]
    assert said[9].startswith("Ana: How many")


def test_a_post_that_waits_behind_space_is_not_yet_heard(computer):
    long = thread("t", "Talk", post("1", None, "Ana", "\n\n".join(["Ponds are deep here."] * 30)))
    she = computer.open("--set=reading.words_at_once=20", computer.write(long))
    she.hear_until("question mark")
    assert she.ask("u")[-1] == "Space for more."
    assert she.ask("u") == ["No more new posts. 1 not heard to the end; ask again for those."]


def test_a_real_moodles_changes_are_the_news(computer, shared):
    with replaying(shared) as moodle:
        computer.sign_in(moodle.address(72), USER, PASSWORD)
        computer.lines("add", moodle.address(72))
        assert computer.lines(typed="mark board heard\nyes\n")[0] == (
            "48 new posts in 5 threads, 3 to you, 15 from staff."
        )
        moodle.state = "after_changes"
        computer.lines("sync", "--all")
    said = computer.lines(typed="what changed\nnext unread\n")
    assert said[0] == "2 new posts in 2 threads, 1 from staff, 1 edited."
    assert "Monday 11 January" in said[2]
    assert said[-1] == "Kenji to Lucia: It went up this morning, under week 5."


def test_the_demo_does_not_hide_real_news(computer):
    computer.lines("add", computer.write(POND))
    said = computer.lines("demo", typed="mark board heard\nyes\nnext unread\n")
    assert said[-1] == "Nothing new. Your own boards have 8 new posts; type list boards."
