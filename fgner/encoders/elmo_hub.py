"""ELMo from TF-Hub, by handle or from a folder."""

import tarfile
from http.client import HTTPException
from pathlib import Path

import tensorflow as tf
import tensorflow_hub as hub

from fgner.encoders.elmo_base import ElmoEncoder, set_up_tensorflow
from fgner.errors import FgnerError

HANDLE = "https://tfhub.dev/google/elmo/3"


class HubElmoEncoder(ElmoEncoder):
    def __init__(self, threads: int, handle: str | Path = HANDLE) -> None:
        set_up_tensorflow(threads)
        folder = _resolve(str(handle))
        try:
            # The signature holds only weak references to the module's variables.
            self._module = hub.load(folder)
        except (OSError, ValueError, tf.errors.OpError) as error:
            remedy = (
                "delete it to download it again" if "://" in str(handle) else "unpack ELMo here"
            )
            raise FgnerError(f"{folder}: not a whole SavedModel; {remedy}") from error
        if "tokens" not in self._module.signatures:
            raise FgnerError(f"{handle}: no `tokens` signature, so not ELMo; try {HANDLE}")
        super().__init__(self._module.signatures["tokens"])


def _resolve(handle: str) -> str:
    """The module's folder. A download is kept in TFHUB_CACHE_DIR."""
    if "://" not in handle:
        folder = Path(handle).expanduser()
        if not folder.is_dir():
            raise FgnerError(f"{handle}: no such folder; give ELMo's folder or its TF-Hub handle")
        return str(folder)
    try:
        return str(hub.resolve(handle))
    except (OSError, EOFError, HTTPException, tarfile.TarError) as error:
        raise FgnerError(
            f"{handle}: cannot fetch ELMo ({error}); unpack {handle}?tf-hub-format=compressed"
            " into a folder, and give that as the encoder's handle"
        ) from None
