"""``icare backup``, on this computer and on her next one."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import date

import file_keyring
import pytest
from course import BOOTS, POND
from listener import Computer
from loopback import serving
from moodle_stand_in import HER, OSMOSIS, PASSWORD, QUESTIONS, USER, moodle_site

from icare.app.backing_up import back_up, restore
from icare.app.backup_file import write_backup
from icare.app.home import Home
from icare.library import schema
from icare.library.backup import state_rows
from icare.library.records import Place
from icare.library.writings import Bookmark, Draft, Writings
from scrapers.errors import SourceError


@pytest.fixture
def next_computer(tmp_path):
    (tmp_path / "next").mkdir()
    return Computer(tmp_path / "next")


def home_of(computer):
    return closing(Home(computer.data, None, []))


def state_of(computer):
    with home_of(computer) as home:
        return [(table, row | {"visit": 0}) for table, row in state_rows(home.marks.database)]


def leave_marks(computer, board="board", post="2", words="Old"):
    with home_of(computer) as home:
        home.marks.save(Place(board, "pond", post, "post"), [(board, "pond", post, "v1")])
        home.marks.mute(board, "boots", {"": True})
        home.marks.correct(board, "pond", "7", True)
        Writings(home.marks).keep_bookmark(Bookmark(board, "pond", "2", "Pond", f"{words} note"))
        Writings(home.marks).keep_draft(Draft(board, "pond", "2", "to Lee", "", f"{words} é\n<"))


def test_all_comes_back_on_a_new_computer_that_lacks_the_file(computer, next_computer):
    computer.lines("add", source := computer.write(POND, BOOTS))
    computer.lines("config", "pronounce.SQL", "sequel")
    leave_marks(computer, str(source.resolve()))
    file = computer.folder / f"icare-backup-{date.today()}.jsonl.gz"
    what = (
        "1 board, 9 posts, 1 place, 1 heard mark, 1 mute, 1 bookmark, 1 draft, 1 correction "
        "and 1 setting"
    )
    assert computer.lines("backup") == [f"Saved {what} in {file}"]
    assert file.stat().st_mode & 0o077 == 0
    assert computer.lines("backup")[0].endswith("-2.jsonl.gz")
    source.unlink()
    assert next_computer.lines("backup", "--restore", file)[0] == f"Restored {what}."
    assert state_of(next_computer) == state_of(computer)
    assert next_computer.lines("export", "--json") == computer.lines("export", "--json")
    assert 'SQL = "sequel"' in (next_computer.data / "config.toml").read_text()
    assert "adds nothing" in next_computer.lines("backup", "--restore", file)[0]


def test_what_she_has_now_stays(computer, next_computer):
    leave_marks(computer)
    (computer.data / "config.toml").write_text("[speech]\nrate = 300\ntones = true\n")
    computer.lines("backup", file := computer.folder / "old")
    leave_marks(next_computer, post="5", words="New")
    (next_computer.data / "config.toml").write_text("# Mine\n[speech]\nrate = 250\n")
    assert next_computer.lines("backup", "--restore", file) == [
        "Restored 1 heard mark, 1 bookmark and 1 setting.",
        "Kept your present words in 1 draft, where the backup differs.",
    ]
    with home_of(next_computer) as home:
        assert home.marks.last_place().post == "5"
        assert Writings(home.marks).bookmarks()[0].note == "New note; Old note"
        assert Writings(home.marks).drafts()[0].text == "New é\n<"
        assert home.config_file.read_text() == "# Mine\n[speech]\nrate = 250\ntones = true\n"


def test_a_site_comes_back_with_no_secret_and_a_sent_draft_is_not_doubled(computer, next_computer):
    for each in computer, next_computer:
        each.variables |= file_keyring.environment(each.folder / "keyring")
        each.options.append("--set=network.pause=0")
    with moodle_site() as moodle:
        computer.lines("add", moodle.address(QUESTIONS), "--user", USER, typed=PASSWORD)
        words = "Water crosses the membrane towards the salt."
        with home_of(computer) as home:
            board = home.boards.cards()[0].key
            first = home.boards.briefs(board, str(OSMOSIS))[0].id
            Writings(home.marks).keep_draft(Draft(board, str(OSMOSIS), first, "to Kim", "", words))
        computer.lines("backup", file := computer.folder / "backup.jsonl")
        assert not any(secret in file.read_text() for secret in (moodle.token, PASSWORD, '"posts"'))
        moodle.add_post(OSMOSIS, f"<p>{words}</p>", parent=int(first), author=HER)
        assert "icare login" in next_computer.lines("backup", "--restore", file)[-1]
        result = next_computer.run("sync", "--user", USER, typed=PASSWORD)
    assert "Your reply to Kim did arrive" in result.stderr
    assert words in "".join(next_computer.lines("export", "--text"))
    assert not state_of(next_computer)


def test_a_feed_keeps_its_old_posts_and_its_secret_address(computer, next_computer):
    def feed(title):
        item = f"<item><guid>{title}</guid><title>{title}</title>"
        item += f"<description>Hi</description><link>{secret}/1</link></item>"
        return (
            200,
            f"<rss version='2.0'><channel><title>News</title>{item}</channel></rss>".encode(),
        )

    with serving() as server:
        path = "/rss/" + (secret := "0f3a9c41d2e87b65a0f3a9c41d2e87b6")
        server.routes[path] = feed("Old")
        computer.lines("add", address := server.address + path)
        leave_marks(computer, computer.lines("boards")[0].split()[-1])
        computer.lines("backup", file := computer.folder / "backup.jsonl")
        assert secret not in file.read_text() + "".join(computer.lines("export", "--json"))
        said = next_computer.lines("backup", "--restore", file)[-1]
        assert said == "Add News again, as its address holds a secret; then restore once more."
        server.routes[path] = feed("New")
        next_computer.lines("add", address)
        next_computer.lines("backup", "--restore", file)
        next_computer.lines("sync")
    assert state_of(next_computer) == state_of(computer)
    titles = [json.loads(line)["title"] for line in next_computer.lines("export", "--json")]
    assert titles == ["New", "Old"]


def test_another_copy_writes_meanwhile_unseen_and_unhindered(computer, next_computer):
    leave_marks(computer)
    before = state_of(computer)
    with home_of(computer) as home, home_of(next_computer) as other:
        home.marks.database.rows("SELECT 1")
        with closing(sqlite3.connect(home.marks.database.path, timeout=0)) as copy:

            def write_between_tables(query):
                if query.endswith("FROM heard"):
                    copy.executescript("DELETE FROM drafts; DELETE FROM places")

            home.marks.database._connected().set_trace_callback(write_between_tables)
            back_up(home, file := computer.folder / "backup", print)
        restore(other, file)
    assert state_of(next_computer) == before != state_of(computer)


def test_a_backup_from_before_a_migration_goes_through_it(computer, next_computer, monkeypatch):
    leave_marks(computer)
    computer.lines("backup", file := computer.folder / "backup")
    monkeypatch.setattr(schema, "STATE", [*schema.STATE, "UPDATE bookmarks SET note = 'Moved'"])
    with home_of(next_computer) as home:
        restore(home, file)
        assert Writings(home.marks).bookmarks()[0].note == "Moved"


def test_it_never_replaces_a_file(computer):
    assert "Nothing is stored" in computer.complaint("backup")
    leave_marks(computer)
    (file := computer.folder / "essay.txt").write_text("Mine")
    assert "already a file" in computer.complaint("backup", file)
    assert "cannot be saved" in computer.complaint("backup", computer.folder / "no" / "such")
    assert "not an iCare backup" in computer.complaint("backup", "--restore", file)
    assert file.read_text() == "Mine"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda good: b"", "not an iCare backup"),
        (lambda good: json.dumps(POND).encode(), "not an iCare backup"),
        (lambda good: good[: len(good) // 2], "cut short"),
        (lambda good: good[: good.rindex(b"{")], "cut short"),
        (lambda good: good.replace(b"Old note", b"Odd note"), "damaged"),
        (lambda good: good + good, "damaged"),
        (lambda good: gzip.compress(good)[:-9], "damaged"),
        (lambda good: good.replace(b'backup": 1', b'backup": 2'), "newer iCare"),
        (lambda good: good.replace(b'"state": ', b'"state": 9'), "newer iCare"),
        (lambda good: b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n\r\n"), None),
    ],
)
def test_a_bad_file_changes_nothing(computer, next_computer, change, cause):
    leave_marks(computer)
    with home_of(computer) as home, home_of(next_computer) as other:
        back_up(home, file := computer.folder / "backup", print)
        file.write_bytes(change(file.read_bytes()))
        if cause is None:
            assert restore(other, file).gained["drafts"] == 1
            return
        with pytest.raises(SourceError, match=cause):
            restore(other, file)
    assert not next_computer.data.exists()


@pytest.mark.parametrize(
    "record", [("row", ["heard; --", {}]), ("row", ["heard", {"board": "b"}]), ("thread", POND)]
)
def test_records_that_do_not_fit_change_nothing(computer, record):
    write_backup(file := computer.folder / "backup", [record])
    with home_of(computer) as home, pytest.raises(SourceError, match="damaged"):
        restore(home, file)
    assert not computer.data.exists()
