"""When iCare listens: after she asks, or hands-free whenever it is silent."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from icare.app.session import continuation
from icare.app.terminal.mouth import Mouth, Poster
from icare.navigator.effects import Listen
from icare.navigator.requests import action_for_speech
from icare.navigator.turn import Action, just_say
from icare.settings import Settings
from icare.utterance import Utterance

if TYPE_CHECKING:
    from icare.speech.hearing.ears import Ears


class Microphone:
    def __init__(
        self,
        settings: Callable[[], Settings],
        mouth: Mouth,
        post: Poster,
        perform: Callable[[Action], None],
        notify: Callable[[str], None],
    ) -> None:
        self._settings, self._mouth, self._post = settings, mouth, post
        self._perform, self._notify = perform, notify
        self._ears: Ears | None = None
        self._asked: Listen | None = None
        self._is_open = self._has_failed = False
        mouth.before_sound = self.stop

    @property
    def is_awaited(self) -> bool:
        return self._asked is not None

    def listen(self, asked: Listen) -> None:
        self._asked, self._is_open, self._has_failed = asked, True, False
        self._opened().listen(asked.kind)

    def stand_by(self) -> None:
        if not self._settings().listening.hands_free:
            self.stop()
        elif not self._has_failed:
            self._is_open = True
            self._opened().listen("hands-free")

    def finish(self) -> None:
        self._opened().finish()

    def stop(self) -> None:
        self._asked, self._is_open = None, False
        if self._ears:
            self._ears.stop()

    def close(self) -> None:
        if self._ears:
            self._ears.close()

    def _opened(self) -> Ears:
        from icare.navigator.phrases.understanding import spoken_phrases
        from icare.speech.hearing.ears import Ears

        self._ears = self._ears or Ears(
            self._settings().listening,
            on_heard=lambda words: self._post(self._heard, words),
            on_failed=lambda problem: self._post(self._failed, problem),
            on_notice=lambda notice: self._post(self._noticed, notice),
            phrases=spoken_phrases,
            on_open=lambda: self._post(self._prompt),
        )
        self._ears.set_volume(self._settings().speech.volume)
        return self._ears

    def _prompt(self) -> None:
        from icare.speech.hearing.ears import PROMPT

        if self._asked:
            self._mouth.say(Utterance.of(PROMPT), aloud=False)

    def _heard(self, words: str) -> None:
        from icare.navigator.phrases.understanding import overheard

        if not self._is_open:
            return  # A key came first.
        asked = self._asked
        self.stop()
        if asked and asked.kind == "dictation" and not words:
            self._perform(just_say("I heard nothing."))
        elif asked:
            self._perform(continuation(asked.then, words))
        elif line := overheard(words, needs_name=not self._mouth.has_voice):
            self._perform(action_for_speech(line))
        else:
            self.stand_by()

    def _failed(self, problem: str) -> None:
        self._has_failed = True
        self.stop()
        self._perform(just_say(problem))

    def _noticed(self, notice: str) -> None:
        self._has_failed = False
        self._notify(notice)
