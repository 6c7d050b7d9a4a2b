"""What holds for Canvas, Blackboard and Brightspace alike."""

import json
import random
import shutil
from urllib.parse import urlsplit

import pytest
from loopback import serving
from sample_routes import replay
from student import Student

from scrapers.errors import SourceError
from scrapers.limits import Limits
from scrapers.platforms.canvas import Canvas
from scrapers.site import Visit
from scrapers.web import Client

ODD_VALUES = [None, True, -1, 1e400, "", "root", "../ \ud800?#", [], [[None]], {}, {"id": {}}]


def spoiled(value, chance):
    if chance.random() < 0.04:
        return chance.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {name: spoiled(inner, chance) for name, inner in value.items()}
    return [spoiled(inner, chance) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("platform", "path"),
    [
        ("canvas", "/courses/101/discussion_topics"),
        ("blackboard", "/ultra/courses/_101_1/outline"),
        ("brightspace", "/d2l/le/6606/discussions/topics/8/View"),
    ],
)
def test_odd_answers_give_whole_trees_or_a_sentence(site, shared, tmp_path, platform, path):
    samples = shared / "platforms/samples" / platform
    shutil.copytree(samples, tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    tmp_path.chmod(0o700)
    replay(site, tmp_path)
    chance, read = random.Random(1), 0
    for _ in range(40):
        for file in sorted(samples.glob("*.json")):
            odd = spoiled(json.loads(file.read_bytes()), chance)
            (tmp_path / file.name).write_text(json.dumps(odd))
        student = Student(site.address + path)
        try:
            student.sync()
        except SourceError as error:
            assert ", so " in str(error)
        for thread in student.threads.values():
            assert len(thread.top_down()) == len(thread.posts)
            read += 1
    assert read > 20


@pytest.mark.parametrize(("target", "is_taken"), [("/profile", True), ("/login/oauth2", False)])
def test_a_forwarded_host_is_the_platform_but_a_sign_on_is_not(site, target, is_taken):
    with serving() as other:
        other.otherwise = (200, b"<html>", {"X-Canvas-Meta": "a=1"})
        site.routes["/profile"] = (302, b"", {"Location": other.address + target})
        address = urlsplit(site.address + "/profile")
        visit = Visit(address, Client(site.address, Limits(5, 0, 0, 1), print))
        assert Canvas.root_by_asking(visit) == (other.address if is_taken else None)
