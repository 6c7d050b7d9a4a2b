"""``icare doctor``: checks each part, and says how to mend what is wrong."""

from __future__ import annotations

from argparse import Namespace

from icare.app.home import Home
from icare.cli.output import show, tell
from icare.library.database import LibraryError
from icare.model_files import ModelError, load_runtime
from icare.settings import Settings, SettingsError, load_settings
from icare.speech.check import check_sound, voice_names
from icare.speech.choice import settle
from icare.speech.hearing.check import check_microphone
from icare.speech.hearing.model import SPEECH_MODEL
from icare.speech.hearing.problems import MUTED
from icare.speech.problems import SpeechError, failing_as
from icare.speech.screen_reader import running_screen_reader
from icare.topics.meaning.embeddings import load_embedder
from icare.topics.meaning.model_files import MODELS
from scrapers.words import counted


def examine(home: Home, arguments: Namespace) -> int:
    if arguments.voices:
        return _list_voices()
    checks = {
        "Config": _config,
        "Library": _library,
        "Speech": _speech,
        "Language model": _model,
        "Microphone": _microphone,
        "Speech model": _speech_model,
    }
    problems = 0
    for part, check in checks.items():
        try:
            show(f"{part}: {check(home)}")
        except (LibraryError, ModelError, SettingsError, SpeechError) as error:
            show(f"{part}: a problem. {error}")
            problems += 1
    show(f"{counted(problems, 'problem')} to mend." if problems else "All is well.")
    return min(problems, 1)


def _list_voices() -> int:
    try:
        for name in voice_names():
            show(name)
    except SpeechError as error:
        tell(str(error))
        return 1
    return 0


def _usable_settings(home: Home) -> Settings:
    try:
        return home.settings
    except SettingsError:
        return load_settings()


def _config(home: Home) -> str:
    is_changed = home.settings != load_settings()
    return f"good, with your changes; the file is {home.config_file}" if is_changed else "defaults."


def _library(home: Home) -> str:
    home.boards.database.check()
    home.marks.database.check()
    return f"good, {counted(len(home.boards.cards()), 'board')} in {home.folder}"


def _speech(home: Home) -> str:
    speech = settle(_usable_settings(home).speech)
    if speech is None:
        return f"iCare only prints, for {running_screen_reader() or 'your screen reader'} to read."
    if problem := check_sound(speech):
        raise SpeechError(problem)
    return "good." if speech.through == "terminal" else f"good, through {speech.through}."


def _microphone(home: Home) -> str:
    name, seems_muted = check_microphone(_usable_settings(home).listening.microphone)
    return f"{name} opens. {MUTED}" if seems_muted else f"good, {name}."


def _speech_model(home: Home) -> str:
    from icare.speech.hearing.moonshine import Moonshine

    load_runtime()
    paths = SPEECH_MODEL.fetched_paths(tell)
    with failing_as("The speech model is here but does not load; install iCare again."):
        Moonshine(*paths)
    return "good."


def _model(home: Home) -> str:
    topics = _usable_settings(home).topics
    if topics.method != "learned" or not topics.embeddings:
        return "not used, by your settings."
    from icare.topics.cutting.learned import has_current_weights

    if not has_current_weights(topics.model):
        raise ModelError(
            f"The weights for the {topics.model} model are missing or out of date, "
            "so topics use keywords alone; install iCare again."
        )
    if load_embedder(topics.model) is None:
        MODELS[topics.model].fetched_paths(tell)
    return "good."
