"""Reading text, and writing files so that an interruption leaves nothing that looks whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fgner.errors import FgnerError


def decode(raw: bytes, place: str | Path, first_line: int = 1) -> str:
    """UTF-8, with or without a BOM. Line ends stay as they are, so offsets stay true."""
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + raw.count(b"\n", 0, error.start)
        raise FgnerError(f"{place}, line {line}: not UTF-8 text; save it as UTF-8") from None


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise FgnerError(f"{path}: {error.strerror}") from None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path; the file or folder made there replaces `path` once it is complete."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent)
    except OSError as error:
        raise FgnerError(f"{path}: cannot write here: {error.strerror}") from None
    with scratch:
        draft = Path(scratch.name, path.name)
        yield draft
        if draft.is_dir() and path.is_dir():
            shutil.move(path, Path(scratch.name, f"{path.name}.old"))
        draft.replace(path)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")
