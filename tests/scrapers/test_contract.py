"""What holds for every source. Each one's fixture has the same three posts in its own form."""

import codecs
import gzip
import inspect
import json
import random
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from scrapers.detection import platform_named, platform_names
from scrapers.errors import SourceError
from scrapers.sources import FILE_SOURCES, board_key
from scrapers.thread_lines import to_line

# A saved page has no reply links and no end to be cut short of, so it has tests of its own.
FORMATS = [name for name in FILE_SOURCES if name != "pages.saved"]
SAVED_AS = {
    "gzip": gzip.compress,
    "crlf": lambda content: content.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda content: codecs.BOM_UTF8 + content,
    "utf-16": lambda content: content.decode().encode("utf-16"),
    "blank lines around": lambda content: b"\n\n" + content + b"\n\n",
    "no final newline": bytes.rstrip,
}


def fixture_of(name):
    (path,) = Path(__file__).with_name("fixtures").glob(f"{name}.*")
    return path


@pytest.fixture(params=[*FORMATS, "discourse"])
def source(request, site):
    path = fixture_of(request.param)
    if request.param in FILE_SOURCES:
        return str(path)
    recorded = json.loads(path.read_bytes())
    site.routes.update(recorded["routes"])
    return site.address + recorded["open"]


@pytest.fixture(params=FORMATS)
def content(request):
    return fixture_of(request.param).read_bytes()


def test_gives_the_discussion(read, source):
    (thread,) = read(source)
    question, answer, thanks = thread.posts
    assert read.title == thread.title == "Buffer for the lab"
    assert [post.parent for post in thread.posts] == [None, question.id, answer.id]
    assert [post.author for post in thread.top_down()] == ["Ana", "Ben", "Ana"]
    assert "café lab?" in question.body
    assert datetime.fromisoformat(thanks.created) == datetime(2026, 3, 2, 12, tzinfo=UTC)
    assert read.said == []


def test_its_key_gives_the_same_threads_again(read, source):
    key = board_key(source)
    assert board_key(key) == key
    assert read(key) == read(source)


def test_its_export_reads_back_the_same(read, save, source):
    threads = read(source)
    assert read(save("\n".join(map(to_line, threads)))) == threads


@pytest.mark.parametrize("form", SAVED_AS)
def test_neither_its_name_nor_how_it_was_saved_matters(read, save, content, form):
    assert read(save(SAVED_AS[form](content), "My Board.PDF")) == read(save(content))


def test_a_copy_in_the_same_folder_counts_once(read, save, content):
    alone = read(save(content, "folder/one"))
    assert read(save(content, "folder/two").parent) == alone


def test_a_file_cut_short_gets_one_sentence(read, save, content):
    assert "cut short" in read.refusal(save(content[:75]))
    assert "cut short" in read.refusal(save(gzip.compress(content)[:-30]))


def test_damage_gives_whole_trees_or_a_source_error(read, save, content):
    chance = random.Random(1)
    for _ in range(150):
        damaged = bytearray(content)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.randint(0, 3)] = [chance.choice(b'\0\n"[]<>=;:19\xff')]
        try:
            threads = read(save(bytes(damaged)))
        except SourceError:
            continue
        assert all(len(thread.top_down()) == len(thread.posts) for thread in threads)


@pytest.mark.parametrize("name", platform_names())
def test_a_platform_is_whole_and_leaves_a_strangers_address_alone(name):
    platform = platform_named(name)
    assert platform.name and not inspect.isabstract(platform)
    assert platform.root_by_address(urlsplit("https://forum.invalid/talk/1")) is None


def test_launch_imports_nothing_heavy():
    script = (
        "import sys, scrapers.sources as sources, scrapers.model;"
        "sources.board_key('https://forum.invalid/t/1');"
        "print(*{'requests', 'bs4', 'email.parser', 'icare'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
