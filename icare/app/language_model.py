"""Has the language model ready when it is needed, and tells her once when it is not there."""

from __future__ import annotations

import threading
from collections.abc import Callable

from icare.settings import Settings
from icare.topics.embeddings import Embedder, ModelError, fetch_model, load_embedder

_FETCHING = "Fetching the language model, 23 megabytes, once."
_KEYWORDS_ALONE = "Topics use keywords alone, without the language model."


class LanguageModel:
    def __init__(
        self,
        settings: Settings,
        tell: Callable[[str], None],
        on_fetched: Callable[[], None] | None = None,
    ) -> None:
        """With ``on_fetched``, nothing waits for the download."""
        self.is_wanted = settings.topics.method == "learned" and settings.topics.embeddings
        self._tell = tell
        self._on_fetched = on_fetched
        self._embedder: Embedder | None = None
        self._has_looked = self._has_tried_fetching = self._has_told = False

    def embedder(self, *, may_fetch: bool, quietly: bool = False) -> Embedder | None:
        """``quietly`` is for a second try at topics that she has been told about."""
        if not self.is_wanted:
            return None
        if not self._has_looked:
            self._has_looked, self._embedder = True, load_embedder()
        if self._embedder is None and may_fetch and not self._has_tried_fetching:
            self._has_tried_fetching = True
            tell = (lambda sentence: None) if quietly else self._tell
            tell(_FETCHING)
            if self._on_fetched:
                threading.Thread(target=self._fetch, args=(tell,), daemon=True).start()
            else:
                self._fetch(tell)
        if self._embedder is None and not quietly and not self._has_told:
            self._has_told = True
            self._tell(_KEYWORDS_ALONE)
        return self._embedder

    def _fetch(self, tell: Callable[[str], None]) -> None:
        try:
            fetch_model()
        except ModelError as error:
            tell(str(error))
            return
        self._embedder = load_embedder()
        if self._on_fetched:
            self._on_fetched()
