"""Short ways to parse and hear the posts of a test."""

from icare.text.own import own_text
from icare.text.parse import parse_body, parse_thread
from icare.text.reading import passages
from scrapers.model import Post, Thread


def chain(*bodies, format="text", authors=()):
    """Return the blocks of each body, in a thread where each answers the one before."""
    posts = tuple(
        Post(str(n), str(n - 1) if n else None, body, format, authors[n] if authors else None)
        for n, body in enumerate(bodies)
    )
    return list(parse_thread(Thread("t", "", posts)).values())


def own(body, format="text"):
    return own_text(parse_body(body, format))


def kinds(blocks):
    return [block.kind.value for block in blocks]


def stops(body, format="text", after=(), **fields):
    """Return the passages of a post that comes `after` some others."""
    blocks = chain(*after, body, format=format)[-1]
    return passages(Post("p", None, body, format, **fields), blocks, code_lines=4)


def heard(body, format="text", after=(), **fields):
    return [" ".join(stop.sentences) for stop in stops(body, format, after, **fields)]
