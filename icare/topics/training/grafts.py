"""Makes examples of a changed subject, by grafting posts from one thread onto another.

Only one real reply in a hundred is new, which is too few to learn step I from.
"""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import NamedTuple

from icare.text.blocks import Block, Kind
from icare.text.own import prose_text
from icare.topics.cutting.messages import ThreadBlocks
from scrapers.model import Thread
from scrapers.trees import posted_at

# A short reply such as "so true" would be at home in any thread.
_FEWEST_WORDS = 20
_REPLY_COUNTS = (0, 1, 2, 4)


class Parsed(NamedTuple):
    thread: Thread
    blocks: ThreadBlocks


def graft(host: Parsed, donor: Parsed, random: Random) -> tuple[Parsed, list[str]]:
    """Return the host with a branch added, and that branch's ids, the new subject's first."""
    posts = donor.thread.top_down()
    words = {post.id: prose_text(donor.blocks[post.id]).split() for post in posts}
    root = posts[0]
    kind = random.choice(("opening post", "short opening post", "reply"))
    if kind == "reply":
        root = random.choice([p for p in posts if len(words[p.id]) >= _FEWEST_WORDS] or posts[:1])
    root_blocks = [block for block in donor.blocks[root.id] if block.kind is not Kind.QUOTE]
    if kind == "short opening post":
        start = " ".join(words[root.id][: random.randrange(5, 30)])
        root_blocks = [Block(Kind.PROSE, f"{donor.thread.title}. {start}")]

    branch = [root]
    for post in posts[posts.index(root) + 1 :][: random.choice(_REPLY_COUNTS)]:
        if any(post.parent == above.id for above in branch):
            branch.append(post)

    stock = random.choice([host.thread.top_down()[0], random.choice(host.thread.posts)])
    prefix = "grafted " + "." * max(len(post.id) for post in host.thread.posts)
    # The donor's own dates would give the graft away.
    dates = [post.created for post in host.thread.posts if posted_at(post) > posted_at(stock)]
    grafted = [
        replace(
            post,
            id=prefix + post.id,
            parent=stock.id if post is root else f"{prefix}{post.parent}",
            author=f"{prefix}{post.author}",
            subject=stock.subject,
            created=random.choice(dates) if post is root and dates else None,
        )
        for post in branch
    ]
    blocks = {prefix + post.id: donor.blocks[post.id] for post in branch}
    blocks[grafted[0].id] = root_blocks
    thread = replace(host.thread, posts=(*host.thread.posts, *grafted))
    return Parsed(thread, {**host.blocks, **blocks}), list(blocks)
