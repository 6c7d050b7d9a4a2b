"""Threads written in a line or two, and the embedding model."""

import pytest

from icare.settings import load_settings
from icare.text.parse import parse_thread
from icare.topics.cutting.labels import labeller
from icare.topics.meaning.embeddings import ModelError, fetch_model, load_embedder
from scrapers.model import Post, Thread


def _thread(*posts, title=""):
    """Each post is a body that answers the post before it, or (its parent's number, a body)."""
    made = []
    for number, post in enumerate(posts):
        parent, body = post if isinstance(post, tuple) else (number - 1, post)
        parent_id = str(parent) if number else None
        made.append(Post(str(number), parent_id, body, author=f"Member {number % 5}"))
    return Thread("thread", title, tuple(made))


def _labels(thread, *overrides, embedder=None):
    settings = load_settings(None, overrides)
    labels = labeller(thread, parse_thread(thread), settings, embedder)(settings)
    return [labels[post.id] for post in thread.posts]


@pytest.fixture(scope="session")
def thread_of():
    return _thread


@pytest.fixture(scope="session")
def labels_of():
    return _labels


@pytest.fixture(scope="session")
def embedder():
    try:
        fetch_model()
    except ModelError as error:
        pytest.skip(f"needs the embedding model: {error}")
    return load_embedder()
