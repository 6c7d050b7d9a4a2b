"""Points, groups, and bending the topics to her own taste."""

import json

import psutil
from course import ADVICE, BOOTS, ONE_TOPIC, POND, post, thread
from listener import BACKSPACE, DOWN, ENTER, RIGHT, UP


def test_a_big_topic_is_heard_one_idea_at_a_time(computer):
    she = computer.open(*ONE_TOPIC, computer.write(ADVICE))
    assert "4 points. Shift l lists them." in she.hear_until("question mark")
    assert she.press("L", lines=4).splitlines() == [
        "1. Ask the professor, 4 posts.",
        "2. Quiet room, 3 posts.",
        "3. Other replies, 1 post.",
        "4. Thanks, 3 posts.",
    ]
    assert "quiet room" in she.press("2" + ENTER, lines=2)
    assert she.press("[").startswith("Ask the professor, point 1 of 4, 4 posts. Student ")
    assert "professor" in she.press("h")
    assert she.press("]").startswith("Quiet room, point 2 of 4")
    assert she.press(RIGHT).startswith("Other replies")
    assert she.press(UP, lines=2).endswith("4 points.")
    assert she.press(DOWN).startswith("Ask the professor")


def test_points_hold_every_reply_once_and_leave_the_segment_whole(computer):
    [line] = computer.lines(*ONE_TOPIC, "segment", "--json", computer.write(ADVICE))
    [segment] = json.loads(line)["segments"]
    assert segment["posts"] == [each["id"] for each in ADVICE["posts"]]
    in_points = [post for point in segment["points"] for post in point["posts"]]
    assert sorted(in_points, key=int) == segment["posts"][1:]


def test_thanks_are_counted_and_can_be_skipped_or_heard(computer):
    file = computer.write(ADVICE)
    said = computer.lines(*ONE_TOPIC, file, typed="skip thanks\nread all\n")
    assert said[-2:] == ["Skipped 3 thank-yous.", "End of thread."]
    assert not any("Thank" in line for line in said)
    chosen = computer.lines(*ONE_TOPIC, typed="go to point 4\nread all\n")
    assert "Student 6 to Ana: +1" in chosen
    assert "reading.skip_thanks = true, changed" in computer.lines("config")


def test_a_long_threads_outline_is_short_with_every_topic_one_level_down(computer):
    matters = ["laptop charger", "meal plan", "parking permit", "library card", "chess club"]
    posts = [post("0", None, "Ana", "Welcome, ask anything.")]
    for n in range(1, 1000, 2):
        body = f"Where is the {matters[n % 5]} for block{n}?"
        posts += [post(str(n), "0", f"Asker {n}", body), post(str(n + 1), str(n), "Ben", body)]
    file = computer.write(thread("t", "Megathread", *posts))
    outline = computer.lines(file, typed="list topics\n")[2:]
    assert len(" ".join(outline).split()) < 150
    assert {line.split(" ", 1)[1] for line in outline[1:]} == {
        f"{matter.capitalize()}, 100 topics." for matter in matters
    }
    opened = "".join(f"list topics\n{item}\n" for item in range(2, 7))
    listed = [line for line in computer.lines(typed=opened) if "new subject" in line]
    assert sorted(int(line.partition(".")[0]) for line in listed) == list(range(2, 502))
    number = listed[0].partition(".")[0]
    assert f"{number} of 501" in computer.lines(typed=f"list topics\n2\n{number}\n")[-1]


def test_fewer_and_more_topics_act_at_once_and_last_only_if_kept(computer):
    computer.options[0] = "--set=topics.embeddings=false"
    she = computer.open("demo")
    she.hear_until("question mark")
    usual = int(she.press("d" + ENTER, lines=2).partition("Topic 1 of ")[2].partition(".")[0])
    fewer = she.press("<")
    assert fewer.endswith("To keep this, type keep setting.")
    assert int(fewer.split()[0]) < usual
    assert int(she.press(">>", lines=2).split()[-2]) > usual
    assert f"of {usual}." in computer.lines(typed="where am I\n")[-1]
    fewest = computer.lines(typed="fewer topics\nfewer topics\nkeep setting\n")[-2].split()[0]
    assert f"of {fewest}." in computer.lines(typed="where am I\n")[-1]


def test_a_step_that_changes_nothing_leaves_the_thresholds_alone(computer):
    file = computer.write(BOOTS)
    assert computer.lines(file, typed="more topics\nfewer topics\nkeep setting\n")[2:] == [
        "This thread cannot have more topics.",
        "This thread is one topic already.",
        "Kept.",
    ]
    assert "paper.new_threshold = 0.35" in computer.lines("config")


def test_her_corrections_act_at_once_and_survive_a_sync(computer, in_thread):
    in_thread.press("4" + ENTER, lines=2)
    assert in_thread.press(":join to previous topic" + ENTER, lines=2).endswith(
        "Joined to Pond survey. 3 topics."
    )
    assert in_thread.press("h") == "Cy to Ana: Who is driving the minibus on Friday?"
    in_thread.press("h", lines=2)
    assert ", 4 of 4, new subject. Ben:" in in_thread.press(":start a topic here\r", lines=2)
    in_thread.process.kill()
    more = POND | {"posts": [*POND["posts"], post("9", "7", "Di", "I have six pond samples too.")]}
    computer.lines("add", computer.write(more, BOOTS))
    where = computer.lines(typed="where am I\nparent post\nwhere am I\n")
    assert "topic 4 of 4. Post 1 of 1, by Ben Ito" in where[2]
    assert where[-1].startswith("Topic 1 of 4. Post 3 of 5, by Cy Moor")


def test_an_undone_correction_is_forgotten(computer):
    computer.lines(computer.write(POND), typed="go to topic 4\njoin topic\nstart a topic here\n")
    assert "you have none" in computer.complaint("tune")


def test_a_cancelled_change_is_taken_back(computer, in_thread):
    [worker] = (
        c for c in psutil.Process(in_thread.process.pid).children() if "analyst" in c.cmdline()
    )
    worker.suspend()
    try:
        assert in_thread.press("<" + BACKSPACE) == "Cancelled."
        in_thread.press("t")
        assert in_thread.press(":join topic" + ENTER + "x", lines=3).endswith("Exit? y or n.")
    finally:
        worker.resume()
    assert "Jars and labels, topic 2 of 4" in in_thread.press("w", lines=2)
    assert in_thread.press(":keep" + ENTER, lines=2).endswith("Kept.")
    assert "paper.new_threshold = 0.35" in computer.lines("config")


def test_corrections_that_make_no_sense_are_refused(computer):
    assert computer.lines(computer.write(POND), typed="join topic\nstart a topic here\n")[2:] == [
        "This is the first topic.",
        "A topic starts here already.",
    ]


def test_a_script_changes_neither_her_corrections_nor_her_config(computer):
    computer.data, file = None, computer.write(POND)
    said = computer.lines(file, typed="go to topic 4\njoin topic\nkeep setting\n")
    assert said[-2].endswith("3 topics.")
    assert "only with --data" in said[-1]
    assert computer.lines(file)[0].endswith("4 topics.")


def test_the_best_reply_is_one_key_away(in_thread):
    assert in_thread.press("*").startswith("Lee, staff, to Ana: You need six")
