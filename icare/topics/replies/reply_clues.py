"""The evidence that a reply is the one that best serves someone who came for the post above."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import fsum, log, log1p

from icare.text.blocks import Kind, is_own
from icare.topics.language.keywords import keywords
from icare.topics.replies.addressees import Names
from icare.topics.replies.manner import manner_of
from icare.topics.replies.ranking import Clues
from icare.topics.telling.sentences import Wordings
from scrapers.model import Post

_LONGEST_IN_TRAINING = 40
_USUAL_LOG_LENGTH = 6
_MOST_CHARACTERS = 6000
_THANKS_CHARACTERS = 300
_GRATITUDE = ("thanks", "praise", "success")
_DENSITIES = ("you", "me", "advice", "reason")
_SENTENCE = re.compile(r"[^.!?]++[.!?]?")
_LIST_ITEM = re.compile(r"^(?:\d[.)]|[-*•]) ", re.MULTILINE)


def reply_candidates(top: Post, replies: Sequence[Post], wordings: Wordings) -> dict[int, Clues]:
    """Return each reply's clues by its place in ``replies``, which are in the order of writing."""
    clues = {reply.id: _content(reply, wordings) for reply in replies}
    _add_standing(top, replies, clues)
    _add_keywords(top, replies, wordings, clues)
    _add_reception(top, replies, wordings, clues)
    _add_embeddings(top, replies, wordings, clues)
    _add_kind_of_thread(list(clues.values()))
    return dict(enumerate(clues.values()))


def _content(reply: Post, wordings: Wordings) -> Clues:
    prose = wordings.start(reply.id)
    manner = manner_of(prose)
    own = list(filter(is_own, wordings.blocks[reply.id]))
    length = min(sum(len(block.text) for block in own), _MOST_CHARACTERS)
    code = min(sum(len(block.text) for block in own if block.kind is Kind.CODE), _MOST_CHARACTERS)
    clues: Clues = {
        "length": log1p(length) - _USUAL_LOG_LENGTH,
        "paragraphs": log1p(min(sum(not block.inline for block in own), 20)),
        "list items": log1p(len(_LIST_ITEM.findall(prose))),
        "has code": code > 0,
        "code": log1p(code) / 4,
        "has a link": any(block.kind is Kind.LINK for block in own),
        **{name: log1p(count) for name, count in manner.counts.items()},
        **{f"early {name}": 1 for name in manner.early},
        **{f"dense {name}": 25 * manner.counts[name] / (manner.words + 20) for name in _DENSITIES},
    }
    if manner.questions:
        asked = sum(len(found) for found in _SENTENCE.findall(prose) if found.endswith("?"))
        clues["questions"] = log1p(manner.questions)
        clues["share of questions"] = 3 * asked / len(prose)
        clues["ends asking"] = manner.ends_asking
    return clues


def _add_standing(top: Post, replies: Sequence[Post], clues: dict[str, Clues]) -> None:
    askers = {top.id, *(reply.id for reply in replies if _is_by_asker(reply, top))}
    asker_to_come = len(askers) - 1
    seen = set()
    for at, reply in enumerate(replies):
        asker_to_come -= reply.id in askers
        clues[reply.id] |= {
            "direct": reply.parent == top.id,
            "to the asker": reply.parent in askers,
            "by the asker": reply.id in askers,
            "place": log(min(at + 1, _LONGEST_IN_TRAINING)),
            "lateness": at / len(replies),
            "author's first": not reply.author or reply.author not in seen,
            "asker's posts to come": 0 if reply.id in askers else log1p(min(asker_to_come, 10)),
        }
        seen.add(reply.author)


def _add_keywords(
    top: Post, replies: Sequence[Post], wordings: Wordings, clues: dict[str, Clues]
) -> None:
    asked = wordings.keywords(top.id)
    heading = frozenset(keywords(wordings.thread.title[:300] if top.parent is None else ""))
    users = Counter(word for post in (top, *replies) for word in wordings.keywords(post.id))
    used = set(asked | heading)
    for reply in replies:
        words = wordings.keywords(reply.id)
        new = words - used
        used |= new
        spread = fsum(log(min(users[word], _LONGEST_IN_TRAINING)) for word in words)
        clues[reply.id] |= {
            "keywords": log1p(min(len(words), 40)),
            "words of the question": log1p(len(words & asked)),
            "words of the title": log1p(len(words & heading)),
            "new words": log1p(len(new)),
            "new words taken up": log1p(sum(users[word] > 1 for word in new)),
            "common ground": 3 * spread / (len(words) + 10),
        }


def _add_reception(
    top: Post, replies: Sequence[Post], wordings: Wordings, clues: dict[str, Clues]
) -> None:
    """What the asker and the others said in return."""
    authors = {reply.id: reply.author for reply in replies}
    names: Names | None = None
    thanked_later: set[str] = set()
    words_of_thanks: set[str] = set()
    asked = wordings.keywords(top.id)
    is_askers_last = True
    for reply in reversed(replies):
        is_askers = _is_by_asker(reply, top)
        if not is_askers:
            taken_up = (wordings.keywords(reply.id) & words_of_thanks) - asked
            clues[reply.id]["its words in the asker's thanks"] = log1p(len(taken_up))
            clues[reply.id]["thanked by name"] = reply.author in thanked_later
        manner = manner_of(wordings.start(reply.id))
        gratitude = [name for name in _GRATITUDE if name in manner.counts]
        if is_askers and gratitude:
            names = names or Names([top.author, *authors.values()])
            thanked_later.update(names.within(wordings.start(reply.id)[:_THANKS_CHARACTERS]))
            words_of_thanks |= wordings.keywords(reply.id)
        if reply.parent in clues and not (reply.author and reply.author == authors[reply.parent]):
            parents = clues[reply.parent]
            parents["answered"] = 1
            if is_askers:
                parents["asker answers"] = 1
                parents |= {f"asker's {name}": 1 for name in gratitude}
                parents |= {"asker's last word": 1} if is_askers_last else {}
                parents["asker still fails"] = "failure" in manner.counts
            else:
                parents |= {f"another's {name}": 1 for name in manner.early}
        is_askers_last = is_askers_last and not is_askers


def _add_embeddings(
    top: Post, replies: Sequence[Post], wordings: Wordings, clues: dict[str, Clues]
) -> None:
    vectors = wordings.vectors([top, *replies])
    if vectors is None:
        return
    own = vectors[1:]
    others = own.sum(axis=0) - own
    others /= (others**2).sum(axis=1, keepdims=True) ** 0.5 + 1e-6
    for name, cosines in (("question", own @ vectors[0]), ("others", (own * others).sum(axis=1))):
        for rank, at in enumerate((-cosines).argsort(kind="stable").tolist(), 1):
            clues[replies[at].id][f"cosine to the {name}"] = 5 * float(cosines[at])
            clues[replies[at].id][f"rank by cosine to the {name}"] = 1 / rank


def _add_kind_of_thread(candidates: Sequence[Clues]) -> None:
    """Among many opinions the fullest serves best; among listings, the one that was thanked."""
    technical = 2 * sum(clues["has code"] for clues in candidates) / len(candidates)
    broad = 2 * sum(clues["direct"] for clues in candidates) / len(candidates)
    for clues in candidates:
        for name in ("length", "new words", "direct", "place", "asker's thanks"):
            clues[f"{name}, technical"] = clues.get(name, 0) * technical
            clues[f"{name}, broad"] = clues.get(name, 0) * broad


def _is_by_asker(post: Post, top: Post) -> bool:
    return bool(top.author) and post.author == top.author
