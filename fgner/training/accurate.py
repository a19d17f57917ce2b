"""Training `accurate`: a mention finder and a context typer over the laptop tagger's encoder."""

from pathlib import Path

from fgner.evaluation.measurements import write_measurement
from fgner.files import atomic
from fgner.manifest import Manifest, Options, TaggerSpec, TyperSpec
from fgner.tagging import tagger as tagging
from fgner.taxonomy import load_taxonomy
from fgner.training import finder_targets, withheld
from fgner.training.curriculum import Curriculum
from fgner.training.finder import fit_finder
from fgner.training.loop import save_history
from fgner.training.tagger import sample_of
from fgner.training.typer import fit_typer, stacked
from fgner.training.typer_examples import Example, ExampleMaker
from fgner.typers import context

_ONTONOTES_TYPING_STEP = 4
_STAGES: dict[str, Options] = {"context_linker": {}, "structure": {}, "decide": {"threshold": 0.5}}


def train_accurate(curriculum: Curriculum, output: Path) -> None:
    finder, history = fit_finder(curriculum)
    material = typing_examples(curriculum), curriculum.tuning_examples, curriculum.workdir
    typer = fit_typer(*material)
    by_name = withheld.fit_weights(*material)
    figures = withheld.measure("measured", by_name, *material)
    with atomic(output) as folder:
        folder.mkdir()
        words = sample_of(curriculum.tuning[0])[:30]
        (folder / tagging.NETWORK).write_bytes(finder.export_onnx(words))
        mentions, _ = stacked(curriculum.tuning_examples[:20])
        (folder / context.NETWORK).write_bytes(typer.export_onnx(mentions))
        save_history(history, folder / "training.json")
        write_measurement(
            folder / "measurements.json",
            "A new taxonomy from names alone",
            "accurate",
            "Given Few-NERD mentions, no knowledge base, by a context typer trained as the shipped"
            " one but without these types.",
            figures,
        )
        Manifest(
            name="accurate",
            encoder=dict(curriculum.encoder),
            tagger=TaggerSpec(classes=finder_targets.CLASSES),
            context_typer=TyperSpec(types=list(load_taxonomy().types), by_name=by_name),
            stages=_STAGES,
        ).save(folder)


def typing_examples(curriculum: Curriculum) -> list[Example]:
    maker = ExampleMaker(curriculum.resources)
    examples = list(maker.of_ontonotes(curriculum.ontonotes[0][::_ONTONOTES_TYPING_STEP]))
    for source in curriculum.sources:
        examples += maker.of_source(*source)
    return examples
