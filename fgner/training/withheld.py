"""Typing by name, fitted and measured on types that a typer was trained without."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from fgner.document import Floats, tokens_of
from fgner.encoders.lexicon import Lexicon
from fgner.taxonomy import Taxonomy, TypeSpec, load_taxonomy
from fgner.training.sources import label_map
from fgner.training.typer import fit_typer, stacked
from fgner.training.typer_examples import CORPORA, Example
from fgner.typers.by_name import CLUES, ByName

_MENTIONS_A_TYPE = 150


def fit_weights(
    examples: Sequence[Example], tuning: Sequence[Example], workdir: Path
) -> dict[str, float]:
    _, clues, _, answers = trial("tuning", examples, tuning, workdir)
    # Each mention counts again with its own type struck out, when the answer is "none of these".
    struck = np.where(np.eye(clues.shape[1])[answers], -1e4, 0)

    def loss(weights: Any) -> float:
        logits, none = clues @ weights[:-1], np.full((len(clues), 1), weights[-1])
        right = log_softmax(np.hstack([logits, none]), axis=1)[np.arange(len(clues)), answers]
        absent = log_softmax(np.hstack([logits + struck, none]), axis=1)[:, -1]
        return float(-right.mean() - absent.mean() / 2 + 1e-5 * weights @ weights)

    # Here the right type is never a known one, which would teach that being known counts against.
    bounds = [(0 if name == "known_type" else None, None) for name in (*CLUES, "none")]
    weights = minimize(loss, np.zeros(len(bounds)), bounds=bounds).x
    return dict(zip((*CLUES, "none"), weights.round(2).tolist(), strict=True))


def measure(
    group: str,
    weights: dict[str, float],
    examples: Sequence[Example],
    tuning: Sequence[Example],
    workdir: Path,
) -> dict[str, float]:
    """Accuracy in percent on given mentions, with no knowledge base. "No type" counts as wrong."""
    by_name, clues, beliefs, answers = trial(group, examples, tuning, workdir)
    vector = np.array(list(weights.values()), np.float32)
    chosen = [
        by_name.belief(rows, vector, None, given=True, known=belief).argmax()
        for rows, belief in zip(clues, beliefs, strict=True)
    ]
    accuracy = 100 * float(np.mean(chosen == answers))
    return {"accuracy": accuracy, "types": clues.shape[1], "mentions": len(clues)}


def trial(
    group: str, examples: Sequence[Example], tuning: Sequence[Example], workdir: Path
) -> tuple[ByName, Floats, Floats, Any]:
    """A typer's clues and beliefs on a group's mentions, and their types, which it never saw."""
    figer, labels = load_taxonomy(), label_map("few_nerd")
    entries = {name: labels[label] for name, label in label_map("withheld")[group].items()}
    hidden = np.zeros(len(figer.types) + 1, bool)
    hidden[[figer.index[path] for _, *paths in entries.values() for path in paths]] = True
    typer = fit_typer(_without(hidden, examples), _without(hidden, tuning), workdir)

    tests: list[Example] = []
    answers: list[int] = []
    for number, (gloss, *_) in enumerate(entries.values()):
        own = [e for e in examples if CORPORA[e.corpus] == "few_nerd" and _gloss(e) == gloss]
        tests += random.Random(0).sample(own, min(len(own), _MENTIONS_A_TYPE))
        answers += [number] * (len(tests) - len(answers))
    logits, meanings = map(np.asarray, typer(stacked(tests)[0]))
    beliefs = softmax(logits, axis=1)
    wanted = Taxonomy(group, dict.fromkeys(entries, TypeSpec()))
    by_name = ByName(figer, wanted, Lexicon.shipped())
    clues = [
        by_name.clues(tokens_of(test.sentence).words, test.entity._span, belief, meaning)
        for test, belief, meaning in zip(tests, beliefs, meanings, strict=True)
    ]
    return by_name, np.stack(clues), beliefs, np.array(answers)


def _gloss(example: Example) -> str:
    return str(example.entity.reason.get("gloss", ""))


def _without(hidden: Any, examples: Sequence[Example]) -> list[Example]:
    """The examples that cannot be of a hidden type; of OntoNotes' others, only the broad kind."""
    kept = []
    for example in examples:
        if not (example.allowed & hidden).any():
            kept.append(example)
        elif CORPORA[example.corpus] == "ontonotes" and (example.allowed & ~hidden).any():
            blank = np.zeros_like(example.meaning)
            kept.append(replace(example, allowed=example.allowed & ~hidden, meaning=blank))
    return kept
