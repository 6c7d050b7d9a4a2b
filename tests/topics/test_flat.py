"""What a post answers, where its source does not say."""

import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.text.parse import parse_thread
from icare.topics.replies.addressees import Names
from icare.topics.replies.flat import likely_answers, with_inferred_parents
from scrapers.model import Post, Thread

QUESTION = ("Ana Ruiz", "Which pond should we sample this week?")
NORTH = ("Ben Ito", "The north pond has the most frogs, so you should take the big nets there.")
SOUTH = ("Cy Moor", "The south pond is closer, and you can get there by the number four bus.")
EAST = ("Di Fox", "Last year we used the east pond and found plenty of newts under the willows.")


def flat(*said, dated=True, format="markdown"):
    """Each post is (author, body), and comes 17 minutes after the one before."""
    posts = []
    for n, (author, body) in enumerate(said):
        created = f"2026-05-04T{9 + n * 17 // 60:02}:{n * 17 % 60:02}:00Z" if dated else None
        posts.append(Post(str(n), "0" if n else None, body, format, author, created))
    return Thread("t", "Ponds", tuple(posts), flat=True)


def changed(thread, at, **changes):
    posts = [replace(post, **changes) if post.id == str(at) else post for post in thread.posts]
    return replace(thread, posts=tuple(posts))


def parents(thread, embedder=None):
    inferred = with_inferred_parents(thread, parse_thread(thread), embedder)
    return {post.id: post.parent for post in inferred.posts}


def answers(thread):
    linked = replace(thread, flat=False)
    return likely_answers(linked, parse_thread(linked))


@pytest.fixture(params=["keywords only", "with embeddings"])
def either(request):
    return request.getfixturevalue("embedder") if request.param == "with embeddings" else None


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize(
    ("reply", "parent"),
    [
        (("Ed Wu", "> The north pond has the most frogs\n\nHow many?"), "1"),
        (("Ed Wu", "Cy, that one is fenced off."), "2"),
        (("Ed Wu", "@ben_ito is there a path?"), "1"),
        (("Ana Ruiz", "Thanks! Where does the number four bus stop?"), "2"),
        (("Ed Wu", "You should sample whichever pond your tutor suggests this week."), "0"),
    ],
)
def test_a_post_answers_what_it_quotes_names_or_takes_up(reply, parent, dated, either):
    assert parents(flat(QUESTION, NORTH, SOUTH, EAST, reply, dated=dated), either)["4"] == parent


def test_people_answer_whoever_answered_them(either):
    thread = flat(
        QUESTION,
        NORTH,
        SOUTH,
        ("Ana Ruiz", "Thanks! Where are the big nets kept?"),
        ("Ana Ruiz", "Does that bus run on Sundays?"),
        ("Ben Ito", "They are kept in the shed."),
        ("Cy Moor", "Yes, every hour."),
    )
    found = parents(thread, either)
    assert [found[post] for post in "3456"] == ["1", "2", "3", "4"]


def test_mail_answers_the_latest_post_that_it_carries_along():
    first = f"{NORTH[1]}\n\nOn 4 May 2026 09:00, Ana Ruiz wrote:\n> {QUESTION[1]}"
    carried = "\n".join(f"> {line}" for line in first.splitlines())
    reply = f"Dear Ana,\n\nThat is far.\n\nOn 4 May 2026 11:17, Ben Ito wrote:\n{carried}"
    thread = flat(QUESTION, ("Ben Ito", first), SOUTH, ("Ed Wu", reply), format="text")
    assert parents(thread)["3"] == "1"


def test_the_time_in_an_attribution_tells_one_authors_posts_apart():
    reply = "On 4 May 2026 at 11:17, Ben Ito <ben@example.org> wrote:\n> [snip]\n\nSeconded."
    later = ("Ben Ito", "Boots are in the shed.")
    thread = flat(QUESTION, NORTH, later, SOUTH, ("Ed Wu", reply), format="text")
    assert parents(thread)["4"] == "1"


def test_a_quotation_is_traced_far_back_and_in_any_script():
    chatter = [(f"Student{n}", f"I vote for pond {n}.") for n in range(45)]
    said = "北边的池塘里青蛙最多，应该带上大网去那里。"
    thread = flat(QUESTION, ("Ben", said), *chatter, ("Ed", f"> {said}\n\n有多少？"), dated=False)
    assert parents(thread)["47"] == "1"


def test_replies_listed_newest_first_get_the_same_parents():
    thread = flat(QUESTION, NORTH, SOUTH, EAST, ("Ed Wu", "Cy, that one is fenced off."))
    backwards = replace(thread, posts=thread.posts[::-1])
    assert parents(backwards) == parents(thread)
    assert list(parents(backwards)) == list("43210")


def test_one_wrong_clock_does_not_put_a_reply_before_its_parent():
    thread = flat(QUESTION, NORTH, SOUTH, ("Ed Wu", f"> {SOUTH[1]}\n\nIt is fenced off."))
    assert parents(changed(thread, 3, created="1970-01-01T00:00:00Z"))["3"] == "2"


def test_no_public_post_is_taken_to_answer_a_private_one():
    thread = flat(QUESTION, NORTH, SOUTH, ("Ed Wu", "Cy, that one is fenced off."))
    thread = changed(thread, 2, flags=frozenset({"private"}))
    assert parents(thread)["3"] != "2"
    assert answers(thread) == {}


@given(
    st.lists(
        st.tuples(
            st.sampled_from([None, "", "?", "Ana Ruiz", "Ben Ito", "Will"]),
            st.sampled_from(["", "Ben, no.", NORTH[1], f"> {NORTH[1]}\n\nWhy?"]) | st.text(),
            st.sampled_from([None, "soon", "0001-01-01", "2026-05-04T09:00Z", "9999-12-31"]),
        ),
        min_size=1,
        max_size=12,
    ),
    st.randoms(),
)
def test_the_result_is_one_tree_whatever_the_order_authors_and_dates(said, random):
    posts = [
        Post(str(n), "0" if n else None, body, "text", author, created)
        for n, (author, body, created) in enumerate(said)
    ]
    random.shuffle(posts)
    thread = Thread("t", "", tuple(posts), flat=True)
    inferred = with_inferred_parents(thread, parse_thread(thread))
    assert sorted(post.id for post in inferred.top_down()) == sorted(post.id for post in posts)
    assert [post.id for post in inferred.posts] == [post.id for post in posts]
    assert "0" not in answers(thread).values()


def test_a_chain_of_thousands_with_a_pasted_log_is_followed():
    def line(n):
        return f"reading a{n} of b{n} was c{n} in d{n} at e{n}"

    chain = [(f"Student{n % 7}", f"> {line(n - 1)}\n\n{line(n)}") for n in range(1, 3000)]
    thread = flat(("Ana", f"{line(0)}\n\n{'error ' * 170_000}"), *chain, dated=False)
    assert list(parents(thread).values())[1:] == [str(n) for n in range(2999)]


def test_without_embeddings_numpy_is_not_loaded():
    code = """
import sys
from icare.text.parse import parse_thread
from icare.topics.replies.flat import with_inferred_parents
from icare.topics.replies.key_posts import rank_replies
from icare.topics.telling.sentences import Wordings
from scrapers.model import Post, Thread
posts = tuple(Post(str(n), "0" if n else None, "Try the pond.") for n in range(4))
thread = Thread("t", "", posts, flat=True)
blocks = parse_thread(thread)
with_inferred_parents(thread, blocks)
rank_replies(posts[0], posts[1:], Wordings(thread, blocks, None))
sys.exit("numpy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("body", "answered"),
    [
        ("> The north pond has the most frogs\n\nHow many?", "1"),
        ("Cy, that one is fenced off.", "2"),
        ("@CyMoor that one is fenced off.", "2"),
        ("Hi Ben\n\nHow many?", "1"),
        ("Thanks, Ben!", "1"),
        ("Ana, take boots.", None),
        ("Di, take boots.", None),
        ("Ben is right about the frogs.", None),
        ("@Ben @Cy both are fenced off.", None),
        ("Take boots, as Cy says.", None),
        (f"> {QUESTION[1]}\n\nNeither.\n\n> {NORTH[1]}\n\nHardly.", None),
        ("> the\n\nQuite.", None),
        ("> Frogs are an indicator species, says the textbook.\n\nSo count them.", None),
    ],
)
def test_only_a_plain_sign_says_that_a_post_answers_another(body, answered):
    thread = flat(QUESTION, NORTH, SOUTH, ("Ed Wu", body), EAST)
    assert answers(thread) == ({"3": answered} if answered else {})


def test_a_link_to_a_reply_is_never_doubted():
    thread = flat(QUESTION, NORTH, SOUTH, ("Ed Wu", "Cy, that one is fenced off."))
    assert answers(changed(thread, 3, parent="1")) == {}


def test_quoting_oneself_answers_nobody():
    assert answers(flat(QUESTION, NORTH, SOUTH, ("Ben Ito", f"> {NORTH[1]}\n\nOr toads."))) == {}


@pytest.mark.parametrize(
    ("prose", "author"),
    [
        ("Ana, no.", None),
        ("Ana Ruiz, no.", "Ana Ruiz"),
        ("Dear Dr. Okafor,", "Dr Ngozi Okafor"),
        ("Will this do?", None),
        ("So, what now?", None),
        ("Hi Will, yes.", "Will So"),
        ("Great, thanks.", None),
        ("@great_heron yes", "Great_Heron"),
        ("@will_99 yes", None),
        ("Hola Inés: sí.", "Vega, Inés"),
    ],
)
def test_a_name_must_fit_one_author_and_be_used_as_a_name(prose, author):
    authors = ["Ana Ruiz", "Ana Berg", "Dr Ngozi Okafor", "Will So", "Great_Heron", "Vega, Inés"]
    assert Names(authors).addressed_by(prose) == author
