"""The steps of the `ship` target, which writes the models in the package."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from fgner.evaluation.measurements import write_measurement
from fgner.files import atomic
from fgner.training import withheld
from fgner.training.accurate import Accurate
from fgner.training.fast import train_fast
from fgner.training.lexicon import build_lexicon
from fgner.training.name_words import build_name_words
from fgner.training.ship_data import ShipData


def ship_lexicon(data: ShipData, output: Path, threads: int = 1) -> None:
    def definitions() -> Iterator[str]:
        for item in data.read_items():
            yield item.description or ""
            if item.subclass_of:
                yield item.label or ""

    build_lexicon(chain(definitions(), data.public_text()), output, threads)


def ship_accurate(accurate: Accurate, output: Path) -> None:
    figures = withheld.measure(
        "measured", accurate.by_name, accurate.examples, accurate.tuning_examples, accurate.workdir
    )
    with atomic(output) as folder:
        accurate.save(folder)
        write_measurement(
            folder / "measurements.json",
            "A new taxonomy from names alone",
            "accurate",
            "Given Few-NERD mentions, no knowledge base, by a context typer trained as the shipped"
            " one but without these types.",
            figures,
        )


def ship_fast(accurate: Accurate, output: Path) -> None:
    name_words = accurate.workdir / "name_words.npz"
    build_name_words(accurate.data.read_items(), accurate.resources, name_words)
    train_fast(accurate, name_words, output)
