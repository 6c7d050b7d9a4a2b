"""Search with the language model."""

import json

import pytest
from course import BOOTS, POND, post, thread

from icare.search.queries import results_from
from icare.topics.meaning.embeddings import Embedder


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("jump to the part about the deadline", "Friday 23 October"),
        ("when is it due", "Friday 23 October"),
        ("dedline", "Friday 23 October"),
        ("what did the instructor say about outliers", "name the error"),
        ("daylight saving time", "clocks went back"),
    ],
)
def test_she_lands_on_it(demo, said, wanted):
    hits, is_good = demo.find(said, board="demo", thread="report")
    assert is_good
    assert wanted in hits[0].passage


def test_a_topics_name_leads_to_its_entry_point(demo):
    assert demo.best("find where she talks about alt text").post == "7"


def test_a_question_written_out_leads_to_where_it_was_asked(demo):
    hit = demo.best("Which average?\nShould I give the mean or the median of how long trips take?")
    assert hit[1:3] == ("median", "1")


def test_the_nearest_posts_are_not_called_good(demo):
    hits, is_good = demo.find("where can I renew my parking permit")
    assert not is_good
    assert hits
    assert all(hit.is_weak for hit in hits)


def test_with_no_words_an_authors_posts_come_in_order(demo):
    assert demo.posts("", author="Noor", thread="report") == ["8", "10", "14", "15", "30"]


def test_results_survive_json(demo):
    results = demo.find("outliers")
    assert results_from(json.loads(json.dumps(results))) == results


def test_indexing_embeds_nothing_that_the_analysis_has(model, open_shelves, monkeypatch):
    shelves = open_shelves()
    board = shelves.add(POND)
    shelves.outliner.ensure(board, "pond", lambda done, of: None)
    monkeypatch.delattr(Embedder, "_embed_one")
    shelves.outliner.index(board, "pond", lambda done, of: None)
    monkeypatch.undo()
    assert shelves.outliner.unindexed(board) == {}
    assert shelves.best("vehicle").post in ("5", "6")


def test_a_board_indexed_without_the_model_gains_meaning_with_it(model, open_shelves, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("icare.app.analysing.language_model.load_embedder", lambda name: None)
        patch.setattr("icare.app.analysing.language_model.fetch_model", lambda name: None)
        without = open_shelves()
        board = without.add(POND, BOOTS)
        assert (without.posts("footwear"), without.best("boots").thread) == ([], "boots")
        assert without.outliner.unindexed(board) == {}
    assert open_shelves().best("footwear").thread == "boots"


def test_a_thread_that_the_model_cannot_read_still_wins_on_its_words(model, open_shelves):
    shelves = open_shelves()
    body = "La entrega de las prácticas es el viernes, y no hay más tiempo para ellas."
    shelves.add(POND, BOOTS, thread("es", "Entrega", post("1", None, "Eva", body)))
    assert shelves.best("entrega viernes").thread == "es"
    assert shelves.best("footwear").thread == "boots"
