import gzip
import os

import pytest

from scrapers import limits
from scrapers.sources import Limits, board_key, file_stamp, is_address, read_board

LINE = '{"id": "t", "posts": [{"id": "1", "body": "Hello."}]}\n'
MAIL = "From: Ana <a@example.edu>\nSubject: Hello\n\nHello.\n"
SEPARATOR = "From a@example.edu Mon Mar  2 10:00:00 2026\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (gzip.compress(b"", mtime=0), "is empty"),
        (b"\x1f\x8b nonsense", "cut short or damaged"),
        (bytes(range(256)), "is not mail"),
        (b"From the desk of the dean\nNote: no class today.\n", "is not mail"),
        (b"Subject: my notes\n\nNothing yet.\n", "is not mail"),
    ],
)
def test_a_file_that_is_no_board(read, save, content, cause):
    assert cause in read.refusal(save(content))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("no such file.mbox", "no file or folder named no such file.mbox"),
        ("a\x1b[2J\nb", "no file or folder"),
        ("x" * 5000, "cannot be read"),
        ("a\0b", "not a valid path"),
        ("  ", "No source"),
        ("ftp://forum.invalid", "start with ftp"),
        ("https://", "not a valid path"),
        ("https://forum.invalid:port/", "not a valid path"),
    ],
    ids=range(8),
)
def test_a_source_that_is_not_there(read, source, cause):
    assert cause in read.refusal(source)


def test_a_file_she_may_not_read(read, save, monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = save(LINE)
    # File modes do not stop root, as whom containers run the tests.
    monkeypatch.setattr(type(path), "open", refuse)
    assert "not allowed to read board" in read.refusal(path)


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_pipe_is_refused_and_not_waited_on(read, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in read.refusal(tmp_path / "pipe")


@pytest.mark.parametrize("start", ['{"id": "', '{"post_stream": "', MAIL, SEPARATOR + MAIL])
def test_one_record_is_limited_after_decompression(read, save, monkeypatch, start):
    monkeypatch.setattr(limits, "LARGEST_RECORD", 2 * limits.MEGABYTE)
    path = save(gzip.compress(start.encode() + b"x" * 3 * limits.MEGABYTE))
    assert "more than 2 megabytes" in read.refusal(path)


def test_a_file_is_limited_after_decompression(read, save, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 2 * limits.MEGABYTE)
    path = save(gzip.compress((LINE + (" " * 9999 + "\n") * 300).encode()))
    assert "split it" in read.refusal(path)


def test_threads_come_before_the_rest_is_parsed(save):
    board = read_board(str(save(LINE * 5 + "{broken")), Limits(1, 0, 0, 1), print)
    assert next(iter(board.threads)).id == "t"


def test_a_path_pasted_in_any_way_has_one_key(save, monkeypatch):
    path = save(LINE, "my board.jsonl").resolve()
    monkeypatch.chdir(path.parent)
    forms = [path.name, f'"{path}" ', f"'{path}'", path.as_uri()]
    assert {board_key(form) for form in forms} == {str(path)}
    assert not is_address(str(path))


def test_the_stamp_changes_with_a_file_and_with_its_folder(save):
    path = save(LINE, "folder/deep/board")
    keys = [str(path), str(path.parents[1])]
    before = list(map(file_stamp, keys))
    assert list(map(file_stamp, keys)) == before
    save(LINE * 2, "folder/deep/board")
    assert not set(map(file_stamp, keys)) & set(before)
    assert file_stamp(f"{path}-gone") == file_stamp("https://forum.invalid") == ""


def test_a_folder_keeps_its_good_files_and_names_the_others(read, save):
    for name, content in {"a": LINE, "b": MAIL, "c.png": b"\x89PNG", "d": "{", "._b": "x"}.items():
        folder = save(content, f"week-1/{name}").parent
    (folder / "again").symlink_to(folder)
    assert len(read(folder)) == 2
    assert read.title == "week 1"
    assert read.said == ["2 files were left out: c.png, d."]


def test_a_folder_with_nothing_to_read(read, tmp_path):
    assert "has no posts" in read.refusal(tmp_path)
