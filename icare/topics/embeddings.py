"""Sentence embeddings from all-MiniLM-L6-v2, and the one download that they need."""

from __future__ import annotations

import errno
import hashlib
import logging
import os
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK_FILE, TOKENIZER_FILE = "onnx/model_quantized.onnx", "tokenizer.json"
# The shipped weights were trained on the output of exactly these files.
SHA256 = {
    TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    NETWORK_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
DIMENSIONS = 384
MAX_TOKENS = 96
MAX_CHARACTERS = 12 * MAX_TOKENS
MAX_THREADS = 4
_DISK_ERRORS = {errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.ENOTDIR, errno.EROFS}


class ModelError(Exception):
    """Its message is one sentence for her."""


class Embedder:
    name = "english"

    def __init__(self, network: Path, tokenizer: Path) -> None:
        # onnxruntime reports to Microsoft unless this is set before it starts.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self._truncation = Truncation(MAX_TOKENS)

    def embed(
        self, texts: Sequence[str], progress: Callable[[int], None] | None = None
    ) -> NDArray[np.float32]:
        """Return a unit vector for each text, or zeros for a blank one."""
        from concurrent.futures import ThreadPoolExecutor

        import numpy as np

        # The model ignores case and spacing, so texts that differ only in those are embedded once.
        starts = [" ".join(text.lstrip()[:MAX_CHARACTERS].lower().split()) for text in texts]
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        first_rows: dict[str, int] = {}
        pool = ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1))
        try:
            results = pool.map(self._embed_one, dict.fromkeys(filter(None, starts)))
            for row, start in enumerate(starts):
                if start:
                    first = first_rows.setdefault(start, row)
                    vectors[row] = next(results) if first == row else vectors[first]
                if progress:
                    progress(row + 1)
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors

    def _embed_one(self, text: str) -> NDArray[np.float32]:
        """One text a call, because the int8 model's output depends on its batch mates."""
        import numpy as np

        text = text.encode(errors="replace").decode()  # The tokenizer refuses a lone surrogate.
        tokens = self._tokenizer.encode(text, padding=None, truncation=self._truncation)
        ids = np.array([tokens.ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def load_embedder() -> Embedder | None:
    """Load from the cache alone; None when the model is absent, half-fetched or damaged."""
    if all(map(_is_intact, SHA256)):
        return Embedder(_cached(NETWORK_FILE), _cached(TOKENIZER_FILE))
    return None


def fetch_model() -> None:
    """Download whichever of the model's files is missing or damaged."""
    for name in SHA256:
        if _is_intact(name):
            continue
        try:
            _download(name)
        # The hub lets through the errors of several HTTP libraries, which share no base class.
        except Exception as error:
            if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
                raise ModelError(
                    f"The language model could not be saved ({error.strerror}), "
                    f"so check the folder {_cache_folder()}."
                ) from error
            raise ModelError(
                "The language model could not be fetched, so check the connection and try again."
            ) from error
        if not _is_intact(name):
            raise ModelError("The language model arrived damaged, so try again later.")


def _download(name: str) -> None:
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.utils import logging as hub_logging
    from huggingface_hub.utils.tqdm import disable_progress_bars

    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # A second client, with its own logs and long retries.
    hub_logging.set_verbosity(logging.CRITICAL)
    with warnings.catch_warnings(action="ignore"):
        disable_progress_bars()
        # Forcing it replaces a damaged copy, and also stops the hub retrying when offline.
        hf_hub_download(REPOSITORY, name, revision=REVISION, token=False, force_download=True)


def _cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def _cached(name: str) -> Path:
    # The hub's own look-up would import its HTTP client, which takes longer than loading the model.
    return _cache_folder() / f"models--{REPOSITORY.replace('/', '--')}/snapshots" / REVISION / name


def _is_intact(name: str) -> bool:
    try:
        with _cached(name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == SHA256[name]
    except OSError:
        return False
