"""The navigator without a terminal."""

import json

from course import BOOTS, POND, post, thread


def test_a_single_thread_opens_inside(computer):
    lines = computer.lines(computer.write(POND), typed="next topic\nsummary\nread\n")
    assert lines[0] == "Pond survey. 8 posts, 4 topics."
    assert lines[1].startswith("Topic 1 of 4.")
    assert lines[2] == f"Jars and labels, 2 of 4, new subject. {lines[3]}"
    assert lines[4:] == ["Ben to Lee: Do the jars need labels? Please say."]


def test_lines_as_people_type_them(computer):
    typed = "\ufeffNext Thread\r\n\r\n  open.\r\nGo to topic 3, please\r\nWHERE AM I?"
    lines = computer.lines(computer.write(POND, BOOTS), typed=typed)
    assert len(lines) == 5
    assert lines[-1].startswith("Campus shop, topic 3 of 4.")


def test_quit_asks_nothing_and_reads_no_further(computer):
    assert computer.lines(computer.write(POND, BOOTS), typed="quit\nlist\n")[1:] == ["Goodbye."]


def test_read_all_gives_every_post_once(computer):
    said = "\n".join(computer.lines(computer.write(POND), typed="read all\n")[2:])
    for each in POND["posts"]:
        own_words = each["body"].split("\n\n")[1 if each["body"].startswith(">") else 0]
        assert said.count(own_words) == 1
    assert said.endswith("End of thread.")


def test_her_place_is_kept_only_when_the_folder_is_named(computer):
    file = computer.write(POND)
    computer.lines(file, typed="go to topic 4\n")
    assert computer.lines()[1:] == ["Pond survey. Minibus, post 1 of 2."]
    computer.data = None
    computer.lines(file, typed="go to topic 4\n")
    assert computer.lines()[2].startswith("Topic 1 of 4.")


def test_a_changed_threshold_changes_the_topics_and_keeps_her_post(computer):
    file = computer.write(POND)
    computer.lines(file, typed="go to topic 4\nread\n")
    computer.lines("config", "paper.new_threshold", "0")
    computer.lines("config", "paper.general_threshold", "1")
    computer.lines("config", "paper.specific_threshold", "1")
    assert computer.lines(typed="list topics\nread\n")[2:] == [
        "1. Pond survey, 7 of 8 new.",
        "Cy to Ana: Who is driving the minibus on Friday?",
    ]


def test_a_changed_file_is_read_again_and_she_keeps_her_marks(computer):
    file = computer.write(POND, BOOTS)
    computer.lines(file, typed="read all\n")
    computer.write(BOOTS, POND | {"posts": [*POND["posts"], post("9", "7", "Di", "Six pond.")]})
    assert computer.lines(file, typed="list threads\n")[2:] == [
        "1. Lost boots, 1 post.",
        "2. Pond survey, 1 of 9 new.",
    ]


def test_she_is_told_when_her_post_has_gone(computer):
    file = computer.write(POND)
    computer.lines(file, typed="go to topic 3\n")
    computer.write(POND | {"posts": POND["posts"][:2]})
    assert computer.lines(file)[1] == "The post that you were on is gone."


def test_a_source_that_has_gone_bad_opens_from_the_stored_copy(computer):
    file = computer.write(POND)
    computer.lines("add", file)
    file.write_bytes(b"")
    result = computer.run(file)
    assert "Opening the copy" in result.stderr
    assert result.stdout.startswith("Pond survey. 8 posts")


def test_a_guessed_parent_is_called_probable(computer):
    bodies = {"Ana": "Which pond?", "Ben": "The north pond.", "Cy": "@Ben the north pond is dry."}
    flat = [{"id": name, "author": name, "body": body} for name, body in bodies.items()]
    lines = computer.lines(computer.write(thread("t", "Ponds", *flat)), typed="read all\n")
    assert "Ben: The north pond." in lines
    assert "Cy, probably to Ben: @Ben the north pond is dry." in lines


def test_a_post_that_quotes_another_probably_answers_it(computer):
    quoting = post("9", "1", "Di Fox", "> Who is driving the minibus on Friday?\n\nNot me, sorry.")
    file = computer.write(POND | {"posts": [*POND["posts"], quoting]})
    [record] = map(json.loads, computer.lines("segment", "--json", file))
    assert (record["posts"][-1]["parent"], record["posts"][-1]["answers"]) == ("1", "5")
    said = computer.lines(file, typed="read all\nparent post\n")
    assert any(line.startswith("Di, probably to Cy:") for line in said)
    assert said[-1] == "Probably this. Cy to Ana: Who is driving the minibus on Friday?"


def test_a_deep_chain_and_a_pasted_log_can_be_walked(computer):
    chain = [post(str(n), str(n - 1) if n else None, "Ana", "Pond.") for n in range(10_000)]
    chain[-1]["body"] = "".join(f"[{n:06}] pond sensor read 17 units\n" for n in range(30_000))
    lines = computer.lines(computer.write(thread("t", "Deep", *chain)), typed="next topic\nread\n")
    assert lines[0].startswith("Deep. 10,000 posts")
    assert len(lines) > 3


def test_the_demo_has_every_kind_of_topic_with_no_network_or_model(computer):
    computer.options.pop(0)
    result = computer.run("demo", typed="next thread\nlist topics\nnext thread\nopen\n")
    assert "fictional" in result.stdout.splitlines()[0]
    for relation in ("narrower", "broader", "new subject"):
        assert f", {relation}, " in result.stdout
    [notice] = result.stderr.splitlines()
    assert notice.startswith("Topics use keywords alone")


def test_an_unreachable_model_is_mentioned_once(computer):
    computer.options.pop(0)
    result = computer.run("segment", "--json", computer.write(POND, POND | {"id": "again"}))
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["pond", "again"]
    assert result.stderr.count("keywords alone") == 1
