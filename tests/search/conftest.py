"""A library to search, in this process, with the language model or without it."""

import json
from pathlib import Path

import pytest

from icare.app.adding import find_source, store_file
from icare.app.analysing.finder import Finder
from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.outliner import Outliner
from icare.app.home import Home
from icare.model_files import ModelError
from icare.search.queries import Query
from icare.topics.meaning.embeddings import fetch_model


class Shelves:
    def __init__(self, folder: Path, *overrides: str) -> None:
        self.folder = folder
        self.home = Home(folder / "data", None, overrides)
        model = LanguageModel(self.home.settings, lambda sentence: None)
        self.outliner = Outliner(self.home.boards, self.home.marks, self.home.settings, model)
        self.finder = Finder(self.home.boards, self.home.marks, self.outliner, model)
        self.indexed = 0
        """How many posts the last search had to index."""

    def add(self, *threads, name="board.jsonl"):
        file = self.folder / name
        file.write_text("".join(json.dumps(thread) + "\n" for thread in threads))
        return self.add_source(str(file))

    def add_source(self, typed):
        source = find_source(typed)
        store_file(source, self.home, lambda sentence: None)
        return source.key

    def find(self, words, hurried=False, **narrowed):
        self.indexed = 0
        return self.finder.find(Query(words, **narrowed), self._count, hurried=hurried)

    def posts(self, words, **narrowed):
        return [hit.post for hit in self.find(words, **narrowed).hits]

    def best(self, words, **narrowed):
        return self.find(words, **narrowed).hits[0]

    def index_bytes(self):
        return b"".join(file.read_bytes() for file in self.home.folder.glob("index.sqlite*"))

    def close(self):
        self.outliner.indexer.index.database.close()
        self.home.close()

    def _count(self, done, total):
        self.indexed = total


@pytest.fixture
def open_shelves(tmp_path):
    opened = []

    def open_with(*overrides):
        opened.append(Shelves(tmp_path, *overrides))
        return opened[-1]

    yield open_with
    for shelves in opened:
        shelves.close()


@pytest.fixture
def shelves(open_shelves):
    """On keywords alone, with topics that follow from the paper's arithmetic."""
    return open_shelves("topics.method=paper")


@pytest.fixture(scope="session")
def model():
    try:
        fetch_model()
    except ModelError as error:
        pytest.skip(f"needs the embedding model: {error}")


@pytest.fixture(scope="module")
def demo(model, tmp_path_factory):
    shelves = Shelves(tmp_path_factory.mktemp("demo"))
    shelves.add_source("demo")
    yield shelves
    shelves.close()
