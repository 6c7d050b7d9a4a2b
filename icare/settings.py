"""Validated settings: the defaults, her own file over them, then single overrides."""

import json
import pkgutil
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from scrapers.pages.selectors import Selectors

SLOWEST_RATE, FASTEST_RATE = 80, 600
LARGEST_CONFIG, LONGEST_CONFIG_LINE = 200_000, 2_000

Share = Annotated[float, 0, 1]


class SettingsError(Exception):
    """Its message is one sentence for her."""


class SpeechSettings(NamedTuple):
    mode: Literal["auto", "voice", "screen-reader"]
    rate: Annotated[int, SLOWEST_RATE, FASTEST_RATE]
    volume: Share
    voice: str
    tones: bool
    through: Literal["terminal", "auto", "nvda", "jaws", "speech-dispatcher"]


class ReadingSettings(NamedTuple):
    code_lines: Annotated[int, 0, 1000]
    words_at_once: Annotated[int, 10, 100_000]
    skip_thanks: bool
    verbosity: Literal["brief", "normal", "full"]
    me: str


class TopicSettings(NamedTuple):
    method: Literal["learned", "paper"]
    embeddings: bool
    model: Literal["english", "multilingual"]
    language: Literal["auto", "en", "es", "de", "fr", "other"]


class LearnedSettings(NamedTuple):
    new_threshold: Share
    shift_threshold: Share


class PaperSettings(NamedTuple):
    new_threshold: Share
    compare_with: Literal["parent", "segment"]
    measure: Literal["cosine", "hellinger", "kullback-leibler"]
    smoothing: Annotated[float, 0.001, 1]
    general_threshold: Share
    specific_threshold: Share
    common_base: Literal["shared", "minimum"]
    anchors: bool
    quote_impact: Annotated[tuple[float, ...], 0, 10]
    leftover_impact: Share
    count_title: bool
    stop_words: bool
    stems: bool


class TimelineSettings(NamedTuple):
    method: Literal["changepoint", "cuts"]
    unit: Literal["post", "thread", "day", "week"]
    penalty: Annotated[float, 0.1, 10]
    min_span: Share
    drift_threshold: Share
    svd_dimensions: Annotated[int, 0, 1000]


class ListeningSettings(NamedTuple):
    hands_free: bool
    microphone: str


class NetworkSettings(NamedTuple):
    timeout: Annotated[float, 0.1, 600]
    retries: Annotated[int, 0, 10]
    pause: Annotated[float, 0, 60]
    max_threads: Annotated[int, 1, 100_000]


class SyncSettings(NamedTuple):
    minutes: Annotated[float, 0, 10_000]


Table = tuple[tuple[str, str], ...]
"""A section in which she names the keys herself, and every value is text."""


class Settings(NamedTuple):
    """Each key is explained beside its default, in ``config/defaults.toml``."""

    speech: SpeechSettings
    reading: ReadingSettings
    topics: TopicSettings
    learned: LearnedSettings
    paper: PaperSettings
    timeline: TimelineSettings
    listening: ListeningSettings
    network: NetworkSettings
    pages: Selectors
    sync: SyncSettings
    keys: Table
    pronounce: Table

    def by_key(self) -> dict[str, Any]:
        parts = {name: getattr(self, name)._asdict() for name in _SECTIONS}
        return dict(flatten(parts | {name: dict(getattr(self, name)) for name in TABLES}))


TABLES = [name for name, part in Settings.__annotations__.items() if part == Table]
_SECTIONS = {name: part for name, part in Settings.__annotations__.items() if part != Table}
_KINDS: dict[str, Any] = {
    f"{section}.{name}": kind
    for section, part in _SECTIONS.items()
    for name, kind in part.__annotations__.items()
}


def load_settings(file: Path | None = None, overrides: Iterable[str] = ()) -> Settings:
    """Layer the defaults, ``file`` and ``KEY=VALUE`` overrides; the later one wins."""
    values = _checked(tomllib.loads(default_file_text()))
    if file is not None:
        try:
            values |= _checked(tomllib.loads(read_config_text(file)))
        except tomllib.TOMLDecodeError as error:
            raise SettingsError(f"Mend the config file {file}: {_lower_first(error)}.") from None
        except RecursionError:
            raise SettingsError(f"Mend the config file {file}: it is nested too deeply.") from None
        except SettingsError as error:
            raise SettingsError(f"In the config file {file}, {_lower_first(error)}") from None
    for override in overrides:
        key, equals, typed = override.partition("=")
        if not equals:
            raise SettingsError(f"Write {override} as KEY=VALUE, such as speech.rate=260.")
        values[key.strip()] = parse_value(key.strip(), typed)
    return settings_from(values)


def settings_from(values: Mapping[str, Any]) -> Settings:
    """The reverse of `Settings.by_key`."""
    values = _checked(values)
    parts = {
        section: part(*(values[f"{section}.{name}"] for name in part._fields))
        for section, part in _SECTIONS.items()
    }
    for table in TABLES:
        start = f"{table}."
        entries = (item for item in values.items() if item[0].startswith(start))
        parts[table] = tuple((key.removeprefix(start), value) for key, value in entries)
    return Settings(**parts)


def default_file_text() -> str:
    return (pkgutil.get_data("icare.config", "defaults.toml") or b"").decode()


def read_config_text(file: Path) -> str:
    with file.open("rb") as opened:
        content = opened.read(LARGEST_CONFIG + 1)
    if len(content) > LARGEST_CONFIG:
        raise SettingsError(f"The text is over {LARGEST_CONFIG:,} bytes, so name another file.")
    try:
        lines = re.split(r"\r\n?|\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise SettingsError("The text is not UTF-8, so save it again as UTF-8.") from None
    if max(map(len, lines)) > LONGEST_CONFIG_LINE:
        raise SettingsError(f"A line is over {LONGEST_CONFIG_LINE:,} characters, so shorten it.")
    # A line pasted from a web page can hold no-break spaces, which sound like any other.
    return "\n".join(lines).replace("\xa0", " ")


def parse_value(key: str, typed: str) -> Any:
    """Check a value typed on the command line, where text needs no quotation marks."""
    if len(typed := typed.strip()) > LONGEST_CONFIG_LINE // 2:
        raise SettingsError(f"The value of {key} is too long, so shorten it.")
    try:
        value = tomllib.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        value = typed
    is_text = _kind_of(key) is str and not isinstance(value, str)
    return _valid(key, typed if is_text else value)


def describe_allowed(key: str) -> str:
    kind = _kind_of(key)
    if get_origin(kind) is Literal:
        *others, last = get_args(kind)
        return f"{', '.join(others)} or {last}"
    if get_origin(kind) is Annotated:
        base, low, high = get_args(kind)
        noun = {int: "a whole number", float: "a number"}.get(base, "a bracketed list of numbers")
        return f"{noun} from {low} to {high}"
    return "true or false" if kind is bool else "text"


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _checked(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: parse_value(key, value) if _is_quoted(key, value) else _valid(key, value)
        for key, value in flatten(table)
    }


def _is_quoted(key: str, value: Any) -> bool:
    """A number in quotation marks is as clear as one without."""
    return isinstance(value, str) and _kind_of(key) is not str


def _kind_of(key: str) -> Any:
    if key in _KINDS:
        return _KINDS[key]
    if key.partition(".")[0] in TABLES and key.partition(".")[2]:
        return str
    from difflib import get_close_matches

    section, _, name = key.rpartition(".")
    in_section = [known for known in _KINDS if known.startswith(f"{section}.")]
    same_name = [known for known in _KINDS if known.endswith(f".{name}")]
    if likely := same_name or get_close_matches(key, _KINDS, 1, 0.8):
        advice = f"did you mean {' or '.join(likely)}?"
    elif in_section:
        advice = f"use one of {', '.join(in_section)}."
    else:
        advice = f"each key belongs under one of {', '.join(Settings._fields)}."
    raise SettingsError(f"There is no setting {key}; {advice}")


def _valid(key: str, value: Any) -> Any:
    kind = _kind_of(key)
    if get_origin(kind) is Literal:
        if isinstance(value, str) and value.lower() in get_args(kind):
            return value.lower()
    elif get_origin(kind) is Annotated:
        base, low, high = get_args(kind)
        is_list = get_origin(base) is tuple
        numbers = value if is_list and isinstance(value, list | tuple) else [value]
        types = (int,) if base is int else (int, float)
        if all(type(number) in types and low <= number <= high for number in numbers):
            return tuple(map(float, numbers)) if is_list else base(value)
    elif type(value) is kind:
        return value
    raise SettingsError(f"The setting {key} must be {describe_allowed(key)}, not {value!r}.")


def _lower_first(error: Exception) -> str:
    return str(error)[:1].lower() + str(error)[1:]
