"""The smallest steps: by sentence, by line of code or row of a table, by word, and spelling."""

from __future__ import annotations

from collections.abc import Sequence

from icare.navigator import wording
from icare.navigator.moving import reading, topics
from icare.navigator.turn import EndError, RefusalError, Turn

IN_LINES = ("code", "table")
_MOST_WORDS_SPELT = 80
_PUNCTUATION = "\"'“”‘’()[],.;:!?…"


def move_by_line(turn: Turn, by: int) -> None:
    """Outside code and tables, it moves by sentence."""
    lines, item = _lines(turn), turn.item if turn.is_on_text else None
    at = (-1 if turn.state.line is None else turn.state.line) + by
    if not (item and lines) or at < -1:
        reading.move_by_sentence(turn, by)
    elif not 0 <= at < len(lines):
        last = len(turn.passage.sentences) - 1
        turn.shift(sentence=last if by > 0 else item.sentence)
        turn.say(f"{'End' if by > 0 else 'Start'} of {item.kind}.")
        turn.tone = "end"
    else:
        from icare.text.items import code_lines

        turn.change(line=at, word=None)
        turn.say(*code_lines(lines[at]) if item.kind == "code" else [lines[at]])


def move_by_word(turn: Turn, by: int) -> None:
    at = turn.state.word
    if at is None and turn.is_on_text:
        if _lines(turn):
            turn.change(line=turn.state.line or 0)
        else:
            paragraph, sentence = reading.cursor(turn)
            turn.shift(focus="sentence", paragraph=paragraph, sentence=sentence, said=False)
        at = -1 if by > 0 else len(_words(turn))
    header: tuple[str, ...] = ()
    if at is None or not 0 <= at + by < len(_words(turn)):
        header = _move_to_more_words(turn, by)
        at = -1 if by > 0 else len(_words(turn))
    turn.change(word=at + by)
    turn.say(*header, _audible(_words(turn)[at + by], is_code=turn.state.line is not None))


def spell_here(turn: Turn) -> None:
    """Her word or line; or else the address or code that she is on, her sentence, or the title."""
    if turn.state.word is not None:
        text = " ".join(_words(turn)[turn.state.word :][:1])
    elif turn.inside_thread and turn.state.line is None and (item := turn.item):
        text = item.exact or item.said
    elif turn.is_on_text:
        text = " ".join(_words(turn))
    elif turn.inside_thread:
        text = turn.topic.title
    else:
        text = (turn.board if turn.place.thread is None else turn.thread).title
    _spell(turn, text)


def spell_author(turn: Turn) -> None:
    topics.check_is_inside(turn)
    _spell(turn, turn.post.author or turn.post.speaker)


def spell_word(turn: Turn, word: str) -> None:
    """She names it as it sounded, and hears how her post or the last answer writes it."""
    from rapidfuzz import fuzz, process, utils

    texts = [sentence for line in turn.state.last_said[:50] for sentence in line]
    if turn.inside_thread:
        texts += [turn.post.author, *(each for p in turn.passages for each in p.sentences)]
    words = {each.strip(_PUNCTUATION) for text in texts for each in text.split()}
    found = process.extractOne(
        word, sorted(words), scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=60
    )
    if not found:
        raise RefusalError(f'No word like "{wording.clipped(word, 3)}" here.')
    _spell(turn, found[0])


def _spell(turn: Turn, text: str) -> None:
    """Asked twice, it uses the spelling alphabet."""
    from icare.text.symbols import spelt

    words = wording.clipped(text, _MOST_WORDS_SPELT).split() or [" "]
    lines = [(spelt(word),) for word in words]
    if list(turn.state.last_said[: len(lines) + 1]) == lines:
        lines = [(spelt(word, phonetic=True),) for word in words]
    turn.say_in_turn(lines)


def _move_to_more_words(turn: Turn, by: int) -> tuple[str, ...]:
    """Return what is said before the next sentence, such as the header of another post."""
    if (line := turn.state.line) is not None and (lines := _lines(turn)):
        if not 0 <= line + by < len(lines):
            raise EndError("That was the last word." if by > 0 else "That was the first word.")
        turn.change(line=line + by)
        return ("New line.",)
    reading.move_by_sentence(turn, by)
    turn.change(recital=None)
    return turn.lines.pop()[:-1]


def _lines(turn: Turn) -> Sequence[str]:
    item = turn.item if turn.is_on_text else None
    if item is None or item.kind not in IN_LINES:
        return ()
    return item.exact.split("\n") if item.kind == "code" else item.in_full


def _words(turn: Turn) -> list[str]:
    line = turn.state.line
    text = turn.passage.sentences[turn.cursor[1]] if line is None else _lines(turn)[line:][:1]
    return "".join(text).split() or ["blank"]


def _audible(word: str, is_code: bool) -> str:
    """A voice passes over a lone dash in silence."""
    from icare.text.symbols import with_symbols_named

    return word if any(map(str.isalnum, word)) and not is_code else with_symbols_named(word)
