"""What the index keeps of a thread: its posts, and its segments with the keywords they inherit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from icare.search.terms import key_terms, terms
from icare.text.blocks import Block, Kind, Passage, is_own, paragraphs
from icare.text.controls import one_line
from icare.text.folding import folded_passages
from icare.text.own import own_text
from icare.text.sentences import pieces
from icare.topics.language.languages import Language
from icare.topics.language.words import words_of
from icare.topics.outline import Topic
from icare.topics.telling.speakers import speaker_names
from scrapers.model import Post, Thread

MOST_INHERITED = 20
_SPELLING_LENGTHS = range(3, 25)


class Line(NamedTuple):
    """A sentence or a line of code, and where it is among its post's passages."""

    text: str
    paragraph: int
    sentence: int


class PostEntry(NamedTuple):
    id: str
    author: str
    speaker: str
    is_staff: bool
    segment: str
    topic: str
    lines: Sequence[Line]


class ThreadEntry(NamedTuple):
    """Each sequence has one item a post, in the thread's order."""

    language: Language
    posts: Sequence[PostEntry]
    terms: Sequence[str]
    sizes: Sequence[int]
    """How many keywords each post has."""
    entry_points: Sequence[int]
    """The position of the post that starts its segment."""
    segment_terms: Mapping[int, str]
    """By the position of the entry point."""
    spellings: str
    """Each distinct word once, to mend her slips by."""


def thread_entry(
    thread: Thread,
    blocks: Mapping[str, Sequence[Block]],
    language: Language,
    topics: Sequence[Topic],
    passages: Mapping[str, Sequence[Passage]],
) -> ThreadEntry:
    texts = {post.id: _searched_text(thread, post, blocks[post.id]) for post in thread.posts}
    keys = {post: key_terms(text, language) for post, text in texts.items()}
    position = {post: at for at, post in enumerate(texts)}
    topic_of = {post: topic for topic in topics for post in topic.posts}
    speakers = speaker_names(thread.posts)
    posts = [
        PostEntry(
            post.id,
            one_line(post.author or ""),
            speakers[post.author],
            "staff" in post.flags,
            topic_of[post.id].id,
            topic_of[post.id].title,
            list(_own_lines(blocks[post.id], passages[post.id])),
        )
        for post in thread.posts
    ]
    own = {topic.id: Counter(chain(*(keys[post] for post in topic.posts))) for topic in topics}
    inherited = inherited_keywords(topics, own)
    words = set(chain.from_iterable(map(words_of, texts.values())))
    return ThreadEntry(
        language,
        posts,
        [" ".join(terms(text, language)) for text in texts.values()],
        list(map(len, keys.values())),
        [position[topic_of[post].posts[0]] for post in texts],
        {
            position[topic.posts[0]]: " ".join([*own[topic.id].elements(), *inherited[topic.id]])
            for topic in topics
        },
        " ".join(sorted(w for w in words if w.isalpha() and len(w) in _SPELLING_LENGTHS)),
    )


def inherited_keywords(
    topics: Sequence[Topic], own: Mapping[str, Counter[str]]
) -> dict[str, list[str]]:
    """Keywords go from the broader segment to the narrower, and never across a new topic.

    So they go down into a specific segment, and up from a general one to its parent.
    ``topics`` has each parent before its children.
    """
    upward = [(topic.id, topic.parent) for topic in reversed(topics) if topic.label == "general"]
    downward = [(topic.parent, topic.id) for topic in topics if topic.label == "specific"]
    inherited = {topic.id: Counter[str]() for topic in topics}
    chief = {id_: Counter(dict(words.most_common(MOST_INHERITED))) for id_, words in own.items()}
    for broader, narrower in upward + downward:
        if broader is not None and narrower is not None:
            handed_on = inherited[narrower] + inherited[broader] + chief[broader]
            inherited[narrower] = Counter(dict(handed_on.most_common(MOST_INHERITED)))
    return {id_: list(words) for id_, words in inherited.items()}


def _searched_text(thread: Thread, post: Post, blocks: Sequence[Block]) -> str:
    """A quotation counts only if no other post has its words, and the author takes it up."""
    quoted = (b.text for b in blocks if b.kind is Kind.QUOTE and b.outside and b.answered)
    title = thread.title if post.parent is None else ""
    return "\n".join([title, own_text(blocks), *quoted, *(file.name for file in post.attachments)])


def _own_lines(blocks: Sequence[Block], passages: Sequence[Passage]) -> Iterator[Line]:
    """Of folded text, only code is offered: never a spoiler, a quotation or a signature."""
    set_aside = {
        passage.sentences
        for own, group in groupby(paragraphs(blocks), lambda paragraph: is_own(paragraph[0]))
        if not own
        for passage in folded_passages(list(chain(*group)))
    }
    code = {
        line.strip()
        for block in blocks
        if block.kind is Kind.CODE and is_own(block)
        for line in block.text.split("\n")
    }
    for paragraph, passage in enumerate(passages):
        if passage.sentences not in set_aside:
            yield from (Line(text, paragraph, at) for at, text in enumerate(passage.sentences))
            listed = dict.fromkeys(filter(code.__contains__, map(str.strip, passage.folded)))
            parts = (piece for text in listed for piece in pieces(one_line(text)))
            yield from (Line(piece, paragraph, 0) for piece in parts)
