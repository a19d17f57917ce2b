"""The tagger's type alone, under the taxonomy's name for it."""

from fgner.document import Document, Entity
from fgner.stage import Resources
from fgner.taxonomy import Taxonomy

# The OntoNotes types behind the paper's seven roots. It types no others.
ROOTED = ("PERSON", "GPE", "LOC", "ORG", "EVENT", "PRODUCT", "FAC", "WORK_OF_ART")


def root_for(taxonomy: Taxonomy, coarse: str) -> str | None:
    """The top-level type that stands for an OntoNotes type: the only one, or one with subtypes."""
    tops = [path for path in taxonomy.refined_from(coarse) if not taxonomy.filed_under(path)]
    if len(tops) > 1:
        tops = [path for path in tops if taxonomy.subtypes(path)]
    return tops[0] if len(tops) == 1 else None


class RootTyper:
    def __init__(self, resources: Resources) -> None:
        self._roots = {coarse: root_for(resources.taxonomy, coarse) for coarse in ROOTED}

    def annotate(self, document: Document) -> None:
        for entity in document.entities:
            self._type(entity)

    def _type(self, entity: Entity) -> None:
        root = self._roots.get(entity.coarse or "")
        entity.types = [root] if root else []
        entity.reason["type_evidence"] = [f"tagged {entity.coarse}"] if root else []
