"""One run of `fgner tag`: documents in batches, from the reader to the output."""

import json
import re
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice

from fgner.cli.tag_job import Job, Placed
from fgner.cli.tag_output import Mark, Output
from fgner.cli.tag_progress import progress_of
from fgner.document import Document
from fgner.errors import FgnerError
from fgner.formats.inputs import Reader, Reading
from fgner.formats.sources import Sources
from fgner.parallel import cores, map_in_order

_BATCH_CHARACTERS = 30_000
_OVERHEAD_CHARACTERS = 100  # what even an empty document costs
_MOST_DEFAULT_THREADS = 8  # each may be a process, with its own copy of the model
_JSON_LINE = re.compile(r'\{.{0,200}"(text|tokens)"\s*:')
_LINKING_IS_OFF = "linking is off; turn it on with --sparql (live Wikidata) or --kb FILE"


@dataclass
class Run:
    job: Job
    reader: Reader
    threads: int | None
    skip_bad: bool
    quiet: bool
    _skipped: int = 0
    _mentions: int = 0
    _fault: FgnerError | None = None
    _marks: deque[tuple[Mark, int]] = field(default_factory=deque)
    """For each batch under way, where it ends: in the documents, and in the input's bytes."""

    def tag_text(self, document: Document, output: Output) -> None:
        self._tag([("--text", self.reader.checked(document, "--text"))], None, output)

    def tag_sources(self, sources: Sources, output: Output) -> None:
        size, notes = sources.survey()
        for note in notes:
            _say(note)
        self._tag(self.reader.read(sources.files()), size, output)

    def _tag(self, readings: Iterable[Reading], size: int | None, output: Output) -> None:
        threads = min(cores(), _MOST_DEFAULT_THREADS) if self.threads is None else self.threads
        if threads < 1:
            raise FgnerError(f"--threads is {threads}; give 1 or more")
        suits_processes = self.job.suits_processes()
        if output.done.documents:
            self._hint(f"resuming after {output.done.documents:,} documents")
        batches = self._batches(readings, output)
        first = list(islice(batches, 2))
        if self._fault and not first:
            raise self._fault
        # A lone batch, such as a book, cannot be shared out, but its network can use threads.
        processes = threads if suits_processes and len(first) > 1 else 1
        work = self.job.start(threads // processes)
        if not (self.job.kb or self.job.sparql or self._fault):
            self._hint(_LINKING_IS_OFF)
        results = map_in_order(work, self.job.start, chain(first, batches), processes)
        hidden = self.quiet or len(first) < 2 or output.is_terminal
        with closing(results), progress_of(size, hidden) as show:
            for result in results:
                reached, bytes_read = self._marks.popleft()
                output.write(result, reached)
                show(bytes_read, reached.documents)
        if self._fault:
            raise self._fault
        output.finish()
        self._sum_up(output.done.documents, is_long=len(first) > 1)

    def _batches(self, readings: Iterable[Reading], output: Output) -> Iterator[Placed]:
        """The documents that the output lacks."""
        resumed, mark = output.done, Mark()
        batch: Placed = []
        characters = 0
        for place, document in self._good(readings):
            mark = Mark(mark.documents + 1, _checksum(document, mark.checksum))
            if mark.documents > resumed.documents:
                batch.append((place, document))
                characters += len(document.text) + _OVERHEAD_CHARACTERS
            elif mark.documents == resumed.documents and mark != resumed:
                raise output.cannot_resume("the input has changed")
            if characters >= _BATCH_CHARACTERS:
                self._marks.append((mark, self.reader.bytes_read))
                yield batch
                batch, characters = [], 0
        if mark.documents < resumed.documents and not self._fault:
            raise output.cannot_resume("the input has become shorter")
        if batch:
            self._marks.append((mark, self.reader.bytes_read))
            yield batch

    def _good(self, readings: Iterable[Reading]) -> Iterator[tuple[str, Document]]:
        """A fault ends the input; it is raised once the documents before it are written."""
        for place, found in readings:
            if isinstance(found, Document):
                self._mentions += len(found.entities)
                if place == "standard input" and _JSON_LINE.match(found.text):
                    _say("standard input is read as one text; see --input-format jsonl")
                yield place, found
            elif self.skip_bad:
                self._skipped += 1
                _say(f"skipped {found}")
            else:
                self._fault = FgnerError(f"{found} (--skip-bad goes on past bad records)")
                return

    def _sum_up(self, documents: int, is_long: bool) -> None:
        tagged = f"tagged {_counted(documents, 'document')}"
        if self._skipped:
            summary = f"{tagged}; skipped {_counted(self._skipped, 'bad record')}"
            if not documents:
                raise FgnerError(summary)
            _say(summary)
        elif is_long or not documents:
            self._hint(tagged)
        if self.job.given_mentions and documents and not self._mentions:
            _say('no record gave a mention; list them as "entities": [{"start": 0, "end": 5}]')

    def _hint(self, message: str) -> None:
        if not self.quiet:
            _say(message)


def _checksum(document: Document, before: int) -> int:
    spans = [(entity.start, entity.end) for entity in document.entities]
    content = json.dumps([document.id, document.text, document.meta, spans])
    return zlib.crc32(content.encode(), before)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _say(message: str) -> None:
    print(f"fgner: {message}", file=sys.stderr)
