"""Writes out stored threads, one at a time, as thread lines, a page or plain text."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from icare.app.fetching.downloads import save_new
from icare.app.home import Home
from icare.export.privacy import Public, is_private, public_part
from icare.library.database import LibraryError
from icare.library.recipe import outline_recipe
from icare.library.records import BoardCard, Outline
from icare.library.scrubbing import Scrubber
from icare.text.controls import one_line
from scrapers.model import Thread
from scrapers.thread_lines import to_line
from scrapers.trees import one_tree
from scrapers.words import counted

if TYPE_CHECKING:
    from icare.app.analysing.language_model import LanguageModel
    from icare.app.analysing.outliner import Outliner
    from icare.export.chapters import Chapter, Layout

_SUFFIXES = {"html": ".html", "text": ".txt", "json": ".jsonl"}
_LANGUAGE_TAGS = {
    "portuguese": "pt", "italian": "it", "dutch": "nl", "russian": "ru", "arabic": "ar",
    "hindi": "hi", "other": "und",
}  # fmt: skip


class Scope(NamedTuple):
    boards: Sequence[BoardCard]
    thread: str | None = None
    posts: Collection[str] | None = None
    """Those of one topic."""


def export_to_file(
    home: Home,
    model: LanguageModel,
    board: str,
    thread: str | None,
    posts: Collection[str] | None,
    form: str,
    private: bool,
    progress: Callable[[int, int], None],
) -> str:
    """Save it in her Downloads folder, and return the sentence for her."""
    if (card := home.boards.card(board)) is None:
        raise LibraryError("That board has been removed, so add it again.")
    export = Export(home, lambda: model, Scope([card], thread, posts), private, progress)
    if export.is_all_private:
        return "All of that is private. To export it, add: with private posts."
    pieces = (piece.encode(errors="replace") for piece in export.pieces(form))
    where = save_new(export.title + _SUFFIXES[form], pieces)
    return f"Saved {counted(export.written, 'post')} as {where}. {export.omissions}".strip()


class Export:
    def __init__(
        self,
        home: Home,
        model: Callable[[], LanguageModel],
        scope: Scope,
        private: bool,
        progress: Callable[[int, int], None],
    ) -> None:
        """``model`` is called only if topics are needed, since it is slow to import."""
        self._home, self._model, self._scope = home, model, scope
        self._private, self._progress = private, progress
        self._wanted = None if scope.posts is None else frozenset(scope.posts)
        self._threads = [
            (board, thread)
            for board in scope.boards
            for thread in home.boards.thread_ids(board.key)
            if scope.thread in (None, thread)
        ]
        if not self._threads:
            raise LibraryError("There are no stored threads there, so run icare sync first.")
        self.written = self.left_out = 0
        self._cut = self._written_threads = self._done = 0
        self._withheld = ""

    def pieces(self, form: str) -> Iterator[str]:
        if form == "json":
            return (f"{to_line(self._narrowed(thread))}\n" for _, thread, _ in self._each())
        from icare.export.page import page
        from icare.export.plain import plain_text

        levels = 0 if len(self._threads) == 1 else min(len(self._scope.boards), 2)
        chapters = (self._chapter(*each) for each in self._each())
        return (page if form == "html" else plain_text)(self.title, chapters, levels, self._about)

    def topics(self, board: str, thread: str) -> Sequence[Sequence[str]]:
        """Return the posts of each topic, numbered as the navigator numbers them."""
        outline = self._stored_outline(board, thread)
        return [topic.posts for topic in outline.topics] if outline else []

    @cached_property
    def title(self) -> str:
        board, thread = self._threads[0]
        if len(self._threads) == 1 and (stored := self._home.boards.thread(board.key, thread)):
            shown = stored if self._private else public_part(stored).thread
            return _name(board, shown.title if shown else "")
        return _name(board, board.title) if len(self._scope.boards) == 1 else "Discussion boards"

    @property
    def is_all_private(self) -> bool:
        return not self._private and all(
            "private" in post.flags
            for board, thread in self._threads
            for post in self._home.boards.briefs(board.key, thread)
            if self._is_wanted(post.id)
        )

    @property
    def omissions(self) -> str:
        """Say what was left out. It is known once all is written."""
        parts = [counted(self.left_out, "private post")] * bool(self.left_out)
        parts += [f"private words in {counted(self._cut, 'other post')}"] * bool(self._cut)
        return f"Left out {' and '.join(parts)}." if parts else ""

    def _about(self) -> str:
        size = counted(self.written, "post")
        if len(self._threads) > 1:
            return f"{counted(self._written_threads, 'thread')}, {size}. {self.omissions}".strip()
        return " ".join(filter(None, [f"{size}.", self.omissions, self._withheld]))

    def _each(self) -> Iterator[tuple[BoardCard, Thread, Public | None]]:
        """Yield each thread as it may be shown and, if that is not all of it, what changed."""
        for done, (board, id_) in enumerate(self._threads):
            self._done = done
            self._note_progress()
            if (stored := self._home.boards.thread(board.key, id_)) is None:
                continue
            hidden = [] if self._private else list(filter(is_private, stored.posts))
            public = public_part(stored) if hidden else None
            thread = public.thread if public else stored
            self.left_out += sum(self._is_wanted(post.id) for post in hidden)
            self._cut += sum(map(self._is_wanted, public.cut)) if public else 0
            if thread and (size := sum(self._is_wanted(post.id) for post in thread.posts)):
                self.written += size
                self._written_threads += 1
                self._withheld = one_line(thread.withheld)
                clean = Scrubber(board).thread(thread)
                # A stored summary could repeat an address that has just lost its secret.
                yield board, clean, public or (None if clean == stored else Public(clean))

    def _narrowed(self, thread: Thread) -> Thread:
        if self._wanted is None:
            return thread
        return replace(thread, posts=one_tree(p for p in thread.posts if p.id in self._wanted))

    def _chapter(self, board: BoardCard, thread: Thread, public: Public | None) -> Chapter:
        from icare.export.chapters import Chapter, sections_of
        from icare.text.parse import parse_thread
        from icare.topics.language.languages import language_of
        from icare.topics.telling.speakers import speaker_names

        layout = None if public else self._stored_layout(board.key, thread)
        layout = layout or self._fresh_layout(board.key, thread)
        blocks, names = parse_thread(thread), speaker_names(thread.posts)
        speakers = {p.id: names[p.author] for p in thread.posts if self._is_wanted(p.id)}
        rehung = public.rehung if public else ()
        sections = list(sections_of(thread, blocks, layout, speakers, rehung))
        topics = sum(bool(section.number) for section in sections)
        size = counted(len(speakers), "post") + f", {topics:,} topics" * (topics > 1)
        language = language_of(thread, blocks, self._home.settings.topics.language)
        tag = language.code or _LANGUAGE_TAGS.get(language.name, "und")
        details = f"{size}. {self._withheld}".strip()
        return Chapter(
            _name(board, board.title), _name(board, thread.title), tag, details, sections, speakers
        )

    def _stored_layout(self, board: str, thread: Thread) -> Layout | None:
        from icare.export.chapters import Layout

        outline = self._stored_outline(board, thread.id)
        # A sync in another copy may have changed the thread since it was read.
        if outline is None or outline.posts.keys() != {post.id for post in thread.posts}:
            return None
        cards = outline.posts.values()
        guessed = {card.id for card in cards if card.guessed}
        return Layout(outline.topics, {card.id: card.parent for card in cards}, guessed)

    def _fresh_layout(self, board: str, thread: Thread) -> Layout:
        """Titles and summaries made without the private posts cannot hold their words."""
        from icare.export.chapters import Layout
        from icare.topics.analysis import analyse

        present = {post.id for post in thread.posts}
        rulings = self._home.marks.corrections(board, thread.id)
        corrections = {post: ruling for post, ruling in rulings.items() if post in present}
        embedder = self._model().embedder(may_fetch=False, quietly=True)
        analysis = analyse(thread, self._home.settings, embedder, self._note_progress, corrections)
        parents = {post.id: post.parent for post in analysis.thread.posts} | analysis.answers
        return Layout(analysis.topics, parents, present if thread.flat else analysis.answers)

    def _stored_outline(self, board: str, thread: str) -> Outline | None:
        self._outliner.ensure(board, thread, self._note_progress)
        recipe = outline_recipe(self._home.settings, self._home.marks.corrections(board, thread))
        stored = self._home.boards.outline(board, thread, recipe)
        return Outline(stored) if stored else None

    @cached_property
    def _outliner(self) -> Outliner:
        from icare.app.analysing.outliner import Outliner

        return Outliner(self._home.boards, self._home.marks, self._home.settings, self._model())

    def _note_progress(self, *_within_thread: int) -> None:
        self._progress(self._done, len(self._threads))

    def _is_wanted(self, post: str) -> bool:
        return self._wanted is None or post in self._wanted


def _name(board: BoardCard, title: str) -> str:
    return one_line(Scrubber(board).text(title)) or "Untitled"
