"""Layouts of home-made forums. The markup is written for these tests."""

import pytest
from forum_markup import AUTHORS, SIGNATURE, TEXTS, framed

from scrapers.pages.letters import text_of

WHO = '<a href="/member/{n}">{author}</a>'
WHEN = '<span class="date">March 1{n}, 2026 9:30 am</span>'
BYLINE = f"{WHO} {WHEN}"
PLAIN = f'<div class="comment">{BYLINE}<div class="comment-body">{{text}}</div></div>'


def posts(template, numbers=range(4)):
    """A template may be a list, with one for each post."""
    templates = [template] * 4 if isinstance(template, str) else template
    return "".join(templates[n].format(n=n, author=AUTHORS[n], text=TEXTS[n]) for n in numbers)


def boxed(outer, inner="words"):
    return f'<div class="{outer}"><div>{BYLINE}</div><div class="{inner}">{{text}}</div></div>'


LAYOUTS = {
    "stripes": posts([boxed("light", "on-light"), boxed("dark", "on-dark")] * 2),
    "staff": posts([boxed("entry"), boxed("expert", "advice"), boxed("entry"), boxed("entry")]),
    "marked posts": posts([boxed(f"post {mark}") for mark in ("", "popular", "edited", "quoted")]),
    "replies within their parent": posts(
        f'<div class="cm"><div>{BYLINE}</div><div class="words">{{text}}</div><div class="kids">'
    ),
    "no element for the text": posts(
        '<div class="post"><b>{author}</b> wrote on 1{n}/03/2026 at 09:30:<br>{text}<br>'
        '<a href="/reply">Reply</a> | <a href="/abuse">Report abuse</a></div>'
    ),
    "byline below": posts(
        f'<div class="post"><p>{{text}}</p><p><cite>Comment by {BYLINE}</cite></p></div>'
    ),
    "byline called a signature": posts(
        '<div class="answer"><div class="post-text">{text}</div><div class="post-signature">'
        f'{WHEN}<div class="user-details">{WHO}</div></div></div>'
    ),
    "unmarked signature": posts(
        f'<div class="post">{BYLINE}<div class="m"><div class="a">{{text}}</div>'
        f'<div class="b">{SIGNATURE}</div></div></div>'
    ),
    "columns": posts(
        f'<div class="row"><div class="col-2">{BYLINE}</div>'
        f'<div class="col-10">{{text}}</div></div>'
    ),
    "long signatures under a rule": posts(
        f'<div class="post">{BYLINE}<div class="m"><div>{{text}}</div>'
        f"<div>{'_' * 18}<br>{{author}}: {SIGNATURE * 6}</div></div></div>"
    ),
    "name in a heading": posts(
        f'<div class="post"><h3><a href="/x{{n}}">{{author}}</a></h3>{WHEN}'
        '<div class="post-body">{text}</div></div>'
    ),
    "custom elements": posts(f"<forum-post><div>{BYLINE}</div><x-y>{{text}}</x-y></forum-post>"),
    "no name or date": posts('<div class="comment"><div class="comment-body">{text}</div></div>'),
    "opening post in a header": posts(boxed("topic-head", "lead"), [0]) + posts(PLAIN, [1, 2, 3]),
    "solution repeated": posts(PLAIN, [0, 3, 1, 2, 3]),
    "teasers beside": posts(PLAIN)
    + "".join(
        f'<div class="item"><a href="/threads/other.{n}/">Trouble with the {thing} again</a>'
        f"<div>The {thing} has been playing up for weeks, and nobody in our group knows why. "
        f'{"It is most odd. " * 9}</div><a href="/member/9">Dee</a> Feb {n}, 2026</div>'
        for n, thing in enumerate(["scales", "centrifuge", "burner", "freezer", "hood"], 1)
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_post_is_read_once_with_only_its_own_words(read, save, layout):
    [got] = read(save(framed(f"<div>{LAYOUTS[layout]}</div>")))
    assert [text_of(post.body).strip() for post in got.posts] == TEXTS


def test_paragraphs_of_one_post_stay_together(read, save):
    template = f'<div class="post"><div>{BYLINE}</div><p>{{text}}</p><p>Or so: {{text}}</p></div>'
    [got] = read(save(framed(f"<div>{posts(template)}</div>")))
    assert [text_of(post.body).strip() for post in got.posts] == [f"{t}Or so: {t}" for t in TEXTS]


def test_posts_with_linked_titles_are_no_list_at_a_threads_address(read, save):
    titled = posts(
        PLAIN.replace(BYLINE, '<h3><a href="/m/{n}">On what {author} saw {text}</a></h3>' + BYLINE)
    )
    [got] = read(save(framed(titled, head='<link rel="canonical" href="https://a.test/topic/1">')))
    assert [post.body for post in got.posts] == TEXTS


def test_a_greeting_that_every_poster_types_stays(read, save):
    [got] = read(save(framed(posts(PLAIN.replace("{text}", "<p>{text}</p><p>Regards</p>")))))
    assert [text_of(post.body) for post in got.posts] == [f"{text}Regards" for text in TEXTS]
