"""The jobs that work on stored posts: topics, search, timelines, dates and export."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from icare.app.home import Home, explain
from icare.app.jobs import Desk, OvertakenError, Report
from icare.app.percentage import Percentage
from icare.child_process import Message
from icare.library.database import LibraryError
from icare.library.recipe import timeline_recipe
from icare.search.queries import Query, Results
from icare.settings import settings_from
from icare.topics.thresholds import thresholds_of
from scrapers.model import Post, Thread
from scrapers.words import counted

if TYPE_CHECKING:
    from icare.app.analysing.finder import Finder
    from icare.app.analysing.language_model import LanguageModel
    from icare.app.analysing.outliner import Outliner
    from icare.navigator.tasks.planning import Dated

_MOST_POSTS_UNASKED = 20_000
"""A larger board's timeline takes too much memory to make in case she wants it."""


class Analyst(Desk):
    """Its backlog is the threads near her, then her board's, then the others', newest first.

    Last come her board's dates and timeline, so that she need not wait for those either.
    """

    def __init__(
        self, home: Home, report: Report, is_overtaken: Callable[[], bool] | None = None
    ) -> None:
        super().__init__(home, report, is_overtaken)
        self._board = ""
        self._near: deque[Message] = deque()
        self._rest: deque[Message] = deque()
        self._last: deque[Message] = deque()
        self._is_stale = False
        self._first_thresholds = thresholds_of(home.settings)

    def outline(self, board: str, thread: str) -> None:
        self._thread(board, thread)
        self._outliner().ensure(board, thread, self._progress("Finding topics"))

    def index(self, board: str, thread: str) -> None:
        self._outliner().index(board, thread, self._progress("Finding topics"))

    def prepare(self, boards: Sequence[str]) -> None:
        """Analyse and index all that these boards still lack."""
        if faults := self._finder().catch_up(boards, self._progress("Finding topics")):
            self._tell(f"No topics for {counted(len(faults), 'thread')}. {explain(faults[0])}")
        self.tidy()

    def tidy(self) -> None:
        self._finder().tidy()

    def warm_up(self) -> None:
        self._finder().warm_up()

    def find(self, query: Sequence[Any]) -> Results:
        progress = self._progress("Indexing")
        return self._finder().find(Query(*query), progress, hurried=self._is_hurried)

    def timeline(self, board: str, thread: str | None, unit: str) -> str:
        from icare.app.analysing.chronicler import stored_timeline

        settings, boards = self.home.settings, self.home.boards
        if unit:
            settings = settings_from(settings.by_key() | {"timeline.unit": unit})
        has_model = self._model.embedder(may_fetch=False, quietly=True) is not None
        recipe = timeline_recipe(settings, has_model)
        if (stored := boards.timeline(board, thread, recipe)) is None:
            progress = self._progress("Making the timeline")
            stored = stored_timeline(
                boards, board, thread, settings, self._model, progress
            ).to_json()
            boards.store_timeline(board, thread, recipe, stored)
        return stored

    def text(self, board: str, thread: str, post: str) -> str:
        from icare.text.own import own_text
        from icare.text.parse import parse_thread

        self._post(board, thread, post)
        return own_text(parse_thread(self._thread(board, thread))[post])

    def changes(self, board: str, thread: str, post: str) -> list[str]:
        from icare.text.changes import what_changed

        now = self._post(board, thread, post)
        heard = self.home.marks.heard_versions(board, thread).get((thread, post), "")
        before = self.home.boards.earlier_post(board, thread, now, heard)
        if before is None:
            return ["iCare has seen no edit to this post."]
        return what_changed(before, now) or ["The edit changed no words."]

    def dates(self, board: str, thread: str | None) -> list[Dated]:
        from icare.app.analysing.deadlines import dates_on

        return dates_on(self.home.boards, board, thread, self._progress("Looking for dates"))

    def export(
        self, board: str, thread: str | None, posts: list[str] | None, form: str, private: bool
    ) -> str:
        from icare.app.analysing.exporting import export_to_file

        progress = self._progress("Exporting")
        return export_to_file(self.home, self._model, board, thread, posts, form, private, progress)

    def near(self, board: str, threads: Sequence[str]) -> None:
        if board != self._board:
            self._board, self._is_stale = board, True
            self._last = deque([["dates", board, None]])
            if (card := self.home.boards.card(board)) and card.posts <= _MOST_POSTS_UNASKED:
                self._last.append(["timeline", board, None, ""])
        self._near = deque(["outline", board, thread] for thread in threads)

    def changed(self) -> None:
        self._is_stale = True

    def seconds_until_due(self) -> float | None:
        return 0 if self._near or self._is_stale or self._rest or self._last else None

    def step(self) -> None:
        if self._near:
            self._take_first(self._near)
        elif self._is_stale:
            self._is_stale = False
            self.tidy()
            keys = sorted((c.key for c in self.home.boards.cards()), key=self._board.__ne__)
            unindexed = self._outliner().unindexed
            self._rest = deque(["index", key, id_] for key in keys for id_ in unindexed(key))
        elif thresholds_of(self.home.settings) != self._first_thresholds:
            # She may be only trying them, so the rest of the board is left as it is.
            self._rest, self._last = deque(), deque()
        else:
            self._take_first(self._rest or self._last)

    def _take_first(self, queue: deque[Message]) -> None:
        """It stays in the queue only if she needed something else in the middle of it."""
        job, *arguments = order = queue.popleft()
        self.in_hand = ["outline" if job == "index" else job, *arguments]
        try:
            getattr(self, job)(*arguments)
        except OvertakenError:
            queue.appendleft(order)
        finally:
            self.in_hand = []

    def _progress(self, doing: str) -> Callable[[int, int], None]:
        percentage = Percentage(partial(self._report, "progress"), doing)

        def progress(done: int, total: int) -> None:
            self._check_still_wanted()
            percentage(done, total)

        return progress

    def _thread(self, board: str, thread: str) -> Thread:
        if stored := self.home.boards.thread(board, thread):
            return stored
        raise LibraryError("That thread has been deleted.")

    def _post(self, board: str, thread: str, post: str) -> Post:
        if stored := self.home.boards.post(board, thread, post):
            return stored
        raise LibraryError("That post has been deleted.")

    def _outliner(self) -> Outliner:
        self._tools[0].settings = self.home.settings
        return self._tools[0]

    def _finder(self) -> Finder:
        self._outliner()
        return self._tools[1]

    @cached_property
    def _model(self) -> LanguageModel:
        from icare.app.analysing.language_model import LanguageModel

        on_fetched = partial(self._report, "wake", "changed") if self._is_hurried else None
        return LanguageModel(self.home.settings, self._tell, on_fetched)

    @cached_property
    def _tools(self) -> tuple[Outliner, Finder]:
        from icare.app.analysing.finder import Finder
        from icare.app.analysing.outliner import Outliner

        boards, marks = self.home.boards, self.home.marks
        outliner = Outliner(boards, marks, self.home.settings, self._model)
        return outliner, Finder(boards, marks, outliner, self._model)
