"""Boards in other languages, through the real program."""

from course import post, thread
from foreign import foreign_threads


def test_every_post_in_every_script_is_read_whole(computer):
    computer.options = ["--set=topics.embeddings=false", "--set=speech.mode=screen-reader"]
    chosen = [foreign_threads(code)[0] for code in ("es", "de", "fr")]
    threads = [each.thread for each in (*chosen, *foreign_threads("scripts")[::2])]
    file = computer.write(
        *(
            thread(
                each.id, each.title, *(post(p.id, p.parent, p.author, p.body) for p in each.posts)
            )
            for each in threads
        )
    )
    typed = "".join(f"go to thread {n}\nopen\nread all\n" for n in range(1, len(threads) + 1))
    said = "".join("".join(computer.lines(file, typed=typed)).split())
    for each in threads:
        assert all("".join(p.body.split()) in said for p in each.posts), each.title
