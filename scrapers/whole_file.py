"""Saves a small private file so that a reader, or a kill, meets the old text or the new."""

import os
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = 0.01, 0.03, 0.1, 0.3, 0.6


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.new")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    for pause in _PAUSES:
        # Windows refuses while another iCare process or a virus scanner is reading either file.
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
