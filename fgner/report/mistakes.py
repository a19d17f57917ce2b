"""One system's judged mentions, as the report's script and the figures take them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from fgner.document import Entity
from fgner.report.blame import RIGHT, STAGES, Case, judge
from fgner.report.outputs import Output
from fgner.report.roots import OTHER, Roots
from fgner.taxonomy import Taxonomy

NONE = "(none)"
_CONTEXT = 300
_MOST_CANDIDATES = 5


@dataclass
class Mistakes:
    title: str
    stages: dict[str, int]
    roots: list[str]
    confusions: list[list[int]]
    """[gold root, predicted root], where no mention with exactly that span is `NONE`."""
    cases: list[dict[str, Any]]
    """The wrong ones, with their text."""


def find_mistakes(title: str, output: Output, taxonomy: Taxonomy) -> Mistakes:
    roots = Roots(taxonomy)
    cases = list(judge(output.gold, output.predicted, taxonomy))
    used = {label for c in cases if c.gold for label in c.gold.types}
    is_foreign = used.isdisjoint(taxonomy.types)

    def root(entity: Entity | None) -> str:
        if entity is None:
            return NONE
        if is_foreign:
            return min(entity.types)
        return min(map(roots.of, entity.types), key=lambda name: (name == OTHER, name))

    def cell(case: Case) -> tuple[str, str]:
        is_off = case.verdict == "missed" or (case.verdict == "boundary" and case.gold)
        return root(case.gold), root(None if is_off else case.predicted[0])

    cells = list(map(cell, cases))
    tally, verdicts = Counter(cells), Counter(case.verdict for case in cases)
    frequency = Counter(name for pair in cells for name in pair)
    names = sorted(frequency, key=lambda name: (name == NONE, name == OTHER, -frequency[name]))
    return Mistakes(
        title,
        {verdict: verdicts[verdict] for verdict in [RIGHT, *STAGES]},
        names,
        [[tally[gold, predicted] for predicted in names] for gold in names],
        [_shown(c, pair) for c, pair in zip(cases, cells, strict=True) if c.verdict != RIGHT],
    )


def _shown(case: Case, cell: tuple[str, str]) -> dict[str, Any]:
    first, last = case.sentence_span()
    focus, text = case.gold or case.predicted[0], case.document.text
    return {
        "stage": case.verdict,
        "cell": cell,
        "sentence": [
            text[max(first, focus.start - _CONTEXT) : focus.start],
            focus.text,
            text[focus.end : min(last, focus.end + _CONTEXT)],
        ],
        "gold": [[case.gold.text, case.gold.types]] if case.gold else [],
        "predicted": [[entity.text, entity.types] for entity in case.predicted],
        "reason": [line for entity in case.predicted for line in _reason_lines(entity)],
    }


def _reason_lines(entity: Entity) -> list[str]:
    reason = entity.reason
    lines = [f"coarse type {coarse}"] if (coarse := reason.get("coarse") or entity.coarse) else []
    if entity.kb_id:
        name = reason.get("matched_name")
        lines.append(f"linked to {entity.kb_id}" + (f" by the name “{name}”" if name else ""))
    if (candidates := reason.get("candidates")) is not None:
        named = [
            " ".join([c["id"], c.get("label") or "", *c.get("types", ())])
            for c in candidates[:_MOST_CANDIDATES]
        ]
        lines.append(f"candidates: {'; '.join(named) or 'none'}")
    lines += reason.get("type_evidence", [])
    return lines + ([] if entity.score is None else [f"confidence {entity.score:.2f}"])
