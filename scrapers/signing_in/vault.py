"""What she has given iCare for each origin, kept from one run to the next."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from scrapers.contract import Progress
from scrapers.errors import SourceError, site_name
from scrapers.origins import Secrets, origin_of
from scrapers.signing_in import system_keyring
from scrapers.signing_in.records import Records, SignIn
from scrapers.signing_in.system_keyring import KeyringError


@dataclass
class _Held:
    secrets: Secrets = field(default_factory=Secrets)
    revision: int = 0
    """The stored one that this process last saw."""
    stored: Secrets | None = None
    """What that revision holds; None if `secrets` did not come from it."""
    was_locked_out: bool = False

    def match(self, revision: int, stored: Secrets) -> None:
        self.secrets.token, self.secrets.cookies = stored.token, dict(stored.cookies)
        self.revision, self.stored, self.was_locked_out = revision, stored, False


class Vault:
    """The keyring is touched only for an origin where she has signed in."""

    def __init__(self, folder: Path, progress: Progress = lambda sentence: None) -> None:
        self._records, self._progress = Records(folder), progress
        self._held: dict[str, _Held] = {}

    def secrets(self, origin: str) -> Secrets:
        """Return the same object each time, brought up to date with other iCare processes."""
        held = self._held.setdefault(origin, _Held())
        revision = self._records.of(origin).revision
        if revision != held.revision or held.was_locked_out:
            try:
                held.match(
                    revision, system_keyring.load(origin, revision) if revision else Secrets()
                )
            except KeyringError:
                if not held.was_locked_out:
                    self._progress(
                        "Your keyring is locked or missing,"
                        f" so unlock it to use your sign-in to {site_name(origin)}."
                    )
                held.revision, held.stored, held.was_locked_out = revision, None, True
        return held.secrets

    def may_mark_read(self, origin: str) -> bool:
        return self._records.of(origin).may_mark_read

    def agree_to_mark_read(self, origin: str) -> None:
        with self._records.locked():
            self._records.put(self._records.of(origin)._replace(may_mark_read=True))

    def sign_ins(self) -> list[SignIn]:
        """Return those that are in the keyring."""
        return [record for record in self._records.read().values() if record.revision]

    def keep(self, platform: str, root: str, account: str, way: str) -> bool:
        """Store what `secrets` holds for the site. If False, it lasts for this run only."""
        origin = origin_of(root)
        held = self._held.setdefault(origin, _Held())
        with self._records.locked():
            record = self._records.of(origin)
            held.revision, held.stored, held.was_locked_out = record.revision, None, False
            with suppress(KeyringError):
                named = record._replace(platform=platform, root=root, account=account, way=way)
                self._store(named, held)
        return held.stored is not None

    def save_changes(self) -> None:
        """Store what sites have renewed. After a failure, the next call tries again."""
        for origin, held in list(self._held.items()):
            if held.stored and held.secrets and held.secrets != held.stored:
                with suppress(KeyringError, SourceError), self._records.locked():
                    record = self._records.of(origin)
                    # Otherwise she has signed in or out elsewhere since, and that stands.
                    if record.revision == held.revision:
                        self._store(record, held)

    def forget(self, origin: str) -> bool:
        """Sign her out, and say whether she was signed in."""
        with self._records.locked():
            was_stored = bool(self._records.of(origin).revision)
            self._records.put(SignIn(origin))
            self._held.setdefault(origin, _Held()).match(0, Secrets())
            try:
                for revision in (0, 1):
                    system_keyring.erase(origin, revision)
            except KeyringError:
                if was_stored:
                    raise SourceError(
                        f"Your locked keyring still holds the sign-in to {site_name(origin)},"
                        " so unlock it and run icare logout with that address."
                    ) from None
        return was_stored

    def _store(self, record: SignIn, held: _Held) -> None:
        # From the clock, so that none recurs after a sign-out; and in the other slot.
        revision = time.time_ns() // 1000 * 2 + (record.revision + 1) % 2
        copy = Secrets(held.secrets.token, dict(held.secrets.cookies))
        system_keyring.store(record.origin, revision, copy)
        self._records.put(record._replace(revision=revision))
        held.revision, held.stored = revision, copy
        with suppress(KeyringError):
            system_keyring.erase(record.origin, record.revision)
