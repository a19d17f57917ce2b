"""The files that a user's paths stand for, and the format of each."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO, cast

from fgner.errors import FgnerError

STANDARD_INPUT = Path("-")


class InputFormat(StrEnum):
    TEXT = "text"
    LINES = "lines"
    JSONL = "jsonl"
    CSV = "csv"


SUFFIXES = {
    ".txt": InputFormat.TEXT,
    ".text": InputFormat.TEXT,
    ".md": InputFormat.TEXT,
    ".jsonl": InputFormat.JSONL,
    ".ndjson": InputFormat.JSONL,
    ".json": InputFormat.JSONL,
    ".csv": InputFormat.CSV,
    ".tsv": InputFormat.CSV,
}


def format_of(path: Path) -> InputFormat | None:
    """What the name says the file holds. One with no suffix holds text."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return SUFFIXES.get(suffix) if suffix else InputFormat.TEXT


@dataclass
class Sources:
    """Files and folders, walked afresh each time so that no list of them is kept."""

    paths: Sequence[Path]
    own_files: Sequence[Path] = ()
    """What the run writes, which a folder may hold but which is never input."""

    def files(self) -> Iterator[Path]:
        return (path for path, wanted in self._walk() if wanted)

    def survey(self) -> tuple[int | None, list[str]]:
        """The size in bytes, if it is known, and notes for the user. A wrong path fails here."""
        size = found = left_out = 0
        example, is_known = None, True
        for path, wanted in self._walk():
            if not wanted:
                left_out, example = left_out + 1, example or path
            elif path != STANDARD_INPUT and path.is_file():
                found, size = found + 1, size + path.stat().st_size
            else:
                found, is_known = found + 1, False
        kinds = ", ".join(SUFFIXES)
        if not found:
            raise FgnerError(f"{self.paths[0]}: no file to tag here; a folder gives its {kinds}")
        notes = [f"left out {left_out:,} of other kinds than {kinds}, such as {example}"]
        return size if is_known else None, notes if left_out else []

    def _walk(self) -> Iterator[tuple[Path, bool]]:
        for path in self.paths:
            if path == STANDARD_INPUT:
                yield path, True
            elif path.is_dir():
                for file in _files_under(path):
                    if not any(
                        file.name == own.name and _same(file, own) for own in self.own_files
                    ):
                        yield file, format_of(file) is not None
            elif not path.exists():
                raise FgnerError(f"{path}: no such file or folder; to tag words, use --text")
            elif any(_same(path, own) for own in self.own_files):
                raise FgnerError(f"{path}: is both input and output; give -o another name")
            else:
                yield path, True


def _same(path: Path, other: Path) -> bool:
    return other.is_file() and path.samefile(other)


def _files_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise FgnerError(f"{error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def opened(path: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """The file's content, unpacked if it ends in .gz, and the file itself."""
    try:
        if path == STANDARD_INPUT:
            yield sys.stdin.buffer, sys.stdin.buffer
            return
        with path.open("rb") as file:
            is_packed = path.suffix.lower() == ".gz"
            yield cast(BinaryIO, gzip.open(file)) if is_packed else file, file  # noqa: SIM115
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise FgnerError(f"{path}: cut short, or not gzip; fetch or pack it again") from None
    except OSError as error:
        raise FgnerError(f"{name_of(path)}: {error.strerror}") from None
