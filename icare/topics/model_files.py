"""The files of each language model, and the one download that they need."""

from __future__ import annotations

import errno
import hashlib
import logging
import warnings
from pathlib import Path
from typing import NamedTuple

_DISK_ERRORS = {errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.ENOTDIR, errno.EROFS}


class ModelError(Exception):
    """Its message is one sentence for her."""


class ModelFiles(NamedTuple):
    repository: str
    revision: str
    sha256: dict[str, str]
    """Of the vocabulary, then of the network."""
    megabytes: int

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
                        f"The language model could not be saved ({error.strerror}), "
                        f"so check the folder {cache_folder()}."
                    ) from error
                raise ModelError(
                    "The language model could not be fetched, "
                    "so check the connection and try again."
                ) from error
            if not self.is_intact(name):
                raise ModelError("The language model arrived damaged, so try again later.")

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


# The shipped weights were trained on the output of exactly these files.
MODELS = {
    "english": ModelFiles(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            "onnx/model_quantized.onnx": (
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
            ),
        },
        megabytes=23,
    ),
    "multilingual": ModelFiles(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {
            "sentencepiece.bpe.model": (
                "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"
            ),
            "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
        megabytes=476,
    ),
}
