"""Asks how she will sign in, and for her secret.

Every step is a prompt, so that a password typed too soon is never obeyed as keys.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from icare.navigator.effects import Ask, Errand, SiteCard, Trouble
from icare.navigator.state import Question
from icare.navigator.turn import Action, Turn

_WAYS = {
    "browser": "In your browser.",
    "password": "With your password.",
    "token": "Paste a token.",
}
_GIVEN_UP = "Not signed in."


class SigningIn(NamedTuple):
    site: SiteCard
    then: Action | None
    otherwise: Callable[[Turn, Trouble], None] | None = None
    """Says what has become of the work that needed it, if she gives up."""

    def begin(self, turn: Turn, way: str, user: str) -> None:
        if way in self.site.ways:
            if self.site.terms:
                turn.say(self.site.terms)
            self._by(turn, way, user)
        elif way:
            self.offer_ways(turn, f"{self.site.host} takes no {way} from iCare.")
        else:
            self.offer_ways(turn, f"Sign in to {self.site.host}.")

    def as_before(self, turn: Turn) -> None:
        if self.site.last_way in self.site.ways:
            self._by(turn, self.site.last_way)
        else:
            self.begin(turn, "", "")

    def offer_ways(self, turn: Turn, lead: str) -> None:
        self._offer(turn, f"{lead} {self.site.terms}".strip())

    def _offer(self, turn: Turn, lead: str) -> None:
        ways = self.site.ways
        if len(ways) == 1:
            question = Question(partial(self._by, way=ways[0]), _GIVEN_UP, must_say_declined=True)
            turn.ask(f"{lead} Open your browser?", question)
            return
        turn.say(lead)
        for number, way in enumerate(ways, 1):
            turn.say(f"{number}. {_WAYS[way]}")
        turn.do(Ask("Number, then Enter", self._chosen, cancelled=self._give_up))

    def _chosen(self, turn: Turn, typed: str) -> None:
        by_number = {str(number): way for number, way in enumerate(self.site.ways, 1)}
        if (way := by_number.get(typed, typed.lower())) in self.site.ways:
            self._by(turn, way)
        else:
            self._offer(turn, "Choose by number; Escape leaves.")

    def _by(self, turn: Turn, way: str, user: str = "") -> None:
        send = partial(self._send, way=way, user=user)
        back = partial(self._offer, lead=f"{_GIVEN_UP} Escape again leaves.")
        if way == "token":
            turn.say(*turn.hint(self.site.token_help) or ["Paste it, then Enter."])
            turn.do(Ask("Token", send, is_secret=True, cancelled=back))
        elif way == "password" and not user:
            label = (self.site.password_user or "user name").capitalize()
            turn.do(Ask(label, lambda turn, user: self._by(turn, way, user), cancelled=back))
        elif way == "password":
            turn.do(Ask("Password", send, is_secret=True, cancelled=back))
        else:
            send(turn, "")

    def _send(self, turn: Turn, secret: str, way: str, user: str) -> None:
        def refused(turn: Turn, trouble: Trouble) -> None:
            if way == "browser":
                self._offer(turn, trouble.sentence)
            else:
                turn.say(trouble.sentence, "Escape starts over.")
                self._by(turn, way, user)

        order = ["sign_in", self.site.platform, self.site.root, way, user, secret]
        turn.do(Errand(order, "Signing in.", self._signed_in, refused))

    def _signed_in(self, turn: Turn, sentence: str) -> None:
        turn.say(sentence)
        turn.change(lapsed=tuple(each for each in turn.state.lapsed if each.root != self.site.root))
        if self.then:
            self.then(turn)
        elif not turn.place.board:
            turn.say("To add your forums, run icare with the same address.")

    def _give_up(self, turn: Turn) -> None:
        if self.otherwise:
            self.otherwise(turn, Trouble(_GIVEN_UP))
        else:
            turn.say(_GIVEN_UP, *["Goodbye."] * (not turn.place.board))
