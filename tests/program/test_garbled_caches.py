"""A cached value that is garbled inside a sound database is made again."""

from contextlib import closing

import pytest
from campus import in_library
from course import BOOTS, POND

from icare.library.boards import Boards

GARBLINGS = "substr({0}, 1, 40)", "replace({0}, 'ond', 'xyz')", "CAST(x'ff00fe' AS TEXT)"


@pytest.mark.parametrize("garbling", GARBLINGS)
def test_an_outline_and_a_timeline(computer, garbling):
    computer.lines("add", computer.write(POND, BOOTS))
    typed = "go to thread 1\nlist topics\nread\ntimeline\n"
    computer.lines(typed=typed)
    clean = computer.lines(typed=typed)
    for kind in ("outline", "timeline"):
        assert in_library(
            computer, f"UPDATE {kind}s SET {kind} = {garbling.format(kind)} RETURNING 1"
        )
    assert computer.lines(typed=typed) == clean


def test_an_outline_in_a_terminal(computer):
    computer.lines("add", computer.write(POND))
    in_library(computer, "UPDATE outlines SET outline = substr(outline, 9)")
    listener = computer.open()
    listener.hear_until("question mark for help")
    assert "Pond survey" in listener.tell("go to thread 1")[0]


@pytest.mark.parametrize("change", ["vectors = zeroblob(8)", "vectors = x'01'", "keys = 7"])
def test_embeddings(computer, change):
    computer.lines("add", file := computer.write(POND))
    with closing((boards := Boards(computer.data)).database):
        boards.store_embeddings(str(file), "pond", "model", packed := (b"k" * 12, b"v" * 8))
        assert boards.embeddings(str(file), "pond", "model") == packed
        in_library(computer, f"UPDATE embeddings SET {change}")
        assert boards.embeddings(str(file), "pond", "model") is None
