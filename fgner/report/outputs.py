"""A run's predictions, each beside the gold documents that it is scored against."""

from dataclasses import dataclass
from functools import cached_property

from fgner.document import Document
from fgner.evaluation.metrics import Counts, count
from fgner.evaluation.reasons import add_reasons
from fgner.report.run import SETTINGS, Key, Run
from fgner.tagging.trim import trim_document

TRIMMED = "_trimmed"
"""Ends the name of the first OntoNotes set when both sides lose articles and possessives."""


@dataclass
class Output:
    gold: list[Document]
    predicted: list[Document]

    @cached_property
    def counts(self) -> Counts:
        return count(self.gold, self.predicted)


def read_outputs(run: Run) -> dict[Key, Output]:
    """In the order of the run's datasets, then of the settings, then of the run's systems."""
    paths = {Key.of(path): path for path in run.predictions}
    reasons = {Key.of(path): path for path in run.reasons}
    outputs = {}
    for dataset in run.datasets:
        wanted = [Key(s.name, dataset.name, setting) for setting in SETTINGS for s in run.systems]
        keys = [key for key in wanted if key in paths]
        gold = dataset.read().documents if keys else []
        for key in keys:
            outputs[key] = Output(gold, dataset.read_predictions(paths[key], gold))
            if key in reasons:
                add_reasons(reasons[key], outputs[key].predicted)
        if [dataset] == run.datasets_with("coarse")[:1]:
            trimmed = list(map(trim_document, gold))
            for key in filter(run.is_main, keys):
                predicted = list(map(trim_document, outputs[key].predicted))
                outputs[key._replace(dataset=dataset.name + TRIMMED)] = Output(trimmed, predicted)
    return outputs


def heading(run: Run, dataset: str, setting: str) -> str:
    titles = {d.name: d.title or d.name for d in run.datasets}
    title = titles.get(dataset) or f"{titles[dataset.removesuffix(TRIMMED)]}, spans trimmed"
    return f"{title}, {SETTINGS[setting]}"
