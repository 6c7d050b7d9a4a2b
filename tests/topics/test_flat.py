"""Parents in a thread that has no reply links."""

from icare.text.parse import parse_thread
from icare.topics.flat import with_inferred_parents
from scrapers.model import Post, Thread


def test_a_post_answers_what_it_quotes_or_whom_it_names_or_else_the_opening():
    said = [
        ("Ana Ruiz", "Which pond should we sample this week?"),
        ("Ben Ito", "The north pond has the most frogs."),
        ("Cy Moor", "The south pond is closer."),
        ("Ana Ruiz", "> The north pond has the most frogs.\n\nHow many?"),
        ("Di Fox", "Cy, the south pond is fenced off."),
        ("Ed Wu", "Any pond will do, says @nobody."),
    ]
    posts = tuple(
        Post(str(n), "0" if n else None, body, author=author)
        for n, (author, body) in enumerate(said)
    )
    thread = Thread("t", "Ponds", posts, flat=True)
    inferred = with_inferred_parents(thread, parse_thread(thread))
    assert [post.parent for post in inferred.posts] == [None, "0", "0", "1", "2", "0"]
