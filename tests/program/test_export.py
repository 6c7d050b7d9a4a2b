"""``icare export``, and exporting from the navigator."""

import json

from course import BOOTS, POND, post, thread

HUSHED = thread(
    "marks",
    "Pond marks",
    post("1", None, "Ana", "When are the marks out?"),
    post("2", "1", "Lee", "Yours is a zebra, as it came in late.", flags=["private"]),
    post("3", "2", "Ana", "> Yours is a zebra\n\nThanks."),
)


def ids(computer, *options):
    threads = map(json.loads, computer.lines("export", "--json", *options))
    return {each["id"]: [post["id"] for post in each["posts"]] for each in threads}


def test_it_is_narrowed_by_board_thread_and_topic(computer):
    computer.lines("add", computer.write(POND, HUSHED))
    computer.lines("add", computer.write(BOOTS, name="other.jsonl"))
    assert list(ids(computer)) == ["pond", "marks", "boots"]
    assert list(ids(computer, "--board", 2)) == list(ids(computer, "--thread", "LOST")) == ["boots"]
    assert ids(computer, "--thread", "pond", "--topic", 2) == {"pond": ["3", "4"]}
    text = computer.lines("export", "--text", "--thread", "survey", "--topic", 2)
    assert [line for line in text if line.endswith(":")] == [
        "Ben Ito, to Lee:",
        "Ana Ruiz, to Ben:",
    ]
    assert "2 threads match" in computer.complaint("export", "--text", "--thread", "pon")
    assert "No thread" in computer.complaint("export", "--text", "--thread", "canoe")
    assert "--thread" in computer.complaint("export", "--text", "--topic", 1)
    assert "4 topics" in computer.complaint("export", "--text", "--thread", "pond", "--topic", 0)
    assert "--html" in computer.complaint("export", status=2)


def test_she_is_told_what_was_left_out(computer):
    computer.lines("add", computer.write(HUSHED))
    result = computer.run("export", "--html")
    assert "zebra" not in result.stdout
    assert result.stderr == (
        "Left out 1 private post and private words in 1 other post. "
        "To include them, add --private.\n"
    )
    assert ids(computer, "--private") == {"marks": ["1", "2", "3"]}


def test_the_navigator_saves_a_file_and_never_over_another(computer):
    typed = "export thread\nexport thread with private posts\nexport topic as text\n"
    said = computer.lines(computer.write(HUSHED), typed=typed)
    assert said[-3:-1] == [
        "Saved 2 posts as Pond marks.html in Downloads. "
        "Left out 1 private post and private words in 1 other post.",
        "Saved 3 posts as Pond marks 2.html in Downloads.",
    ]
    saved = {file.name: file.read_text() for file in (computer.folder / "Downloads").iterdir()}
    assert [name for name, text in saved.items() if "zebra" in text] == ["Pond marks 2.html"]
    assert "When are the marks out?" in saved["Pond marks.txt"]
