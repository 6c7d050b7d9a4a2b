"""Opens one SQLite file in WAL mode, at the current format version."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote

_UNWRITABLE = ("CANTOPEN", "READONLY", "IOERR", "FULL")
_OPEN_IN_ANOTHER_PROGRAM = 32
"""Windows' number for it."""


class LibraryError(Exception):
    """Its message is one sentence for her."""


class DamagedError(LibraryError):
    pass


class Database:
    """A file that is not created until something is written to it."""

    def __init__(self, path: Path, migrations: Sequence[str], patience: float) -> None:
        """``migrations[n]`` takes format n to n + 1; ``patience`` is seconds to wait for a lock."""
        self.path = path
        self._migrations = migrations
        self._patience = patience
        self._connection: sqlite3.Connection | None = None

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        if self._connection is None and not self.path.exists():
            return []
        with self._explained():
            return self._connected().execute(query, values).fetchall()

    def write(self, query: str, *values: object) -> int:
        """Return the number of rows changed."""
        with self.writing() as connection:
            return connection.execute(query, values).rowcount

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are stored, or none."""
        with self._explained(), self._connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def detach(self) -> None:
        """Carry on with a copy in memory, and leave the file as it is."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with self._explained():
            if self.path.exists():
                self._connected().backup(copy)
                self.close()
            self._connection = self._prepared(copy)

    def check(self) -> None:
        if any(row[0] != "ok" for row in self.rows("PRAGMA quick_check")):
            raise self._damaged()

    @property
    def was_found_damaged(self) -> bool:
        """By any process, since it was last mended."""
        return self._beside(".damaged").exists()

    def set_aside(self) -> Database:
        """Move the file out of the way, and return it under its new name."""
        self.close()
        names = (self.path.with_stem(f"{self.path.stem}-damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with self._explained():
            # The log goes first: beside a new file, it would be taken for that one's.
            for ending in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    self._beside(ending).replace(f"{aside}{ending}")
            self._beside(".damaged").unlink(missing_ok=True)
        return Database(aside, self._migrations, self._patience)

    def readable_rows(self, table: str) -> Iterator[tuple[object, ...]]:
        """Yield a damaged table's rows from each end, as far as the damage. This writes nothing."""
        key = "board DESC, thread DESC, post DESC" if table in ("heard", "mutes") else "rowid DESC"
        for order in ("", f"ORDER BY {key}"):
            with suppress(sqlite3.Error), closing(self._read_only("mode=ro")) as connection:
                yield from connection.execute(f"SELECT * FROM {table} NOT INDEXED {order}")
                return

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A course board is not for the other users of a shared computer.
            if not self.path.exists():
                self.path.touch(mode=0o600)
            connection = sqlite3.connect(self.path, timeout=self._patience, isolation_level=None)
            try:
                self._connection = self._prepared(connection)
            except sqlite3.OperationalError as error:
                connection.close()
                self._connection = self._without_log(error)
            except (sqlite3.Error, LibraryError):
                connection.close()  # Windows cannot move a file that is open.
                raise
        return self._connection

    def _without_log(self, error: sqlite3.OperationalError) -> sqlite3.Connection:
        """A read-only folder or a full disk has no room for a log, but she can still read."""
        log = self._beside("-wal")
        is_unwritable = error.sqlite_errorname.split("_")[1] in _UNWRITABLE
        if not is_unwritable or (log.exists() and log.stat().st_size):
            raise error
        return self._prepared(self._read_only("immutable=1"))

    def _read_only(self, option: str) -> sqlite3.Connection:
        # Not as_uri, which gives a Windows share's server as a host, and SQLite refuses any host.
        name = quote(bytes(self.path), safe="")
        return sqlite3.connect(f"file:{name}?{option}", uri=True, isolation_level=None)

    def _beside(self, ending: str) -> Path:
        return Path(f"{self.path}{ending}")

    def _prepared(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        def version() -> int:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])

        connection.row_factory = sqlite3.Row
        if version() > len(self._migrations):
            raise LibraryError(f"A newer iCare wrote {self.path}, so upgrade iCare to open it.")
        if version() < len(self._migrations):
            connection.execute("PRAGMA journal_mode = WAL")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Asked again under the lock, since another copy may have just migrated it.
                for statement in ";".join(self._migrations[version() :]).split(";"):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {len(self._migrations)}")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        # What its author deleted, or she removed, should not linger in free pages.
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    def _damaged(self) -> DamagedError:
        # It is mended at a start, when no other part of iCare has it open.
        with suppress(OSError):
            self._beside(".damaged").touch()
        return DamagedError(f"The file {self.path} is damaged, so start iCare again to mend it.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            if getattr(error, "winerror", None) == _OPEN_IN_ANOTHER_PROGRAM:
                raise LibraryError(
                    f"Another program has {self.path} open, "
                    "so close any other iCare and start again."
                ) from error
            cause = getattr(error, "strerror", None) or error
            raise LibraryError(
                f"iCare cannot use {self.path}: {str(cause).lower()}; "
                "check the folder and its free space, or name another with --data."
            ) from error
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise self._damaged() from error
