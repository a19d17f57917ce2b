"""Pinned files, taken from a mirror or else fetched, and verified before they get their name."""

import hashlib
import lzma
import shutil
from importlib.metadata import version
from pathlib import Path

import stamina
from pydantic import BaseModel, ConfigDict, Field

from fgner.errors import FgnerError
from fgner.files import atomic

ATTEMPTS = 4
_TIMEOUT_SECONDS = 60
# Wikimedia's servers refuse the default agent of HTTP libraries.
_HEADERS = {"User-Agent": f"fgner/{version('fgner')} (benchmark downloads)"}


class Download(BaseModel):
    model_config = ConfigDict(extra="forbid")

    url: str | None = Field(None, pattern="^https?://")
    sha256: str | None = Field(None, pattern="^[0-9a-f]{64}$", description="of the plain file")


def in_mirror(name: str, mirror: Path | None) -> Path | None:
    """The mirror's copy of a file, which may be xz-compressed."""
    copies = [mirror / name, mirror / f"{name}.xz"] if mirror else []
    return next(filter(Path.is_file, copies), None)


def fetch(name: str, download: Download, mirror: Path | None, target: Path) -> None:
    copy = in_mirror(name, mirror)
    with atomic(target) as draft:
        if copy is None:
            _download(name, download.url, mirror, draft)
        elif copy.name == Path(name).name:
            draft.symlink_to(copy.resolve())  # a dump is too large to copy
        else:
            _unpack(copy, draft)
        if download.sha256 and (found := sha256_of(draft)) != download.sha256:
            raise FgnerError(
                f"{copy or download.url}: wrong checksum {found}, expected {download.sha256};"
                f" get the pinned file, or set the sha256 of {name} under `downloads`"
            )


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _unpack(source: Path, target: Path) -> None:
    try:
        with lzma.open(source) as packed, target.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    except (lzma.LZMAError, EOFError):
        raise FgnerError(f"{source}: not a whole xz file; replace or remove it") from None


def _download(name: str, url: str | None, mirror: Path | None, target: Path) -> None:
    import pooch
    import requests

    remedy = (
        f"put the file at {mirror / name}"
        if mirror
        else f"put the file at DIR/{name} and add: --config mirror=DIR"
    )
    if url is None:
        raise FgnerError(f"{name} has no public URL; {remedy}")

    def status_of(error: BaseException) -> int:
        """That of a refusal, or else 0."""
        reply = error.response if isinstance(error, requests.HTTPError) else None
        return 0 if reply is None else int(reply.status_code)

    def may_pass(error: BaseException) -> bool:
        if status := status_of(error):
            return status == 429 or status >= 500
        return isinstance(error, requests.RequestException)

    downloader = pooch.HTTPDownloader(
        progressbar=True, chunk_size=1 << 20, timeout=_TIMEOUT_SECONDS, headers=_HEADERS
    )
    try:
        for attempt in stamina.retry_context(
            on=may_pass, attempts=ATTEMPTS, timeout=None, wait_initial=1
        ):
            with attempt:
                downloader(url, str(target), None)
    except requests.RequestException as error:
        cause = f"status {status_of(error)}" if status_of(error) else type(error).__name__
        raise FgnerError(f"cannot download {url} ({cause}); {remedy}") from None
