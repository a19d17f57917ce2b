"""What a config asks for: the datasets, the systems, and the files that each system leaves."""

from pathlib import Path

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.evaluation.datasets import Dataset
from fgner.experiment import recipes
from fgner.experiment.config import Config
from fgner.experiment.layout import Layout
from fgner.formats.ontonotes import is_annotated, read_split
from fgner.formats.ontonotes_tree import PUBLISHED_TEST
from fgner.report.run import SETTINGS, Key

END_TO_END = "end_to_end"
USUAL_SETTINGS = (END_TO_END, "given")
"""All but the gold-root oracle, which only our whole systems get."""
ONTONOTES, ONTONOTES_V12, HELD_OUT = "ontonotes", "ontonotes_v12", "wfb_held_out"
WFB = "1k-wfb-g/fner_dev.json"
WFB_PATCH = "1k-wfb-g/label_patch_fner_to_figer.txt"
WIKI_FAIR = "entity-linking/wiki-fair-no-coref.benchmark.jsonl"


class Plan(Layout):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.test = self._test_set()
        self.corpora = {d.name: d for d in [*self._ontonotes(), self.test, *self._held_out()]}
        """Table 1's rows."""
        self.systems = recipes.all_systems(config)
        self.recipes = {
            name: recipes.recipe_of(name, self.systems, config)
            for name, system in self.systems.items()
            if system.is_ours
        }
        self.taggers = {r.tagger.name: r.tagger for r in self.recipes.values() if r.tagger}
        wanted = recipes.chosen(config, self.systems)
        # A chosen system speaks for its tagger on OntoNotes before one that is left out.
        self.on_ontonotes = recipes.first_of_each([*wanted, *self.systems], self.recipes)
        self.chosen = [name for name in wanted if self.keys(name)]
        """The systems in the tables."""
        self.without_data = [name for name in wanted if name not in self.chosen]

    @property
    def whole(self) -> list[str]:
        """Our systems that are not ablations."""
        return [name for name in self.recipes if not self.systems[name].base]

    def folder(self, name: str) -> Path:
        """A whole system's model. One that changes nothing is used where it lies."""
        recipe = self.recipes[name]
        return self.model(name) if recipe.changes else self.source(recipe)

    def replays(self, name: str) -> bool:
        """Whether an ablation can start from the mentions that the run's tagger found."""
        recipe = self.recipes[name]
        is_main = recipe.tagger is not None and recipe.tagger.name == recipes.MAIN_TAGGER
        # `decide` reads a belief, which is formed while tagging and is not kept.
        is_later = set(recipe.changes) == {"stages"} and "decide" not in recipe.changes["stages"]
        return is_main and is_later

    def keys(self, name: str) -> list[Key]:
        """The predictions that a system makes."""
        system, test = self.systems[name], self.test.name
        if system.predictions:
            places = [(key.split(".")[0], key.split(".")[1]) for key in system.predictions]
        elif system.spacy:
            places = [(test, END_TO_END), (ONTONOTES, END_TO_END)]
        else:
            settings = SETTINGS if name in self.whole else USUAL_SETTINGS
            places = [(test, setting) for setting in settings]
        if name in self.on_ontonotes:
            places += [(ONTONOTES, END_TO_END), (ONTONOTES_V12, END_TO_END)]
        if self.is_tested_further(name):
            places += [(HELD_OUT, setting) for setting in USUAL_SETTINGS]
        return [Key(name, *place) for place in places if place[0] in self.corpora]

    def is_tested_further(self, name: str) -> bool:
        return HELD_OUT in self.corpora and self.systems[name].model is not None

    def measurements(self, name: str) -> list[Path]:
        if not self.is_tested_further(name):
            return []
        kinds = {"case": name in self.on_ontonotes, "linking": self.recipes[name].kb}
        return [self.measurement(name, kind) for kind, applies in kinds.items() if applies]

    def outputs(self, name: str) -> list[Path]:
        return [self.predictions(*key) for key in self.keys(name)] + self.measurements(name)

    def outside_file(self, key: Key) -> Path:
        """Another tool's output, as it wrote it."""
        system = self.systems[key.system]
        if system.spacy:
            return self.spacy_output(key.system, key.dataset)
        return self.file(system.predictions[f"{key.dataset}.{key.setting}"])

    def training_splits(self) -> tuple[list[Document], list[Document]]:
        """OntoNotes' training and development documents, less those never annotated."""
        if (root := self.config.ontonotes) is None:
            raise FgnerError("config: training needs `ontonotes`, the folder of your OntoNotes 5")
        train, development = (
            list(filter(is_annotated, read_split(root, split)))
            for split in ("train", "development")
        )
        return train, development

    def _test_set(self) -> Dataset:
        if self.config.corpus:
            path = self.file(self.config.corpus)
            return Dataset(name="corpus", path=path, title=path.name)
        path = self.file(self.config.wikigold)
        return Dataset(name="wikigold", path=path, title=self._title("Wiki(gold)"), document="exp")

    def _ontonotes(self) -> list[Dataset]:
        splits = {
            "ontonotes_train": ("train", "train"),
            "ontonotes_development": ("development", "development"),
            ONTONOTES: (PUBLISHED_TEST, "CoNLL-2012 test"),
            ONTONOTES_V12: ("test", "whole test"),
        }
        return [
            Dataset(name=name, path=root, split=split, title=self._title(f"OntoNotes {title}"))
            for name, (split, title) in splits.items()
            if (root := self.config.ontonotes)
        ]

    def _held_out(self) -> list[Dataset]:
        if self.config.taxonomy or not self.config.further_tests:
            return []
        path, patch, title = self.file(WFB), self.file(WFB_PATCH), "1k-WFB-g, held-out part"
        return [Dataset(name=HELD_OUT, path=path, patch=patch, part="held_out", title=title)]

    def _title(self, title: str) -> str:
        return f"Sample for {title}" if self.config.preset == "sample" else title
