"""Moving among the points of a big topic."""

from __future__ import annotations

from icare.library.records import Place
from icare.navigator import wording
from icare.navigator.moving import topics
from icare.navigator.turn import EndError, RefusalError, Turn
from icare.topics.outline import Point


def points_here(turn: Turn) -> tuple[Point, ...]:
    if not turn.topic.points:
        raise RefusalError("This topic is not split into points.")
    return turn.topic.points


def move_by_point(turn: Turn, by: int) -> None:
    points, here = points_here(turn), turn.outline.point_of.get(turn.post.id)
    index = (points.index(here) if here else -1) + by
    if by < 0 and here and turn.post.id != here.posts[0]:
        index += 1
    if not 0 <= index < len(points):
        raise EndError(wording.no_more("point", by))
    _arrive(turn, points[index])


def go_to_point(turn: Turn, number: int) -> None:
    points = points_here(turn)
    topics.check_number("point", number, len(points))
    _arrive(turn, points[number - 1])


def _arrive(turn: Turn, point: Point) -> None:
    turn.jump(Place(turn.place.board, turn.thread.id, point.posts[0], "point"))
    turn.say(wording.point_heading(point, turn.topic), *filter(None, [point.summary]))
    if topics.summary_gave_whole_post(turn):
        turn.mark([turn.post.id])
