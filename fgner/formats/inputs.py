"""Documents to tag, streamed from text, JSON Lines and CSV."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.files import decode
from fgner.formats.jsonl import Record, parse_document, parse_record
from fgner.formats.sources import STANDARD_INPUT, InputFormat, format_of, name_of, opened
from fgner.formats.spreadsheet import read_rows

Reading = tuple[str, Document | FgnerError]
"""A place, and the document there or what is wrong with it. Reading goes on after a fault."""
_MOST_BYTES_A_CHARACTER = 6  # a JSON escape


@dataclass
class Reader:
    max_characters: int
    format: InputFormat | None = None
    text_field: str | None = None
    given_mentions: bool = False
    bytes_read: int = 0

    def read(self, paths: Iterable[Path]) -> Iterator[Reading]:
        for path in paths:
            before = self.bytes_read
            input_format = self._format_of(path)
            try:
                with opened(path) as (content, file):
                    for reading in self._read_file(content, path, input_format):
                        self.bytes_read = before + (file.tell() if file.seekable() else 0)
                        yield reading
            except FgnerError as error:
                yield name_of(path), error

    def _format_of(self, path: Path) -> InputFormat:
        found = self.format or format_of(path) or InputFormat.TEXT
        if self.given_mentions and found != InputFormat.JSONL:
            if path == STANDARD_INPUT and not self.format:
                return InputFormat.JSONL
            raise FgnerError(f"{name_of(path)}: --given-mentions needs JSON Lines, not {found}")
        if self.text_field and path == STANDARD_INPUT and not self.format:
            raise FgnerError("standard input: --text-field needs --input-format csv or jsonl")
        return found

    def _read_file(self, content: BinaryIO, path: Path, kind: InputFormat) -> Iterator[Reading]:
        name = name_of(path)
        if kind == InputFormat.TEXT:
            raw = content.read(self._max_bytes + 1)
            text = self._decode(raw, name, 1)
            id = None if path == STANDARD_INPUT else name
            yield name, self.checked(Document(text, id=id), name)
        elif kind == InputFormat.CSV:
            rows = read_rows(self._lines(content), name, self.text_field or "text", self._max_bytes)
            for place, row in rows:
                try:
                    yield place, row if isinstance(row, FgnerError) else self.checked(row, place)
                except FgnerError as error:
                    yield place, error
        else:
            for number, raw in enumerate(self._lines(content), 1):
                place = f"{name}, line {number}"
                try:
                    line = self._decode(raw, name, number).rstrip("\r\n")
                    if line.strip():
                        document = (
                            self._from_record(parse_record(line, place), place)
                            if kind == InputFormat.JSONL
                            else Document(line, id=f"{name}:{number}")
                        )
                        yield place, self.checked(document, place)
                except FgnerError as error:
                    yield place, error

    def _from_record(self, record: Record, place: str) -> Document:
        field = self.text_field or "text"
        if field == "text":
            return parse_document(record, place, self.given_mentions)
        if record.get(field) is None:
            raise FgnerError(f"{place}: no text under {field!r}; check --text-field")
        other = {"text": record["text"]} if "text" in record else {}
        record["text"] = record.pop(field)
        document = parse_document(record, place, self.given_mentions)
        document.meta |= other
        return document

    def checked(self, document: Document, place: str) -> Document:
        if len(document.text) > self.max_characters:
            raise self._too_long(place)
        for entity in document.entities:
            if not any(map(str.isprintable, "".join(entity.text.split()))):
                raise FgnerError(f"{place}: the mention at {entity.start} is only blank space")
        return document

    @property
    def _max_bytes(self) -> int:
        return _MOST_BYTES_A_CHARACTER * self.max_characters

    def _decode(self, raw: bytes, name: str, line: int) -> str:
        if len(raw) > self._max_bytes:
            raise self._too_long(f"{name}, line {line}")
        text = decode(raw, name, line)
        if text.count("\0") > len(text) / 3:  # UTF-16 without its mark is valid UTF-8
            raise FgnerError(f"{name}, line {line}: not UTF-8 text; save it as UTF-8")
        return text

    def _too_long(self, place: str) -> FgnerError:
        limit = f"{self.max_characters:,} characters"
        return FgnerError(f"{place}: over the limit of {limit} for one document; split it")

    def _lines(self, content: BinaryIO) -> Iterator[bytes]:
        """Lines, however they end. One over the limit is cut there, and the rest dropped."""
        # Latin-1 keeps each byte as it is; the wrapper is here for its three kinds of line end.
        lines = TextIOWrapper(content, "latin-1", newline="")
        while line := lines.readline(self._max_bytes + 1):
            yield line.encode("latin-1")
            while len(line) > self._max_bytes and not line.endswith(("\r", "\n")):
                line = lines.readline(self._max_bytes + 1)
        lines.detach()
