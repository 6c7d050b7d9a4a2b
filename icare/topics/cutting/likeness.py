"""How like its neighbours a post is, in keywords and by vectors of spelling or meaning.

A reply that starts a topic is unlike what is above it, and the replies under it follow it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log, log1p, sqrt

import numpy as np
from numpy.typing import NDArray

from icare.topics.cutting.neighbours import Neighbours
from icare.topics.cutting.vectors import Vector, cosine
from icare.topics.language.keywords import keywords

Features = dict[str, float]
Floats = NDArray[np.float32]

_MAX_KEYWORDS = 300


def keyword_likeness(
    own: Sequence[Vector], questions: Sequence[str], title: str, neighbours: Sequence[Neighbours]
) -> Iterator[Features]:
    vectors = _tf_idf(own)
    words = [set(vector.weights) for vector in vectors]
    title_words = set(keywords(title))

    def likeness(post: int, others: list[int]) -> list[float]:
        # The root spreads out the small cosines of short texts.
        return [sqrt(cosine(vectors[post], vectors[other])) for other in others] or [0.0]

    def found_in(wanted: set[str], posts: list[int]) -> set[str]:
        return set().union(*(wanted & words[post] for post in posts))

    for at, near in enumerate(neighbours):
        above = likeness(at, near.ancestors)
        below, parent_below, opening_below = (
            sum(likeness(post, near.descendants)) / (len(near.descendants) or 1)
            for post in (at, near.parent, 0)
        )
        fresh = words[at] - found_in(words[at], near.ancestors)
        taken_up = found_in(fresh, near.descendants)
        only_here = fresh - found_in(fresh, near.elsewhere)
        asked = set(keywords(questions[at]))
        size = len(words[at]) + 1
        yield {
            "words_parent": above[0],
            "words_opening": above[-1],
            "words_ancestors": max(above),
            "words_below": below,
            "words_parent_below": parent_below,
            "words_opening_below": opening_below,
            "words_pull_from_parent": below - parent_below,
            "words_pull_from_opening": below - opening_below,
            "words_title": len(words[at] & title_words) / (len(title_words) + 1),
            "shared_with_parent": log1p(len(words[at] & words[near.parent])),
            "fresh": log1p(len(fresh)),
            "fresh_share": len(fresh) / size,
            "only_here_share": len(only_here) / size,
            "taken_up": log1p(len(taken_up)),
            "taken_up_share": len(taken_up) / size,
            "taken_up_only_here": log1p(len(taken_up & only_here)),
            "taken_up_only_here_share": len(taken_up & only_here) / size,
            "asked_fresh": log1p(len(asked & fresh)),
            "asked_fresh_share": len(asked & fresh) / (len(asked) + 1),
            "asked_taken_up": log1p(len(asked & taken_up)),
            "asked_old": log1p(len(asked - fresh)),
        }


def vector_likeness(
    posts: Floats, questions: Floats, neighbours: Sequence[Neighbours]
) -> Iterator[Features]:
    """``posts`` and ``questions`` have a unit vector for each post, or zeros for no text."""
    whole = posts.sum(axis=0)
    to_opening = posts[1:] @ posts[0]
    usual, ranked = float(to_opening.mean()), np.sort(to_opening)
    # What all of a thread's posts share says nothing of where one of them turns.
    centre = whole / len(posts)
    centred_opening = _unit(posts[0] - centre)
    for at, near in enumerate(neighbours):
        post, question = posts[at], questions[at]
        above, below, elsewhere = (
            posts[places] for places in (near.ancestors, near.descendants, near.elsewhere)
        )
        branch = post + below.sum(axis=0)
        context = _unit(above.sum(axis=0))
        sides = {
            "post": post,
            "question": question,
            "below": _unit(below.sum(axis=0)),
            "branch": _unit(branch),
            "added": _unit(post - (post @ context) * context),
            "parent": above[0],
            "parent_question": questions[near.parent],
            "grandparent": posts[neighbours[near.parent].parent],
            "opening": above[-1],
            "ancestors": context,
            "elsewhere": _unit(elsewhere.sum(axis=0)),
            "rest": _unit(whole - branch),
        }
        found = {
            f"{first}_to_{second}": float(sides[first] @ sides[second])
            for first, seconds in _COMPARED.items()
            for second in seconds
        }
        post_above, post_below = _nearest(post, above), _nearest(post, below)
        question_above = _nearest(question, above)
        siblings = posts[[other for other in neighbours[near.parent].children if other != at]]
        earlier, later = posts[near.earlier], posts[near.later]
        centred, centred_parent = _unit(post - centre), _unit(above[0] - centre)
        centred_below, centred_children = (
            _unit(_mean(posts[places] - centre)) for places in (near.descendants, near.children)
        )
        yield found | {
            "post_nearest_above": post_above,
            "post_nearest_below": post_below,
            "post_nearest_elsewhere": _nearest(post, elsewhere),
            "question_nearest_above": question_above,
            "question_repeated": _nearest(question, questions[near.ancestors]),
            "question_pull": _nearest(question, below) - question_above,
            "pull_from_above": post_below - post_above if near.descendants else 0.0,
            "pull_from_parent": found["post_to_below"] - found["below_to_parent"],
            "pull_from_opening": found["post_to_below"] - found["below_to_opening"],
            "drift": found["parent_to_opening"] - found["post_to_opening"],
            "usual_to_opening": usual,
            "unusual_to_opening": found["post_to_opening"] - usual,
            # The margin keeps rounding error from ordering posts that are the same.
            "rank_to_opening": int(ranked.searchsorted(found["post_to_opening"] - 1e-4))
            / len(ranked),
            "post_nearest_sibling": _nearest(post, siblings),
            "post_to_siblings": float(post @ _mean(siblings)),
            "post_nearest_earlier": _nearest(post, earlier),
            "post_to_earlier": float(post @ _mean(earlier)),
            "post_to_later": float(post @ _mean(later)),
            "below_nearest_earlier": _nearest(_mean(below), earlier),
            "centred_to_parent": float(centred @ centred_parent),
            "centred_to_opening": float(centred @ centred_opening),
            "centred_to_below": float(centred @ centred_below),
            "centred_to_children": float(centred @ centred_children),
            "centred_below_to_parent": float(centred_below @ centred_parent),
        }


_COMPARED = {
    "post": (
        "parent",
        "parent_question",
        "grandparent",
        "opening",
        "ancestors",
        "below",
        "elsewhere",
        "rest",
    ),
    "question": ("post", "parent", "opening", "below"),
    "below": ("parent", "opening", "ancestors", "elsewhere"),
    "branch": ("parent", "opening", "ancestors", "elsewhere"),
    "added": ("below", "elsewhere"),
    "parent": ("opening", "rest"),
}


def _tf_idf(own: Sequence[Vector]) -> list[Vector]:
    """Rarity is judged within the thread, so a label never depends on the rest of the board."""
    kept = [list(vector.weights.items())[:_MAX_KEYWORDS] for vector in own]
    posts_with = Counter(word for counts in kept for word, _ in counts)
    rarity = {word: log1p(len(own) / count) for word, count in posts_with.items()}
    return [
        Vector({word: (1 + log(count)) * rarity[word] for word, count in counts}) for counts in kept
    ]


def _unit(vector: Floats) -> Floats:
    length = sqrt(vector @ vector)
    # What is left of a subtraction may be rounding error alone, which has no direction.
    return vector * (1 / length if length > 1e-3 else 0.0)


def _mean(vectors: Floats) -> Floats:
    mean: Floats = vectors.sum(axis=0) / (len(vectors) or 1)
    return mean


def _nearest(vector: Floats, others: Floats) -> float:
    return max((others @ vector).tolist(), default=0.0)
