"""Reading posts, a paragraph at a time, and moving by post, paragraph and sentence."""

from __future__ import annotations

from icare.library.records import Focus, Place, PostKey
from icare.navigator import wording
from icare.navigator.moving import boards, topics
from icare.navigator.state import Recital, Script
from icare.navigator.turn import EndError, RefusalError, Turn
from scrapers.words import counted


def read_post(turn: Turn) -> None:
    _go_to_post(turn, turn.post.id)
    _read_on(turn)


def visit(turn: Turn, post: PostKey, *, stepping: bool = False) -> None:
    """Read a post of any thread, saying first where it is if that has changed."""
    if turn.inside_thread and post[:2] == turn.place[:2] and post[2] in turn.outline.posts:
        _go_to_post(turn, post[2], stepping=stepping)
    else:
        left = turn.place
        stand_at(turn, post, 0, 0, stepping=stepping)
        turn.shift(focus="post", said=False)
        where = [
            wording.title_of(turn.board, 6) * (left.board != post[0]),
            wording.title_of(turn.thread, 10) * (left[:2] != post[:2]),
            turn.topic.title * (turn.topic.parent is not None),
        ]
        if any(where):
            turn.say(*map(wording.sentence, filter(None, where)))
        _say_header(turn)
    _read_on(turn)


def stand_at(
    turn: Turn, post: PostKey, paragraph: int, sentence: int, *, stepping: bool = False
) -> None:
    """Move to a sentence of any thread, as if it had just been said."""
    if turn.view.stored_post(*post) is None:
        raise RefusalError("That post has been deleted.")
    if post[2] not in turn.view.outline(*post[:2]).posts:
        turn.view.forget()
    turn.jump(Place(*post, "sentence", paragraph, sentence, True), stepping=stepping)


def read_after_paragraph(turn: Turn) -> None:
    turn.shift(sentence=len(turn.passage.sentences) - 1, said=True)
    _read_from_place(turn)


def sentences_left(turn: Turn) -> list[str]:
    """Of her post."""
    paragraph, sentence = _unsaid(turn) or (len(turn.passages), 0)
    return [each for passage in turn.passages[paragraph:] for each in passage.sentences][sentence:]


def move_by_post(turn: Turn, by: int) -> None:
    _go_to_post(turn, _neighbour(turn, by))
    _read_on(turn)


def go_to_post(turn: Turn, number: int) -> None:
    topics.check_number("post", number, len(turn.topic.posts))
    _go_to_post(turn, turn.topic.reading_order[number - 1], stepping=False)
    _read_on(turn)


def go_to_answered_post(turn: Turn) -> None:
    topics.check_is_inside(turn)
    if turn.post.parent is None:
        raise RefusalError("This is the opening post.")
    is_guess = turn.post.guessed
    _go_to_post(turn, turn.post.parent, stepping=False)
    if is_guess:
        turn.lines[-1] = ("Probably this.", *turn.lines[-1])
    _read_on(turn)


def go_to_key_post(turn: Turn) -> None:
    """Go to the best reply or, asked again, to the next best."""
    ranked = list(turn.outline.overview.key_posts)
    here = turn.post.id
    index = ranked.index(here) + 1 if here == turn.state.key_post and here in ranked else 0
    if index == len(ranked):
        raise RefusalError("No more key posts." if ranked else "No reply to recommend.")
    _go_to_post(turn, ranked[index], stepping=False)
    turn.change(key_post=ranked[index])
    _read_on(turn)


def move_by_paragraph(turn: Turn, by: int) -> None:
    _recite(turn, "paragraph", _next_paragraph(turn, by), 0, forwards=by > 0)


def move_by_sentence(turn: Turn, by: int) -> None:
    paragraph, sentence = cursor(turn)
    sentence += by
    if not turn.is_on_text or not 0 <= sentence < len(turn.passages[paragraph].sentences):
        paragraph = _next_paragraph(turn, by)
        sentence = 0 if by > 0 else len(turn.passages[paragraph].sentences) - 1
    _recite(turn, "sentence", paragraph, sentence, forwards=by > 0)


def read_all(turn: Turn) -> None:
    if not turn.is_on_text:
        _go_to_post(turn, turn.post.id)
        _read_on(turn)
    else:
        _read_from_place(turn)
    turn.change(flow="thread", flowing=True)


def pause_or_carry_on(turn: Turn) -> None:
    # The first words end in "Space carries on", and she need not wait for them.
    is_greeting = turn.state.answers_given == 1
    is_aside = turn.state.flow is not None and not turn.was_flowing
    if turn.state.cut_short and not is_greeting and not is_aside:
        turn.hush("Paused.")
    else:
        carry_on(turn)


def carry_on(turn: Turn) -> None:
    flow = turn.state.flow
    if isinstance(flow, Script) and flow.next < len(flow.lines):
        flow_on(turn)
    elif flow == "thread":
        read_all(turn)
    else:
        if not turn.inside_thread:
            boards.return_inside(turn)
        _read_from_place(turn)


def flow_on(turn: Turn) -> None:
    """Give the next piece of what is being read, or nothing when it has all been given."""
    flow = turn.state.flow
    if isinstance(flow, Script):
        turn.lines += flow.lines[flow.next : flow.next + 1]
        flow = flow._replace(next=flow.next + 1)
    elif _unsaid(turn):
        _read_on(turn)
        turn.change(last_said=(*turn.state.last_said, *turn.lines))
    elif flow == "thread":
        move_by_post(turn, 1)
        turn.change(last_said=tuple(turn.lines))
    turn.change(flow=flow if turn.lines else None, flowing=bool(flow and turn.lines))


def note_how_far(turn: Turn, cut_at: int | None) -> None:
    """Record that the last utterance was given whole, or was cut off in its nth sentence."""
    state, recital = turn.state, turn.state.recital
    turn.change(recital=None, cut_short=cut_at is not None)
    if cut_at is not None and state.flowing and isinstance(state.flow, Script):
        turn.change(flow=state.flow._replace(next=state.flow.next - 1))
    if recital is None:
        return
    reached = recital.last if cut_at is None else recital.first + cut_at - recital.lead_in
    sentence = min(max(reached, recital.first), recital.last)
    turn.change(place=turn.place._replace(sentence=sentence, said=cut_at is None))
    is_whole = recital.forwards or (len(turn.passages), recital.first) == (1, 0)
    if is_whole and (turn.place.paragraph, reached) >= _last_own_sentence(turn):
        turn.mark([turn.post.id])


def _last_own_sentence(turn: Turn) -> tuple[int, int]:
    """She has heard a post even if she skips the closing word about its signature."""
    *others, last = turn.passages
    if others and last.folded and len(last.sentences) == 1:
        return len(others) - 1, len(others[-1].sentences) - 1
    return len(others), len(last.sentences) - 1


def cursor(turn: Turn) -> tuple[int, int]:
    # A screen reader may be anywhere in a printed post, so smaller steps start from its top.
    if not turn.state.has_voice and turn.place.focus == "post":
        return 0, 0
    return turn.cursor


def _next_paragraph(turn: Turn, by: int) -> int:
    """Return the paragraph after or before hers, moving to another post if it is there."""
    paragraph = cursor(turn)[0] + by
    if turn.is_on_text and 0 <= paragraph < len(turn.passages):
        return paragraph
    _go_to_post(turn, _neighbour(turn, by))
    return 0 if by > 0 else len(turn.passages) - 1


def _neighbour(turn: Turn, by: int) -> str:
    order = turn.outline.order
    if not turn.inside_thread:
        return order[0]
    is_unread = turn.place.focus == "result" or not topics.summary_gave_whole_post(turn)
    if by > 0 and not turn.is_on_text and is_unread:
        return turn.post.id
    index = order.index(turn.post.id) + by
    skipped = []
    while 0 < index < len(order) and _is_skipped(turn, order[index]):
        skipped.append(order[index])
        index += by
    if skipped:
        turn.say(f"Skipped {counted(len(skipped), 'thank-you')}.")
        turn.mark(skipped)
    if not 0 <= index < len(order):
        end = f"End of thread. {turn.thread.withheld}".strip()
        raise EndError(end if by > 0 else "Start of thread.", after=turn)
    return order[index]


def _is_skipped(turn: Turn, post: str) -> bool:
    """Thanks are read when she has chosen a point that holds nothing else."""
    outline = turn.outline
    if not turn.state.settings.reading.skip_thanks or "thanks" not in outline.posts[post].flags:
        return False
    point = outline.point_of.get(post)
    return not (point and not point.summary and turn.post.id in point.posts)


def _go_to_post(turn: Turn, post: str, *, stepping: bool = True) -> None:
    """Move to the top of a post and say its header, for `_recite` to add to."""
    topic, point = turn.topic, turn.outline.point_of.get(turn.post.id)
    turn.jump(Place(turn.place.board, turn.thread.id, post, "post"), stepping=stepping)
    if turn.topic is not topic:
        turn.say(wording.topic_heading(turn.topic, turn.outline))
    elif stepping and (next_point := turn.outline.point_of.get(post)) and next_point is not point:
        turn.say(wording.point_heading(next_point, topic))
    _say_header(turn)


def _say_header(turn: Turn) -> None:
    verbosity, is_edited = turn.state.settings.reading.verbosity, turn.post.id in turn.news.edited
    turn.say(wording.post_header(turn.post, turn.outline, verbosity, is_edited))
    if is_edited:
        turn.notices += turn.hint("To hear the edit alone, type what changed.")


def _unsaid(turn: Turn) -> tuple[int, int] | None:
    paragraph, sentence = turn.cursor[0], turn.cursor[1] + turn.place.said
    if sentence < len(turn.passages[paragraph].sentences):
        return paragraph, sentence
    return (paragraph + 1, 0) if paragraph + 1 < len(turn.passages) else None


def _read_from_place(turn: Turn) -> None:
    if not turn.is_on_text or not _unsaid(turn):
        move_by_post(turn, 1)
    else:
        _read_on(turn)


def _read_on(turn: Turn) -> None:
    _recite(turn, "post", *_unsaid(turn) or (0, 0))
    turn.change(flow="post", flowing=True)


def _recite(turn: Turn, focus: Focus, paragraph: int, first: int, *, forwards: bool = True) -> None:
    """Say a paragraph from one of its sentences on, on the line of the header if there is one."""
    sentences = turn.passages[paragraph].sentences
    last = first if focus == "sentence" else len(sentences) - 1
    lead_in = sum(map(len, turn.lines))
    turn.say(*(turn.lines.pop() if turn.lines else ()), *sentences[first : last + 1])
    turn.shift(focus=focus, paragraph=paragraph, sentence=first, said=False)
    turn.change(recital=Recital(first, last, lead_in, forwards))
