"""Reads and changes the thresholds of whichever method the settings name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from icare.settings import Settings

Thresholds = dict[str, float]
"""By their keys within the method's section of the config."""

STEP_ONE = "new_threshold"


def thresholds_of(settings: Settings) -> Thresholds:
    section = getattr(settings, settings.topics.method)._asdict()
    return {name: value for name, value in section.items() if name.endswith("_threshold")}


def keyed_thresholds(settings: Settings) -> dict[str, float]:
    """By their whole keys, as the config file is written."""
    method = settings.topics.method
    return {f"{method}.{name}": value for name, value in thresholds_of(settings).items()}


def with_thresholds(settings: Settings, thresholds: Mapping[str, float]) -> Settings:
    method = settings.topics.method
    return settings._replace(**{method: getattr(settings, method)._replace(**thresholds)})


def with_method(settings: Settings, method: Literal["learned", "paper"] | None) -> Settings:
    """None keeps her own."""
    topics = settings.topics
    return settings._replace(topics=topics._replace(method=method or topics.method))
