"""Moving among a thread's topics, in order or along the segment tree."""

from __future__ import annotations

from icare.library.records import Place
from icare.navigator import wording
from icare.navigator.turn import EndError, RefusalError, Turn
from icare.topics.outline import Topic


def arrive(turn: Turn, topic: Topic, *, thread_named: bool = False) -> None:
    """Go to a topic's entry point and give its summary."""
    turn.jump(Place(turn.place.board, turn.thread.id, topic.posts[0], "topic"))
    # The first topic takes its title from the thread's.
    is_repeat = thread_named and topic.parent is None
    if len(turn.outline.topics) == 1:
        turn.say(topic.summary)
    else:
        turn.say(
            wording.topic_heading(topic, turn.outline, with_title=not is_repeat), topic.summary
        )
    if topic.points:
        turn.say(f"{len(topic.points)} points.", *turn.hint("Shift l lists them."))
    if summary_gave_whole_post(turn):
        turn.mark([turn.post.id])


def summary_gave_whole_post(turn: Turn) -> bool:
    passages = turn.passages
    extracts = (turn.point_in_focus or turn.topic).extracts
    quoted = [extract.text for extract in extracts if extract.post == turn.post.id]
    whole = " ".join(sentence for passage in passages for sentence in passage.sentences)
    return quoted == [whole] and not any(passage.folded for passage in passages)


def move_by_topic(turn: Turn, by: int) -> None:
    topics = turn.outline.topics
    index = int(turn.topic.id) - 1 + by if turn.inside_thread else 0
    if by < 0 and turn.post.id != turn.topic.posts[0]:
        # As with headings, going back from inside a topic stops first at its own start.
        index += 1
    if not 0 <= index < len(topics):
        raise EndError(wording.no_more("topic", by))
    arrive(turn, topics[index], thread_named=turn.place.focus == "thread")


def go_to_topic(turn: Turn, number: int) -> None:
    check_number("topic", number, len(turn.outline.topics))
    arrive(turn, turn.outline.topics[number - 1])


def go_to_end_topic(turn: Turn, index: int) -> None:
    arrive(turn, turn.outline.topics[index])


def go_to_own_topic(turn: Turn) -> None:
    check_is_inside(turn)
    arrive(turn, turn.topic)


def go_to_title(turn: Turn, words: str) -> bool:
    """Go to the topic that the words name, if they are its title and nothing more."""
    from rapidfuzz import fuzz, process, utils

    titles = [topic.title for topic in turn.outline.topics]
    found = process.extractOne(
        words, titles, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=88
    )
    if found:
        arrive(turn, turn.outline.topics[found[2]])
    return bool(found)


def move_by_sibling(turn: Turn, by: int) -> None:
    here = turn.topic
    siblings = under(turn, here.parent)
    index = siblings.index(here) + by
    if 0 <= index < len(siblings):
        arrive(turn, siblings[index])
        return
    below = len(under(turn, here.id))
    if len(siblings) == 1:
        raise RefusalError("No topic beside this." + (f" {below} under it." if below else ""))
    raise RefusalError(f"{'Last' if by > 0 else 'First'} topic at this level.")


def go_down(turn: Turn) -> None:
    below = under(turn, turn.topic.id)
    if not below:
        raise RefusalError("No topic under this.")
    arrive(turn, below[0])


def settle(turn: Turn) -> None:
    """Fit a saved place to the thread as it is now: posts are edited, and topics move."""
    if turn.post.id != turn.place.post:
        turn.say("The post that you were on is gone.")
        turn.shift(post=turn.post.id, focus="topic", paragraph=0, sentence=0, said=False)
    if turn.cursor != (turn.place.paragraph, turn.place.sentence):
        turn.shift(paragraph=0, sentence=0, said=False)


def whereabouts(turn: Turn) -> str:
    topic, position = turn.topic, wording.post_position(turn.post, turn.outline)
    if topic.parent is not None:
        return wording.titled(topic.title, position)
    return wording.sentence("topic 1" if len(turn.outline.topics) > 1 else "", position)


def check_is_inside(turn: Turn) -> None:
    if not turn.inside_thread:
        raise RefusalError("Open a thread first.")


def check_is_on_thread(turn: Turn) -> None:
    if turn.place.thread is None:
        raise RefusalError("Go to a thread first.")


def check_number(noun: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        choice = f"choose from 1 to {count:,}" if count > 1 else "there is only one"
        raise RefusalError(f"No {noun} {number}; {choice}.")


def under(turn: Turn, parent: str | None) -> list[Topic]:
    return [topic for topic in turn.outline.topics if topic.parent == parent]
