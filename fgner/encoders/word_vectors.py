"""Word2vec files, converted once to a folder that is then memory-mapped."""

import json
import re
import zlib
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from fgner.document import Floats
from fgner.errors import FgnerError
from fgner.files import atomic

FORMAT_VERSION = 1
_ENTITY_ROW = b"ENTITY/"
# Words are stored at one width, so that they can be searched on disk. Longer ones are dropped.
_WORD_BYTES = 32
_HEADER = re.compile(rb"\s*(\d+) +(\d+)\s*")
_TEXT_ROW = re.compile(rb".+?( [-+.\deE]+){2,}\s*")
_WORD = re.compile(r"[^\W_]+")


class WordVectors:
    def __init__(self, folder: Path) -> None:
        try:
            version = json.loads((folder / "vectors.json").read_bytes())["format_version"]
            self._words = np.load(folder / "words.npy", mmap_mode="r")
            self._vectors = np.load(folder / "vectors.npy", mmap_mode="r")
        except (OSError, ValueError, KeyError, EOFError):
            version = None
        if version != FORMAT_VERSION:
            raise FgnerError(f"{folder}: no word vectors that this fgner reads; convert them again")

    def of_text(self, text: str) -> Floats:
        """A row for each known word, in lower case or failing that as written."""
        rows = []
        for word in _WORD.findall(text):
            for spelling in (word.lower().encode(), word.encode()):
                if len(spelling) > _WORD_BYTES:
                    continue
                row = self._words.searchsorted(spelling)
                if row < len(self._words) and self._words[row] == spelling:
                    rows.append(row)
                    break
        return np.asarray(self._vectors[rows], dtype=np.float32)


def convert(source_file: Path, target_folder: Path) -> None:
    """Read word2vec's text or binary format, plain, gz or bz2, less Wikipedia2Vec's entities."""
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    with atomic(target_folder) as draft:
        words_only = draft.with_name(f"{draft.name}.txt")
        try:
            with open_compressed(str(source_file), "rb") as source:
                is_text = _copy_word_rows(source, source_file, words_only)
            loaded = KeyedVectors.load_word2vec_format(
                str(words_only if is_text else source_file), binary=not is_text, datatype=np.float16
            )
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise FgnerError(f"{source_file}: not a whole word2vec file: {error}") from None
        kept = sorted(
            (key, row)
            for word, row in loaded.key_to_index.items()
            if len(key := word.encode()) <= _WORD_BYTES and not key.startswith(_ENTITY_ROW)
        )
        if not kept:
            raise FgnerError(f"{source_file}: holds no word; give a word2vec file of words")
        draft.mkdir()
        np.save(draft / "words.npy", np.array([key for key, _ in kept], dtype=f"S{_WORD_BYTES}"))
        np.save(draft / "vectors.npy", loaded.vectors[[row for _, row in kept]])
        about = {"format_version": FORMAT_VERSION, "source": source_file.name, "words": len(kept)}
        (draft / "vectors.json").write_text(json.dumps(about) + "\n", encoding="utf-8")


def _copy_word_rows(source: IO[bytes], place: Path, target: Path) -> bool:
    """Copy a text file's words, so that gensim never holds its entities. False if it is binary."""
    first = source.readline().removeprefix(b"\xef\xbb\xbf")
    header = _HEADER.fullmatch(first)
    if header:
        first = source.readline()
    if not _TEXT_ROW.fullmatch(first):
        if header:
            return False
        raise FgnerError(f"{place}, line 1: neither a word2vec header nor a word with its numbers")
    dimension = int(header[2]) if header else len(first.split()) - 1
    rows = kept = 0
    with target.open("wb") as copy:
        copy.write(b" " * 40 + b"\n")  # room for the header, whose count is not known yet
        for number, line in enumerate(chain([first], source), start=2 if header else 1):
            line = line.rstrip()
            rows += bool(line)
            spaces = line.count(b" ")
            if line and spaces < dimension:
                raise FgnerError(
                    f"{place}, line {number}: {spaces} numbers, not {dimension}; fetch it again"
                )
            # More spaces mean a phrase, which no word would ever match.
            if spaces == dimension and not line.startswith(_ENTITY_ROW):
                copy.write(line + b"\n")
                kept += 1
        copy.seek(0)
        copy.write(b"%d %d" % (kept, dimension))
    if header and rows < int(header[1]):
        raise FgnerError(f"{place}: cut short at {rows} of {int(header[1])} rows; fetch it again")
    return True
