"""Moving by word, and spelling."""

from __future__ import annotations

from icare.navigator import reading, topics, wording
from icare.navigator.turn import Turn

_MOST_WORDS_SPELT = 80


def move_by_word(turn: Turn, by: int) -> None:
    at = turn.state.word
    if at is None and turn.is_on_text:
        paragraph, sentence = reading.cursor(turn)
        turn.shift(focus="sentence", paragraph=paragraph, sentence=sentence, said=False)
        at = -1 if by > 0 else len(_words(turn))
    if at is None or not 0 <= at + by < len(_words(turn)):
        reading.move_by_sentence(turn, by)
        turn.lines.clear()
        at = -1 if by > 0 else len(_words(turn))
    turn.change(word=at + by, recital=None)
    turn.say(_words(turn)[at + by])


def spell_here(turn: Turn) -> None:
    """Her word; or else the address or code that she is on, her sentence, or the title."""
    if turn.state.word is not None:
        text = " ".join(_words(turn)[turn.state.word :][:1])
    elif item := turn.item:
        text = item.exact or item.said
    elif turn.is_on_text:
        text = " ".join(_words(turn))
    elif turn.inside_thread:
        text = turn.topic.title
    else:
        text = (turn.board if turn.place.thread is None else turn.thread).title
    spell(turn, text)


def spell_author(turn: Turn) -> None:
    topics.check_is_inside(turn)
    spell(turn, turn.post.author or turn.post.speaker)


def spell(turn: Turn, text: str) -> None:
    """Asked twice, it uses the spelling alphabet."""
    from icare.text.symbols import spelt

    words = wording.clipped(text, _MOST_WORDS_SPELT).split() or ["?"]
    lines = [(spelt(word),) for word in words]
    if list(turn.state.last_said) == lines:
        lines = [(spelt(word, phonetic=True),) for word in words]
    turn.say_in_turn(lines)


def _words(turn: Turn) -> list[str]:
    return turn.passage.sentences[turn.cursor[1]].split() or ["blank"]
