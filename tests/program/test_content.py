"""Code, tables, links, words and spelling; bookmarks, dates and time left."""

import os
import shutil
import subprocess
import time

import pytest
from course import ADDRESS, BOOTS, CLINIC, CODE, ONE_TOPIC, POND, post, thread
from listener import ENTER
from moodle_stand_in import OSMOSIS, PASSWORD, QUESTIONS, USER, moodle_site


def test_code_is_stepped_through_by_line_and_word(in_clinic):
    in_clinic.ask("c")
    assert in_clinic.press("j") == "def mean left paren xs right paren colon"
    assert in_clinic.press("j").startswith("1 tab: if not xs colon hash naïve ampersand")
    assert in_clinic.press(")))", lines=3) == "if\nnot\nxs colon"
    assert in_clinic.press(";") == "x, s, colon"
    assert in_clinic.press("jjjj", lines=4).splitlines()[1::2] == ["blank", "End of code."]
    assert in_clinic.press("j") == "Any idea?"


def test_code_in_full_names_indentation_where_it_changes(in_clinic):
    in_clinic.ask("c")
    lines = in_clinic.ask("i")
    assert (len(lines), lines[2]) == (5, "2 tabs: return None")


def test_a_table_is_read_by_row_and_an_undescribed_image_is_there(in_clinic):
    assert in_clinic.tell("next table")[0].startswith("Cy: Table")
    assert in_clinic.press("jj", lines=2).endswith("Pond: South, Depth: 3.")
    assert in_clinic.ask("g") == ["Image, no description."]
    assert in_clinic.ask("g") == ["No other image in this thread."]


def test_words_run_on_into_the_next_post_and_can_be_spelt(in_clinic):
    in_clinic.tell("my posts")
    assert in_clinic.press(")" * 7, lines=7).splitlines()[-2:] == ["expect?", "Ana to you: A"]
    assert in_clinic.press(");;", lines=3).splitlines()[1:] == [
        "p, o, n, d",
        "papa, oscar, november, delta",
    ]
    assert in_clinic.tell("spell meters") == ["m, e, t, r, e, s"]
    assert in_clinic.tell("spell author") == ["cap a, n, a", "cap r, u, i, z"]


@pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb, xclip"
)
def test_a_real_clipboard_gets_the_exact_text(computer):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            computer.variables["DISPLAY"] = f":{display.stdout.readline().strip()}"
            she = computer.open(*ONE_TOPIC, computer.write(CLINIC))
            she.hear_until("question mark")
            assert she.tell("copy code") == ["Code copied."]
            paste = ["xclip", "-selection", "clipboard", "-o"]
            pasted = subprocess.check_output(paste, env=os.environ | computer.variables)
        finally:
            display.terminate()
    assert pasted == CODE.encode()


def test_she_copies_the_kind_that_she_names(clipboard, in_clinic):
    assert in_clinic.tell("copy link") == ["No link in this post."]
    in_clinic.ask("e")
    for words, exact in ("copy link", ADDRESS), ("copy formula", r"\frac{a}{b^2}"):
        in_clinic.tell(words)
        assert clipboard.read_text(encoding="utf-8") == exact
    in_clinic.ask("H")
    assert in_clinic.ask("y") == ["Post copied."]
    assert clipboard.read_text(encoding="utf-8") == "My pond depth is the same."


def test_with_no_clipboard_it_is_saved_and_she_is_told_where(computer, in_clinic):
    assert "no clipboard" in in_clinic.tell("copy code")[0]
    [file] = (computer.folder / "Downloads").iterdir()
    assert file.read_bytes() == CODE.encode()


def test_a_link_is_listed_and_opened_and_only_if_it_is_the_web(computer):
    opened = computer.folder / "opened"
    script = f"import pathlib, sys; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    computer.variables["BROWSER"] = str(computer.install("browser", script))
    body = f'<a href="{ADDRESS}">guide</a> <a href="ftp://ponds.example/a">files</a>'
    she = computer.open(
        computer.write(thread("t", "T", post("1", None, "Ana", body, format="html")))
    )
    she.hear_until("question mark")
    assert she.tell("list links")[0] == "1. Link: guide, ponds.example, from Ana."
    she.press("2" + ENTER, lines=2)
    assert "only web and mail" in she.press(ENTER)
    assert she.press("K" + ENTER, lines=2).endswith("Opening it in your browser.")
    deadline = time.monotonic() + 30
    while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert opened.read_text() == ADDRESS


def test_an_attachment_is_saved_with_her_sign_in(computer):
    with moodle_site() as moodle:
        moodle.attach(moodle.threads[OSMOSIS].first, "cell sizes.csv", b"1,2\r\n")
        computer.sign_in(moodle.address(QUESTIONS), USER, PASSWORD)
        said = computer.lines(moodle.thread_address(OSMOSIS), typed="next attachment\nsave\n")
    assert said[-1] == "Saved cell sizes.csv in Downloads."
    assert (computer.folder / "Downloads/cell sizes.csv").read_bytes() == b"1,2\r\n"


def test_a_bookmark_keeps_its_note_and_outlives_its_post(computer):
    file = computer.write(POND)
    computer.lines(file, typed="go to topic 3\nnote Buy <jars>, 2 € each\nadd bookmark\n")
    assert computer.lines(typed="first topic\nbookmarks\n1\n")[3::2] == [
        "1. Buy <jars>, 2 € each. Campus shop, Cy.",
        "Cy to Ana: The campus shop closes at noon.",
    ]
    computer.write(POND | {"posts": POND["posts"][:2]})
    assert computer.lines(typed="bookmarks\n1\nyes\nbookmarks\n")[-3:] == [
        "That post is gone. Delete its bookmark? Yes or no.",
        "Bookmark deleted.",
        "No bookmarks.",
    ]


def test_deadlines_are_as_written_with_staffs_first(computer):
    computer.lines("add", computer.write(CLINIC | {"community": "Clinic"}, name="other.jsonl"))
    typed = "go to thread 2\nshow deadlines\nall deadlines\n1\n"
    said = computer.lines(computer.write(POND, BOOTS), typed=typed)[3:]
    assert said[0] == '1. "Who is driving the minibus on Friday?" Cy, in Pond survey.'
    assert said[2] == (
        '1. "Read the pond guide by Friday." Lee, staff, written 5 March 2021, in Pond depth.'
    )
    assert "Lee, staff, to Ana" in said[-2]


def test_the_time_left_follows_her_place_and_her_rate(computer):
    posts = [post(str(n), None, "Ana", "Ponds are deep in spring. " * 80) for n in range(3)]
    file = computer.write(thread("t", "Ponds", *posts))
    said = computer.lines(*ONE_TOPIC, file, typed="how long is left\nread\nhow long is left\n")
    assert [line for line in said if "minutes" in line] == [
        "6 minutes in the thread.",
        "4 minutes in the thread.",
    ]
    faster = computer.lines(*ONE_TOPIC, "--set=speech.rate=400", typed="how long is left\n")
    assert faster[-1] == "2 minutes in the thread."


def test_progress_in_a_graded_discussion(computer):
    posts = [post("0", None, "Lee", "Discuss ponds.", role="staff"), post("1", "0", "Ana", "Deep.")]
    hers = [post(f"r{n}", p, "Robin", "Wet.", flags=["mine"]) for n, p in enumerate("101")]
    heard = [
        computer.lines(computer.write(thread("t", "T", *posts, *hers[:n])), typed="progress\n")[-1]
        for n in (0, 1, 3)
    ]
    assert heard == [
        "You have not posted yet.",
        "You replied to 1 classmate, and have no post of your own.",
        "You posted once and replied to 1 classmate.",
    ]
