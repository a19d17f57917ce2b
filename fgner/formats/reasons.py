"""An entity's reason, in words."""

from fgner.document import Entity

_SHOWN_CANDIDATES = 5


def reasons_of(entity: Entity) -> list[str]:
    reason = dict(entity.reason)
    lines = [f"type: {evidence}" for evidence in reason.pop("type_evidence", [])]
    candidates = reason.pop("candidates", None)
    lines += [f"{key.replace('_', ' ')}: {value}" for key, value in reason.items() if value]
    if candidates is not None:
        shown = [
            f"{candidate['id']} {candidate['label']}"
            + ("" if candidate["score"] is None else f" ({candidate['score']:.2f})")
            for candidate in candidates[:_SHOWN_CANDIDATES]
        ]
        lines.append(f"candidates: {'; '.join(shown) or 'none'}")
    return lines
