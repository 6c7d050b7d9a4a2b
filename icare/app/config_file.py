"""Changes values in her config file, and leaves her other values and comments as they are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from icare.settings import SettingsError, read_config_text
from scrapers.whole_file import write_whole

_HEADING = "# Your iCare settings. `icare config` lists every key.\n"


def store_values(file: Path, values: Mapping[str, Any]) -> None:
    """Store all of them or none."""
    with _editing(file) as document:
        for key, value in values.items():
            section, _, name = key.partition(".")
            if not isinstance(document.get(section), MutableMapping):
                document[section] = tomlkit.table()
            document[section][name] = value


def remove_value(file: Path, key: str) -> bool:
    """Return whether it was there. The key need not be a real one."""
    section, _, name = key.partition(".") if "." in key else ("", "", key)
    with _editing(file) as document:
        table = document.get(section) if section else document
        return isinstance(table, MutableMapping) and table.pop(name, None) is not None


@contextmanager
def _editing(file: Path) -> Iterator[Any]:
    # Through a link, change the file that it points to.
    file = file.resolve()
    try:
        document = tomlkit.parse(read_config_text(file) if file.exists() else _HEADING)
        yield document
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(file, tomlkit.dumps(document))
    except TOMLKitError as error:
        raise SettingsError(f"Mend the config file {file} first: {error}.") from error
    except OSError as error:
        raise SettingsError(
            f"The config file {file} cannot be saved: {str(error.strerror).lower()}; "
            "check the folder and its free space."
        ) from error
