from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.model import Post, Thread
from scrapers.trees import distinct_threads, one_tree, separate_trees

IDS = st.sampled_from(["a", "b", "c", "d", "e", "a~2", "a~3"])
LINKS = st.tuples(IDS, st.none() | IDS | st.just("gone"), st.integers(0, 1))
DATES = [None, "2026-01-02", "2026-01-01T00:00:00Z", "0001-01-01T00:00:00+05:00"]


def posts_from(links):
    """Equal links give copies. Any others differ in their body."""
    return [
        Post(own, parent, f"{own} {parent} {version}", created=DATES[len(f"{own}{parent}") % 4])
        for own, parent, version in links
    ]


def reached(tree):
    assert len({post.id for post in tree}) == len(tree)
    assert sum(post.parent is None for post in tree) == 1
    return [post.body for post in Thread("t", "", tree).top_down()]


@settings(max_examples=300)
@given(st.lists(LINKS, min_size=1, max_size=14))
def test_every_distinct_post_is_reached_exactly_once(links):
    posts = posts_from(links)
    distinct = sorted({post.body for post in posts})
    assert sorted(reached(one_tree(posts))) == distinct
    assert sorted(body for _, tree in separate_trees(posts) for body in reached(tree)) == distinct


@given(st.lists(LINKS, min_size=1, max_size=14))
def test_a_sound_tree_is_left_as_it_is(links):
    tree = one_tree(posts_from(links))
    assert one_tree(tree) == tree


@given(st.lists(LINKS.filter(lambda link: "~" not in link[0]), min_size=2, max_size=14), st.data())
def test_ids_stay_as_the_source_grows(links, data):
    posts = posts_from(links)
    earlier = one_tree(posts[: data.draw(st.integers(1, len(posts) - 1))])
    later = one_tree(posts)
    assert {(post.id, post.body) for post in earlier} <= {(post.id, post.body) for post in later}


def test_the_oldest_post_of_a_loop_opens_it():
    posts = [Post("1", "2", "", created="2026-02-02"), Post("2", "1", "", created="2026-02-01")]
    assert [post.parent for post in one_tree(posts)] == ["2", None]


def test_a_second_opening_post_and_an_orphan_hang_under_the_first():
    posts = [Post("0", "gone", ""), Post("1", None, ""), Post("2", None, "")]
    assert [post.parent for post in one_tree(posts)] == ["1", None, "1"]


def test_a_loop_ten_thousand_long():
    posts = [Post(str(n), str((n + 1) % 10_000), "") for n in range(10_000)]
    ((_, tree),) = separate_trees(posts)
    assert len(reached(tree)) == 10_000


def test_threads_that_share_an_id_are_kept_unless_they_are_copies():
    first, second = (Thread("t", "", (Post("1", None, body),)) for body in "xy")
    assert [thread.id for thread in distinct_threads([first, first, second])] == ["t", "t~2"]
