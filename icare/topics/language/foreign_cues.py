"""Lets the cues that were learned from English be found in a post in another language."""

from __future__ import annotations

import re
from functools import cache
from math import nan

from icare.topics.cutting.cues import Wording, read_wording, start_and_end
from icare.topics.language.glosses import GLOSSES
from icare.topics.language.languages import ENGLISH, current_language
from icare.topics.language.words import UNSPACED, unaccented

_MARKS = str.maketrans(
    dict.fromkeys("？؟፧\u037e", "? ")
    | dict.fromkeys("。।॥۔።։", ". ")
    | dict.fromkeys("，、،", ", ")
    | {"！": "! ", "¿": None, "¡": None, "’": "'"}
)
_SPACE_BEFORE_MARK = re.compile(r"[ \xa0\u202f](?=[?!:;])")
_WORD = re.compile(r"[\w\u0300-\u036f\u064b-\u065f\u0900-\u0dff]+")
_NEEDS_PHRASES = re.compile(r"(?:cue|early)_(?!thanks)|open_question")
_THANKS_ELSEWHERE = re.compile(
    r"obrigad[oa]|grazie|bedankt|спасибо|благодарю|شكرا|धन्यवाद|शुक्रिया|[谢謝多感][谢謝]"
    r"|ありがとう(?:ございま(?:す|した))?|감사합니다|ευχαριστώ|teşekkür\w*|dzięk\w+|תודה"
)


def wording_in_any_language(prose: str) -> Wording:
    if current_language() is ENGLISH:
        return read_wording(prose)
    text = start_and_end(prose)
    # The questions are compared with other posts, so they stay in the author's words.
    questions = read_wording(_with_english_marks(text)).questions
    wording = read_wording(glossed(text))._replace(questions=questions)
    if not current_language().code:
        # With no phrases to look for, a cue is unknown rather than absent.
        wording.cues.update({cue: nan for cue in wording.cues if _NEEDS_PHRASES.match(cue)})
    return wording


def glossed(text: str) -> str:
    """Put the telling phrases and the punctuation into English. Only for counting cues."""
    language = current_language()
    if language is ENGLISH:
        return text
    text = _with_english_marks(text).casefold()
    if language.code:
        pattern, english = _glossary(language.code)
        return pattern.sub(lambda found: _gloss(found[0], english), unaccented(text))
    text = _THANKS_ELSEWHERE.sub(" thanks ", text)
    # Lengths are counted in words: about two characters each where there are no spaces.
    text = UNSPACED.sub(lambda run: " w" * -(-len(run[0]) // 2), text)
    return _WORD.sub(lambda word: word[0] if word[0].isascii() else "w", text)


def _with_english_marks(text: str) -> str:
    return _SPACE_BEFORE_MARK.sub("", text.translate(_MARKS))


def _gloss(phrase: str, english: dict[str, str]) -> str:
    return english[" ".join(phrase.replace("-", " ").split())] + " " * phrase.endswith("'")


@cache
def _glossary(code: str) -> tuple[re.Pattern[str], dict[str, str]]:
    lines = (line.split(": ") for line in GLOSSES[code].strip().split("\n"))
    english = {
        unaccented(phrase.casefold()).replace("-", " "): meaning
        for meaning, phrases in lines
        for phrase in phrases.split(", ")
    }
    longest_first = "|".join(sorted(english, key=len, reverse=True)).replace(" ", r"[\s-]")
    return re.compile(rf"\b(?:{longest_first})\b"), english
