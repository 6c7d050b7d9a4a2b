"""Whatever the reply links, each post is in exactly one segment, and each segment is connected."""

import json
import random

import pytest
from course import BOOTS, CLINIC, POND, post, thread

BODIES = ["", "Thanks!", *(each["body"] for t in (POND, BOOTS, CLINIC) for each in t["posts"])]


def tangle(seed):
    """Some have loops, missing parents and repeated ids; some have no links at all."""
    chance = random.Random(seed)
    size, posts = chance.randint(1, 30), []
    for number in range(size):
        parent = chance.randrange(size + 2 if seed % 3 == 1 else max(1, number))
        id_ = chance.randrange(size) if seed % 4 == 3 else number
        body = f"{chance.choice(BODIES)} {number}"
        posts.append(post(str(id_), str(parent) if number else None, chance.choice("ABC"), body))
        if seed % 3 == 2:
            del posts[-1]["parent"]
    return thread(str(seed), "Tangle", *posts)


@pytest.mark.parametrize("method", ["paper", "learned"])
def test_each_post_is_in_one_connected_segment(computer, method):
    threads = list(map(tangle, range(60)))
    options = "--set=topics.embeddings=false", "--json", "--method", method
    lines = computer.lines("segment", computer.write(*threads), *options)
    for given, found in zip(threads, map(json.loads, lines), strict=True):
        parents = {each["id"]: each["parent"] for each in found["posts"]}
        placed = [id_ for segment in found["segments"] for id_ in segment["posts"]]
        assert sorted(placed) == sorted(parents) and len(placed) == len(given["posts"])
        for segment in found["segments"]:
            tops = [id_ for id_ in segment["posts"] if parents[id_] not in segment["posts"]]
            assert tops == [segment["entry"]], given["id"]
