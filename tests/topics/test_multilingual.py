import shutil
import subprocess
import sys

import numpy as np
import pytest
from foreign import foreign_threads
from listener import Computer
from pytest import approx

from icare.model_files import cache_folder
from icare.settings import load_settings
from icare.topics.analysis import analyse
from icare.topics.cutting import learned
from icare.topics.cutting.weights import SHIPPED, load_weights, save_weights, weights_file
from icare.topics.meaning.embeddings import MAX_TOKENS, ModelError, fetch_model, load_embedder
from icare.topics.meaning.model_files import MODELS
from icare.topics.training.scoring import agreement

FILES = MODELS["multilingual"]
# The first four numbers of each vector, as torch and transformers work them out.
REFERENCE = {
    "When is the essay due?": [0.03434, 0.00841, -0.03104, 0.02574],
    "¿Cuándo se entrega el ensayo?": [0.02380, 0.08007, -0.02768, -0.06991],
    "论文什么时候交？": [0.00610, 0.05315, -0.06257, -0.04627],
    "x 🙂 \U00013000 ﬁ ½": [-0.05257, 0.01483, 0.01537, 0.00236],
}
MEMORY = """
import psutil
from icare.topics.meaning.embeddings import load_embedder
load_embedder("multilingual").embed([chr(code) * 9 for code in range(0x4E00, 0x9000, 400)])
print(psutil.Process().memory_info().rss)
"""


@pytest.fixture(scope="module")
def multilingual():
    try:
        fetch_model("multilingual")
    except ModelError as error:
        pytest.skip(f"needs the multilingual model: {error}")
    return load_embedder("multilingual")


@pytest.fixture
def weights_folder(tmp_path, monkeypatch):
    for file in SHIPPED.glob("*.npz"):
        shutil.copy(file, tmp_path)
    monkeypatch.setattr(learned, "SHIPPED", tmp_path)
    caches = learned.shipped_weights, learned.has_current_weights
    for cache in caches:
        cache.cache_clear()
    yield tmp_path
    for cache in caches:
        cache.cache_clear()


def test_vectors_are_those_of_the_reference(multilingual):
    vectors = multilingual.embed(list(REFERENCE))
    assert vectors[:, :4] == approx(np.array(list(REFERENCE.values())), abs=5e-4)


def test_odd_blank_and_long_texts(multilingual):
    start = "palabra " * MAX_TOKENS
    vectors = multilingual.embed(["\ud800", "\0", " ", start + "gato", start + "perro " * 200_000])
    assert np.linalg.norm(vectors, axis=1) == approx([1, 1, 0, 1, 1])
    assert np.array_equal(vectors[3], vectors[4])


def test_the_notice_gives_the_true_size_and_memory_stays_well_under_it(multilingual):
    size = sum(FILES.path(name).stat().st_size for name in FILES.sha256)
    assert round(size / 1e6) == FILES.megabytes
    assert int(subprocess.check_output([sys.executable, "-c", MEMORY])) < 250e6


def test_the_shipped_weights_are_current():
    assert learned.has_current_weights("multilingual"), "Train again with --multilingual."


def test_topics_in_every_language(multilingual):
    true, given = [], []
    for file in ("es", "de", "fr", "scripts"):
        for labelled in foreign_threads(file)[::2]:
            topics = analyse(labelled.thread, load_settings(), multilingual).topics
            entries = {topic.posts[0]: topic.label for topic in topics}
            true += labelled.labels
            given += [entries.get(post.id, "same") for post in labelled.thread.top_down()[1:]]
    assert agreement(true, given).f1 > 0.7


@pytest.mark.parametrize("fault", ["missing", "other features", "other meanings"])
def test_unfit_weights_are_never_applied(fault, multilingual, weights_folder, labels_of):
    file = weights_file(weights_folder, "multilingual")
    weights = load_weights(file)
    if fault == "missing":
        file.unlink()
    else:
        field = "names" if fault == "other features" else "mean"
        scale = weights.scale._replace(**{field: getattr(weights.scale, field)[::-1]})
        save_weights(weights._replace(scale=scale), file)
    thread = foreign_threads("es")[0].thread
    assert not learned.has_current_weights("multilingual")
    assert labels_of(thread, embedder=multilingual) == labels_of(thread)


def test_a_damaged_model_is_not_loaded_and_she_is_told_the_size(multilingual, tmp_path):
    computer = Computer(tmp_path)
    computer.options = ["--set=topics.model=multilingual", "--set=speech.mode=screen-reader"]
    for name in FILES.sha256:
        copy = tmp_path / "models" / FILES.path(name).relative_to(cache_folder())
        copy.parent.mkdir(parents=True, exist_ok=True)
        with FILES.path(name).open("rb") as whole:
            copy.write_bytes(whole.read(6_000_000))
    result = computer.run("doctor")
    assert result.stderr.startswith("Fetching the language model, 476 megabytes, once.\n")
    assert "Language model: a problem. The language model could not be fetched" in result.stdout
