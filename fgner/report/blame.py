"""Each mention, judged right or blamed on the first stage that went wrong."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from fgner.document import Document, Entity, tokens_of
from fgner.taxonomy import Taxonomy

RIGHT = "right"
STAGES = {
    "missed": "No predicted mention touches the gold one.",
    "spurious": "The predicted mention touches no gold one.",
    "boundary": "The mentions overlap, but start or end differently.",
    "coarse type": "The span is right, but no predicted type shares a root with a gold one.",
    "no candidate": "A gold subtype is lacking, and the knowledge base had no candidate.",
    "wrong link": "A gold subtype is lacking that another candidate's classes would have given.",
    "wrong subtype": "The span and the root are right, but the labels differ for another reason.",
}


@dataclass
class Case:
    verdict: str
    document: Document
    gold: Entity | None
    predicted: list[Entity]

    def sentence_span(self) -> tuple[int, int]:
        """The characters of the sentences that hold the mentions."""
        tokens = tokens_of(self.document)
        spans = [entity._span for entity in [self.gold, *self.predicted] if entity]
        first = bisect_right(tokens.sentence_ends, min(start for start, _ in spans))
        last = bisect_right(tokens.sentence_ends, max(end for _, end in spans) - 1)
        end = tokens.sentence_ends[last] - 1
        start = tokens.sentence_ends[first - 1] if first else 0
        return tokens.starts[start], tokens.starts[end] + len(tokens.words[end])


def judge(gold: list[Document], predicted: list[Document], taxonomy: Taxonomy) -> Iterator[Case]:
    """A case for every gold mention, and for every predicted one that no such case holds."""
    for truth, guess in zip(gold, predicted, strict=True):
        guesses = [entity for entity in guess.entities if entity.types]
        exact = {(entity.start, entity.end): entity for entity in guesses}
        at_token: dict[int, list[Entity]] = defaultdict(list)
        for entity in guesses:
            for token in range(*entity._span):
                at_token[token].append(entity)
        seen: set[int] = set()
        touched: set[int] = set()
        for entity in (entity for entity in truth.entities if entity.types):
            touched.update(range(*entity._span))
            if match := exact.get((entity.start, entity.end)):
                found, verdict = [match], _blame(entity, match, taxonomy)
            else:
                found = list({id(e): e for t in range(*entity._span) for e in at_token[t]}.values())
                verdict = "boundary" if found else "missed"
            seen.update(map(id, found))
            yield Case(verdict, truth, entity, found)
        for entity in (entity for entity in exact.values() if id(entity) not in seen):
            verdict = "spurious" if touched.isdisjoint(range(*entity._span)) else "boundary"
            yield Case(verdict, truth, None, [entity])


def _blame(gold: Entity, predicted: Entity, taxonomy: Taxonomy) -> str:
    if set(gold.types) == set(predicted.types):
        return RIGHT
    if set(map(taxonomy.root_of, gold.types)).isdisjoint(map(taxonomy.root_of, predicted.types)):
        return "coarse type"
    lacking = {t for t in gold.types if t not in predicted.types and taxonomy.filed_under(t)}
    # Only a system that searched a knowledge base leaves a list of candidates.
    candidates = predicted.reason.get("candidates")
    if lacking and candidates == []:
        return "no candidate"
    fitting = {c["id"] for c in candidates or [] if lacking.intersection(c.get("types", ()))}
    return "wrong link" if fitting and predicted.kb_id not in fitting else "wrong subtype"
