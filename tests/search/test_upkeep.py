"""The index follows the library."""

import pytest
from course import ADVICE, BOOTS, POND, post, thread


def with_posts(of, *posts):
    return of | {"posts": list(posts)}


def test_only_a_changed_thread_is_indexed_again(shelves):
    board = shelves.add(POND, ADVICE)
    assert shelves.outliner.unindexed(board) == {"pond": 8, "advice": 12}
    assert (shelves.posts("waders"), shelves.indexed) == ([], 20)
    assert (shelves.posts("waders"), shelves.indexed) == ([], 0)
    shelves.add(with_posts(POND, *POND["posts"], post("9", "1", "Di", "Bring waders.")), ADVICE)
    assert (shelves.posts("waders"), shelves.indexed) == (["9"], 9)


def test_a_search_of_one_thread_waits_for_no_other(shelves):
    board = shelves.add(POND, ADVICE)
    shelves.find("jars", board=board, thread="pond")
    assert shelves.outliner.unindexed(board) == {"advice": 12}


def test_a_change_by_another_process_is_noticed(shelves, open_shelves):
    shelves.add(POND, BOOTS)
    assert shelves.posts("boots") == shelves.posts("boots") == ["1"]
    open_shelves("topics.method=paper").add(POND)
    assert shelves.posts("boots") == []


def edited(shelves, board):
    shelves.add(with_posts(POND, *POND["posts"][:5]), BOOTS)


def deleted(shelves, board):
    shelves.add(BOOTS)


def removed(shelves, board):
    shelves.home.boards.remove(board)


@pytest.mark.parametrize("change", [edited, deleted, removed])
@pytest.mark.parametrize("by_searching", [True, False])
def test_words_that_leave_the_library_leave_the_file(shelves, change, by_searching):
    board = shelves.add(POND, BOOTS)
    shelves.add(ADVICE, name="other.jsonl")
    assert shelves.posts("minibus")
    assert b"inibus" in shelves.index_bytes()
    change(shelves, board)
    if by_searching:
        assert shelves.posts("minibus") == []
    else:
        shelves.finder.tidy()
    assert b"inibus" not in shelves.index_bytes()
    assert shelves.best("breakfast").thread == "advice"


def test_her_correction_changes_a_hits_segment(shelves):
    board = shelves.add(POND)
    assert shelves.best("early").segment == "1"
    shelves.home.marks.correct(board, "pond", "2", True)
    assert shelves.best("early").segment == "2"
    assert shelves.outliner.unindexed(board) == {}


def test_in_a_hurry_a_backlog_is_searched_without_being_analysed(shelves):
    board = shelves.add(*(POND | {"id": f"pond {n}"} for n in range(15)), BOOTS)
    hit = shelves.best("green boots", hurried=True)
    assert (hit.thread, hit.segment, hit.topic) == ("boots", "", "Lost boots")
    assert hit.passage == "Has anyone seen green boots?"
    assert len(shelves.outliner.unfinished(board)) == len(shelves.outliner.unindexed(board)) == 16
    assert (bool(shelves.posts("jars", hurried=True)), shelves.indexed) == (True, 0)
    assert shelves.best("green boots").segment == "1"


@pytest.mark.parametrize("intact", [0, 4096])
def test_a_damaged_index_is_made_again(shelves, open_shelves, intact):
    shelves.add(POND)
    shelves.find("jars")
    shelves.close()
    file = shelves.home.folder / "index.sqlite"
    whole = file.read_bytes()
    file.write_bytes(whole[:intact].ljust(len(whole), b"x"))
    assert open_shelves("topics.method=paper").best("pencil").post == "4"


def test_a_very_deep_chain(shelves):
    chain = [post(str(n), str(n - 1) if n else None, "Ana", f"Step s{n}.") for n in range(3000)]
    shelves.add(thread("deep", "Steps", *chain))
    assert shelves.best("s2999").post == "2999"
