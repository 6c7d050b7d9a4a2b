"""Settings that she changes as she goes, each kept for good."""

from __future__ import annotations

import re
from collections.abc import Callable

from icare.navigator import keys, wording
from icare.navigator.moving import reading
from icare.navigator.turn import RefusalError, Turn
from icare.settings import FASTEST_RATE, SLOWEST_RATE

RATE_STEP = 20
_VOLUME_STEP = _QUIETEST = 0.2
_VERBOSITIES = ("brief", "normal", "full")


def change_rate(turn: Turn, by: int) -> None:
    rate = min(max(turn.state.settings.speech.rate + by * RATE_STEP, SLOWEST_RATE), FASTEST_RATE)
    limit = {SLOWEST_RATE: "slowest", FASTEST_RATE: "fastest"}.get(rate, "")
    _change_voice(turn, "rate", rate, wording.sentence(f"Rate {rate}", limit))


def change_volume(turn: Turn, by: int) -> None:
    """It stops short of silence, from which she could not find her way back."""
    volume = round(min(max(turn.state.settings.speech.volume + by * _VOLUME_STEP, _QUIETEST), 1), 2)
    limit = {_QUIETEST: "quietest", 1: "loudest"}.get(volume, "")
    _change_voice(turn, "volume", volume, wording.sentence(f"Volume {volume * 100:.0f}", limit))


def change_verbosity(turn: Turn, by: int) -> None:
    at = _VERBOSITIES.index(turn.state.settings.reading.verbosity) + by
    verbosity = _VERBOSITIES[min(max(at, 0), len(_VERBOSITIES) - 1)]
    switch(turn, "reading.verbosity", verbosity, f"Headers are {verbosity}.")


def pronounce(turn: Turn, words: str) -> None:
    word, sound = _pair(words, "as", "Say it as: pronounce SQL as sequel.")
    said = wording.sentence(f"{word} is now said {sound}")
    if not turn.state.has_voice and turn.state.settings.speech.through == "terminal":
        said = "Kept for iCare's own voice; your screen reader has its own dictionary."
    switch(turn, f"pronounce.{word}", sound.rstrip("."), said)


def bind(turn: Turn, words: str, is_command: Callable[[str], bool]) -> None:
    name, command = _pair(words, "to", "Say it as: bind j to next post.")
    if (key := keys.key_called(name)) is None:
        raise RefusalError(keys.cannot_bind(name))
    if command.lower() == "nothing":
        switch(turn, f"keys.{key}", "", f"{keys.key_name(key)} now does nothing.")
    elif is_command(command):
        switch(turn, f"keys.{key}", command, wording.sentence(f"{keys.key_name(key)}: {command}"))
    else:
        raise RefusalError(f'No command "{command}". Type commands for them all.')


def switch(turn: Turn, setting: str, value: object, said: str) -> None:
    turn.set_and_keep(setting, value)
    turn.say(said)


def _pair(words: str, joiner: str, advice: str) -> tuple[str, str]:
    parts = re.split(rf"\s{joiner}\s", wording.clipped(words, 20), maxsplit=1)
    if len(parts) != 2:
        raise RefusalError(advice)
    return parts[0], parts[1]


def _change_voice(turn: Turn, quality: str, value: float, said: str) -> None:
    if not turn.state.has_voice:
        raise RefusalError(f"iCare's voice is off, so set the {quality} in your screen reader.")
    switch(turn, f"speech.{quality}", value, said)
    if turn.state.cut_short and turn.state.flow:
        reading.carry_on(turn)
