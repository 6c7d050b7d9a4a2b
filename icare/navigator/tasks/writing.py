"""Replying and starting a thread: name the target, write, read back, ask, send, confirm."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from icare.library.writings import Draft
from icare.navigator import lists, wording
from icare.navigator.effects import Ask, Browse, Compose, Copy, DropDraft, Errand, Listen, Trouble
from icare.navigator.moving import topics
from icare.navigator.state import Question
from icare.navigator.tasks import sites
from icare.navigator.turn import RefusalError, Turn
from icare.text.controls import one_line

Means = Literal["typing", "dictation", "editor"]


def reply(turn: Turn, words: str = "", means: Means = "typing") -> None:
    topics.check_is_on_thread(turn)
    if "locked" in turn.thread.flags:
        raise RefusalError("This thread is locked.")
    draft = _reply_here(turn)
    if words:
        _add_words(turn, words, draft)
    else:
        _write(turn, draft, means)


def start_thread(turn: Turn, title: str = "") -> None:
    key = turn.board.key, "", ""
    draft = turn.view.draft(key) or Draft(*key, f"in {wording.title_of(turn.board, 8)}")
    if title or draft.title:
        _write(turn, draft._replace(title=one_line(title) or draft.title), "typing")
    elif turn.by_voice:
        turn.say("Say the title.")
        turn.do(Listen("dictation", _start_thread_by_voice))
    else:
        turn.do(Ask("Title of the new thread", start_thread))


def list_drafts(turn: Turn) -> None:
    choices = [
        (f"{_name(draft)}: {wording.clipped(draft.text, 6)}", partial(_review, draft=draft))
        for draft in turn.view.drafts()
    ]
    lists.offer(turn, choices, before="" if choices else "No drafts.")


def send_draft(turn: Turn) -> None:
    _review(turn, _draft_here(turn))


def edit_draft(turn: Turn, means: Means = "typing") -> None:
    _write(turn, _draft_here(turn), means)


def delete_draft(turn: Turn) -> None:
    draft = _draft_here(turn)

    def agreed(turn: Turn) -> None:
        turn.do(DropDraft(draft.key))
        turn.say("Draft deleted.")

    turn.ask(f"Delete your draft {draft.target}?", Question(agreed, "Draft kept.", True))


def dictate_more(turn: Turn, draft: Draft) -> None:
    turn.do(Listen("dictation", partial(_add_words, draft=draft)))


def _reply_here(turn: Turn) -> Draft:
    return turn.view.draft(turn.post_key) or Draft(*turn.post_key, f"to {turn.post.speaker}")


def _start_thread_by_voice(turn: Turn, title: str) -> None:
    turn.by_voice = True
    start_thread(turn, title.rstrip("."))


def _draft_here(turn: Turn) -> Draft:
    """The one that she last heard, the one for her post, or else her latest."""
    drafts = turn.view.drafts()
    if not drafts:
        raise RefusalError("No drafts.")
    return min(drafts, key=lambda d: (d.key != turn.state.draft, d.key != turn.place[:3]))


def _name(draft: Draft) -> str:
    if draft.thread:
        return f"Reply {draft.target}"
    return f'New thread "{wording.clipped(draft.title, 12)}" {draft.target}'


def _write(turn: Turn, draft: Draft, means: Means) -> None:
    turn.change(draft=draft.key)
    is_spoken = means == "dictation" or (turn.by_voice and means == "typing")
    how = [] if is_spoken or means == "editor" else turn.hint("Control D ends; Escape leaves it.")
    turn.say(f"{_name(draft)}.", *["Carrying on with your draft."] * bool(draft.text), *how)
    if is_spoken:
        dictate_more(turn, draft)
    else:
        turn.do(Compose(draft, _finish, in_editor=means == "editor"))


def _add_words(turn: Turn, words: str, draft: Draft) -> None:
    # A script that is run again after a kill gives the same words again.
    text = draft.text if draft.text.endswith(words) else f"{draft.text} {words}".lstrip()
    _finish(turn, draft._replace(text=text))


def _finish(turn: Turn, draft: Draft) -> None:
    if draft.text.strip():
        turn.do(draft, then=partial(_review, draft=draft))
    else:
        turn.do(DropDraft(draft.key))
        turn.say("Nothing written.")


def _review(turn: Turn, draft: Draft) -> None:
    turn.change(draft=draft.key)
    lines = [one_line(line) for line in draft.text.splitlines() if line.strip()] or ["No text."]
    turn.say(f"{_name(draft)}:", lines[0])
    turn.lines += [(line,) for line in lines[1:]]
    parent, board = turn.view.stored_post(*draft.key), turn.view.board(draft.board)
    if draft.thread and not parent and not (board and board.is_incomplete):
        _offer_to_move(turn, draft)
        return
    if parent and "private" in parent.flags:
        turn.say("That post is private, but others may see your reply.")
    verb = "Send" if board and board.platform else "iCare cannot post here. Copy it"
    turn.ask(f"{verb}?", Question(partial(_send, draft=draft), "Not sent; draft kept.", True))


def _offer_to_move(turn: Turn, draft: Draft) -> None:
    turn.say("The post that it answers is gone.")
    if turn.place.thread is None:
        turn.say("Go to another post, and type send draft.")
        return
    moved = _reply_here(turn)
    moved = moved._replace(text=f"{moved.text}\n{draft.text}".lstrip("\n"))

    def stored(turn: Turn) -> None:
        turn.do(DropDraft(draft.key), then=partial(_review, draft=moved))

    question = Question(lambda turn: turn.do(moved, then=stored), "Draft kept.", True)
    turn.ask(f"Make it a reply {moved.target}?", question)


def _send(turn: Turn, draft: Draft, insists: bool = False) -> None:
    def answered(turn: Turn, outcome: Sequence[Any]) -> None:
        kind, sentence = outcome
        if kind == "cannot":
            _hand_over(turn, draft, sentence)
            return
        turn.view.catch_up()
        turn.say(sentence)
        if kind == "doubt":
            again = partial(_send, draft=draft, insists=True)
            turn.ask("Send it all the same?", Question(again, "Not sent; draft kept.", True))

    def failed(turn: Turn, trouble: Trouble) -> None:
        turn.say(trouble.sentence, "Your draft is kept; send draft tries again.")

    board = turn.view.board(draft.board)
    if board and board.platform:
        order = ["send", draft.key, draft.text, insists]
        sites.run(turn, Errand(order, "Sending.", answered, failed))
    else:
        _hand_over(turn, draft, "")


def _hand_over(turn: Turn, draft: Draft, reason: str) -> None:
    """Where iCare cannot post, she pastes it into the page herself."""
    post, board = turn.view.stored_post(*draft.key), turn.view.board(draft.board)
    page = (post and post.address) or (board.key if board and board.platform else None)

    def copied(turn: Turn) -> None:
        done = "Copied; paste it into the page that is opening." if page else "Copied."
        turn.say(*filter(None, [reason, done]), "The draft stays until you delete it.")
        if page:
            turn.do(Browse(page))

    turn.do(Copy(draft.text), then=copied)
