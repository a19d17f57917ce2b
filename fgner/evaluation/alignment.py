"""Laying a system's output over the gold text, or refusing to."""

import operator
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from re import finditer

import numpy as np

from fgner.document import Document, Entity, tokens_of
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.formats.corpus import load_corpus, parse_corpus
from fgner.formats.labelled import Corpus, set_tokens, token_cover
from fgner.formats.predictions import is_predictions, parse_predictions


@dataclass
class _Units:
    """What two files are compared by: their words, or their characters other than spaces."""

    corpus: Corpus
    texts: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """Within the unit's own document."""
    firsts: list[int] = field(default_factory=lambda: [0])
    """Each document's first unit, then the total."""
    sentence_ends: list[int] = field(default_factory=list)


def read_aligned(path: Path, gold: Corpus) -> Corpus:
    """A system's output, in any format, as entities of the gold documents, which have tokens."""
    if path.is_dir() or path.name.endswith("gold_conll"):
        return _line_up(gold, load_corpus(path))
    text = read_text(path)
    if is_predictions(text):
        return Corpus(path, parse_predictions(text, path, gold.documents))
    return _line_up(gold, parse_corpus(text, path))


def _line_up(gold: Corpus, predicted: Corpus) -> Corpus:
    if [d.text for d in gold.documents] == [d.text for d in predicted.documents]:
        for truth, document in zip(gold.documents, predicted.documents, strict=True):
            document.id = truth.id
            if document._tokens != truth._tokens:
                set_tokens(document, tokens_of(truth))
        return predicted
    notes = list(predicted.notes)
    raw = not all(map(_is_split, [*gold.documents, *predicted.documents]))
    if raw and _squeezed(gold) == _squeezed(predicted):
        ours, theirs = _characters(gold), _characters(predicted)
    else:
        ours, theirs = _words(gold), _words(predicted)
        notes += _check(ours, theirs)
    documents = [Document(d.text, [], d.id, d.meta, d._tokens) for d in gold.documents]
    for document, (first, last) in zip(predicted.documents, pairwise(theirs.firsts), strict=True):
        for entity in document.entities:
            start = max(bisect_right(theirs.starts, entity.start, first, last) - 1, first)
            end = bisect_left(theirs.starts, entity.end, first, last) - 1
            number = bisect_right(ours.firsts, start) - 1
            if end >= ours.firsts[number + 1]:
                notes.append(f"{_place(theirs, start)}: a mention runs on into the next document")
            documents[number].entities.append(
                _moved(entity, documents[number], number, (start, end), ours, theirs)
            )
    return Corpus(predicted.path, documents, notes=notes[:20])


def _moved(
    entity: Entity, gold: Document, number: int, span: tuple[int, int], ours: _Units, theirs: _Units
) -> Entity:
    first, last = span
    if last < ours.firsts[number + 1]:
        short_by = max(theirs.starts[last] + len(theirs.texts[last]) - entity.end, 0)
        end = ours.starts[last] + len(ours.texts[last]) - short_by
    else:
        end = len(gold.text) + 1  # No gold mention ends here.
    start = ours.starts[first] + entity.start - theirs.starts[first]
    if start - ours.starts[first] >= len(ours.texts[first]) and first < last:
        start = ours.starts[first + 1] - 1
    cover = token_cover(tokens_of(gold), start, end)
    labels = entity.coarse, entity.types, entity.score, entity.kb_id
    return Entity(start, end, gold.text[start:end], *labels, *cover)


def _is_split(document: Document) -> bool:
    return document._tokens is not None and document._tokens.given


def _squeezed(corpus: Corpus) -> str:
    return "".join("".join(document.text.split()) for document in corpus.documents)


def _characters(corpus: Corpus) -> _Units:
    units = _Units(corpus, list(_squeezed(corpus)))
    spaces = [code for code in range(0x3001) if chr(code).isspace()]
    is_space = np.isin(np.arange(0x3002), spaces)
    for document in corpus.documents:
        codes = np.frombuffer(document.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        units.starts += np.flatnonzero(~is_space[np.minimum(codes, 0x3001)]).tolist()
        units.firsts.append(len(units.starts))
    return units


def _words(corpus: Corpus) -> _Units:
    units = _Units(corpus)
    for document in corpus.documents:
        if _is_split(document):
            tokens = tokens_of(document)
            units.texts += tokens.words
            units.starts += tokens.starts
            units.sentence_ends += [units.firsts[-1] + end for end in tokens.sentence_ends]
        else:
            for match in finditer(r"\S+", document.text):
                units.texts.append(match[0])
                units.starts.append(match.start())
            units.sentence_ends.append(len(units.texts))
        units.firsts.append(len(units.texts))
    return units


def _check(gold: _Units, predicted: _Units) -> list[str]:
    """Refuse files whose token counts differ; return warnings about lesser differences."""
    same_sentences = gold.sentence_ends == predicted.sentence_ends
    if gold.texts == predicted.texts:
        note = f"{predicted.corpus.path}: the tokens are the gold's, but split into other sentences"
        return [] if same_sentences else [note]
    differs = list(map(operator.ne, gold.texts, predicted.texts))
    if not same_sentences:
        raise FgnerError(_refusal(gold, predicted, differs))
    first = differs.index(True)
    return [
        f"{_place(predicted, first)}: {predicted.texts[first]!r:.40} stands for the gold's"
        f" {gold.texts[first]!r:.40}; {sum(differs):,} of {len(differs):,} tokens are spelled"
        " otherwise"
    ]


def _refusal(gold: _Units, predicted: _Units, differs: list[bool]) -> str:
    both = gold, predicted
    ends = zip([*gold.sentence_ends, -1], [*predicted.sentence_ends, -2], strict=False)
    sentence = next(number for number, (ours, theirs) in enumerate(ends) if ours != theirs)
    first = gold.sentence_ends[sentence - 1] if sentence else 0
    last = min(side.sentence_ends[: sentence + 1][-1] if side.texts else 0 for side in both)
    token = next((i for i in range(first, min(last, len(differs))) if differs[i]), last)
    totals = [
        f"{side.corpus.path} has {len(side.texts)} tokens in {len(side.sentence_ends)} sentences"
        for side in both
    ]
    return (
        f"the files do not line up: {totals[0]}, {totals[1]}; they part at token"
        f" {token - first + 1} of sentence {sentence + 1}: {_sight(gold, sentence, token)} against"
        f" {_sight(predicted, sentence, token)}; give predictions on the gold file's own tokens"
    )


def _sight(units: _Units, sentence: int, token: int) -> str:
    if sentence >= len(units.sentence_ends):
        return "the end of the file"
    first, last = ([0, *units.sentence_ends])[sentence : sentence + 2]
    word = f"{units.texts[token]!r:.40}" if token < last else "the sentence's end"
    lines = units.corpus.lines
    line = f" from line {lines[sentence]}" if sentence < len(lines) else ""
    return f"{word} ({last - first} tokens{line})"


def _place(units: _Units, unit: int) -> str:
    sentence, lines = bisect_right(units.sentence_ends, unit), units.corpus.lines
    known = units.sentence_ends and sentence < len(lines)
    return f"{units.corpus.path}" + (
        f", in the sentence at line {lines[sentence]}" if known else ""
    )
