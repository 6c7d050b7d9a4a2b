"""A pretrained model's files, the one download that they need, and how they are opened."""

from __future__ import annotations

import errno
import hashlib
import logging
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

_DISK_ERRORS = {errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.ENOTDIR, errno.EROFS}


class ModelError(Exception):
    """Its message is one sentence for her."""


class ModelFiles(NamedTuple):
    repository: str
    revision: str
    sha256: dict[str, str]
    """Of the vocabulary, then of each network."""
    megabytes: int
    purpose: str = "language"
    """She hears of it as "the language model"."""

    @property
    def fetching_notice(self) -> str:
        return f"Fetching the {self.purpose} model, {self.megabytes} megabytes, once."

    def intact_paths(self) -> list[Path] | None:
        """None when a file is absent, half-fetched or damaged."""
        return list(map(self.path, self.sha256)) if all(map(self.is_intact, self.sha256)) else None

    def fetched_paths(self, tell: Callable[[str], None]) -> list[Path]:
        """Waits for the download if there has to be one, and says so first."""
        if not self.intact_paths():
            tell(self.fetching_notice)
            self.fetch()
        return list(map(self.path, self.sha256))

    def path(self, name: str) -> Path:
        # The hub's own look-up would import its HTTP client, which is slower than loading a model.
        folder = f"models--{self.repository.replace('/', '--')}"
        return cache_folder() / folder / "snapshots" / self.revision / name

    def is_intact(self, name: str) -> bool:
        try:
            with self.path(name).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256[name]
        except OSError:
            return False

    def fetch(self) -> None:
        """Download whichever file is missing or damaged."""
        for name in self.sha256:
            if self.is_intact(name):
                continue
            try:
                self._download(name)
            # The hub lets through the errors of several HTTP libraries, with no common base class.
            except Exception as error:
                if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
                    raise ModelError(
                        f"The {self.purpose} model could not be saved ({error.strerror}), "
                        f"so check the folder {cache_folder()}."
                    ) from error
                raise ModelError(
                    f"The {self.purpose} model could not be fetched, "
                    "so check the connection and try again."
                ) from error
            if not self.is_intact(name):
                raise ModelError(f"The {self.purpose} model arrived damaged, so try again later.")

    def _download(self, name: str) -> None:
        from huggingface_hub import constants, hf_hub_download
        from huggingface_hub.utils import logging as hub_logging
        from huggingface_hub.utils.tqdm import disable_progress_bars

        constants.HF_HUB_DISABLE_TELEMETRY = True
        constants.HF_HUB_DISABLE_XET = True  # A second client, with its own logs and long retries.
        hub_logging.set_verbosity(logging.CRITICAL)
        with warnings.catch_warnings(action="ignore"):
            disable_progress_bars()
            # Forcing it replaces a damaged copy, and also stops the hub retrying when offline.
            hf_hub_download(
                self.repository, name, revision=self.revision, token=False, force_download=True
            )


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def load_runtime() -> Any:
    # onnxruntime reports to Microsoft unless this is set before it starts.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        # Its Windows wheel needs a system library that Python's installers do not bring.
        is_windows = sys.platform == "win32"
        missing = "Microsoft's Visual C++ Redistributable" if is_windows else "iCare again"
        raise ModelError(
            f"The library that runs models did not load, so install {missing}."
        ) from error

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_network(file: Path) -> Any:
    """A quiet onnxruntime session on the processor."""
    onnxruntime = load_runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
