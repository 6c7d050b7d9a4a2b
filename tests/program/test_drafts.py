"""Writing: typed, pasted or in her editor, and never lost."""

import sqlite3
from contextlib import closing

import pytest
from course import POND
from listener import BACKSPACE, CONTROL_D, ENTER, ESCAPE

CONTROL_E, CONTROL_R, CONTROL_U, CONTROL_W = "\x05", "\x12", "\x15", "\x17"


def drafts(computer):
    with closing(sqlite3.connect(computer.data / "state.sqlite")) as state:
        return [row[0] for row in state.execute("SELECT text FROM drafts")]


def replying(computer):
    she = computer.open(computer.write(POND))
    she.hear_until("Topic 1")
    she.press("r", lines=0)
    she.hear_until("Reply to Ana.")
    return she


def with_editor(computer, script):
    editor = computer.install("my editor", f"import os, sys\nfile = sys.argv[-1]\n{script}")
    computer.variables["VISUAL"] = f"'{editor}' --wait"


def test_every_key_is_stored_before_it_is_echoed_and_survives_a_kill(computer):
    she, typed = replying(computer), ""
    for character in "Tiefe 水 é":
        typed += character
        she.press(character, lines=0)
        she.wait_for(typed)
        assert drafts(computer) == [typed]
    she.process.kill()
    she = computer.open()
    assert "1 unsent draft" in she.hear()
    she.hear()
    assert "Carrying on with your draft." in she.press("r")
    assert she.press("!" + CONTROL_D, lines=2).endswith(f"Reply to Ana: {typed}!")


def test_a_long_paste_arrives_whole_with_its_line_breaks(computer):
    text = "مرحبا 👩‍🔬 a < b & c\n\tx y\n" * 400
    she = replying(computer)
    for at in range(0, len(sent := text.replace("\n", "\r\n")), 301):
        she.press(sent[at : at + 301], lines=0)
        she.wait_for("")
    she.press("end" + ESCAPE, lines=0)
    she.hear_until("Draft kept.")
    assert drafts(computer) == [text + "end"]


def test_she_deletes_a_letter_a_word_and_a_line_and_hears_it_back(computer):
    she = replying(computer)
    she.press(f"One twoo{BACKSPACE} three{CONTROL_W}{ENTER}Wrong line{CONTROL_U}Two.", lines=0)
    she.press(CONTROL_R + CONTROL_D, lines=0)
    assert she.hear_until("y or n")[-5:-1] == ["One two ", "Two.", "Reply to Ana: One two", "Two."]
    assert she.press("n") == "Not sent; draft kept."
    assert drafts(computer) == ["One two \nTwo."]


def test_an_empty_reply_leaves_no_draft(computer):
    assert replying(computer).press(f"a{BACKSPACE}{ESCAPE}").endswith("Nothing written.")
    assert drafts(computer) == []


def test_prose_pasted_by_mistake_is_not_obeyed_as_keys(in_thread):
    assert in_thread.ask("Very many experts say you may exit now.") == [
        "Nothing was pasted; start a reply or a search first."
    ]


def test_where_icare_cannot_post_the_draft_is_copied(computer, clipboard):
    she = replying(computer)
    she.press(f"a < b{ENTER}& c{CONTROL_D}", lines=0)
    she.hear_until("Copy it?")
    assert she.press("y").startswith("Copied.")
    assert clipboard.read_bytes() == b"a < b\n& c"


@pytest.mark.parametrize("saved_as", ["encoding='utf-8'", r"encoding='utf-8-sig', newline='\r\n'"])
def test_her_editor_gets_the_draft_and_gives_it_back(computer, saved_as):
    write = f"open(file, 'w', {saved_as}).write(text + '\\nDeux étangs.\\n')"
    with_editor(computer, f"text = open(file).read()\n{write}")
    she = replying(computer)
    she.press("One." + CONTROL_E, lines=0)
    she.hear_until("y or n")
    assert drafts(computer) == ["One.\nDeux étangs."]
    assert not list(computer.data.glob("draft-*"))


def test_what_her_editor_saved_survives_a_kill(computer):
    with_editor(computer, "open(file, 'w').write('Saved.')\nos.kill(os.getppid(), 9)")
    she = replying(computer)
    she.press(CONTROL_E, lines=0)
    she.rest()
    assert "1 unsent draft" in computer.open().hear()
    assert drafts(computer) == ["Saved."]


def test_a_file_that_is_not_utf_8_is_refused_and_kept(computer):
    with_editor(computer, "open(file, 'w', encoding='utf-16').write('Étang.')")
    assert "save it as UTF-8" in replying(computer).press(CONTROL_E)
    [file] = computer.data.glob("draft-*")
    assert file.read_text(encoding="utf-16") == "Étang."


def test_a_missing_editor_is_one_sentence_and_loses_nothing(computer):
    computer.variables["VISUAL"] = "no-such-editor"
    assert "set EDITOR" in replying(computer).press("One." + CONTROL_E, lines=2)
    assert drafts(computer) == ["One."]


def test_a_draft_whose_post_is_gone_can_go_to_another(computer):
    computer.lines(computer.write(POND), typed="last topic\nreply with I can drive.\nno\n")
    without = {**POND, "posts": [post for post in POND["posts"] if post["id"] not in "56"]}
    said = computer.lines(computer.write(without), typed="send draft\nyes\nno\ndrafts\n")
    assert "Make it a reply to Ana? Yes or no." in said
    assert said[-1] == "1. Reply to Ana: I can drive."
