"""Adding a board analyses and indexes all of it, on any number of cores and past any fault."""

import json
import os

from icare.app.adding import find_source, store_file
from icare.app.analysing import outliner
from icare.app.analysing.analyst import Analyst
from icare.app.home import Home
from icare.search.queries import Query


def _prepared(folder, threads):
    folder.mkdir()
    bodies = ["Where do newts spend the winter?", "Newts winter under logs.", "Which logs, then?"]
    posts = [{"id": str(n), "parent": "0" if n else None, "body": b} for n, b in enumerate(bodies)]
    lines = (json.dumps({"id": f"t{n}", "title": f"Pond {n}", "posts": posts}) for n in threads)
    (folder / "board.jsonl").write_text("\n".join(lines))
    home, told = Home(folder, None, ["topics.method=paper"]), []
    source = find_source(str(folder / "board.jsonl"))
    store_file(source, home, print)
    analyst = Analyst(home, lambda kind, said: told.append(said) if kind == "notice" else None)
    analyst.prepare([source.key])
    return analyst, source.key, told


def _threads_found(analyst):
    return [hit.thread for hit in analyst.find(Query("newts winter")).hits]


def test_helpers_change_no_search_result(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    analysed, analyse, found = [], outliner.analyse, []
    monkeypatch.setattr(outliner, "analyse", lambda *given: analysed.append(1) or analyse(*given))
    for cores in (1, 2):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        analyst, board, told = _prepared(tmp_path / str(cores), range(200))
        assert not told
        assert not analyst._outliner().unindexed(board)
        found.append(_threads_found(analyst))
        analyst.home.close()
    assert found[0] == found[1] != []
    assert 200 < len(analysed) < 400


def test_one_thread_that_fails_is_told_of_and_is_still_found(tmp_path, monkeypatch):
    analyse = outliner.analyse
    monkeypatch.setattr(
        outliner, "analyse", lambda t, *a: 1 / 0 if t.id == "t1" else analyse(t, *a)
    )
    analyst, board, [told] = _prepared(tmp_path / "home", range(3))
    assert told.startswith("No topics for 1 thread. iCare met a fault of its own")
    assert list(analyst._outliner().unindexed(board)) == ["t1"]
    assert set(_threads_found(analyst)) == {"t0", "t1", "t2"}
    analyst.home.close()
