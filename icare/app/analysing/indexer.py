"""Keeps the search index in step with the library."""

from __future__ import annotations

from icare.app.analysing.language_model import LanguageModel
from icare.library.boards import OF_BOARD, Boards
from icare.library.marks import Marks
from icare.library.packing import digest_of
from icare.library.recipe import outline_recipe
from icare.library.records import Outline
from icare.search.entries import thread_entry
from icare.search.index import Index, Stamp, index_recipe
from icare.search.scope import packed_vectors
from icare.settings import Settings
from icare.text.controls import one_line
from icare.text.parse import parse_thread
from icare.text.reading import passages
from icare.topics.cutting.messages import ThreadBlocks
from icare.topics.language.languages import if_it_reads, language_of
from icare.topics.meaning.meanings import Embeds, text_to_embed
from icare.topics.outline import Topic
from scrapers.model import Thread


class Indexer:
    def __init__(self, boards: Boards, marks: Marks, model: LanguageModel) -> None:
        self._boards, self._marks, self._model = boards, marks, model
        self.index = Index(boards.database.path.parent)

    def behind(self, board: str, settings: Settings, only: str | None = None) -> dict[str, int]:
        """Map each thread whose entry is missing, stale or makeshift to its posts, newest first."""
        digests, stamps = self._compared(board, only)
        usual = index_recipe(outline_recipe(settings, {}))
        corrected = {id_ for of, id_ in self._marks.corrected_threads() if of == board}

        def is_current(thread: str) -> bool:
            stamp, recipe = stamps.get(thread), usual
            if thread in corrected:
                recipe = index_recipe(self._outline_recipe(board, thread, settings))
            if stamp is None or stamp[:2] != (digests[thread], recipe):
                return False
            return stamp.grade == "whole" or (stamp.grade == "keywords" and not self._has_model())

        return self._sizes(board, [thread for thread in digests if not is_current(thread)])

    def unsearchable(self, board: str) -> dict[str, int]:
        """Like `behind`, but only the threads whose present words the index lacks."""
        digests, stamps = self._compared(board, None)
        held = {(thread, stamp.digest) for thread, stamp in stamps.items()}
        return self._sizes(board, [pair[0] for pair in digests.items() if pair not in held])

    def store(
        self,
        board: str,
        thread: Thread,
        settings: Settings,
        embedder: Embeds | None,
        blocks: ThreadBlocks | None,
    ) -> None:
        """Index a thread by its outline. ``blocks`` spare parsing it again."""
        recipe = self._outline_recipe(board, thread.id, settings)
        stored, digest = self._boards.outline(board, thread.id, recipe), digest_of(thread)
        if stored is None or self._digest(board, thread.id) != digest:
            self.draft(board, thread.id, settings)  # A sync has changed it meanwhile.
            return
        outline, blocks = Outline(stored), blocks or parse_thread(thread)
        language = language_of(thread, blocks, settings.topics.language)
        said = {post.id: outline.passages(post.id) for post in thread.posts}
        entry = thread_entry(thread, blocks, language, outline.topics, said)
        model, vectors = "", b""
        if reader := if_it_reads(embedder, language):
            texts = [text_to_embed(thread, post, blocks[post.id]) for post in thread.posts]
            model, vectors = reader.name, packed_vectors(reader.embed(texts))
        is_whole = embedder is not None or not self._model.is_wanted
        stamp = Stamp(digest, index_recipe(recipe), "whole" if is_whole else "keywords")
        self.index.store(board, thread.id, stamp, entry, model, vectors)

    def draft(self, board: str, thread_id: str, settings: Settings) -> None:
        """Index its words alone, as one segment with no id, which is many times quicker."""
        if (thread := self._boards.thread(board, thread_id)) is None:
            return
        blocks, code_lines = parse_thread(thread), settings.reading.code_lines
        posts = tuple(post.id for post in thread.top_down())
        whole = Topic("", None, "opening", posts, one_line(thread.title), "", ())
        said = {post.id: passages(post, blocks[post.id], code_lines) for post in thread.posts}
        language = language_of(thread, blocks, settings.topics.language)
        entry = thread_entry(thread, blocks, language, [whole], said)
        self.index.store(board, thread_id, Stamp(digest_of(thread), "", "draft"), entry, "", b"")

    def tidy(self, settings: Settings) -> None:
        """Erase removed boards, deleted threads and the former words of changed ones."""
        self.drop_removed_boards()
        for board in self.index.boards():
            for thread in self.unsearchable(board).keys() & self.index.stamps(board).keys():
                self.draft(board, thread, settings)
        self.index.sweep()

    def drop_removed_boards(self) -> None:
        for board in set(self.index.boards()) - {card.key for card in self._boards.cards()}:
            self.index.drop(board, list(self.index.stamps(board)))

    def circumstances(self, settings: Settings) -> object:
        """While this stays the same, so does what `behind` says, and it is far quicker to ask."""
        writes = self._boards.database.rows(
            "SELECT data_version, total_changes() FROM pragma_data_version"
        )
        corrections = [(at, self._marks.corrections(*at)) for at in self._marks.corrected_threads()]
        changes = list(map(tuple, writes)), self.index.version()
        return changes, settings, corrections, self._has_model()

    def _compared(self, board: str, only: str | None) -> tuple[dict[str, str], dict[str, Stamp]]:
        """Return what the library has and what the index has, after dropping deleted threads."""
        stamps = self.index.stamps(board, only)
        if only is None:
            digests = self._boards.digests(board)
        else:
            digests = {only: digest} if (digest := self._digest(board, only)) else {}
        self.index.drop(board, [thread for thread in stamps if thread not in digests])
        return digests, stamps

    def _digest(self, board: str, thread: str) -> str:
        query = f"SELECT digest FROM threads WHERE {OF_BOARD} AND id = ?"
        return "".join(row[0] for row in self._boards.database.rows(query, board, thread))

    def _sizes(self, board: str, threads: list[str]) -> dict[str, int]:
        if len(threads) > 1:
            threads = list(filter(set(threads).__contains__, self._boards.newest_threads(board)))
        cards = (self._boards.thread_card(board, thread) for thread in threads)
        return {card.id: card.posts for card in cards if card}

    def _outline_recipe(self, board: str, thread: str, settings: Settings) -> str:
        return outline_recipe(settings, self._marks.corrections(board, thread))

    def _has_model(self) -> bool:
        return self._model.embedder(may_fetch=False, quietly=True) is not None
