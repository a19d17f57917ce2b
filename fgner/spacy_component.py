"""`nlp.add_pipe("fgner")`. spaCy imports this module through an entry point."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

import fgner

_SPAN_FIELDS = ("types", "coarse", "score", "reason")
_DEFAULTS = {
    "model": "fast",
    "kb": None,
    "taxonomy": None,
    "threads": 1,
    "given_mentions": False,
    "set_ents": True,
}


class Component:
    """Puts the entities in `doc.spans[name]` and `doc.ents`, each labelled by its deepest type."""

    def __init__(
        self, name: str, pipeline: "fgner.Pipeline", given_mentions: bool, set_ents: bool
    ) -> None:
        self._name, self._pipeline = name, pipeline
        self._given_mentions, self._set_ents = given_mentions, set_ents
        for field in _SPAN_FIELDS:
            Span.set_extension(f"fgner_{field}", default=None, force=True)

    def __call__(self, doc: Doc) -> Doc:
        given = [fgner.Entity(s.start_char, s.end_char, s.text) for s in doc.ents if s.text.strip()]
        document = fgner.Document(doc.text, given)
        entities = self._pipeline(document, given_mentions=self._given_mentions).entities
        own_labels = {(span.start_char, span.end_char): span.label_ for span in doc.ents}
        spans = [_span(doc, e, own_labels.get((e.start, e.end), "")) for e in entities]
        doc.spans[self._name] = spans
        if self._set_ents:
            # Two mentions inside one of spaCy's tokens overlap, which `doc.ents` cannot hold.
            doc.ents = filter_spans(spans)
        return doc


def _span(doc: Doc, entity: fgner.Entity, own_label: str) -> Any:
    label = entity.types[-1] if entity.types else entity.coarse or own_label
    span: Any = doc.char_span(
        entity.start, entity.end, label, entity.kb_id or "", alignment_mode="expand"
    )
    for field in _SPAN_FIELDS:
        span._.set(f"fgner_{field}", getattr(entity, field))
    return span


@Language.factory("fgner", default_config=_DEFAULTS, assigns=["doc.ents", "doc.spans"])
def make_component(
    nlp: Language,
    name: str,
    model: str,
    kb: str | None,
    taxonomy: str | None,
    threads: int,
    given_mentions: bool,
    set_ents: bool,
) -> Component:
    pipeline = fgner.load(model, kb=kb, taxonomy=taxonomy, threads=threads)
    return Component(name, pipeline, given_mentions, set_ents)
