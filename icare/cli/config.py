"""``icare config``: shows, explains and changes settings."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import Any

from icare.app.config_file import remove_value, store_values
from icare.app.home import Home
from icare.cli.output import show
from icare.settings import (
    TABLES,
    SettingsError,
    default_file_text,
    describe_allowed,
    load_settings,
    parse_value,
)


def configure(home: Home, arguments: Namespace) -> None:
    words = [arguments.key, *arguments.value] if arguments.key else []
    if words[:1] in (["set"], ["get"], ["show"]):
        del words[0]
    if not words and arguments.reset:
        raise SettingsError("Name the key to reset, such as icare config speech.rate --reset.")
    if not words:
        _list(home)
        return
    key, equals, start = words[0].partition("=")
    value = " ".join([start, *words[1:]]).strip().removeprefix("= ")
    if arguments.reset:
        _reset(home, key)
    elif equals or words[1:]:
        # The file is not loaded first, so that this can mend a bad value in it.
        parsed = parse_value(key, value)
        store_values(home.config_file, {key: parsed})
        show(f"{_setting(key, parsed)}, saved in {home.config_file}")
        load_settings(home.config_file)  # Any other mistake there would stop her next start.
    else:
        allowed = describe_allowed(key)
        show(_setting(key, home.settings.by_key().get(key, "")))
        show(_explanation(key))
        show(f"Allowed: {allowed}. Default: {json.dumps(load_settings().by_key().get(key, ''))}.")


def _reset(home: Home, key: str) -> None:
    defaults = load_settings().by_key()
    was_there = home.config_file.exists() and remove_value(home.config_file, key)
    if key in defaults:
        show(f"{_setting(key, defaults[key])}, its default.")
    elif was_there:
        show(f"Removed {key}.")
    else:
        describe_allowed(key)


def _list(home: Home) -> None:
    defaults, values = load_settings().by_key(), home.settings.by_key()
    state = "is" if home.config_file.exists() else "is not made yet, and will be"
    show(f"Your config file {state} {home.config_file}")
    for key, value in values.items():
        show(_setting(key, value) + ("" if value == defaults.get(key) else ", changed"))
    show("Run icare config KEY to hear what a key does, and icare config KEY VALUE to set it.")


def _setting(key: str, value: Any) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _explanation(key: str) -> str:
    """Return the comment above the key in the file of defaults."""
    section, _, name = key.partition(".")
    above = default_file_text().partition(f"\n[{section}]")[2].partition(f"\n{name} =")[0]
    if section in TABLES:
        return above.splitlines()[1].lstrip("# ")
    comment: list[str] = []
    for line in above.splitlines():
        comment = [*comment, line.lstrip("# ")] if line.startswith("#") else []
    return " ".join(comment)
