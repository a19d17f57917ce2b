"""Streaming a plain or compressed file of one record a line, in blocks of whole lines."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from fgner.errors import FgnerError
from fgner.files import decode

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 32 << 20


class Block(NamedTuple):
    first_line: int
    content: bytes


def read_blocks(path: Path, on_read: Callable[[int], None]) -> Iterator[Block]:
    """`on_read` is told how far into the file the reading is, unless the file is a pipe."""
    line = 1
    opens_array = False
    ending = b""
    try:
        with path.open("rb") as file, _decompressed(file) as stream:
            while content := stream.read(BLOCK_BYTES):
                rest_of_line = stream.readline(MAX_LINE_BYTES)
                if len(rest_of_line) == MAX_LINE_BYTES:
                    line += content.count(b"\n")
                    raise FgnerError(
                        f"{path}, line {line}: longer than {MAX_LINE_BYTES >> 20} MB; "
                        "write one item a line"
                    )
                content += rest_of_line
                if line == 1:
                    opens_array = decode(content, path).lstrip().startswith("[")
                ending = content.rstrip()[-1:] or ending
                yield Block(line, content)
                line += content.count(b"\n")
                if file.seekable():
                    on_read(file.tell())
    except EOFError:
        raise FgnerError(f"{path}: cut short after line {line:,}; download it again") from None
    except (OSError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or f"damaged ({error}); download it again"
        raise FgnerError(f"{path}: {cause}") from None
    if opens_array and ending != b"]":
        raise FgnerError(
            f"{path}, line {line}: cut short, as the closing ] is missing; download it again, "
            "or delete the opening [ if part of a dump is what you want"
        )


def _decompressed(file: io.BufferedReader) -> io.BufferedIOBase:
    signature = file.peek(6)
    if signature.startswith(b"\x1f\x8b"):
        return gzip.open(file)
    if signature.startswith(b"BZh"):
        return bz2.open(file)
    if signature.startswith(b"\xfd7zXZ"):
        return lzma.open(file)
    return file
