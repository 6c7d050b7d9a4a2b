"""The paper's two steps, decided by learned scores. See docs/methods.md."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from icare.settings import LearnedSettings
from icare.topics.cutting.features import Description, describe
from icare.topics.cutting.likeness import Floats
from icare.topics.cutting.messages import ThreadBlocks
from icare.topics.cutting.weights import SHIPPED, Weights, load_weights, weights_file
from icare.topics.meaning.meanings import Embeds
from icare.topics.tree import Label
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
    if embedder and not has_current_weights(embedder.name):
        embedder = None
    description = describe(thread, blocks, embedder, progress)
    scores = shipped_weights(embedder.name if embedder else None).scores(description)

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
def shipped_weights(model: str | None) -> Weights:
    return load_weights(weights_file(SHIPPED, model))


@cache
def has_current_weights(model: str) -> bool:
    """The multilingual model's are trained only on request, so they can fall behind the others."""
    if model == "english":
        return True
    if not weights_file(SHIPPED, model).exists():
        return False
    own, english, plain = (shipped_weights(name).scale for name in (model, "english", None))
    # A feature that needs no model has much the same mean in all weights, until it is changed.
    means = dict(zip(own.names, own.mean, strict=True))
    return list(own.names) == list(english.names) and all(
        abs(means[name] - mean) < 0.02 * spread
        for name, mean, spread in zip(plain.names, plain.mean, plain.spread, strict=True)
    )
