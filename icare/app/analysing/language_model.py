"""Has the language model ready when it is needed, and tells her once when it is not there."""

from __future__ import annotations

import threading
from collections.abc import Callable

from icare.settings import Settings
from icare.topics.meaning.embeddings import Embedder, ModelError, fetch_model, load_embedder
from icare.topics.meaning.model_files import MODELS

_MEANWHILE = "Until it is here, topics use keywords alone."
_NOT_FETCHED = (
    "Topics use keywords alone until the language model is fetched; icare doctor does that."
)


class LanguageModel:
    def __init__(
        self,
        settings: Settings,
        tell: Callable[[str], None],
        on_fetched: Callable[[], None] | None = None,
    ) -> None:
        """With ``on_fetched``, nothing waits for the download."""
        self.is_wanted = settings.topics.method == "learned" and settings.topics.embeddings
        self._name = settings.topics.model
        self._tell = tell
        self._on_fetched = on_fetched
        self._embedder: Embedder | None = None
        self._has_looked = self._has_tried_fetching = self._has_told = False

    def embedder(self, *, may_fetch: bool, quietly: bool = False) -> Embedder | None:
        """``quietly`` is for a second try at topics that she has been told about."""
        if not self.is_wanted:
            return None
        if not self._has_looked:
            self._has_looked, self._embedder = True, self._load()
        if self._embedder is None and may_fetch and not self._has_tried_fetching:
            self._has_tried_fetching = True
            self._start_fetching((lambda sentence: None) if quietly else self._tell)
            self._has_told |= not quietly
        if self._embedder is None and not quietly and not self._has_told:
            self._has_told = True
            self._tell(_NOT_FETCHED)
        return self._embedder

    def _load(self) -> Embedder | None:
        try:
            return load_embedder(self._name)
        except ModelError as error:
            self._has_tried_fetching = self._has_told = True
            self._tell(f"{error} Until then, topics use keywords alone.")
            return None

    def _start_fetching(self, tell: Callable[[str], None]) -> None:
        if self._on_fetched:
            tell(f"{MODELS[self._name].fetching_notice} {_MEANWHILE}")
            threading.Thread(target=self._fetch, args=(tell,), daemon=True).start()
        else:
            tell(MODELS[self._name].fetching_notice)
            self._fetch(lambda problem: tell(f"{problem} {_MEANWHILE}"))

    def _fetch(self, on_problem: Callable[[str], None]) -> None:
        try:
            fetch_model(self._name)
        except ModelError as error:
            on_problem(str(error))
            return
        self._embedder = self._load()
        if self._on_fetched:
            self._on_fetched()
