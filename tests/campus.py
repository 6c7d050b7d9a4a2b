"""Her computer and a site together, for the tests of the whole program."""

import json
import sqlite3
from contextlib import closing

import file_keyring
from moodle_stand_in import PASSWORD, QUESTIONS, USER

QUICKLY = "--set=network.pause=0", "--set=network.retries=0"


def with_keyring(computer):
    computer.variables |= file_keyring.environment(computer.folder / "keyring")
    computer.options += QUICKLY


def enrol(computer, moodle, address=None):
    """Sign in and add a forum. Return what is printed."""
    with_keyring(computer)
    address = address or moodle.address(QUESTIONS)
    return computer.lines("add", address, "--user", USER, typed=PASSWORD)


def exported(computer):
    return {thread["id"]: thread for thread in map(json.loads, computer.lines("export", "--json"))}


def bodies(computer):
    """Read the library itself, which is quicker than an export."""
    return [body for (body,) in in_library(computer, "SELECT body FROM posts")]


def in_library(computer, query):
    with closing(sqlite3.connect(computer.data / "boards.sqlite")) as library, library:
        return library.execute(query).fetchall()


def all_stored(computer):
    return b"".join(path.read_bytes() for path in computer.data.rglob("*") if path.is_file())


def intercept(moodle, words, instead):
    """Have ``instead(request, serve)`` answer the requests that hold these words."""
    serve = moodle.server.otherwise

    def route(request):
        is_meant = words in request.path + request.body.decode()
        return instead(request, serve) if is_meant else serve(request)

    moodle.server.otherwise = route
    return lambda: setattr(moodle.server, "otherwise", serve)
