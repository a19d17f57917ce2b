"""The paper's typer: the subtype whose name is nearest to what Wikidata says of the item."""

from functools import lru_cache

from fgner.document import Document, Entity, Floats
from fgner.encoders.lexicon import unit
from fgner.encoders.word_vectors import WordVectors
from fgner.linking.links import check_choice
from fgner.stage import Resources
from fgner.taxonomy import plain_name
from fgner.typers.root import ROOTED, RootTyper, root_for

_TEXT_FOR = {
    "PERSON": "occupation",
    "GPE": "instance_of",
    "LOC": "instance_of",
    "ORG": "instance_of",
}


class SimilarityTyper:
    def __init__(
        self,
        resources: Resources,
        vectors: str = "vectors",
        threshold: float = 0.1,
        text: str = "auto",
        cosine: str = "of_means",
    ) -> None:
        check_choice("text", text, ("auto", "occupation", "instance_of", "description"))
        check_choice("cosine", cosine, ("of_means", "mean_of_pairs"))
        self._taxonomy = resources.taxonomy
        self._kb = resources.kb
        self._root_typer = RootTyper(resources)
        self._vectors = WordVectors(resources.folder / vectors)
        self._threshold = threshold
        self._text = text
        self._of_means = cosine == "of_means"
        self._subtypes = {coarse: self._subtype_vectors(coarse) for coarse in ROOTED}
        self._nearest = lru_cache(20_000)(self._find_nearest)

    def annotate(self, document: Document) -> None:
        self._root_typer.annotate(document)
        for entity in document.entities:
            if entity.kb_id and self._subtypes.get(entity.coarse or ""):
                self._refine(entity)

    def _refine(self, entity: Entity) -> None:
        nearest = self._nearest(entity.kb_id, entity.coarse)
        if nearest is None:
            return
        subtype, cosine, evidence = nearest
        entity.reason["type_evidence"].append(evidence)
        if cosine > self._threshold:
            entity.types = self._taxonomy.with_parents(subtype)
            entity.score = cosine

    def _subtype_vectors(self, coarse: str) -> dict[str, Floats]:
        taxonomy = self._taxonomy
        if root := root_for(taxonomy, coarse):
            paths = taxonomy.subtypes(root)
        else:
            paths = [p for p in taxonomy.types if coarse in (taxonomy.refines(p) or ROOTED)]
        return {path: v for path in paths if (v := self._embed(plain_name(path))) is not None}

    def _find_nearest(self, item_id: str, coarse: str) -> tuple[str, float, str] | None:
        field = _TEXT_FOR.get(coarse, "description") if self._text == "auto" else self._text
        text = self._text_of(item_id, field)
        vector = self._embed(text)
        if vector is None:
            return None
        cosines = {path: float(vector @ other) for path, other in self._subtypes[coarse].items()}
        best = max(cosines, key=cosines.__getitem__)
        return best, cosines[best], f'{field} "{text}" is nearest to {best} ({cosines[best]:.2f})'

    def _text_of(self, item_id: str, field: str) -> str:
        item = self._kb.item(item_id) if self._kb else None
        if self._kb is None or item is None:
            return ""
        if field == "description":
            return item.description or ""
        classes = map(self._kb.item, getattr(item, field))
        return ", ".join(found.label for found in classes if found and found.label)

    def _embed(self, text: str) -> Floats | None:
        """A vector whose dot product with another's is the chosen reading of "average cosine"."""
        rows = self._vectors.of_text(text)
        if not rows.any():
            return None
        mean: Floats = unit(rows.mean(axis=0)) if self._of_means else unit(rows).mean(axis=0)
        return mean
