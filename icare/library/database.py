"""Opens one SQLite file in WAL mode, at the current format version."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


class LibraryError(Exception):
    """Its message is one sentence for her."""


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
            self._connection = self._prepared(connection)
        return self._connection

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
        return connection

    def _damaged(self) -> LibraryError:
        return LibraryError(f"The file {self.path} is damaged; move it away to start a new one.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise LibraryError(
                f"iCare cannot use {self.path}: {str(cause).lower()}; "
                "check the folder and its free space, or name another with --data."
            ) from error
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise self._damaged() from error
