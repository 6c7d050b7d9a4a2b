"""How an English reply opens, and whether it reports, argues, advises or feels."""

import re
from collections import Counter
from math import nan, sqrt

from icare.text.stock_words import GREETINGS
from icare.topics.language.languages import ENGLISH, current_language
from icare.topics.language.words import words_of

_TONES = {
    "trouble": "problem error issue bug fail fails crash crashes crashed stuck trouble",
    "moves_on": "now new next still",
    "recounts": "was were had did went took got ago",
    "hedges": "think guess maybe probably perhaps might seem seems believe",
    "denies": "not no never don't doesn't isn't can't won't",
    "they": "they their them people students",
    "someone": "he she his her him",
    "we": "we our us",
    "sorry": "sorry apologies apologize apologise",
    "remarks": "note notice noticed nit fyi ps edit careful beware caveat minor",
    "reasons": "because since reason therefore",
    "illustrates": "example like",
    "urges": "should ought must",
    "wants": "want need looking trying",
    "feels": "love hate feel glad congrats congratulations luck happy awesome nice great cool",
}
_OPENERS = {
    "yes": "yes yeah yep yup yea ya right correct sure indeed true",
    "no": "no nope nah not",
    "i": "i i'm i've my",
    "you": "you you're your",
    "it": "it it's that that's this they",
    "the": "the a an there",
    "oh": "oh ah wait wow hmm ok okay well",
    "and": "but and also so",
    "if": "if depends",
    "what": "what how why where when is are do does did can would",
}
_TONE_OF, _OPENER_OF = (
    {word: name for name, words in table.items() for word in words.split()}
    for table in (_TONES, _OPENERS)
)
_GREETING = re.compile(rf"\W*(?:(?:{GREETINGS})\b[^,.!]{{0,25}}[,.!]|@\w+)", re.IGNORECASE)
_MAX_CHARACTERS = 3000


def tone(prose: str) -> dict[str, float]:
    """In another language every value is NaN, which the weights take as usual."""
    text = prose[:_MAX_CHARACTERS]
    greeting = _GREETING.match(text)
    words = words_of(text[greeting.end() if greeting else 0 :])
    counts = Counter(map(_TONE_OF.get, words))
    opener = _OPENER_OF.get(words[0]) if words else None
    found = {f"tone_{name}": sqrt(counts[name] / (len(words) + 10)) for name in _TONES}
    found |= {f"opens_{name}": name == opener for name in _OPENERS}
    return found if current_language() is ENGLISH else dict.fromkeys(found, nan)
