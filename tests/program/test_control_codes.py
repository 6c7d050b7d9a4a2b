"""No control code from a poster or a server reaches the terminal, through any command."""

import json
import random
import re

import pytest
from campus import QUICKLY, enrol, intercept
from course import post, thread
from listener import ENTER
from moodle_stand_in import OSMOSIS, QUESTIONS, moodle_site

from icare.navigator.commands import COMMANDS
from icare.navigator.table import NUMBER, TEXT

CODES = "\x1b[2J", "\x1b]0;owned\x07", "\x9b31m", "\x07", "\x08", "\x1b", "\x00", "\u202e", "\x1bc"
ENTITIES = "&#27;[2J", "&#7;", "&#x202e;", "&#8;"
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e]")
LEAVING = re.compile("quit|tutorial|remove board|editor|add board|bind|listen|dictate|hands free")


def tainter(seed):
    """Puts a code in place of each tilde."""
    chance = random.Random(seed)
    return lambda text, codes=CODES: re.sub("~", lambda _: chance.choice(codes) + " ", text)


def board(taint, day="Friday"):
    html = (
        f"<p>The pond~ report is due~ on {day} 5 March~.</p><blockquote>Old~ words</blockquote>"
        '<p><a href="https://example.org/a~b%1B[2J">The~ map</a><img alt="A~ frog"></p>'
        "<pre>x = 1~</pre><table><tr><th>Jar~</th></tr><tr><td>Two~</td></tr></table>\\(x~^2\\)"
    )
    file = {"name": taint("jars~.csv"), "address": taint("file:jars~%07.csv")}
    posts = (
        post("1", None, taint("Eve~ Ash~"), taint(html, CODES + ENTITIES), format="html"),
        post(taint("2~"), "1", taint("~Lee"), taint("Pond~ exam~ on 9 March?"), role="staff"),
        post(
            "3", "1", "Cy", taint("> Old~\n\n[Pond~](https://example.org/~) `a~`"), flags=["mine"]
        ),
        post("4", "3", taint("Bo~"), taint("Minibus~ &#27;[2J"), format="markdown"),
    )
    more = {"attachments": [file], "subject": taint("Re~"), "created": "2021-03-04T15:04:00Z"}
    named = {"community": taint("Eco~logy"), "withheld": taint("Some~ are hidden.")}
    return [
        thread(taint(f"t{n}~"), taint("Pond~ survey~"), *(each | more for each in posts)) | named
        for n in range(2)
    ]


def printed(computer, *arguments, typed=""):
    result = computer.run(*arguments, typed=typed)
    said = result.stdout + result.stderr
    assert said and "fault of its own" not in said, arguments
    assert not [line for line in said.split("\n") if CONTROL.search(line)], arguments
    return said


def every_command():
    phrases = (each.phrases[0].replace(NUMBER, "1").replace(TEXT, "pond") for each in COMMANDS)
    return [phrase for phrase in phrases if not LEAVING.search(phrase)]


@pytest.mark.parametrize("seed", range(2))
def test_every_typed_command(computer, seed):
    file = computer.write(*board(tainter(seed)))
    printed(computer, file, typed="go to thread 1\nopen\nread all\nreply with Yes\nno\n")
    computer.write(*board(tainter(seed), day="Monday"))
    typed = "".join(
        f"go to thread 1\nopen\n{'next post' * seed}\n{phrase}\n.\nno\n"
        for phrase in every_command()
    )
    said = printed(computer, file, typed=typed)
    assert all(word in said for word in ("Eve", "March", "jars", "frog", "Monday", "map"))
    for export in (computer.folder / "Downloads").glob("*"):
        assert not CONTROL.search(export.name)


def test_every_sub_command(computer):
    taint = tainter(2)
    file = computer.write(*board(taint), name="pond\x1b[2J.jsonl")
    for arguments in [
        ("add", file), ("boards",), ("sync",), ("find", "pond"), ("export", "--text"),
        ("export", "--json"), ("export", "--html"), ("export", "--text", "--thread", "survey"),
        ("segment", file, "--spoken"), ("segment", file, "--json"), ("timeline", file),
        ("evaluate", file), ("backup",), ("boards", "--remove", 1), ("add", f"{file}x"),
    ]:  # fmt: skip
        printed(computer, *arguments)


def test_a_terminal(computer):
    listener = computer.open(computer.write(*board(tainter(3))))
    listener.hear_until("question mark for help")
    for words in ("go to thread 1", "open", "list links", "show deadlines", "timeline", "find jar"):
        assert listener.tell(words)
    listener.press(f":reply with Yes{ENTER}n", lines=0)
    assert listener.tell("drafts")
    assert not CONTROL.search(listener.printed.decode())


def test_a_sites_names_and_messages(computer):
    taint = tainter(4)

    def renaming(request, serve):
        answer = request.answer

        def renamed(status, body=b"", headers=None):
            text = body.decode() if isinstance(body, bytes) else json.dumps(body)
            code = json.dumps(taint("~~"))[1:-1]
            names = r'("(?:\w*name|subject|message)": ")(?!mod_|core_)'
            answer(status, re.sub(names, lambda name: name[1] + code, text).encode(), headers)

        request.answer = renamed
        serve(request)

    with moodle_site() as moodle:
        intercept(moodle, "wsfunction", renaming)
        assert not CONTROL.search("".join(enrol(computer, moodle)))
        assert "Questions" in printed(computer, "forums", moodle.root)
        refusal = {
            "exception": "moodle_exception",
            "errorcode": taint("odd~"),
            "message": taint("No~ way~"),
        }
        intercept(moodle, "add_discussion", lambda request, _: request.answer(200, refusal))
        typed = "reply with Yes\nyes\nall forums\nboards\nsign in\n"
        assert "draft is kept" in printed(computer, moodle.thread_address(OSMOSIS), typed=typed)
        intercept(moodle, "wsfunction", lambda request, _: request.answer(200, refusal))
        printed(computer, *QUICKLY, "sync", "--all")
        printed(computer, "add", moodle.address(QUESTIONS))
        printed(computer, "boards")
