"""The paper's two steps, decided by learned scores. See docs/methods.md."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from icare.settings import LearnedSettings
from icare.topics.features import Description, describe
from icare.topics.likeness import Floats
from icare.topics.meanings import Embeds
from icare.topics.messages import ThreadBlocks
from icare.topics.tree import Label
from icare.topics.weights import SHIPPED, Weights, load_weights, weights_file
from scrapers.model import Thread

MIDPOINT = 0.5
# Too few authors announce a turn for its weight to be learned, so it is taken at their word.
ANNOUNCED = 0.9


def learned_labeller(
    thread: Thread,
    blocks: ThreadBlocks,
    embedder: Embeds | None,
    progress: Callable[[int], None] | None = None,
) -> Callable[[LearnedSettings], dict[str, Label]]:
    description = describe(thread, blocks, embedder, progress)
    scores = shipped_weights(embeddings=embedder is not None).scores(description)

    def label(settings: LearnedSettings) -> dict[str, Label]:
        labels: list[Label] = ["opening", *label_replies(description, scores, settings)]
        return {post.id: label for post, label in zip(description.posts, labels, strict=True)}

    return label


def label_replies(
    description: Description, scores: Floats, settings: LearnedSettings
) -> list[Label]:
    replies = zip(description.plain_labels[1:], scores.tolist(), strict=True)
    return [_label(plain, new, shift, wider, settings) for plain, (new, shift, wider) in replies]


def _label(
    plain: Label | None, new: float, shift: float, wider: float, settings: LearnedSettings
) -> Label:
    if plain == "same":
        return plain
    if plain == "new":
        new = max(new, ANNOUNCED)
    elif plain:
        new, shift, wider = 0, max(shift, ANNOUNCED), plain == "general"
    if new > settings.new_threshold:
        return "new"
    if shift > settings.shift_threshold:
        return "general" if wider > MIDPOINT else "specific"
    return "same"


@cache
def shipped_weights(*, embeddings: bool) -> Weights:
    return load_weights(weights_file(SHIPPED, embeddings=embeddings))
