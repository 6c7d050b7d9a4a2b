"""Kills iCare at random moments. Set ICARE_KILLS for more of them than CI has time for."""

import os
import random
import threading
from contextlib import closing, suppress
from itertools import count

import file_keyring
import psutil
from course import POND, post
from listener import ENTER
from moodle_stand_in import OSMOSIS, PASSWORD, QUESTIONS, USER, moodle_site

from icare.app.home import Home
from icare.library.writings import Writings

KILLS = int(os.environ.get("ICARE_KILLS", "8"))
_LONGEST_LIFE_SECONDS = 2.5


class Confirmed:
    """What iCare has told her is done. While a change is on its way, either outcome may stand."""

    def __init__(self):
        self.heard = set()
        self.notes, self.drafts, self.corrections = {}, {}, set()
        self.places = {None}


def kill(process, with_children):
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        for each in [parent, *parent.children() * with_children]:
            with suppress(psutil.Error):
                each.kill()


def use(listener, chance, confirmed, numbers):
    def command(words, answer):
        listener.press(f":{words}{ENTER}")
        listener.hear_until(answer)

    listener.hear_until("Pond survey")
    while True:
        here = chance.choice(["1", "2", "7"])
        confirmed.places |= {"1", here}
        command("first topic", "1 of")
        if here != "1":
            command(f"next post by {'Lee' if here == '2' else 'Cy'}", "pond samples")
        confirmed.places = {here}
        number = next(numbers)
        match chance.choice(["mark", "note", "draft", "sync", "correct"]):
            case "mark":
                command("mark post heard", "marked heard")
                confirmed.heard.add(here)
            case "note":
                command(f"note {number}", "Bookmarked")
                confirmed.notes[here] = number
            case "draft":
                listener.press("r")
                listener.press(f"<{number}>{ENTER}", lines=0)
                listener.hear_until(f"<{number}>")
                confirmed.drafts.setdefault(here, []).append(f"<{number}>")
                listener.press("\x1b", lines=0)
                listener.hear_until("Draft kept")
            case "sync":
                listener.tell("sync")
            case "correct" if not confirmed.corrections:
                confirmed.places |= {"3", "4", "8"}
                listener.press(f":go to topic 2{ENTER}:go to post 2{ENTER}", lines=0)
                listener.hear_until("pencil")
                command("start a topic here", " ")
                confirmed.corrections.add("4")


def check(home, board, confirmed):
    home.boards.database.check()
    home.marks.database.check()
    for card in home.boards.cards():
        threads = [home.boards.thread(card.key, id_) for id_ in home.boards.thread_ids(card.key)]
        assert sum(len(thread.top_down()) for thread in threads) == card.posts
    place, writings = home.marks.place_inside(board, "pond"), Writings(home.marks)
    assert (place and place.post) in confirmed.places
    assert {post for _, post in home.marks.heard_versions(board, "pond")} >= confirmed.heard
    assert set(home.marks.corrections(board, "pond")) >= confirmed.corrections
    notes = {mark.post: int(mark.note) for mark in writings.bookmarks()}
    assert all(notes[post] >= number for post, number in confirmed.notes.items())
    for post_id, pieces in confirmed.drafts.items():
        assert all(piece in writings.draft((board, "pond", post_id)).text for piece in pieces)


def test_nothing_confirmed_is_lost(computer):
    chance, confirmed, numbers = random.Random(8), Confirmed(), count(1)
    computer.variables |= file_keyring.environment(computer.folder / "keyring")
    computer.options += ["--set=network.pause=0.02", "--set=sync.minutes=0.005"]
    pond = {**POND, "posts": [each for each in POND["posts"] if each["id"] not in "568"]}
    with moodle_site() as moodle:
        forum = moodle.address(QUESTIONS)
        computer.lines("login", forum, "--user", USER, typed=PASSWORD)
        for round_ in range(KILLS):
            moodle.add_post(OSMOSIS, f"<p>Reply {round_}</p>")
            moodle.add_thread(QUESTIONS, f"Question {round_}", "<p>Why?</p>")
            late = post("late", "4", "Di Fox", f"The jars need {round_} more labels.")
            file = computer.write({**pond, "posts": [*pond["posts"], late]})
            arguments = chance.choice([[file]] * 4 + [["add", file], ["add", forum], ["sync"]])
            listener = computer.open(*arguments)
            life = chance.uniform(0.05, _LONGEST_LIFE_SECONDS)
            timer = threading.Timer(life, kill, (listener.process, chance.random() < 0.7))
            timer.start()
            confirmed.places |= {"1"}
            with suppress(AssertionError, OSError):  # She hears no more.
                use(listener, chance, confirmed, numbers) if arguments == [file] else None
            timer.join()
            listener.process.wait()
            with closing(Home(computer.data, None, ())) as home:
                check(home, str(file.resolve()), confirmed)
        computer.lines("add", forum)
        exported = "".join(computer.lines("export", "--json"))
    assert all(f"Reply {n}<" in exported and f'Question {n}"' in exported for n in range(KILLS))
    print(f"{KILLS} kills, {next(numbers) - 1} changes begun.")
