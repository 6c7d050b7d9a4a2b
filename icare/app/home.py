"""Her data folder, with the settings and the library that one run of iCare uses."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from icare.library.boards import Boards
from icare.library.database import LibraryError
from icare.library.marks import Marks
from icare.library.mending import mend, note_boards
from icare.settings import Settings, SettingsError, load_settings
from icare.text.controls import one_line
from scrapers.errors import SourceError
from scrapers.words import brief

if TYPE_CHECKING:
    from scrapers.signing_in.vault import Vault


def explain(error: Exception) -> str:
    """Return one sentence for her, whatever went wrong."""
    if isinstance(error, LibraryError | SettingsError | SourceError):
        return one_line(str(error))
    if isinstance(error, MemoryError):
        return "iCare ran out of memory, so close other programs or open a smaller board."
    cause = brief(f"{type(error).__name__}: {error}")
    return f"iCare met a fault of its own ({cause}); please report it."


class Home:
    def __init__(self, folder: Path | None, config: Path | None, overrides: Sequence[str]) -> None:
        self.folder = (folder or _default_folder()).expanduser().absolute()
        self.folder_was_named = folder is not None
        self.config_file = (config or self.folder / "config.toml").expanduser().absolute()
        self.boards = Boards(self.folder)
        self.marks = Marks(self.folder)
        self._config_was_named = config is not None
        self._overrides = overrides
        self._is_only_visited = self._is_in_use = False

    @cached_property
    def settings(self) -> Settings:
        try:
            is_used = self._config_was_named or self.config_file.exists()
            return load_settings(self.config_file if is_used else None, self._overrides)
        except OSError as error:
            raise SettingsError(
                f"The config file {self.config_file} cannot be read: "
                f"{str(error.strerror).lower()}; check its path."
            ) from error

    def vault(self, tell: Callable[[str], None]) -> Vault:
        from scrapers.signing_in.vault import Vault

        return Vault(self.folder, tell)

    def keep_settings(self, values: Mapping[str, object]) -> None:
        from icare.app.config_file import store_values

        if self._is_only_visited:
            raise SettingsError(
                "That holds for this run alone; a script keeps it only with --data."
            )
        store_values(self.config_file, values)

    def visit_only(self) -> None:
        """Leave her place, marks, corrections and settings as they are."""
        self.marks.database.detach()
        self._is_only_visited = not self._config_was_named

    def mend(self, tell: Callable[[str], None]) -> None:
        """Call it before the library is first used."""
        self._is_in_use = True
        mend(self.boards, self.marks, tell)

    def close(self) -> None:
        if self._is_in_use:
            note_boards(self.boards)
        self.boards.database.close()
        self.marks.database.close()


def _default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("icare", appauthor=False)
