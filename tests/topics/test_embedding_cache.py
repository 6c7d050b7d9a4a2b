"""Embeddings outlast a change of thresholds and a new reply."""

import json

from course import POND, post

from icare.app.adding import find_source, store_file
from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.outliner import Outliner
from icare.app.home import Home
from icare.settings import load_settings
from icare.topics.meaning.embeddings import Embedder


def test_only_new_text_is_embedded(tmp_path, monkeypatch, embedder):
    embedded, embed = [], Embedder.embed

    def noting(self, texts, progress=None):
        embedded.extend(filter(None, texts))
        return embed(self, texts, progress)

    monkeypatch.setattr(Embedder, "embed", noting)
    home, file = Home(tmp_path, None, []), tmp_path / "board.jsonl"

    def newly_embedded(thread, *overrides):
        file.write_text(json.dumps(thread))
        source, settings = find_source(str(file)), load_settings(None, overrides)
        store_file(source, home, print)
        outliner = Outliner(home.boards, home.marks, settings, LanguageModel(settings, print))
        embedded.clear()
        assert outliner.unfinished(source.key)
        outliner.ensure(source.key, "pond", lambda done, total: None)
        assert not outliner.unfinished(source.key)
        return embedded

    assert len(newly_embedded(POND)) >= len(POND["posts"])
    assert newly_embedded(POND, "learned.shift_threshold=0.6") == []
    longer = POND | {"posts": [*POND["posts"], post("9", "7", "Di", "Seven frogs.")]}
    assert set(newly_embedded(longer)) == {"Seven frogs."}
