"""Counts how words are used, for the titles.

    python -m icare.topics.training.train_lexicon FILE...

Each file holds gzipped thread lines with a ``community``. No labels are needed.
"""

from __future__ import annotations

import gzip
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from statistics import median

from icare.text.parse import parse_body
from icare.text.reading import prose_sentences
from icare.topics.language.keywords import STOP_WORDS
from icare.topics.language.lexicon import (
    AFTER_VERBS,
    BEFORE_VERBS,
    DETERMINERS,
    LEXICON_FILE,
    PREPOSITIONS,
    TOKEN,
)

_FEWEST_USES = 8
_FEWEST_WORDS_IN_A_COMMUNITY = 10_000


def train(files: Sequence[str]) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    roles: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for community, tokens in _sentences(files):
        counts[community].update(tokens)
        for before, word, after in zip([".", *tokens], tokens, [*tokens[1:], "."], strict=False):
            if word.isascii() and word.isalpha() and word not in STOP_WORDS:
                roles[word][_role(before, after)] += 1
    sizes = {name: words.total() for name, words in counts.items()}
    large = [name for name, size in sizes.items() if size >= _FEWEST_WORDS_IN_A_COMMUNITY]
    lines = []
    for word, used in sorted(roles.items()):
        # A word of one community alone is its jargon, or somebody's name.
        if used.total() < _FEWEST_USES or sum(word in counts[name] for name in large) < 2:
            continue
        head = (used["head"] + 0.5) / (used["head"] + used["verb"] + used["modifier"] / 4 + 1)
        nominal = used["head"] + used["modifier"]
        modifier = (nominal + 0.5) / (nominal + used["verb"] + 1)
        per_million = median(1e6 * counts[name][word] / sizes[name] for name in large)
        rarity = 1 - log(1 + per_million / 15) / log(100)
        lines.append(f"{word} {''.join(map(_tenths, (head, modifier, rarity)))}\n")
    LEXICON_FILE.write_text("".join(lines), encoding="utf-8", newline="\n")
    print(f"{len(lines):,} words written to {LEXICON_FILE}")


def _sentences(files: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    for file in files:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            for thread in map(json.loads, lines):
                for post in thread["posts"]:
                    for text in prose_sentences(parse_body(post["body"], post["format"])):
                        yield thread["community"], TOKEN.findall(text.lower().replace("’", "'"))


def _role(before: str, after: str) -> str:
    if before in BEFORE_VERBS or (after in AFTER_VERBS and before not in DETERMINERS):
        return "verb"
    if before in DETERMINERS or before in PREPOSITIONS:
        return "head" if after in STOP_WORDS or not after[0].isalnum() else "modifier"
    return "unclear"


def _tenths(share: float) -> str:
    return str(min(max(int(share * 10), 0), 9))


if __name__ == "__main__":
    train(sys.argv[1:])
