"""Where `fgner tag` writes, and how a stopped run is taken up again."""

import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from fgner.cli.tag_job import Job
from fgner.errors import FgnerError
from fgner.files import read_text, write_text

_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Mark:
    """A point in the input: how many documents come before it, and their checksum."""

    documents: int = 0
    checksum: int = 0


class Output:
    def __init__(self, stream: BinaryIO | None, job: Job) -> None:
        self.done = Mark()
        """The input whose results are written, by this run or by the one that it resumes."""
        self.is_terminal = stream is not None and stream.isatty()
        self._stream = stream
        self._opening, self._closing = (part.encode() for part in job.format.frame())

    def write(self, results: bytes, reached: Mark) -> None:
        assert self._stream
        self._stream.write(self._opening + results)
        self._stream.flush()
        self._opening, self.done = b"", reached

    def finish(self) -> None:
        self.write(self._closing, self.done)

    def cannot_resume(self, cause: str) -> FgnerError:
        return FgnerError(f"cannot resume, as {cause}")


class ResumableOutput(Output):
    """A file that grows in place. A checkpoint lies beside it for as long as it is unfinished."""

    def __init__(self, path: Path, job: Job) -> None:
        super().__init__(None, job)
        self._path, self._checkpoint = path, checkpoint_of(path)
        self._settings = zlib.crc32(json.dumps([_FORMAT_VERSION, job.settings()]).encode())
        self._size = 0
        if self._checkpoint.exists() and path.exists():
            self._read_checkpoint()

    def _read_checkpoint(self) -> None:
        try:
            saved = json.loads(read_text(self._checkpoint))
            done, size, settings = Mark(**saved["done"]), int(saved["size"]), saved["settings"]
        except (ValueError, TypeError, KeyError):
            raise self.cannot_resume("its checkpoint is damaged") from None
        if not done.documents or self._path.stat().st_size < size:
            return  # there is no finished work to keep
        if settings != self._settings:
            raise self.cannot_resume("it was begun with another model or other options")
        self.done, self._size, self._opening = done, size, b""

    def cannot_resume(self, cause: str) -> FgnerError:
        return FgnerError(
            f"{self._path}: cannot resume this unfinished run, as {cause};"
            f" run it as before, or delete {self._checkpoint} to start again"
        )

    def write(self, results: bytes, reached: Mark) -> None:
        # Saved first, so that an unfinished file is never without one.
        saved = {"settings": self._settings, "size": self._size, "done": asdict(self.done)}
        write_text(self._checkpoint, json.dumps({"format_version": _FORMAT_VERSION, **saved}))
        try:
            with self._path.open("ab") as self._stream:
                self._stream.truncate(self._size)
                size = self._size + len(self._opening) + len(results)
                super().write(results, reached)
        except OSError as error:
            raise FgnerError(f"{self._path}: {error.strerror}; mend that and run again") from None
        self._size = size

    def finish(self) -> None:
        super().finish()
        self._checkpoint.unlink()


def checkpoint_of(path: Path) -> Path:
    return Path(f"{path}.resume")


@contextmanager
def open_output(path: Path | None, job: Job) -> Iterator[Output]:
    if path is None or str(path) in ("-", "/dev/stdout"):
        yield Output(sys.stdout.buffer, job)
    elif path.is_dir():
        raise FgnerError(f"{path}: is a folder; give -o a file name")
    elif path.exists() and not path.is_file():  # a device or a pipe
        with path.open("wb") as stream:
            yield Output(stream, job)
    else:
        yield ResumableOutput(path, job)
