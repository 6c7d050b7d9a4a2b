"""A keyring in a file, with the size limit of Windows.

Choose it with the variables of `environment`. It is locked while a file named `PATH.locked` exists.
"""

import json
import os
from pathlib import Path

from keyring.backend import KeyringBackend
from keyring.errors import KeyringLocked, PasswordDeleteError, PasswordSetError

NO_KEYRING = {"PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}


def environment(path):
    folders = [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]
    return {
        "PYTHON_KEYRING_BACKEND": "file_keyring.FileKeyring",
        "PYTHONPATH": os.pathsep.join(filter(None, folders)),
        "FILE_KEYRING": str(path),
    }


class FileKeyring(KeyringBackend):
    priority = 0

    def get_password(self, service, username):
        return self._read().get(f"{service}/{username}")

    def set_password(self, service, username, password):
        if len(password.encode("utf-16-le")) > 2560:
            raise PasswordSetError(password)
        self._write(self._read() | {f"{service}/{username}": password})

    def delete_password(self, service, username):
        entries = self._read()
        if entries.pop(f"{service}/{username}", None) is None:
            raise PasswordDeleteError(service)
        self._write(entries)

    def _read(self):
        path = Path(os.environ["FILE_KEYRING"])
        if Path(f"{path}.locked").exists():
            raise KeyringLocked
        return json.loads(path.read_bytes()) if path.exists() else {}

    def _write(self, entries):
        draft = Path(f"{os.environ['FILE_KEYRING']}.{os.getpid()}")
        draft.write_text(json.dumps(entries))
        draft.replace(os.environ["FILE_KEYRING"])
