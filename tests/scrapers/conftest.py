"""A reader that notes what she would hear, and a site on loopback."""

import pytest
from loopback import serving

from scrapers.errors import SourceError
from scrapers.sources import Limits, read_board


class Reader:
    def __init__(self):
        self.said = []
        self.title = None

    def __call__(self, source, **settings):
        limits = Limits(timeout=10, retries=0, pause=0, max_threads=100)._replace(**settings)
        board = read_board(str(source), limits, self.said.append)
        self.title = board.title
        return list(board.threads)

    def refusal(self, source, **settings):
        """Return the error, having checked that it is one sentence with something to do."""
        with pytest.raises(SourceError) as caught:
            self(source, **settings)
        sentence = str(caught.value)
        assert sentence.isprintable() and sentence.endswith(".")
        assert ". " not in sentence and ", so " in sentence
        return sentence


@pytest.fixture
def read():
    return Reader()


@pytest.fixture
def save(tmp_path):
    def write(content, name="board"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def site():
    with serving() as server:
        yield server
